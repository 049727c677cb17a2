"""The change feed with the entries that it names, for a copy on the user's machine."""

import zlib
from typing import NotRequired

from sqlalchemy import ColumnElement, func
from typing_extensions import TypedDict

from becki_core.model.rows import Row
from becki_server.accounts.caller import Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.recall.filters import is_entry
from becki_server.vault.ledger import Action, Change, changes_since
from becki_server.vault.rows import find_rows
from becki_server.vault.tables import projects, rows, sources

# A backfill's changes are nearly all sources and passages, which cost little to pass.
_CHANGES_READ = 5_000
_SUBJECTS = 300
_LEAVES_IT = (Action.STORED, Action.CHANGED)
_OF_ANOTHER_VIEW = "none"


class RowsArguments(Arguments):
    cursor: Name = ""
    vault: Name = ""


class RowsReply(TypedDict):
    rows: list[Row]
    # Ids of entries and sources.
    forgotten: list[str]
    removed: list[str]
    cursor: str
    more: bool
    full_sync: NotRequired[bool]


def changed_rows(call: Call, arguments: RowsArguments) -> RowsReply:
    with call.read() as transaction:
        # Rows go behind a seal, and come out, with no word in the feed. A copy then starts over.
        view = _view(call) if transaction.has_veil else ""
        place, mark, rest = arguments.cursor.partition("~")
        cursor = (place if mark + rest == view or not place else _OF_ANOTHER_VIEW) or None
        page = changes_since(transaction, cursor, _CHANGES_READ)
        places = [place for place, change in enumerate(page["changes"]) if _matters(change)]
        if len(places) > _SUBJECTS:
            page = changes_since(transaction, cursor, places[_SUBJECTS])
        latest = {change["id"]: change["action"] for change in page["changes"] if _matters(change)}
        present = [own for own, action in latest.items() if action in _LEAVES_IT]
        found = _entries(transaction, present) if present else []
    forgotten = [own for own, action in latest.items() if action == Action.FORGOTTEN]
    reply = RowsReply(
        rows=found,
        forgotten=forgotten,
        removed=sorted(latest.keys() - {*present, *forgotten}),
        cursor=page["cursor"] + view,
        more=page["more"],
    )
    if page.get("full_sync"):
        reply["full_sync"] = True
    return reply


def _view(call: Call) -> str:
    """Differs with the projects that a seal hides from this call."""
    reach, routes = call.reach, call.caller.routes
    behind = (own.id for own, route in reach.projects.routed(routes) if route and route.sealed)
    seen = (sorted(behind), reach.inside and reach.inside.vault)
    return f"~{zlib.crc32(repr(seen).encode()):x}"


def _matters(change: Change) -> bool:
    """An entry shows its source and project, so it changes when they do."""
    sort = change["id"].partition("_")[0]
    return sort == "e" or (sort in ("s", "j") and change["action"] != Action.STORED)


def _entries(transaction: VaultTransaction, public_ids: list[str]) -> list[Row]:
    wanted = func.any(public_ids)
    conditions: dict[str, ColumnElement[bool]] = {
        "e": rows.c.public_id == wanted,
        "s": sources.c.public_id == wanted,
        "j": projects.c.public_id == wanted,
    }
    found = {
        row.public_id: row.shown()
        for sort in {own[0] for own in public_ids}
        for row in find_rows(transaction, is_entry, conditions[sort], order=())
    }
    return list(found.values())


ROWS = Operation(
    name="changes/rows",
    title="Changed entries",
    description="The entries that changed since a cursor, as they are now, and the ids that went.",
    arguments=RowsArguments,
    reply=RowsReply,
    scope=Scope.READ,
    perform=changed_rows,
    place=Place.DEFAULT,
)
