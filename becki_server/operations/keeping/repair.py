"""Checking all that is derived from a vault's rows, and mending it, a few seconds at a time."""

import time
from functools import partial
from typing import NamedTuple, NotRequired

from sqlalchemy import func, select
from typing_extensions import TypedDict

from becki_server.accounts.caller import Scope
from becki_server.graph.repair import check_graph, finish_graph
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.operations.recalling.paging import make_cursor, read_cursor, unknown_cursor
from becki_server.vault.repair.span import Tally
from becki_server.vault.repair.vectors import repair_vectors
from becki_server.vault.repair.words import remove_strays, repair_counts, repair_words
from becki_server.vault.tables import rows

_TURN_SECONDS = 2.0
_PARTS = ("words", "entities", "page_links", "counts", "vectors", "queue", "graph")
# The part that each stage is shown as. A stage trusts what those before it have mended.
_STAGES = ("words", "words", "counts", "vectors", "graph")


class RepairArguments(Arguments):
    cursor: Name = ""
    vault: Name = ""


class RepairedPart(TypedDict):
    name: str
    # In this call alone.
    checked: int
    mended: int
    # Why it could not be checked.
    skipped: NotRequired[str]


class RepairReply(TypedDict):
    parts: list[RepairedPart]
    # Until the repair is whole: the part that comes next, and how many rows it has yet to look at.
    next_cursor: NotRequired[str]
    next_part: NotRequired[str]
    left: NotRequired[int]


class _Position(NamedTuple):
    stage: int = 0
    after: int = 0
    is_graph_damaged: int = 0


def repair(call: Call, arguments: RepairArguments) -> RepairReply:
    position = _Position(*read_cursor(arguments.cursor, 3)) if arguments.cursor else _Position()
    if position.stage not in range(len(_STAGES)) or position.after < 0:
        raise unknown_cursor()
    tally, deadline = Tally(), time.monotonic() + _TURN_SECONDS
    following = _step(call, position, tally)
    while following and time.monotonic() < deadline:
        following = _step(call, following, tally)
    reply = RepairReply(parts=[_part(name, tally) for name in _PARTS])
    if following:
        with call.read() as transaction:
            left = select(func.count()).where(rows.c.id > following.after)
            reply["left"] = transaction.execute(left).scalar_one()
        reply["next_cursor"] = make_cursor(*following)
        reply["next_part"] = _STAGES[following.stage]
    return reply


def _step(call: Call, position: _Position, tally: Tally) -> _Position | None:
    # With no veil: what lies behind a seal is mended too, and only counts are told.
    database, vault = call.services.database.seen_as({}), call.membership.vault
    stage, after, was_damaged = position
    steps = (
        repair_words,
        remove_strays,
        repair_counts,
        partial(repair_vectors, call.services.models),
    )
    if stage < len(steps):
        until = steps[stage](database, vault, after, tally)
        return _Position(stage + 1) if until is None else _Position(stage, until)
    until, is_damaged = check_graph(database, vault, after, tally)
    if until is not None:
        return _Position(stage, until, int(is_damaged or was_damaged))
    finish_graph(database, vault, is_damaged or bool(was_damaged), tally)
    return None


def _part(name: str, tally: Tally) -> RepairedPart:
    part = RepairedPart(name=name, checked=tally.checked[name], mended=tally.mended[name])
    if reason := tally.skipped.get(name):
        part["skipped"] = reason
    return part


REPAIR = Operation(
    name="repair",
    title="Repair a vault",
    description=(
        "Checks the word index, vectors and graph against the rows, and makes again what is wrong."
        " Call it with `next_cursor` until there is none."
    ),
    arguments=RepairArguments,
    reply=RepairReply,
    scope=Scope.ADMIN,
    perform=repair,
    place=Place.DEFAULT,
)
