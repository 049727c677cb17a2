"""A vault as one JSON document, written a record at a time."""

import json
from collections.abc import Collection, Iterator, Mapping
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Select, case, func, literal, select, true

from becki_core.model.exports import FORMAT, FORMAT_VERSION, Section
from becki_core.model.kinds import PASSAGE_KINDS, Kind, SourceKind
from becki_core.model.times import timestamp
from becki_server.database.transactions import VaultTransaction
from becki_server.vault import tables
from becki_server.vault.labels import Label, labels_of_row
from becki_server.vault.ledger import Action
from becki_server.vault.rows import status_now
from becki_server.vault.rules import RuleKind
from becki_server.vault.skills import is_latest, skills
from becki_server.vault.tables import earlier_wordings, links, projects, rows, sources

_CHUNK_CHARACTERS = 64 * 1024
_FETCHED_AT_ONCE = 200
_OF_ROWS = (
    Section.SOURCES,
    Section.PASSAGES,
    Section.ENTRIES,
    Section.EARLIER_WORDINGS,
    Section.LINKS,
    Section.PROPOSALS,
)

_Query = Select[*tuple[Any, ...]]


def export_chunks(
    snapshot: VaultTransaction, project: int | None, without: Collection[str]
) -> Iterator[bytes]:
    """The whole vault or one project, less the sources of some kinds and all that they hold.

    Never the code index, which is read again from the repository.
    """
    pieces: list[str] = []
    size = 0
    for piece in _pieces(snapshot, _Selection(project, without)):
        pieces.append(piece)
        size += len(piece)
        if size >= _CHUNK_CHARACTERS:
            yield "".join(pieces).encode()
            pieces, size = [], 0
    yield "".join(pieces).encode()


class _Selection:
    """Which records go into an export.

    No subquery here refers to the outer row. One that did was run for every row of a vault that
    had no statistics yet, each time over the whole project.
    """

    def __init__(self, project: int | None, without: Collection[str]) -> None:
        self._project = project
        self._without = list(without)
        self.is_whole_vault = project is None

    def has_project(self) -> ColumnElement[bool]:
        if self._project is None:
            return true()
        own = sources.alias()
        with_evidence = select(own.c.project).where(self.has_source(own))
        return (projects.c.id == self._project) | projects.c.id.in_(with_evidence)

    def has_source(self, source: FromClause) -> ColumnElement[bool]:
        wanted = source.c.kind.not_in(self._without) if self._without else true()
        if self._project is None:
            return wanted
        # An entry that was moved here from another project brings its evidence.
        entry = rows.alias()
        cited = select(entry.c.source).where(entry.c.project == self._project)
        return wanted & ((source.c.project == self._project) | source.c.id.in_(cited))

    def has_row(self, row: FromClause) -> ColumnElement[bool]:
        if self._project is None and not self._without:
            return true()
        source = sources.alias()
        exported = select(source.c.id).where(self.has_source(source))
        wanted = row.c.source.is_(None) | row.c.source.in_(exported)
        if self._project is None:
            return wanted
        return wanted & ((row.c.project == self._project) | (row.c.kind == Kind.PASSAGE))


class _Chosen(_Selection):
    """Some sources and rows, by their numbers."""

    def __init__(self, source_ids: list[int], row_ids: list[int]) -> None:
        super().__init__(project=0, without=())
        self._sources, self._rows = source_ids, row_ids

    def has_source(self, source: FromClause) -> ColumnElement[bool]:
        return source.c.id == func.any(self._sources)

    def has_row(self, row: FromClause) -> ColumnElement[bool]:
        return row.c.id == func.any(self._rows)


def export_records(
    transaction: VaultTransaction, source_ids: list[int], row_ids: list[int]
) -> dict[Section, list[Any]]:
    """These, and what ties them to each other, as an export would hold them."""
    queries = _queries(_Chosen(source_ids, row_ids))
    return {
        section: [
            json.loads(_encode(record))
            for query in queries[section]
            for record in transaction.execute(query).mappings()
        ]
        for section in _OF_ROWS
    }


def _pieces(snapshot: VaultTransaction, selection: _Selection) -> Iterator[str]:
    head = {"format": FORMAT, "version": FORMAT_VERSION}
    yield json.dumps(head | {"exported_at": timestamp(datetime.now(UTC))}).removesuffix("}")
    for section, queries in _queries(selection).items():
        yield f',\n"{section}": ['
        separator = "\n"
        for query in queries:
            with snapshot.execute(query.execution_options(yield_per=_FETCHED_AT_ONCE)) as found:
                for record in found.mappings():
                    yield separator + _encode(record)
                    separator = ",\n"
        yield "]"
    yield "}\n"


def _encode(record: Mapping[Any, Any]) -> str:
    if len(record) == 1:
        return json.dumps(*record.values(), default=_as_text)
    kept = {name: value for name, value in record.items() if value or type(value) is int}
    return json.dumps(kept, ensure_ascii=False, default=_as_text)


def _as_text(value: bytes | date) -> str:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat().replace("+00:00", "Z")
    return value.hex() if isinstance(value, bytes) else value.isoformat()


def _queries(selection: _Selection) -> dict[Section, list[_Query]]:
    merged, changes = tables.merged_ids.c, tables.changes.c
    forgotten = changes.subject.collate("C")
    return {
        Section.PROJECTS: [_projects(selection)],
        Section.SOURCES: [_sources(selection)],
        Section.PASSAGES: [_passages(selection)],
        Section.ENTRIES: _entries(selection),
        Section.EARLIER_WORDINGS: [_earlier_wordings(selection)],
        Section.LINKS: [_links(selection)],
        Section.PROPOSALS: [_proposals(selection)],
        Section.RULES: [_rules(selection)],
        Section.SKILLS: [_skills()] if selection.is_whole_vault else [],
        Section.MERGED_IDS: [
            select(merged.public_id.label("id"), merged.merged_into.label("into")).order_by(
                merged.public_id.collate("C")
            )
        ],
        Section.FORGOTTEN_IDS: [
            select(forgotten).where(changes.action == Action.FORGOTTEN).order_by(changes.number)
        ],
        Section.FORGET_KEYS: [select(tables.tombstone_keys.c.key).order_by("key")],
        Section.FORGET_HASHES: [select(tables.tombstones.c.hash).order_by("hash")],
    }


def _projects(selection: _Selection) -> _Query:
    alias = tables.project_aliases.c

    def aliases(kind: str) -> ColumnElement[Any]:
        values = select(alias.value).where(alias.project == projects.c.id, alias.kind == kind)
        return _array(values.order_by(alias.value.collate("C"))).label(f"{kind}s")

    return (
        select(projects.c.public_id.label("id"), projects.c.name, projects.c.created_at)
        .add_columns(aliases("name"), aliases("remote"), aliases("root"))
        .where(selection.has_project())
        .order_by(projects.c.id)
    )


def _sources(selection: _Selection) -> _Query:
    alias = tables.source_aliases.c
    own = func.concat_ws("//", sources.c.folder, sources.c.ref)
    others = select(alias.ref).where(alias.source == sources.c.id, alias.ref != own)
    return (
        select(
            sources.c.public_id.label("id"),
            _public_id(projects, sources.c.project).label("project"),
            *sources.c["kind", "ref", "title", "author", "author_email"],
            _array(others.order_by(alias.ref.collate("C"))).label("aliases"),
            *sources.c["occurred_at", "stored_at", "next_position", "complete"],
            *sources.c["modified_at", "lineage", "branch", "folder", "digest", "followed"],
            _kept_personal(sources),
        )
        .where(selection.has_source(sources), sources.c.kind != SourceKind.CODE)
        .order_by(sources.c.id)
    )


def _rows(selection: _Selection, *columns: ColumnElement[Any]) -> _Query:
    origin = func.json_build_object("user", rows.c.user_login, "agent", rows.c.agent)
    return select(
        rows.c.public_id.label("id"),
        *columns,
        labels_of_row(Label.PATH).label("paths"),
        *rows.c["version", "occurred_at", "stored_at"],
        func.json_strip_nulls(origin).label("origin"),
    ).where(selection.has_row(rows))


def _passages(selection: _Selection) -> _Query:
    source = _public_id(sources, rows.c.source).label("source")
    lists = (labels_of_row(own).label(f"{own}s") for own in (Label.TAG, Label.LINK, Label.NAME))
    own = rows.c["position", "ref", "title", "speaker", "seconds", "content"]
    passages = _rows(selection, source, *own, *lists)
    return passages.where(rows.c.kind == Kind.PASSAGE).order_by(rows.c.id)


def _entries(selection: _Selection) -> list[_Query]:
    """Each after the one that superseded it, so that an import can store it whole."""
    newer, older = rows.alias(), rows.alias()
    first_kind = select(earlier_wordings.c.kind).where(
        earlier_wordings.c.row == rows.c.id,
        earlier_wordings.c.version == 1,
        earlier_wordings.c.kind != rows.c.kind,
        rows.c.source.is_not(None),
    )
    entries = _rows(
        selection,
        rows.c.kind,
        status_now.label("status"),
        _public_id(projects, rows.c.project).label("project"),
        *rows.c["title", "content", "why", "owner", "due", "pinned", "expires_at", "note"],
        rows.c.recipient.label("to"),
        _exported_id(selection, rows.c.superseded_by).label("superseded_by"),
        _public_id(rows, rows.c.passage).label("passage"),
        *rows.c["quote", "inferred", "extractor"],
        first_kind.scalar_subquery().label("inferred_as"),
        labels_of_row(Label.TAG).label("tags"),
        _kept_personal(rows),
    ).where(rows.c.kind.not_in(PASSAGE_KINDS))

    replaced = select(older.c.id, literal(1).label("depth")).join(
        newer, newer.c.id == older.c.superseded_by
    )
    chain = replaced.where(newer.c.superseded_by.is_(None)).cte(recursive=True)
    chain = chain.union_all(
        select(older.c.id, chain.c.depth + 1).join(chain, chain.c.id == older.c.superseded_by)
    )
    return [
        entries.where(rows.c.superseded_by.is_(None)).order_by(rows.c.id),
        entries.join(chain, chain.c.id == rows.c.id).order_by(chain.c.depth, rows.c.id),
    ]


def _earlier_wordings(selection: _Selection) -> _Query:
    wording = earlier_wordings.c["version", "kind", "content", "why", "owner", "due", "replaced_at"]
    entry, own = _exported_id(selection, earlier_wordings.c.row), earlier_wordings.c
    origin = func.json_strip_nulls(
        func.json_build_object("user", own.user_login, "agent", own.agent)
    )
    return (
        select(entry.label("entry"), *wording, own.occurred_at, origin.label("origin"), own.cites)
        .where(entry.is_not(None))
        .order_by(entry.collate("C"), earlier_wordings.c.version)
    )


def _links(selection: _Selection) -> _Query:
    row, target = (_exported_id(selection, end) for end in links.c["row", "target"])
    version = select(rows.c.version).where(rows.c.id == links.c.row, rows.c.kind == Kind.PAGE)
    return (
        select(row.label("row"), target.label("target"), version.scalar_subquery().label("version"))
        .select_from(links)
        .where(row.is_not(None), target.is_not(None))
        .order_by(row.collate("C"), target.collate("C"))
    )


def _proposals(selection: _Selection) -> _Query:
    own = tables.proposals.c
    older, newer = (_exported_id(selection, end) for end in own["older", "newer"])
    return (
        select(own.public_id.label("id"), older.label("older"), newer.label("newer"))
        .add_columns(*own["type", "status", "likelihood", "reason", "created_at", "decided_at"])
        .where(older.is_not(None), newer.is_not(None))
        .order_by(own.public_id.collate("C"))
    )


def _rules(selection: _Selection) -> _Query:
    """Not a pause, which is for the moment, nor leave to send code, which is for one server."""
    rule = tables.rules.c
    return (
        select(rule.kind, rule.value, projects.c.public_id.label("project"))
        .outerjoin_from(tables.rules, projects)
        .where(rule.kind.not_in([RuleKind.PAUSE, RuleKind.CODE]), selection.has_project())
        .order_by(rule.kind, rule.value.collate("C"))
    )


def _skills() -> _Query:
    own = skills.c["name", "version", "stored_at", "source", "files"]
    return select(*own).where(is_latest).order_by(skills.c.name.collate("C"))


def _kept_personal(table: FromClause) -> ColumnElement[bool]:
    return table.c.id.in_(select(tables.kept_personal.c.id)).label("kept_personal")


def _exported_id(selection: _Selection, number: ColumnElement[int]) -> ColumnElement[str]:
    """Null for a row that is left out. No join or filter, so that it is always found by its key."""
    row = rows.alias()
    public_id = case((selection.has_row(row), row.c.public_id))
    return select(public_id).where(row.c.id == number).scalar_subquery()


def _public_id(table: FromClause, number: ColumnElement[int]) -> ColumnElement[str]:
    other = table.alias()
    return select(other.c.public_id).where(other.c.id == number).scalar_subquery()


def _array(values: Select[Any]) -> ColumnElement[Any]:
    return func.array(values.scalar_subquery())
