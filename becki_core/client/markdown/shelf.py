"""An export's records on disk, so that a vault of any size can be looked through."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from becki_core.model.exports import Section
from becki_core.sources.exports import Export

Json = dict[str, Any]

_TABLES = """
    pragma journal_mode = off;
    pragma synchronous = off;
    create table records (
        id text primary key, section text, kind text, project text, source text, passage text,
        superseded_by text, occurred_at text, record text
    );
    create table links (row text, target text, primary key (row, target));
    create table paths (id text primary key, path text);
"""
_INDEXES = """
    create index by_source on records (source);
    create index by_passage on records (passage);
    create index by_successor on records (superseded_by);
    create index by_project on records (section, project);
    create index by_target on links (target);
"""
_COLUMNS = ("kind", "project", "source", "passage", "superseded_by", "occurred_at")
_IS_CITED = """(
    exists (select 1 from records entry where entry.passage = {0}.id)
    or exists (select 1 from links where target = {0}.id)
)"""
_KEPT = (Section.PROJECTS, Section.SOURCES, Section.PASSAGES, Section.ENTRIES)


class Shelf:
    def __init__(self, database: sqlite3.Connection, export: Export) -> None:
        self._database = database
        database.executescript(_TABLES)
        for section, record in export.records():
            if section == Section.LINKS:
                database.execute("insert into links values (:row, :target)", record)
            elif section in _KEPT:
                text = json.dumps(record, ensure_ascii=False)
                values = (record["id"], str(section), *map(record.get, _COLUMNS), text)
                database.execute("insert into records values (?,?,?,?,?,?,?,?,?)", values)
        database.executescript(_INDEXES)

    def get(self, record_id: str | None) -> Json:
        """Empty if the export does not hold it."""
        return next(self._records("id = ?", record_id), {})

    def projects(self) -> Iterator[Json]:
        return self._records("section = 'projects'")

    def pages(self) -> Iterator[Json]:
        return self._records("kind = 'page' order by rowid")

    def entries(self, project: str | None) -> Iterator[Json]:
        """By kind, the newest first."""
        own = "section = 'entries' and project is ? order by kind, occurred_at desc, id"
        return self._records(own, project)

    def cited_sources(self) -> Iterator[Json]:
        passages = f"select source from records passage where {_IS_CITED.format('passage')}"
        return self._records(f"id in ({passages}) order by rowid")

    def cited_passages(self, source: str) -> list[Json]:
        found = self._records(f"source = ? and {_IS_CITED.format('records')}", source)
        return sorted(found, key=lambda passage: passage["position"])

    def linked_from(self, row: str) -> list[Json]:
        return list(self._records("id in (select target from links where row = ?)", row))

    def replaced_by(self, entry: str) -> list[Json]:
        return list(self._records("superseded_by = ?", entry))

    def set_path(self, record_id: str, path: str) -> None:
        self._database.execute("insert into paths values (?, ?)", (record_id, path))

    def path_of(self, record: Json) -> str:
        """Of its note, or for a passage of its source's."""
        own = record.get("source", record["id"])
        (path,) = self._database.execute("select path from paths where id = ?", (own,)).fetchone()
        return str(path)

    def _records(self, condition: str, *values: str | None) -> Iterator[Json]:
        found = self._database.execute(f"select record from records where {condition}", values)
        return (json.loads(record) for (record,) in found)
