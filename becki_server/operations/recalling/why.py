"""becki_why: one row whole, with its evidence and its history."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from becki_core.model.errors import NotFoundError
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
from becki_server.vault.wordings import earlier_versions, wording_sizes

_LINKED_PAGES_SHOWN = 10
# An agent takes in about 100,000 characters at once. These are for a page's earlier versions,
# and for the other pages that a reply holds.
_VERSIONS_CHARACTERS = 60_000
_PAGES_CHARACTERS = 30_000
# Of a row's JSON, beside its text.
_ROW_CHARACTERS = 300


class WhyArguments(Arguments):
    row_id: RowId
    version: int | None = Field(None, description="An earlier one, such as `next_version`.")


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
    # Of a page whose versions did not all fit: ask for this one, which comes with those before it.
    next_version: NotRequired[int]
    related: list[Row]
    entities: NotRequired[list[Named]]
    # Of a page. The rows that it cites are all among `related`.
    links: NotRequired[list[PageLink]]
    backlinks: NotRequired[list[PageLink]]


def why(call: Call, arguments: WhyArguments) -> WhyReply:
    with call.read() as transaction:
        row = get_row(transaction, arguments.row_id)
        # Clients fill an unused number with 0.
        if arguments.version and arguments.version != row.version:
            earlier = _version_of(transaction, row, arguments.version)
            reply = explain(transaction, earlier)
            reply["row"] = _as_earlier(earlier)
        else:
            reply = explain(transaction, row)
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
    wordings, beside = _wordings(transaction, row), _beside([*after, *before, *related])
    reply = WhyReply(
        row=row.shown(),
        evidence=[Evidence(quote=row.quote or row.content, source=source)] if source else [],
        history=[
            *(beside[own.id] for own in before),
            *(_as_earlier(own) for own in wordings),
            *(beside[own.id] for own in after),
        ],
        related=[beside[own.id] for own in related],
    )
    oldest = wordings[0].version if wordings else row.version
    if row.kind == Kind.PAGE and (left := wording_sizes(transaction, row, oldest, 1)):
        reply["next_version"] = max(left)
    if links:
        reply["links"] = links
    if backlinks:
        reply["backlinks"] = backlinks
    if entities:
        reply["entities"] = [Named(name=entity.name, kind=entity.kind) for entity in entities]
    return reply


def _version_of(transaction: VaultTransaction, row: StoredRow, number: int) -> StoredRow:
    if 0 < number < row.version and (found := earlier_versions(transaction, row, number)):
        return found[0]
    raise NotFoundError(
        f"{row.public_id} has no such version.", f"Its latest is version {row.version}."
    )


def _beside(others: Sequence[StoredRow]) -> dict[int, Row]:
    """Whole, but for a page that there is no room left for."""
    shown, room = {}, _PAGES_CHARACTERS
    for own in others:
        size = len(own.text) if own.kind == Kind.PAGE else 0
        shown[own.id] = own.shown() if size <= room else abridge(own, LISTED_SIZE)
        room -= size if size <= room else 0
    return shown


def _wordings(transaction: VaultTransaction, row: StoredRow) -> list[StoredRow]:
    """Each whole. Of a page, the latest that there is room for."""
    if row.kind != Kind.PAGE:
        return earlier_versions(transaction, row, before=row.version)
    sizes = wording_sizes(transaction, row, row.version, _VERSIONS_CHARACTERS // _ROW_CHARACTERS)
    totals = accumulate(size + _ROW_CHARACTERS for size in sizes.values())
    fitting = sum(total <= _VERSIONS_CHARACTERS for total in totals)
    return earlier_versions(transaction, row, before=row.version, last=fitting)


def _as_earlier(version: StoredRow) -> Row:
    shown = version.shown()
    shown["status"], shown["version"] = "superseded", version.version
    return shown


WHY = Operation(
    name="becki_why",
    title="Show the evidence",
    description=(
        "Show one row whole, with its quote, source, history and related rows. Call it before you"
        " rely on a row that matters, when a row is `truncated`, or when asked where a claim comes"
        " from."
    ),
    arguments=WhyArguments,
    reply=WhyReply,
    scope=Scope.READ,
    perform=why,
)
