"""becki_why: one row whole, with its evidence and its history."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NotRequired

from sqlalchemy import select
from typing_extensions import TypedDict

from becki_core.model.rows import Row, SourceRef
from becki_server.accounts.caller import Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.operations.arguments import Arguments, RowId
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.recall.related import kindred_rows, related_rows
from becki_server.vault.entities import entities_of
from becki_server.vault.rows import StoredRow, get_row, predecessors, successors
from becki_server.vault.tables import earlier_wordings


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
    shown = {own.id for own in (row, *before, *after, *related)}
    related += {own.id: own for own in also if own.id not in shown}.values()
    entities = entities_of(transaction, [row.id]).get(row.id, [])
    related += kindred_rows(transaction, row, entities, [*before, *after, *related])
    reply = WhyReply(
        row=row.shown(),
        evidence=[Evidence(quote=row.quote or row.content, source=source)] if source else [],
        history=[
            *(older.shown() for older in before),
            *_earlier_wordings(transaction, row),
            *(newer.shown() for newer in after),
        ],
        related=[other.shown() for other in related],
    )
    if entities:
        reply["entities"] = [Named(name=entity.name, kind=entity.kind) for entity in entities]
    return reply


def _earlier_wordings(transaction: VaultTransaction, row: StoredRow) -> list[Row]:
    wordings = transaction.execute(
        select(earlier_wordings)
        .where(earlier_wordings.c.row == row.id)
        .order_by(earlier_wordings.c.version)
    )
    shown = []
    for old in wordings:
        before = replace(
            row, kind=old.kind, content=old.content, why=old.why, owner=old.owner, due=old.due
        ).shown()
        before["status"], before["version"] = "superseded", old.version
        shown.append(before)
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
