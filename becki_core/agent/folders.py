"""The folders that are watched, and how far each has been read."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from becki_core.client.state import open_state
from becki_core.model.home import Home
from becki_core.sources.discovery import FolderKind, Place


class Folder(NamedTuple):
    path: Path
    kind: FolderKind
    project: str
    removed: bool = False
    commits: int = 0
    commits_read: int = 0
    notes: int = 0
    code_files: int = 0
    # Why it could not be read the last time.
    problem: str | None = None


class KnownFile(NamedTuple):
    # What tells that it has changed: its time and size, or its blob.
    stamp: str
    # As it was last sent. Empty if it never was.
    digest: str = ""
    project: str = ""
    problem: str | None = None


def all_roots(home: Home) -> list[Path]:
    return [_path(path) for (path,) in _query(home, "select path from roots order by path")]


def add_root(home: Home, path: Path) -> None:
    _change(home, "insert or ignore into roots values (?)", os.fsencode(path))


def drop_root(home: Home, path: Path) -> None:
    _change(home, "delete from roots where path = ?", os.fsencode(path))


def all_folders(home: Home, *, with_removed: bool = False) -> list[Folder]:
    found = _query(home, "select * from folders order by project, path")
    folders = (Folder(_path(path), *rest) for path, *rest in found)
    return [folder for folder in folders if with_removed or not folder.removed]


def add_folder(home: Home, place: Place, project: str) -> None:
    """One that is known stays as it is, unless its notes have become a repository."""
    _change(
        home,
        "insert into folders (path, kind, project) values (?, ?, ?)"
        " on conflict do update set kind = excluded.kind",
        *(os.fsencode(place.path), place.kind, project),
    )


class Progress:
    """One folder's record. Each change stands alone, since several threads make them."""

    def __init__(self, home: Home, path: Path) -> None:
        self._home, self._key = home, os.fsencode(path)

    def folder(self) -> Folder | None:
        found = _query(self._home, "select * from folders where path = ?", self._key)
        return next((Folder(_path(path), *rest) for path, *rest in found), None)

    def update(self, **fields: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in fields)
        statement = f"update folders set {changes} where path = ?"
        _change(self._home, statement, *fields.values(), self._key)

    def drop(self) -> None:
        _change(self._home, "delete from folders where path = ?", self._key)

    def clear(self) -> None:
        """As if it had never been read."""
        for table in ("files", "cursors"):
            _change(self._home, f"delete from {table} where folder = ?", self._key)

    def cursors(self) -> dict[str, str]:
        found = _query(self._home, "select name, value from cursors where folder = ?", self._key)
        return {str(name): str(value) for name, value in found}

    def set_cursor(self, name: str, value: str) -> None:
        statement = "replace into cursors select path, ?, ? from folders where path = ?"
        _change(self._home, statement, name, value, self._key)

    def files(self) -> dict[str, KnownFile]:
        found = _query(self._home, "select * from files where folder = ?", self._key)
        return {path: KnownFile(*rest) for _, path, *rest in found}

    def set_files(self, files: Mapping[str, KnownFile], dropped: Iterable[str] = ()) -> None:
        with open_state(self._home) as state:
            state.executemany(
                "delete from files where folder = ? and path = ?",
                ((self._key, path) for path in dropped),
            )
            state.executemany(
                "replace into files select path, ?, ?, ?, ?, ? from folders where path = ?",
                ((path, *file, self._key) for path, file in files.items()),
            )

    def skipped_files(self) -> dict[str, str]:
        query = "select path, problem from files where folder = ? and problem is not null"
        return dict(_query(self._home, query, self._key))


def _path(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))


def _query(home: Home, statement: str, *values: object) -> list[Any]:
    if not home.state.exists():
        return []
    with open_state(home) as state:
        return state.execute(statement, values).fetchall()


def _change(home: Home, statement: str, *values: object) -> None:
    with open_state(home) as state:
        state.execute(statement, values)
