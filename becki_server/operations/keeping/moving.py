"""Moving entries, meetings and conversations to another vault by hand."""

from collections import defaultdict

from pydantic import Field
from sqlalchemy import func, select, update
from typing_extensions import TypedDict

from becki_core.model.activity import Deed
from becki_core.model.errors import ConflictError, ForbiddenError, InvalidInputError, NotFoundError
from becki_core.model.kinds import SPOKEN_KINDS, Kind, SourceKind
from becki_server.accounts.caller import Membership, Role, Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.operations.arguments import Arguments, Name, RowIds, quoted
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.vault.forgetting import is_source
from becki_server.vault.holding import holds
from becki_server.vault.moving.carrying import carry
from becki_server.vault.moving.crossing import crossing
from becki_server.vault.moving.departures import inherit_forgetting, note_departure
from becki_server.vault.moving.selection import keep_personal
from becki_server.vault.rows import StoredRow, find_rows, get_row
from becki_server.vault.rules import is_switched_off
from becki_server.vault.sources import StoredSource, get_source
from becki_server.vault.tables import merged_ids, rows, sources

_BY_A_RULE = "Send its project there with a routing rule."


class MoveArguments(Arguments):
    row_ids: RowIds = Field(min_length=1, description="Entries, meetings or conversations.")
    vault: Name = Field(min_length=1, description="Where they go.")


class MoveReply(TypedDict):
    moved: list[str]


def move(call: Call, arguments: MoveArguments) -> MoveReply:
    call.membership.require(Scope.WRITE)
    held: dict[Membership, list[str]] = defaultdict(list)
    for public_id in arguments.row_ids:
        if origin := _origin(call, public_id):
            held[origin].append(public_id)
    # All of them or none, as far as that can be known beforehand.
    for origin, public_ids in held.items():
        origin.require(Scope.WRITE)
        with call.at(origin).read() as transaction:
            _named(call.at(origin), transaction, public_ids)
    for origin, public_ids in held.items():
        _move(call, origin, public_ids)
    return MoveReply(moved=arguments.row_ids)


def _origin(call: Call, public_id: str) -> Membership | None:
    """None if it has arrived. The target is asked last: an import may have put it in both."""
    for vault in sorted(call.reach.vaults, key=lambda own: own == call.membership):
        with call.at(vault).read() as transaction:
            if vault == call.membership:
                twin = select(merged_ids.c.merged_into).where(merged_ids.c.public_id == public_id)
                ids = (public_id, *transaction.execute(twin).scalars())
                if any(holds(transaction, own) for own in ids):
                    return None
            elif holds(transaction, public_id):
                return vault
    raise NotFoundError(
        f"There is no entry, meeting or conversation {quoted(public_id)}.",
        "Take its id from a search or a list.",
    )


def _named(
    call: Call, transaction: VaultTransaction, public_ids: list[str]
) -> tuple[list[StoredSource], list[StoredRow]]:
    """Each must be of a sort that moves, and the caller's to take away."""
    whole = [get_source(transaction, own) for own in public_ids if is_source(own)]
    entries = [get_row(transaction, own) for own in public_ids if not is_source(own)]
    for source in whole:
        if source.kind not in SPOKEN_KINDS:
            raise InvalidInputError(
                f"{source.public_id} is a {source.kind}, which the next sync would bring back.",
                _BY_A_RULE,
            )
    for entry in entries:
        _require_movable(entry)
    others = (
        rows.c.source == func.any([own.id for own in whole]),
        rows.c.user_id != call.author.user_id,
    )
    call.require_own([*entries, *find_rows(transaction, *others, limit=1)])
    return whole, entries


def _require_movable(row: StoredRow) -> None:
    if row.kind == Kind.PREFERENCE:
        raise ForbiddenError(
            "Preferences live in the personal vault.", f"Leave {row.public_id} out."
        )
    if row.source_kind == SourceKind.NOTE or row.is_passage:
        is_spoken = row.source_kind in SPOKEN_KINDS
        raise InvalidInputError(
            f"{row.public_id} is part of a {row.source_kind}, and moves only with it.",
            f"Move {row.source_id}." if is_spoken else _BY_A_RULE,
        )


def _move(call: Call, origin: Membership, public_ids: list[str]) -> None:
    database, limits, target = call.services.database, call.services.configuration, call.membership
    quota = (limits.vault_rows, limits.vault_words)
    if not origin.personal and origin.role == Role.OWNER and any(map(is_source, public_ids)):
        inherit_forgetting(database, origin.vault, call.caller.personal.vault)
    with crossing(database, origin.vault, target.vault, call.author, quota) as both:
        whole, entries = _named(call.at(origin), both.leaving, public_ids)
        named: list[StoredSource | StoredRow] = [*whole, *entries]
        # In their own vault the user may reword anything, so it vouches for no other author.
        keeps_authors = not origin.personal
        numbers = [own.id for own in named]
        arrivals = carry(both, numbers, call.reach.rules, keeps_authors=keeps_authors)
        arrived = {*arrivals.sources, *arrivals.entries}
        for own in named:
            is_off = origin.personal and own.project and is_switched_off(both.leaving, own.project)
            if is_off or own.public_id not in arrived:
                raise _refused(own.public_id, target)
        # What the user has chosen to keep does not age out.
        kept = update(sources).where(sources.c.id == func.any(list(arrivals.sources.values())))
        both.arriving.execute(kept.values(followed=False))
        if target.personal:
            keep_personal(both.arriving)
        for source in whole if origin.personal else ():
            note_departure(both.leaving, source.kind, source.ref)
    call.did(Deed.CHANGED, *arrivals.entries)


def _refused(public_id: str, target: Membership) -> ConflictError:
    return ConflictError(
        f'{public_id} cannot go to "{target.name}": a pause, a switch or an ignore rule keeps it'
        " out, or that vault has forgotten it, or has another of its name.",
        "Leave it out; `becki ignore` lists the rules.",
    )


MOVE_BY_HAND = Operation(
    name="vaults/move",
    title="Move to another vault",
    description=(
        "Move entries, meetings or conversations, with their ids. An inferred entry that is named"
        " without its source goes as a stated one, and its quote stays behind."
    ),
    arguments=MoveArguments,
    reply=MoveReply,
    scope=Scope.WRITE,
    perform=move,
)
