"""Finding the repositories and notes under a folder."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from becki_core.model.errors import InvalidInputError
from becki_core.sources.git.process import Git
from becki_core.sources.notes import is_note
from becki_core.sources.repositories import enclosing_repository

FolderKind = Literal["repository", "notes"]

_SEARCH_DEPTH = 4
_NOT_SEARCHED = {"node_modules", "site-packages", "vendor", "venv", "Library"}


class Place(NamedTuple):
    path: Path
    kind: FolderKind


def places_meant(folder: Path) -> list[Place]:
    """Those under a folder that the user names; or else the one that it lies in, or its notes."""
    if not folder.is_dir():
        raise InvalidInputError(
            f"{folder} is not a folder.", "Give a repository, notes, or a folder that holds some."
        )
    folder = folder.resolve()
    if below := places_under(folder):
        return below
    top = enclosing_repository(folder)
    # A home folder under version control holds dotfiles, and is no project.
    if top and top != Path.home().resolve():
        return places_under(top)
    if vault := next(filter(is_obsidian_vault, folder.parents), None):
        return [Place(vault, "notes")]
    return [Place(folder, "notes")] if _has_notes(folder, depth=1) else []


def places_under(folder: Path) -> list[Place]:
    return sorted(set(_places_under(folder, _SEARCH_DEPTH)))


def is_obsidian_vault(folder: Path) -> bool:
    return (folder / ".obsidian").is_dir()


def _places_under(folder: Path, depth: int) -> Iterator[Place]:
    try:
        if (folder / ".git").exists():
            yield Place(_main_worktree(folder), "repository")
            yield from _submodules(folder)
            return
        if is_obsidian_vault(folder):
            yield Place(folder, "notes")
        inside = _searched_folders(folder) if depth else []
    except OSError:
        return
    for entry in inside:
        # A link counts if it leads straight to a place, so that none can form a loop.
        path = Path(entry.path).resolve() if entry.is_symlink() else Path(entry.path)
        yield from _places_under(path, 0 if entry.is_symlink() else depth - 1)


def _searched_folders(folder: Path) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return [
            entry
            for entry in entries
            if not (entry.name.startswith(".") or entry.name in _NOT_SEARCHED) and entry.is_dir()
        ]


def _main_worktree(folder: Path) -> Path:
    """All worktrees share their branches, so one is watched, and that one outlasts the others."""
    with suppress(OSError):
        pointer = os.fsdecode((folder / ".git").read_bytes()).strip().removeprefix("gitdir: ")
        own = (folder / pointer).resolve()
        if own.is_dir() and own.parts[-3:-1] == (".git", "worktrees"):
            return own.parents[2]
    return folder


# Asking git at every look would cost more than all the rest of being idle.
_declared: dict[Path, tuple[int, list[str]]] = {}


def _submodules(top: Path) -> Iterator[Place]:
    """Those that are checked out. Each is a project of its own."""
    declarations = top / ".gitmodules"
    if not declarations.is_file():
        return
    stamp = declarations.stat().st_mtime_ns
    if _declared.get(top, (0, []))[0] != stamp:
        with Git(top) as git:
            found = git.ask("config", "-z", "-f", str(declarations), "--get-regexp", r"\.path$")
        _declared[top] = (stamp, [own.partition("\n")[2] for own in (found or "").split("\0")])
    for path in filter(None, _declared[top][1]):
        if top in (folder := (top / path).resolve()).parents and (folder / ".git").exists():
            yield from _places_under(folder, 0)


def _has_notes(folder: Path, depth: int) -> bool:
    with suppress(OSError):
        inside = _searched_folders(folder) if depth else []
        return any(is_note(own.name) for own in folder.iterdir()) or any(
            _has_notes(Path(entry.path), depth - 1) for entry in inside
        )
    return False
