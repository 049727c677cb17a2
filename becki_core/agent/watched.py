"""Which folders are watched: adding, finding and removing them."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from becki_core.agent.folders import (
    Folder,
    Progress,
    add_folder,
    add_root,
    all_folders,
    all_roots,
    drop_root,
)
from becki_core.model.errors import InvalidInputError, NotFoundError
from becki_core.model.home import Home
from becki_core.model.paths import exists, expanded, real
from becki_core.model.sources import DELETED, screen_name
from becki_core.model.text import normalise
from becki_core.sources.discovery import Place, places_under
from becki_core.sources.note_files import list_notes


def watch(home: Home, roots: Iterable[Path], places: Iterable[Place]) -> list[Folder]:
    """Folders that the user named, and the places in them, even those that were once removed."""
    places = [place for place in places if not _is_own(home, place.path)]
    for place in places:
        _add(home, place)
        Progress(home, place.path).update(removed=False)
    for root in roots:
        above = (place.path for place in places if place.path in root.parents)
        add_root(home, next(above, root))
    return [folder for folder in all_folders(home) if Place(folder.path, folder.kind) in places]


def pass_over(home: Home, places: Iterable[Place]) -> None:
    """Places in a watched folder that the user did not choose."""
    known = {folder.path for folder in all_folders(home)}
    for place in places:
        if place.path not in known:
            _add(home, place)
            Progress(home, place.path).update(removed=True)


def discover(home: Home) -> None:
    """Take up what is new under the watched folders, and drop the clones that were deleted."""
    roots = all_roots(home)
    known = {folder.path: folder for folder in all_folders(home, with_removed=True)}
    for place in {place for root in roots for place in places_under(root)}:
        before = known.get(place.path)
        if (before is None or before.kind != place.kind) and not _is_own(home, place.path):
            _add(home, place)
    for folder in known.values():
        is_found = folder.path not in roots and folder.path.parent.is_dir()
        if folder.kind == "repository" and is_found and not folder.path.exists():
            Progress(home, folder.path).drop()


def unwatch(home: Home, named: str) -> list[Folder]:
    """What is in the vault stays."""
    place = real(expanded(named))
    is_root = place in all_roots(home)
    folders = [] if is_root and not _named(home, named) else folders_named(home, named)
    for root in all_roots(home):
        is_named = root in (folder.path for folder in folders)
        if is_named or (_is_path(home, named) and root.is_relative_to(place)):
            drop_root(home, root)
    for folder in folders:
        if any(root in folder.path.parents for root in all_roots(home)):
            Progress(home, folder.path).update(removed=True)
        else:
            Progress(home, folder.path).drop()
    return folders


def folders_named(home: Home, named: str) -> list[Folder]:
    """By their project, by a folder that holds them, or by a path inside one."""
    if found := _named(home, named):
        return found
    raise NotFoundError(f'No watched folder is called "{named}".', "`becki projects` lists them.")


def _named(home: Home, named: str) -> list[Folder]:
    folders, place = all_folders(home), real(expanded(named))
    if not _is_path(home, named):
        return [folder for folder in folders if normalise(folder.project) == normalise(named)]
    around = [folder for folder in folders if folder.path in place.parents and exists(place)]
    return [folder for folder in folders if folder.path.is_relative_to(place)] or around[-1:]


def _is_path(home: Home, named: str) -> bool:
    return normalise(named) not in {normalise(folder.project) for folder in all_folders(home)}


def _is_own(home: Home, path: Path) -> bool:
    """The mirror can be opened as an Obsidian vault, and must not be read back."""
    return path.is_relative_to(home.folder.resolve())


def _add(home: Home, place: Place) -> None:
    name = screen_name(place.path.name) or "notes"
    folders = all_folders(home, with_removed=True)
    if place.kind == "repository" or any(folder.path == place.path for folder in folders):
        add_folder(home, place, name)
        return
    others = [folder for folder in folders if folder.kind == "notes"]
    if former := next((folder for folder in others if _has_moved(home, folder, place)), None):
        files = Progress(home, former.path).files()
        add_folder(home, place, former.project)
        Progress(home, place.path).set_files(files)
        Progress(home, former.path).drop()
        return
    # Notes are known by their folder's name, which two on one machine must not share.
    taken = {normalise(folder.project) for folder in others}
    names = (name if number == 1 else f"{name}-{number}" for number in range(1, len(taken) + 2))
    add_folder(home, place, next(own for own in names if normalise(own) not in taken))


def _has_moved(home: Home, folder: Folder, place: Place) -> bool:
    if not folder.path.exists():
        files = Progress(home, folder.path).files()
        had = {path for path, own in files.items() if own.digest != DELETED}
        with suppress(InvalidInputError):
            return 2 * len(had & list_notes(place.path).notes.keys()) > len(had)
    return False
