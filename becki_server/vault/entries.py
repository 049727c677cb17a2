"""Storing entries: those that a caller states, and those inferred from a passage."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select, update

from becki_core.model.kinds import LIVE, Kind, Status, live_status
from becki_core.model.pages import title_key
from becki_core.model.proposals import ProposalStatus
from becki_core.model.text import normalise
from becki_server.database.ids import new_id
from becki_server.vault.indexes import Document, Embedded, add_vectors, digest_later, index_words
from becki_server.vault.labels import Label, label_records
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.rows import StoredRow, insert_row, load_rows, searchable_text
from becki_server.vault.tables import labels, links, proposals, rows

_WORDING = ("kind", "title", "content", "why")
_TWIN = select(rows.c.id).where(
    rows.c.fingerprint == bindparam("wanted"), rows.c.source.is_(None), rows.c.status.in_(LIVE)
)


class Author(NamedTuple):
    user_id: int
    user_login: str
    agent: str | None


@dataclass(frozen=True)
class Entry:
    kind: Kind
    content: str
    occurred_at: datetime
    title: str | None = None
    why: str | None = None
    owner: str | None = None
    due: date | None = None
    recipient: str | None = None
    expires_at: datetime | None = None
    paths: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return searchable_text(self.title, self.content, self.why)


def fingerprint(entry: Entry | StoredRow, project: int | None) -> bytes:
    """Equal for stated entries that say just the same, and for pages of one title.

    Similar text is never merged.
    """
    if entry.kind == Kind.PAGE:
        return hashlib.sha256(f"{project}\0page\0{title_key(entry.title or '')}".encode()).digest()
    texts = (entry.content, entry.title, entry.why, entry.owner, entry.recipient)
    fields = [
        project,
        entry.kind,
        [normalise(text or "") for text in texts],
        str(entry.due),
        sorted(entry.paths),
        sorted(entry.tags),
    ]
    return hashlib.sha256(json.dumps(fields).encode()).digest()


def inferred_fingerprint(kind: str, quote: str) -> bytes:
    return hashlib.sha256(f"{kind}\0{normalise(quote)}".encode()).digest()


def live_twin(write: VaultWrite, wanted: bytes) -> StoredRow | None:
    """The live stated entry with this fingerprint. One whose time is up makes way."""
    for twin in load_rows(write, write.execute(_TWIN, {"wanted": wanted}).scalars()):
        if twin.is_live:
            return twin
        change_row(write, twin, status=Status.EXPIRED)
    return None


def store_stated(
    write: VaultWrite, entry: Entry, project: int | None, author: Author
) -> tuple[StoredRow, bool]:
    """The entry's row, and whether it is new. A new one still needs `index_meaning`."""
    own = fingerprint(entry, project)
    if twin := live_twin(write, own):
        # Said again, it lasts as long as the longer of the two.
        if twin.expires_at and (entry.expires_at is None or entry.expires_at > twin.expires_at):
            change_row(write, twin, expires_at=entry.expires_at)
        return twin, False
    return _store(write, entry, author, project=project, fingerprint=own), True


def store_inferred(
    write: VaultWrite,
    entry: Entry,
    quote: str,
    passage: StoredRow,
    embedded: Embedded | None,
    extractor: str,
) -> StoredRow:
    row = _store(
        write,
        entry,
        Author(passage.user_id, passage.user_login, passage.agent),
        project=passage.project,
        fingerprint=inferred_fingerprint(entry.kind, quote),
        source=passage.source,
        passage=passage.id,
        quote=quote,
        inferred=True,
        extractor=extractor,
    )
    index_meaning(write, row, embedded)
    return row


def index_meaning(write: VaultWrite, row: StoredRow, embedded: Embedded | None) -> None:
    if embedded:
        add_vectors(write, {row.id: embedded})
    else:
        digest_later(write, [Document.of(row)])


def link(write: VaultWrite, row: StoredRow, targets: Sequence[StoredRow]) -> None:
    if not targets:
        return
    known = {row.id, *write.execute(select(links.c.target).where(links.c.row == row.id)).scalars()}
    if new := {target.id for target in targets} - known:
        write.insert_many(links, [{"row": row.id, "target": target} for target in new])
        write.record(row.public_id, Action.CHANGED)


def change_row(write: VaultWrite, row: StoredRow, **values: Any) -> None:
    write.execute(update(rows).where(rows.c.id == row.id).values(values))
    write.record(row.public_id, Action.CHANGED)
    changed = {name for name, value in values.items() if getattr(row, name) != value}
    if changed & {*_WORDING, "status", "project", "owner", "due"}:
        lapse_proposals(write, [row.id], is_reworded=not changed.isdisjoint(_WORDING))
    if "status" in changed and Status.SUPERSEDED in (row.status, values["status"]):
        record_citing_pages(write, [row.id])
    if "superseded_by" in changed:
        # Each shows what it replaces.
        record_changes(write, [row.superseded_by, values["superseded_by"]])


def record_changes(write: VaultWrite, ids: Iterable[int | None]) -> None:
    """For rows that read differently now, though nothing was written to them."""
    if wanted := list(filter(None, ids)):
        changed = select(rows.c.public_id).where(rows.c.id == func.any(wanted))
        for public_id in write.execute(changed).scalars():
            write.record(public_id, Action.CHANGED)


def record_citing_pages(write: VaultWrite, cited: Sequence[int]) -> None:
    """A page shows what it cites, and whether that still stands."""
    citing = select(links.c.row).where(links.c.target == func.any(list(cited)))
    pages = select(rows.c.public_id).where(rows.c.id.in_(citing), rows.c.kind == Kind.PAGE)
    for public_id in write.execute(pages).scalars():
        write.record(public_id, Action.CHANGED)


def lapse_proposals(write: VaultWrite, ids: Sequence[int], *, is_reworded: bool = False) -> None:
    """Those that were made on these rows as they stood. Their other rows are reviewed anew."""
    named = (proposals.c.older == func.any(list(ids))) | (proposals.c.newer == func.any(list(ids)))
    undecided = proposals.c.status.in_([ProposalStatus.PENDING, ProposalStatus.WITHDRAWN])
    lapsing = update(proposals).where(named, undecided).values(status=ProposalStatus.LAPSED)
    ends = {
        end
        for pair in write.execute(lapsing.returning(*proposals.c["older", "newer"]))
        for end in pair
    }
    record_changes(write, ends - set(ids))
    if is_reworded:
        # It may quote words that were just forgotten.
        write.execute(update(proposals).where(named).values(reason=""))


def _store(write: VaultWrite, entry: Entry, author: Author, **more: Any) -> StoredRow:
    public_id = new_id("e")
    row_id = write.record(public_id, Action.STORED)
    fields = {name: value for name, value in vars(entry).items() if name in rows.c}
    identity = {"id": row_id, "public_id": public_id, "status": live_status(entry.kind)}
    row = insert_row(write, identity | fields | author._asdict() | more, entry.paths, entry.tags)
    write.insert_many(
        labels, label_records(row_id, {Label.PATH: entry.paths, Label.TAG: entry.tags})
    )
    if row.source:
        (row,) = load_rows(write, [row_id])
    index_words(write, [Document.of(row)])
    return row
