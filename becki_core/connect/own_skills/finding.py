"""Reading skills from a file, a folder or a repository. No link is ever followed."""

import os
import stat
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from becki_core.connect.own_skills.cloning import cloned, is_address, public_part
from becki_core.model import limits
from becki_core.model.errors import BeckiError, InvalidInputError, NotFoundError, TooLargeError
from becki_core.model.own_skills import (
    SkillFile,
    checked_skill,
    read_front_matter,
    refuse_skill_secrets,
    require_own_name,
    require_size,
)
from becki_core.model.paths import expanded
from becki_core.model.skill_paths import unsafe_path
from becki_core.model.skills import MAIN_FILE, STAMP, Skill, is_litter, is_shipped
from becki_core.model.text import decode_text
from becki_core.sources.git.process import Git

_MOST_ENTRIES = 100_000
_NEVER_SEARCHED = (".git", "node_modules", "__pycache__", ".venv")


class _Entry(NamedTuple):
    parts: tuple[str, ...]
    mode: int
    size: int
    read: Callable[[], bytes]


class Found(NamedTuple):
    # Its folder, as the user may be told it.
    place: str
    # Known even of most that are refused.
    name: str
    outcome: Skill | BeckiError
    left_out: list[str]


def source_of(given: str) -> str | None:
    """The repository's address without credentials, or None for a path on this machine."""
    return public_part(given) if is_address(given) and not os.path.lexists(given) else None


def find_skills(given: str) -> list[Found]:
    with _entries_at(given) as (top, entries):
        listed = list(islice(entries, _MOST_ENTRIES + 1))
        if len(listed) > _MOST_ENTRIES:
            raise TooLargeError(
                f"{top} has over the limit of {_MOST_ENTRIES:,} files.",
                "Give the folder that the skills are in.",
            )
        skills = _by_skill(listed)
        # A tool's folder has Becki's beside the user's.
        skills = {root: own for root, own in skills.items() if not _is_ours(root, own)} or skills
        found = [_read("/".join([top, *root]), own) for root, own in skills.items()]
    if not found:
        raise NotFoundError(
            f"{top} has no {MAIN_FILE}.", "Give a skill's folder, or one that holds several."
        )
    file = Path(top).absolute()
    if file.parent.name == found[0].name and os.path.isfile(file):  # noqa: PTH113  It never raises.
        # Its whole folder may have been meant.
        rest = sorted(
            own.name for own in file.parent.glob("*") if own.name not in (file.name, STAMP)
        )
        return [found[0]._replace(left_out=rest)]
    return found


@contextmanager
def _entries_at(given: str) -> Iterator[tuple[str, Iterable[_Entry]]]:
    if source := source_of(given):
        with cloned(given) as git:
            yield source, _committed(git)
        return
    path = expanded(given)
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            yield str(path), _walk(path)
        else:
            mode = status.st_mode & ~0o111
            yield str(path), [_Entry((MAIN_FILE,), mode, status.st_size, path.read_bytes)]
    except OSError as error:
        raise _unreadable(error) from None


def _walk(top: Path) -> Iterator[_Entry]:
    waiting: list[tuple[Path, tuple[str, ...], bool]] = [(top, (), False)]
    while waiting:
        folder, above, is_in_skill = waiting.pop()
        children = sorted(folder.iterdir())
        is_in_skill = is_in_skill or any(_is_main(child.name) for child in children)
        for child in children:
            # macOS gives names decomposed, and a skill is to be the same from any machine.
            status, parts = child.lstat(), (*above, unicodedata.normalize("NFC", child.name))
            is_passed = _is_left_out(child.name) if is_in_skill else child.name in _NEVER_SEARCHED
            if stat.S_ISDIR(status.st_mode) and not is_passed:
                waiting.append((child, parts, is_in_skill))
            else:
                yield _Entry(parts, status.st_mode, status.st_size, child.read_bytes)


def _committed(git: Git) -> Iterator[_Entry]:
    if git.ask("rev-parse", "--verify", "--quiet", "HEAD") is None:
        return
    for line in filter(None, git.run("ls-tree", "-r", "-z", "--long", "HEAD").split(b"\0")):
        head, _, path = line.decode(errors="surrogateescape").partition("\t")
        mode, _, blob, size = head.split()
        parts = tuple(unicodedata.normalize("NFC", path).split("/"))
        length = int(size) if size.isdecimal() else 0
        yield _Entry(parts, int(mode, 8), length, partial(git.content, blob))


def _by_skill(entries: list[_Entry]) -> dict[tuple[str, ...], list[_Entry]]:
    """Each entry goes to the outermost folder that has a SKILL.md."""
    mains = {own.parts[:-1] for own in entries if _is_main(own.parts[-1])}
    roots = {root for root in mains if not set(root).intersection(_NEVER_SEARCHED)}
    skills: dict[tuple[str, ...], list[_Entry]] = {}
    for entry in sorted(entries, key=lambda own: own.parts):
        for depth in range(len(entry.parts)):
            if (root := entry.parts[:depth]) in roots:
                skills.setdefault(root, []).append(entry._replace(parts=entry.parts[depth:]))
                break
    return skills


def _read(place: str, entries: list[_Entry]) -> Found:
    kept = [own for own in entries if not any(map(_is_left_out, own.parts))]
    left_out = {next(filter(_is_left_out, own.parts), "") for own in entries} - {"", ".git", STAMP}
    name = place.rpartition("/")[2]
    try:
        main = next(own for own in kept if len(own.parts) == 1 and _is_main(own.parts[0]))
        if stat.S_ISREG(main.mode) and main.size <= limits.SKILL_BYTES:
            name = read_front_matter(_file(main).content)[0]
        require_size(len(kept), sum(own.size for own in kept))
        skill = checked_skill([*map(_file, kept)])
        require_own_name(skill.name)
        refuse_skill_secrets(skill)
    except OSError as error:
        return Found(place, name, _unreadable(error), [])
    except BeckiError as error:
        return Found(place, name, error, [])
    return Found(place, name, skill, sorted(left_out))


def _file(entry: _Entry) -> SkillFile:
    path = "/".join(entry.parts)
    if not stat.S_ISREG(entry.mode):
        raise unsafe_path(path, "is a link" if stat.S_ISLNK(entry.mode) else "is no ordinary file")
    if _is_main(path):
        # However an editor saved it, the tools need it in UTF-8 and with no mark before its `---`.
        return SkillFile(MAIN_FILE, decode_text(entry.read()).replace("\r", "\n").lstrip().encode())
    return SkillFile(path, entry.read(), bool(entry.mode & stat.S_IXUSR))


def _is_ours(root: tuple[str, ...], entries: list[_Entry]) -> bool:
    return bool(root) and is_shipped(root[-1]) and any(own.parts == (STAMP,) for own in entries)


def _is_main(name: str) -> bool:
    return name.lower() == MAIN_FILE.lower()


def _is_left_out(name: str) -> bool:
    return (is_litter(name) and name not in (".", "..")) or name == "node_modules"


def _unreadable(error: OSError) -> InvalidInputError:
    return InvalidInputError(
        f"{error.filename} cannot be read: {error.strerror}.",
        f"Give a skill's folder, its {MAIN_FILE}, or a git repository's address.",
    )
