"""Importing pages. Two texts under one title, or one id, are both kept."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import func, select

from becki_core.model.kinds import LIVE, Kind
from becki_core.model.pages import title_from
from becki_server.vault.entries import Entry, fingerprint, live_twin
from becki_server.vault.importing.batch import Batch
from becki_server.vault.importing.records import EntryRecord, LinkRecord, WordingRecord
from becki_server.vault.pages.writing import under_free_title
from becki_server.vault.rows import load_rows
from becki_server.vault.tables import rows
from becki_server.vault.tombstones import FORGOTTEN
from becki_server.vault.wordings import earlier_versions


def with_forks(batch: Batch, given: Sequence[EntryRecord]) -> Iterator[EntryRecord]:
    """A page that was rewritten elsewhere comes as one of its own, the same at each import."""
    numbers = batch.find(rows, (record.id for record in given if record.kind == Kind.PAGE))
    for record in given:
        if record.id in numbers and record.status in LIVE and _is_fork(batch, record, numbers):
            digest = hashlib.sha256(f"{record.id} {record.content}".encode()).hexdigest()
            yield record.model_copy(update={"id": f"e_{digest[:13]}", "version": 1})
        else:
            yield record


def _is_fork(batch: Batch, record: EntryRecord, numbers: dict[str, int]) -> bool:
    (page,) = load_rows(batch.write, [numbers[record.id]])
    if page.content == record.content:
        return False
    texts = [own.content for own in (page, *earlier_versions(batch.write, page))]
    # It may differ only by what has been forgotten here.
    return record.content not in texts and not any(FORGOTTEN in text for text in texts)


def with_free_titles(batch: Batch, unseen: Sequence[EntryRecord]) -> Iterator[EntryRecord]:
    """A page is the one that has its title only if it brings no other text, now or earlier."""
    taken: list[bytes] = []
    for record in unseen:
        if record.kind != Kind.PAGE:
            yield record
            continue
        title = record.title or title_from(record.content)
        page = Entry(Kind.PAGE, record.content, record.occurred_at, title)
        if record.status in LIVE:
            project = batch.project(record.project)
            twin = live_twin(batch.write, fingerprint(page, project))
            brought = (record.content, record.why, record.version)
            if not twin or brought != (twin.content, twin.why, 1):
                page = under_free_title(batch.write, page, project, taken)
            taken.append(fingerprint(page, project))
        yield record.model_copy(update={"title": page.title})


def signature_of(batch: Batch, record: WordingRecord) -> dict[str, Any]:
    """The columns that only a page's earlier version fills."""
    if not record.occurred_at:
        return dict.fromkeys(("user_login", "agent", "cites"))
    merged = batch.merged(record.cites) if record.cites else {}
    return {
        "user_login": batch.login_of(record.origin),
        "agent": record.origin.agent,
        "cites": record.cites and [merged.get(own, own) for own in record.cites],
    }


def still_cited(
    batch: Batch, given: Sequence[LinkRecord], numbers: dict[str, int]
) -> list[LinkRecord]:
    """Less what a page cited in another version than the one that the vault has."""
    pages = [numbers[own.row] for own in given if own.version and own.row in numbers]
    found = select(rows.c.id, rows.c.version).where(rows.c.id == func.any(pages))
    versions = dict(batch.write.execute(found).all()) if pages else {}
    return [own for own in given if own.version in (None, versions.get(numbers.get(own.row)))]
