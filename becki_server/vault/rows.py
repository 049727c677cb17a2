"""Reading rows, with all that is shown beside them."""

from collections.abc import Iterable, Sequence
from dataclasses import MISSING, dataclass, fields, replace
from datetime import date, datetime
from typing import Any, cast

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    bindparam,
    case,
    func,
    insert,
    literal_column,
    select,
)
from sqlalchemy.dialects.postgresql import ARRAY, aggregate_order_by

from becki_core.model.errors import NotFoundError
from becki_core.model.kinds import LIVE, PASSAGE_KINDS, Kind, SourceKind, Status
from becki_core.model.proposals import ProposalStatus, ProposalType
from becki_core.model.rows import Row, SourceRef
from becki_core.model.times import timestamp
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.labels import Label, labels_of_row
from becki_server.vault.tables import links, projects, proposals, rows, sources

# The `user_id` of a page that more than one has written. It is no one writer's to delete.
SEVERAL_USERS = 0

# Rows expire by the clock, without a write.
status_now = case(
    (rows.c.status.in_(LIVE) & (rows.c.expires_at <= func.now()), Status.EXPIRED.value),
    else_=rows.c.status,
)


@dataclass(frozen=True)
class StoredRow:
    id: int
    public_id: str
    kind: str
    status: str
    project: int | None
    project_name: str | None
    title: str | None
    content: str
    why: str | None
    owner: str | None
    due: date | None
    recipient: str | None
    pinned: bool
    version: int
    occurred_at: datetime
    stored_at: datetime
    expires_at: datetime | None
    superseded_by: int | None
    successor_id: str | None
    replaces: list[str]
    note: str | None
    user_id: int
    user_login: str
    agent: str | None
    source: int | None
    source_id: str | None
    source_kind: str | None
    source_ref: str | None
    source_title: str | None
    source_author: str | None
    source_modified_at: datetime | None
    branch: str | None
    position: int | None
    ref: str | None
    speaker: str | None
    seconds: float | None
    inferred: bool
    passage: int | None
    passage_text: str | None
    quote: str | None
    extractor: str | None
    disputed_by: str | None
    fingerprint: bytes | None
    paths: list[str]
    tags: list[str]
    # The caller's name for its vault, unless that is their personal one.
    vault: str | None = None
    # Of a page: the rows that it rests on, and those of them that have been superseded.
    cites: Sequence[str] = ()
    outdated_cites: Sequence[str] = ()

    @property
    def is_passage(self) -> bool:
        return self.kind in PASSAGE_KINDS

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def text(self) -> str:
        """What it is searched by. An inferred entry is read under its source's title."""
        heading = self.title or self.source_title
        return searchable_text(heading, self.content, self.why)

    def source_shown(self) -> SourceRef | None:
        if self.source is None:
            return None
        title = self.source_title or ""
        is_repeated = self.content.startswith(title) or (self.title or "").startswith(title)
        shown = without_empty(
            id=self.source_id,
            kind=self.source_kind,
            ref=self.source_ref,
            # A commit's passage already starts with it, and so does a section's title.
            title=None if is_repeated else title,
            author=self.source_author,
        )
        return cast(SourceRef, shown)

    def shown(self) -> Row:
        shown = without_empty(
            row_id=self.public_id,
            kind=self.kind,
            title=self.title,
            content=self.content,
            why=self.why,
            project=self.project_name,
            vault=self.vault,
            status=self.status,
            occurred_at=timestamp(self.occurred_at),
            expires_at=self.expires_at and timestamp(self.expires_at),
            owner=self.owner,
            due=self.due and self.due.isoformat(),
            to=self.recipient,
            pinned=self.pinned,
            paths=self.paths,
            tags=self.tags,
            replaces=self.replaces,
            superseded_by=self.successor_id,
            disputed_by=self.disputed_by,
            cites=self.cites,
            outdated_cites=self.outdated_cites,
            note=self.note,
            version=self.version if self.version > 1 or self.kind == Kind.PAGE else None,
            branch=self.branch,
            speaker=self.speaker,
            source=self.source_shown(),
            origin=without_empty(user=self.user_login, agent=self.agent),
            inferred=self.inferred,
        )
        return cast(Row, shown)


def searchable_text(heading: str | None, content: str, why: str | None) -> str:
    parts = (
        heading if heading and heading not in content else None,
        content,
        why if why and why not in content else None,
    )
    return "\n".join(part for part in parts if part)


def without_empty(**given: object) -> dict[str, Any]:
    return {name: value for name, value in given.items() if value}


def _select_rows() -> Select[Any]:
    other = rows.alias("other")

    others = select(other.c.public_id)
    # Not if something decided in it has been replaced: there it would pass for true.
    sibling = rows.alias("sibling")
    outdated = select(sibling).where(
        sibling.c.passage == other.c.id, sibling.c.status == Status.SUPERSEDED
    )
    passage = select(other.c.content).where(other.c.id == rows.c.passage, ~outdated.exists())
    passage_ref = select(other.c.ref).where(other.c.id == rows.c.passage)
    passage_speaker = select(other.c.speaker).where(other.c.id == rows.c.passage)
    said_by = case((sources.c.kind == SourceKind.MEETING, passage_speaker.scalar_subquery()))
    disputing = others.join(proposals, proposals.c.newer == other.c.id).where(
        proposals.c.older == rows.c.id,
        proposals.c.status == ProposalStatus.PENDING,
        proposals.c.type == ProposalType.SUPERSEDE,
    )
    replaced = others.where(other.c.superseded_by == rows.c.id).order_by(other.c.id)
    return select(
        *(column for column in rows.c if column.name not in ("vault", "status", "speaker")),
        func.coalesce(rows.c.speaker, said_by).label("speaker"),
        status_now.label("status"),
        projects.c.name.label("project_name"),
        others.where(other.c.id == rows.c.superseded_by).scalar_subquery().label("successor_id"),
        passage.scalar_subquery().label("passage_text"),
        func.array(replaced.scalar_subquery()).label("replaces"),
        sources.c.public_id.label("source_id"),
        sources.c.kind.label("source_kind"),
        func.coalesce(rows.c.ref, passage_ref.scalar_subquery(), sources.c.ref).label("source_ref"),
        sources.c.branch,
        disputing.limit(1).scalar_subquery().label("disputed_by"),
        sources.c.title.label("source_title"),
        sources.c.author.label("source_author"),
        sources.c.modified_at.label("source_modified_at"),
        labels_of_row(Label.PATH).label("paths"),
        labels_of_row(Label.TAG).label("tags"),
    ).select_from(
        rows.outerjoin(projects, projects.c.id == rows.c.project).outerjoin(
            sources, sources.c.id == rows.c.source
        )
    )


_ROWS = _select_rows()
_ROWS_BY_ID = _ROWS.where(rows.c.id == func.any(bindparam("ids", type_=ARRAY(BigInteger))))
_INSERT = insert(rows).returning(
    *(column for column in rows.c if column.name not in ("vault", "status")),
    status_now.label("status"),
    select(projects.c.name)
    .where(projects.c.id == literal_column("rows.project"))
    .label("project_name"),
)
_BLANK = {own.name: None for own in fields(StoredRow) if own.default is MISSING}
NEWEST_FIRST = (rows.c.occurred_at.desc(), rows.c.id.desc())


def find_rows(
    transaction: VaultTransaction,
    *conditions: ColumnElement[bool],
    order: Iterable[ColumnElement[Any]] = NEWEST_FIRST,
    limit: int | None = None,
) -> list[StoredRow]:
    found = transaction.execute(_ROWS.where(*conditions).order_by(*order).limit(limit))
    return _stored(transaction, found.mappings())


def load_rows(transaction: VaultTransaction, ids: Iterable[int]) -> list[StoredRow]:
    """In the order given, less any that have been forgotten meanwhile."""
    ids = list(ids)
    found = transaction.execute(_ROWS_BY_ID, {"ids": ids}).mappings() if ids else ()
    by_id = {row.id: row for row in _stored(transaction, found)}
    return [by_id[row] for row in ids if row in by_id]


def still_as_seen(transaction: VaultTransaction, seen: Iterable[StoredRow]) -> set[int]:
    """Those that have been neither corrected nor forgotten since they were loaded."""
    texts = {row.id: row.text for row in seen}
    return {row.id for row in load_rows(transaction, texts) if row.text == texts[row.id]}


def _stored(transaction: VaultTransaction, found: Iterable[Any]) -> list[StoredRow]:
    """Cites take a query of their own, so that a read which finds no page pays nothing."""
    stored = [StoredRow(**row, vault=transaction.name) for row in found]
    if not (pages := [row.id for row in stored if row.kind == Kind.PAGE]):
        return stored
    ids = func.array_agg(aggregate_order_by(rows.c.public_id, rows.c.id))
    cited = transaction.execute(
        select(links.c.row, ids, ids.filter(rows.c.status == Status.SUPERSEDED))
        .join_from(links, rows, rows.c.id == links.c.target)
        .where(links.c.row == func.any(pages))
        .group_by(links.c.row)
    )
    cites = {page: {"cites": own, "outdated_cites": old or ()} for page, own, old in cited}
    return [replace(row, **cites[row.id]) if row.id in cites else row for row in stored]


def insert_row(
    transaction: VaultTransaction, columns: dict[str, Any], paths: list[str], tags: list[str]
) -> StoredRow:
    """As it would be read, less all that comes from a source. Reading it costs far more."""
    stored = transaction.execute(_INSERT, {"vault": transaction.vault, **columns}).mappings().one()
    whole: dict[str, Any] = {**_BLANK, **stored, "replaces": [], "paths": paths, "tags": tags}
    whole["vault"] = transaction.name
    return StoredRow(**whole)


def get_row(transaction: VaultTransaction, public_id: str) -> StoredRow:
    with transaction.veiled():
        found = find_rows(transaction, rows.c.public_id == public_id, order=())
    for row in found:
        return row
    raise NotFoundError(
        f'There is no row "{public_id}".', "Take a `row_id` from a search or a list."
    )


def successors(transaction: VaultTransaction, row: StoredRow) -> list[StoredRow]:
    """What replaced this row, what replaced that, and so on: the last one stands today."""
    chain: list[StoredRow] = []
    while row.superseded_by and (found := load_rows(transaction, [row.superseded_by])):
        row = found[0]
        chain.append(row)
    return chain


def predecessors(transaction: VaultTransaction, row: StoredRow) -> list[StoredRow]:
    """All that this row replaced, directly or not, oldest first."""
    chain: list[StoredRow] = []
    generation = [row]
    while replaced := [public_id for newer in generation for public_id in newer.replaces]:
        generation = find_rows(transaction, rows.c.public_id.in_(replaced))
        chain.extend(generation)
    return chain[::-1]
