"""Becki's skills, and the user's accepted ones, in the folders that AI tools load them from."""

import hashlib
import json
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from becki_core.connect.catalogue import Client, Json, all_clients
from becki_core.connect.clients import present_clients
from becki_core.connect.editing.files import back_up, refusal, replace_file
from becki_core.connect.editing.journal import Journal, open_journal
from becki_core.connect.machine import Machine
from becki_core.connect.own_skills.accepted import accepted_skills
from becki_core.model.home import Home
from becki_core.model.paths import exists, real
from becki_core.model.settings import Settings
from becki_core.model.skills import STAMP, Skill, is_litter, shipped_skills, skill_files

# In a stamp, where no file can have this name: the files that Becki has let run.
_EXECUTABLES = ".executables"


class _Shelf(NamedTuple):
    folder: Path
    clients: list[Client]
    # A tool that loads both folders would list copies twice, so this one links to that one.
    links_to: Path | None = None


def skill_states(machine: Machine) -> Json:
    """In each folder a skill is current, outdated, edited (or not from Becki) or missing."""
    skills = _wanted(machine.home)
    shelves = _shelves(machine, Journal(machine.home))
    return {
        "shipped": [{"name": own.name, "description": own.description} for own in shipped_skills()],
        "folders": [_describe(shelf, skills) for shelf in shelves],
    }


def install_skills(machine: Machine, *, force: bool = False) -> Json:
    """With `force`, what the user wrote under a skill's name is backed up and replaced."""
    with open_journal(machine.home) as journal:
        skills, shelves = _wanted(machine.home), _shelves(machine, journal)
        results = [_fill(journal, shelf, skills, force) for shelf in shelves]
        served = (client for shelf in shelves for client in shelf.clients)
        loaded = {real(folder) for client in served for folder in _loaded_by(machine, client)}
        # Copies from before, which a tool would now find beside the ones above.
        for folder in loaded - {real(shelf.folder) for shelf in shelves}:
            with suppress(OSError):
                _clear(journal, folder)
    # Also from the folders of tools that have gone, and may yet come back.
    clear_unwanted(machine)
    return {"folders": results}


def uninstall_skills(machine: Machine, *, dry_run: bool = False) -> Json:
    """Those that the user edited are `kept`."""
    results = []
    with open_journal(machine.home, dry_run=dry_run) as journal:
        for folder in _known_folders(machine, journal):
            result: Json = {"folder": str(folder), "changed": [], "kept": []}
            try:
                result["changed"] = _clear(journal, folder)
                result["kept"] = [c.name for c in _copies(folder) if not _is_untouched(c)]
            except OSError as error:
                result["problem"] = refusal(folder, error).to_json()
            if result["changed"] or result["kept"] or "problem" in result:
                results.append(result)
    return {"folders": results}


def refresh_skills(home: Home) -> list[Path]:
    """Update Becki's own copies where they are outdated, and install nothing. Returns those."""
    machine, skills = Machine.here(Settings(home, {})), shipped_skills()
    refreshed = []
    with open_journal(home) as journal:
        for folder in _known_folders(machine, journal):
            for skill in skills:
                copy = folder / skill.name
                with suppress(OSError):  # `becki skills` still shows it as outdated.
                    if not copy.is_symlink() and _state(copy, skill) == "outdated":
                        _write(journal, copy, skill)
                        refreshed.append(copy)
    return refreshed


def clear_unwanted(machine: Machine) -> None:
    """Take out the untouched copies of skills that are no longer accepted, and install nothing."""
    with open_journal(machine.home) as journal:
        names = {skill.name for skill in _wanted(machine.home)}
        for folder in _known_folders(machine, journal):
            with suppress(OSError):  # The next install reports it.
                _clear(journal, folder, keep=names)


def _wanted(home: Home) -> list[Skill]:
    return [*shipped_skills(), *(own.skill for own in accepted_skills(home).values())]


def _fill(journal: Journal, shelf: _Shelf, skills: list[Skill], force: bool) -> Json:
    """A copy of a skill that is no longer wanted is `removed`, or `kept` if the user edited it."""
    result: Json = {"changed": []}
    names = {skill.name for skill in skills}
    for skill in skills:
        try:
            if _place(journal, shelf, skill, force):
                result["changed"].append(skill.name)
        except (OSError, ValueError) as error:
            result.setdefault("problem", refusal(shelf.folder, error).to_json())
    try:
        removed = _clear(journal, shelf.folder, keep=names)
        kept = [copy.name for copy in _copies(shelf.folder) if copy.name not in names]
        result |= {key: own for key, own in (("removed", removed), ("kept", kept)) if own}
    except OSError as error:
        result.setdefault("problem", refusal(shelf.folder, error).to_json())
    return _describe(shelf, skills) | result


def _shelves(machine: Machine, journal: Journal) -> list[_Shelf]:
    """The fewest folders that give every tool its skills."""
    present = present_clients(machine, journal)
    clients = [c for c in all_clients() if c.skills and (c.always_gets_skills or c in present)]
    shelves: list[_Shelf] = []
    # Those with no choice go first, so that the others can share their folders.
    for client in sorted(clients, key=lambda c: (not c.always_gets_skills, len(c.skills))):
        editions = [[machine.place(client, place) for place in client.skills]]
        if client.other_skills:
            other = machine.place(client, client.other_skills)
            editions += [[other]] if exists(other.parent) else []
        for folders in editions:
            loaded = set(map(real, folders))
            shelf = next((shelf for shelf in shelves if real(shelf.folder) in loaded), None)
            if shelf is None:
                shelf = _Shelf(folders[0], [], _doubled_by(machine, shelves, folders[0]))
                shelves.append(shelf)
            shelf.clients.append(client)
    return shelves


def _doubled_by(machine: Machine, shelves: list[_Shelf], folder: Path) -> Path | None:
    for shelf in shelves:
        for client in shelf.clients:
            if client.lists_copies_twice and real(folder) in map(real, _loaded_by(machine, client)):
                return shelf.folder
    return None


def _loaded_by(machine: Machine, client: Client) -> list[Path]:
    return [machine.place(client, p) for p in (*client.skills, client.other_skills) if p]


def _known_folders(machine: Machine, journal: Journal) -> list[Path]:
    """Also those that were found through a variable which this process lacks."""
    usual = (folder for client in all_clients() for folder in _loaded_by(machine, client))
    written = (path.parent for path in journal.made if exists(path / STAMP))
    return sorted({real(folder) for folder in (*usual, *written)})


def _describe(shelf: _Shelf, skills: list[Skill]) -> Json:
    return {
        "folder": str(shelf.folder),
        "clients": [client.name for client in shelf.clients],
        "skills": {skill.name: _state(shelf.folder / skill.name, skill) for skill in skills},
    }


def _state(copy: Path, skill: Skill) -> str:
    try:
        files, stamp = skill_files(copy), _read_stamp(copy)
        may_run = set(stamp.get(_EXECUTABLES, ())) if stamp else skill.executables
        if (files, may_run) == (skill.files, skill.executables):
            return "current"
        is_folder = copy.is_dir() and not copy.is_symlink() and not _holds_links(copy)
        if not files and (is_folder or not os.path.lexists(copy)):
            return "missing"
        return "outdated" if _is_untouched(copy) else "edited"
    except OSError:
        return "edited" if exists(copy) else "missing"


def _is_untouched(copy: Path) -> bool:
    stamp = _read_stamp(copy)
    if not stamp or _holds_links(copy):
        return False
    return all(
        _digest(content) in stamp.get(name, ()) for name, content in skill_files(copy).items()
    )


def _holds_links(copy: Path) -> bool:
    """Becki makes none inside a copy, and what it wrote through one would land elsewhere."""
    own = (path for path in copy.rglob("*") if not _is_hidden(copy, path))
    return any(path.is_symlink() for path in own)


def _is_hidden(copy: Path, path: Path) -> bool:
    return any(map(is_litter, path.relative_to(copy).parts))


def _read_stamp(copy: Path) -> dict[str, list[str]]:
    try:
        return {name: list(d) for name, d in json.loads((copy / STAMP).read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _place(journal: Journal, shelf: _Shelf, skill: Skill, force: bool) -> bool:
    copy = shelf.folder / skill.name
    state, is_own_link = _state(copy, skill), copy.name in _links(journal, shelf.folder)
    if state == "outdated" and copy.is_symlink() and not is_own_link:
        # The user's link, and so not Becki's to write through.
        state = "edited"
    if is_own_link and shelf.links_to and real(copy) == real(shelf.links_to / skill.name):
        return False
    if not is_own_link and state == "edited" and not force:
        return False
    if state == "current" and not is_own_link and not (shelf.links_to and _is_untouched(copy)):
        return False
    if is_own_link or state == "edited" or (shelf.links_to and copy.exists()):
        _delete(journal, copy, keep_backup=state == "edited")
    if shelf.links_to:
        journal.make_folder(shelf.folder)
        journal.made.add(real(shelf.folder) / skill.name)
        journal.save()
        copy.symlink_to(shelf.links_to / skill.name, target_is_directory=True)
    else:
        _write(journal, copy, skill)
    return True


def _write(journal: Journal, copy: Path, skill: Skill) -> None:
    old = skill_files(copy)
    stamp = {name: [_digest(content)] for name, content in skill.files.items()}
    either = {n: [*stamp.get(n, []), _digest(content)] for n, content in old.items()}
    journal.make_folder(copy)
    # Both versions are Becki's until the last file is written, so a broken-off run is no edit.
    _write_file(copy, STAMP, json.dumps(stamp | either).encode())
    # First, as a new file or folder may take such a name.
    for name in old.keys() - skill.files.keys():
        (copy / name).unlink()
        for folder in Path(name).parents[:-1]:
            with suppress(OSError):
                (copy / folder).rmdir()
    for name, content in skill.files.items():
        _write_file(copy, name, content, may_run=name in skill.executables)
    stamp |= {_EXECUTABLES: sorted(skill.executables)} if skill.executables else {}
    _write_file(copy, STAMP, json.dumps(stamp).encode())


def _write_file(copy: Path, name: str, content: bytes, *, may_run: bool = False) -> None:
    path, folder = copy / name, real(copy.parent) / copy.name
    if not real(path.parent).is_relative_to(folder):
        raise ValueError(f"{name} would land outside {copy.name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_symlink() or (path.is_file() and path.stat().st_nlink > 1):
        # Or the same file would change under its other name.
        path.unlink()
    replace_file(path, content)
    mode = stat.S_IMODE(path.stat().st_mode)
    if may_run != bool(mode & stat.S_IXUSR):
        with suppress(PermissionError):  # Some file systems have no modes.
            path.chmod(mode | stat.S_IXUSR if may_run else mode & ~0o111)


def _copies(folder: Path) -> list[Path]:
    stamps = sorted(folder.glob(f"*/{STAMP}"))
    return [stamp.parent for stamp in stamps if not stamp.parent.is_symlink()]


def _links(journal: Journal, folder: Path) -> list[str]:
    inside = (path for path in journal.made if path.parent == real(folder))
    return sorted(path.name for path in inside if path.is_symlink())


def _clear(journal: Journal, folder: Path, keep: set[str] | None = None) -> list[str]:
    """Remove Becki's links and untouched copies, but for those to `keep`. Returns their names."""
    own = [*_links(journal, folder), *(c.name for c in _copies(folder) if _is_untouched(c))]
    gone = [name for name in own if name not in (keep or ())]
    if journal.dry_run:
        return gone
    for name in gone:
        _delete(journal, folder / name)
    journal.tidy_folder(folder)
    return gone


def _delete(journal: Journal, copy: Path, *, keep_backup: bool = False) -> None:
    """Hidden files that someone else put there, such as a repository's, stay with their folder."""
    inside = [] if copy.is_symlink() else sorted(copy.rglob("*"), reverse=True)
    for path in [*inside, copy]:
        is_hidden = _is_hidden(copy, path)
        is_cache = "__pycache__" in path.relative_to(copy).parts
        if is_hidden and not is_cache and path.name not in (STAMP, ".DS_Store"):
            continue
        if path.is_dir() and not path.is_symlink():
            with suppress(OSError):
                path.rmdir()
            continue
        if keep_backup and not is_hidden and not path.is_symlink():
            back_up(journal, path, path.read_bytes())
        path.unlink()
    journal.made.discard(real(copy.parent) / copy.name)
