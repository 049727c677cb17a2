"""Keeping what the pass found of pages, and telling what of it still holds."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, NotRequired, cast

from sqlalchemy import delete, func, select
from sqlalchemy.dialects.postgresql import aggregate_order_by
from typing_extensions import TypedDict

from becki_core.model.kinds import LIVE
from becki_core.model.pages import Directory
from becki_server.database.transactions import VaultTransaction
from becki_server.review.pages.duplicates import find_duplicates, title_words
from becki_server.review.pages.topics import LEAST_ENTRIES, find_topics
from becki_server.vault.index_tables import page_findings, row_terms
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.pages.linking import all_links, is_page, load_directory
from becki_server.vault.rows import status_now, without_empty
from becki_server.vault.tables import links, projects, rows

_MOST_PAGES = 10
_MOST_TOPICS = 5
_ROWS_NAMED = 10


class _Sort(StrEnum):
    ORPHAN = "orphan"
    DUPLICATE = "duplicate"
    TOPIC = "topic"


class PageFinding(NamedTuple):
    kind: _Sort
    rows: Iterable[int]
    topic: str | None = None


class PageRef(TypedDict):
    row_id: str
    title: str
    project: NotRequired[str]
    vault: NotRequired[str]


class MissingPage(TypedDict):
    topic: str
    project: NotRequired[str]
    vault: NotRequired[str]
    entries: int
    # The newest of them.
    row_ids: list[str]


class PageReport(TypedDict):
    orphaned: NotRequired[list[PageRef]]
    duplicates: NotRequired[list[list[PageRef]]]
    topics: NotRequired[list[MissingPage]]


def examine_pages(transaction: VaultTransaction) -> list[PageFinding]:
    directory = load_directory(transaction)
    live = [page for page in directory.pages.values() if page.is_live]
    return [
        *(PageFinding(_Sort.ORPHAN, [row]) for row in _orphans(transaction, directory)),
        *(PageFinding(_Sort.DUPLICATE, pair) for pair in find_duplicates(transaction, live)),
        *(PageFinding(_Sort.TOPIC, own.rows, own.name) for own in find_topics(transaction)),
    ]


def keep_findings(write: VaultWrite, findings: Sequence[PageFinding]) -> None:
    write.execute(delete(page_findings))
    named = row_terms.c.row == func.any([row for own in findings for row in own.rows])
    present = set(write.execute(select(row_terms.c.row).where(named)).scalars())
    records = [
        {"row": row, "number": number, "kind": own.kind, "topic": own.topic}
        for number, own in enumerate(findings)
        for row in present.intersection(own.rows)
    ]
    write.insert_many(page_findings, records)


def page_report(transaction: VaultTransaction, project: int | None) -> PageReport:
    """Less what has been mended since. Only rows that the caller sees count."""
    found = _standing(transaction, project)
    if not found:
        return PageReport()
    directory = load_directory(transaction)
    of_sort = {sort: [own for own in found if own.kind == sort] for sort in _Sort}
    orphans = _orphans(transaction, directory) if of_sort[_Sort.ORPHAN] else set()

    def place(own: Any) -> dict[str, Any]:
        return without_empty(project=own.name, vault=transaction.name)

    def pages(own: Any) -> list[PageRef]:
        return [
            cast(PageRef, {"row_id": row_id, "title": directory.pages[row].title} | place(own))
            for row, row_id in zip(own.ids, own.row_ids, strict=True)
            if row in directory.pages
        ]

    def missing(own: Any) -> MissingPage:
        entries = {"entries": len(own.ids), "row_ids": own.row_ids[:_ROWS_NAMED]}
        return cast(MissingPage, {"topic": own.topic} | place(own) | entries)

    return PageReport(
        orphaned=[p for own in of_sort[_Sort.ORPHAN] if own.ids[0] in orphans for p in pages(own)],
        duplicates=[both for both in map(pages, of_sort[_Sort.DUPLICATE]) if len(both) == 2],
        topics=list(map(missing, _uncovered(transaction, directory, of_sort[_Sort.TOPIC]))),
    )


def merged_report(reports: Sequence[PageReport]) -> PageReport:
    """As much as a person will read."""
    topics = (topic for own in reports for topic in own.get("topics", []))
    whole = without_empty(
        orphaned=[page for own in reports for page in own.get("orphaned", [])][:_MOST_PAGES],
        duplicates=[pair for own in reports for pair in own.get("duplicates", [])][:_MOST_PAGES],
        topics=sorted(topics, key=lambda own: -own["entries"])[:_MOST_TOPICS],
    )
    return cast(PageReport, whole)


def _standing(transaction: VaultTransaction, project: int | None) -> Sequence[Any]:
    """Each finding with its rows that are still live, newest first."""
    finding = page_findings.c["number", "kind", "topic"]
    ids, row_ids = (
        func.array_agg(aggregate_order_by(own, rows.c.occurred_at.desc(), rows.c.id))
        for own in rows.c["id", "public_id"]
    )
    return transaction.execute(
        select(
            *finding, rows.c.project, projects.c.name, ids.label("ids"), row_ids.label("row_ids")
        )
        .join_from(page_findings, rows, rows.c.id == page_findings.c.row)
        .outerjoin(projects, projects.c.id == rows.c.project)
        .where(status_now.in_(LIVE), *([rows.c.project == project] if project else []))
        .group_by(*finding, rows.c.project, projects.c.name)
        .order_by(page_findings.c.number)
    ).all()


def _orphans(transaction: VaultTransaction, directory: Directory) -> set[int]:
    """No page links to one, nor it to any. A vault's only page has none that could."""
    live = {cast(int, page.id) for page in directory.pages.values() if page.is_live}
    if len(live) < 2:
        return set()
    pinned = transaction.execute(select(rows.c.id).where(is_page, rows.c.pinned)).scalars()
    linked = {end.id for link in all_links(transaction, directory) for end in link}
    return live - linked - set(pinned)


def _uncovered(
    transaction: VaultTransaction, directory: Directory, topics: Sequence[Any]
) -> list[Any]:
    """No page has the topic in its title, and pages cite fewer than half of its entries."""
    live = [page for page in directory.pages.values() if page.is_live and topics]
    titles = [(page.project, title_words(page.title)) for page in live]
    citing = links.c.row == func.any([page.id for page in live])
    cited = set(transaction.execute(select(links.c.target).where(citing)).scalars())

    def has_page(topic: Any) -> bool:
        words = title_words(topic.topic)
        is_titled = any(place in (topic.project, None) and words <= own for place, own in titles)
        return is_titled or 2 * len(cited.intersection(topic.ids)) >= len(topic.ids)

    return [own for own in topics if len(own.ids) >= LEAST_ENTRIES and not has_page(own)]
