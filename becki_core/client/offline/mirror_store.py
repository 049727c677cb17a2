"""This machine's copy of the entries: a table to search, and a folder of notes made from it.

A note's path is committed before it is written, and it is deleted before its path is. So no crash
leaves a note that a later forget would miss.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count, islice
from typing import Any, NamedTuple

from becki_core.client.meeting_folders import delete_folders_of
from becki_core.client.offline.mirror_notes import is_own_note, path_of, render
from becki_core.client.offline.outbox_items import remove_parked_copies
from becki_core.client.state import open_state
from becki_core.model.errors import UnavailableError
from becki_core.model.home import Home, open_private
from becki_core.model.kinds import LIVE
from becki_core.model.routes import PERSONAL
from becki_core.model.terms import index_terms

Json = dict[str, Any]

_DRAFT = ".becki-draft"
_BATCH = 200


class Position(NamedTuple):
    destination: str
    cursor: str
    # None until the first copy is whole.
    synced_at: float | None = None
    stamp: str | None = None


class MirrorStore:
    def __init__(self, home: Home, state: sqlite3.Connection) -> None:
        self.state = state
        self._folder = home.mirror

    @property
    def positions(self) -> dict[str, Position]:
        """By vault."""
        return {vault: Position(*own) for vault, *own in self.state.execute("select * from feeds")}

    def move_to(self, vault: str, position: Position) -> None:
        self.state.execute("replace into feeds values (?, ?, ?, ?, ?)", (vault, *position))

    def put(self, row: Json) -> None:
        path, vault = path_of(row), vault_of(row)
        self._vacate("row_id", row["row_id"], vault, keeping=path)
        self.state.execute(
            "insert into mirrored values (?, ?, ?, ?, ?, ?, 0, ?, ?)",
            (
                vault,
                row["row_id"],
                row.get("source", {}).get("id"),
                row.get("superseded_by"),
                row.get("expires_at") if row["status"] in LIVE else None,
                path,
                terms_of(row),
                json.dumps(row, ensure_ascii=False),
            ),
        )
        self._outdate_neighbours(row)

    def remove(self, ids: Iterable[str], vault: str | None = None) -> list[Json]:
        """Entries, and the entries of sources, from this vault or any. Returns those it held."""
        columns = {"e": "row_id", "s": "source_id"}
        known = (own for own in ids if own[:1] in columns)
        return [row for own in known for row in self._vacate(columns[own[0]], own, vault)]

    def drop_vault(self, vault: str) -> None:
        for (path,) in self.state.execute("select path from mirrored where vault = ?", (vault,)):
            self._delete(path)
        self.state.execute("delete from mirrored where vault = ?", (vault,))
        self.state.execute("delete from feeds where vault = ?", (vault,))

    def clear(self) -> None:
        """Also the notes that a lost table no longer lists."""
        paths = {path for (path,) in self.state.execute("select path from mirrored")}
        found = filter(is_own_note, self._folder.glob("*/*.md"))
        for path in paths | {file.relative_to(self._folder).as_posix() for file in found}:
            self._delete(path)
        self.state.execute("delete from mirrored")
        self.state.execute("delete from feeds")

    def write_some(self, most: int) -> int:
        """Of the notes that are missing or outdated. Returns how many."""
        query = "select path, row from mirrored where is_written = 0 limit ?"
        due = self.state.execute(query, (most,)).fetchall()
        for path, text in due:
            row = json.loads(text)
            self._write(path, self.note_of(row))
            self.state.execute(
                "update mirrored set is_written = 1 where row_id = ? and vault = ?",
                (row["row_id"], vault_of(row)),
            )
        return len(due)

    def note_of(self, row: Json) -> str:
        vault = vault_of(row)
        newer = self._paths("row_id", row.get("superseded_by"), vault)
        return render(row, self._paths("superseded_by", row["row_id"], vault), newer)

    def _paths(self, column: str, value: str | None, vault: str) -> list[str]:
        query = f"select path from mirrored where {column} = ? and vault = ? order by path"
        return [path for (path,) in self.state.execute(query, (value, vault))]

    def _vacate(
        self, column: str, value: str, vault: str | None, keeping: str | None = None
    ) -> list[Json]:
        which = f"from mirrored where {column} = ? and vault = coalesce(?, vault)"
        held = self.state.execute(f"select path, row {which}", (value, vault))
        found = [(path, json.loads(row)) for path, row in held]
        for path, row in found:
            if path != keeping:
                self._delete(path)
            self._outdate_neighbours(row)
        self.state.execute(f"delete {which}", (value, vault))
        return [row for _, row in found]

    def _outdate_neighbours(self, row: Json) -> None:
        """Their links hold its name."""
        self.state.execute(
            "update mirrored set is_written = 0 where row_id = ? or superseded_by = ?",
            (row.get("superseded_by"), row["row_id"]),
        )

    def _write(self, path: str, text: str) -> None:
        file, draft = self._folder / path, self._folder / _DRAFT
        for folder in (self._folder, file.parent):
            folder.mkdir(0o700, exist_ok=True)
        with open(draft, "w", encoding="utf-8", newline="\n", opener=open_private) as note:
            note.write(text)
        draft.replace(file)

    def _delete(self, path: str) -> None:
        for file in (self._folder / path, self._folder / _DRAFT):
            with suppress(FileNotFoundError, NotADirectoryError):
                file.unlink()
        with suppress(OSError):  # It holds more.
            (self._folder / path).parent.rmdir()


@contextmanager
def open_mirror(home: Home) -> Iterator[MirrorStore]:
    """One transaction, in which no other process touches the notes either."""
    with open_state(home) as state:
        try:
            yield MirrorStore(home, state)
        except OSError as error:
            raise UnavailableError(
                f"The mirror cannot use {error.filename or home.mirror}: {error.strerror}.",
                "Free some disk space, or move away what is in its place.",
            ) from None


def vault_of(row: Json) -> str:
    return str(row.get("vault", PERSONAL))


def terms_of(row: Json) -> str:
    """Each between spaces, so that a whole term can be looked for."""
    texts = [row.get(name, "") for name in ("title", "content", "why", "owner")]
    texts += [row.get("source", {}).get("title", ""), *row.get("tags", []), *row.get("paths", [])]
    return f" {' '.join(index_terms(' '.join(texts)))} "


def drop_forgotten(home: Home, ids: Sequence[str]) -> None:
    """At once, ahead of the change feed."""
    delete_folders_of(home, ids)
    if ids and home.state.exists():
        with open_mirror(home) as mirror:
            gone = mirror.remove(ids)
        remove_parked_copies(home, [row["content"] for row in gone])
        write_notes(home, most_batches=1)


def write_notes(home: Home, most_batches: int | None = None) -> None:
    """In batches, between which others get at the state file."""
    for _ in islice(count(), most_batches):
        with open_mirror(home) as mirror:
            if mirror.write_some(_BATCH) < _BATCH:
                return


def clear_mirror(home: Home) -> None:
    if home.state.exists() or home.mirror.exists():
        with open_mirror(home) as mirror:
            mirror.clear()
