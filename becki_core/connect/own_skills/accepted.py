"""The one version of each skill that the user has accepted on this machine.

Only these are ever installed, so neither a colleague nor a server decides what agents are told.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from becki_core.model.errors import BeckiError, InvalidInputError
from becki_core.model.home import Home
from becki_core.model.own_skills import digest_of, pack_files, require_own_name, unpack_skill
from becki_core.model.skills import Skill
from becki_core.model.stored import read_stored, require_not_newer, write_stored

_VERSION = 1


class Accepted(NamedTuple):
    skill: Skill
    vault: str
    digest: str


def accepted_skills(home: Home) -> dict[str, Accepted]:
    """One whose record is damaged, or whose name Becki has since taken, is no longer accepted."""
    found = {}
    for record in sorted(_folder(home).glob("*.json")):
        require_not_newer(record, _VERSION)
        with suppress(OSError, ValueError, LookupError, TypeError, BeckiError):
            saved = read_stored(record, _VERSION)
            skill = unpack_skill(saved["files"])
            require_own_name(skill.name)
            if (skill.name, digest_of(skill)) == (record.stem, saved["digest"]):
                found[skill.name] = Accepted(skill, str(saved["vault"]), saved["digest"])
    return found


def accepted_names(home: Home) -> set[str]:
    """Without reading them."""
    return {record.stem for record in _folder(home).glob("*.json")}


def keep_accepted(home: Home, skill: Skill, vault: str) -> None:
    record = {"vault": vault, "digest": digest_of(skill), "files": pack_files(skill)}
    home.create()
    try:
        _folder(home).mkdir(mode=0o700, exist_ok=True)
        write_stored(_folder(home) / f"{skill.name}.json", _VERSION, record)
    except OSError as error:
        raise _unwritable(home, error) from None


def drop_accepted(home: Home, name: str) -> None:
    record = _folder(home) / f"{name}.json"
    require_not_newer(record, _VERSION)
    try:
        record.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(home, error) from None


def _folder(home: Home) -> Path:
    return home.folder / "skills"


def _unwritable(home: Home, error: OSError) -> InvalidInputError:
    return InvalidInputError(
        f"{_folder(home)} cannot be written: {error.strerror}.", "Mend that, and try again."
    )
