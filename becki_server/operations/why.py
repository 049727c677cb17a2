"""becki_why: one row whole, with its evidence and its history."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from becki_core.model.kinds import Kind
from becki_core.model.rows import Row, SourceRef
from becki_server.accounts.caller import Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.operations.arguments import Arguments, RowId
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.recall.budget import LISTED_SIZE, abridge
from becki_server.recall.page_links import PageLink, links_around
from becki_server.recall.related import kindred_rows, related_rows
from becki_server.vault.entities import entities_of
from becki_server.vault.rows import StoredRow, find_rows, get_row, predecessors, successors
from becki_server.vault.tables import rows
from becki_server.vault.wordings import earlier_versions

_LINKED_PAGES_SHOWN = 10


class WhyArguments(Arguments):
    row_id: RowId


class Evidence(TypedDict):
    quote: str
    source: SourceRef


class Named(TypedDict):
    name: str
    # person, service, library, file, or name where that is not known.
    kind: str


class WhyReply(TypedDict):
    row: Row
    evidence: list[Evidence]
    # Oldest first: what it replaced, its own earlier wordings, and what replaced it.
    history: list[Row]
    related: list[Row]
    entities: NotRequired[list[Named]]
    # Of a page. The rows that it cites are all among `related`.
    links: NotRequired[list[PageLink]]
    backlinks: NotRequired[list[PageLink]]


def why(call: Call, arguments: WhyArguments) -> WhyReply:
    with call.read() as transaction:
        reply = explain(transaction, get_row(transaction, arguments.row_id))
    call.gave([reply["row"], *reply["history"], *reply["related"]])
    return reply


def explain(
    transaction: VaultTransaction, row: StoredRow, also: Sequence[StoredRow] = ()
) -> WhyReply:
    """`also` are rows that the caller knows to be related."""
    source = row.source_shown()
    before, after = predecessors(transaction, row), successors(transaction, row)
    related = related_rows(transaction, row)
    links, backlinks = links_around(transaction, row) if row.kind == Kind.PAGE else ([], [])
    linked = [own["row_id"] for own in (*links, *backlinks) if "row_id" in own]
    if around := [*row.cites, *linked[:_LINKED_PAGES_SHOWN]]:
        also = [*also, *find_rows(transaction, rows.c.public_id.in_(around))]
    shown = {own.id for own in (row, *before, *after, *related)}
    related += {own.id: own for own in also if own.id not in shown}.values()
    entities = entities_of(transaction, [row.id]).get(row.id, [])
    related += kindred_rows(transaction, row, entities, [*before, *after, *related])
    reply = WhyReply(
        row=row.shown(),
        evidence=[Evidence(quote=row.quote or row.content, source=source)] if source else [],
        history=[
            *(older.shown() for older in before),
            *map(_as_earlier, earlier_versions(transaction, row)),
            *(newer.shown() for newer in after),
        ],
        related=[
            abridge(other, LISTED_SIZE) if other.kind == Kind.PAGE else other.shown()
            for other in related
        ],
    )
    if links:
        reply["links"] = links
    if backlinks:
        reply["backlinks"] = backlinks
    if entities:
        reply["entities"] = [Named(name=entity.name, kind=entity.kind) for entity in entities]
    return reply


def _as_earlier(version: StoredRow) -> Row:
    shown = version.shown()
    shown["status"], shown["version"] = "superseded", version.version
    return shown


WHY = Operation(
    name="becki_why",
    title="Show the evidence",
    description=(
        "Show one row whole, with the quote and source that it came from, what it replaced, what"
        " replaced it, and related rows. Call it before you rely on a row for something that"
        " matters, when a row is `truncated`, or when the user asks where a claim comes from."
    ),
    arguments=WhyArguments,
    reply=WhyReply,
    scope=Scope.READ,
    perform=why,
)
