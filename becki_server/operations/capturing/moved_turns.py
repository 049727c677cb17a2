"""A meeting or conversation that the user has moved to another vault, and that is sent again."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import select

from becki_core.model.kinds import SPOKEN_KINDS, SourceKind
from becki_core.model.meetings import is_meeting_id
from becki_core.model.sources import Passage, Source
from becki_server.accounts.caller import Membership, Role
from becki_server.database.transactions import VaultTransaction
from becki_server.operations.call import Call
from becki_server.vault.moving.departures import departed
from becki_server.vault.projects import find_project
from becki_server.vault.sources import StoredSource, by_alias
from becki_server.vault.tables import rows
from becki_server.vault.tombstones import Tombstones


@dataclass(frozen=True)
class Sorted:
    personal: list[Source] = field(default_factory=list)
    # Meetings, for the vault that has them now.
    elsewhere: dict[Membership, list[Source]] = field(default_factory=dict)


def sort_out(call: Call, project: str, given: Sequence[Source]) -> Sorted:
    """A meeting is revised where it is. What is said later in a conversation was never shared."""
    if len(call.caller.every_membership) == 1 or not call.membership.personal:
        return Sorted(list(given))
    with call.read() as personal:
        gone = {
            (kind, ref)
            for kind in {own.kind for own in given}.intersection(SPOKEN_KINDS)
            for ref in departed(personal, kind, (own.ref for own in given))
        }
    found = Sorted()
    for source in given:
        if (source.kind, source.ref) in gone:
            _follow(call, project, source, found)
        else:
            found.personal.append(source)
    return found


def _follow(call: Call, project: str, source: Source, found: Sorted) -> None:
    for vault in call.caller.every_membership[1:]:
        with call.at(vault).read() as transaction:
            if Tombstones(transaction).buried_refs(source.kind, [source.ref]):
                return
            there = find_project(transaction, call.reach.identity(project))
            known = by_alias(transaction, there.id if there else 0, source.kind, [source.ref])
            if not (moved := known.get(source.ref)) or not _is_same(transaction, moved, source):
                continue
        if source.kind == SourceKind.CONVERSATION:
            shared = max(0, moved.next_position - source.first_position)
            later = source.passages[shared:]
            if later:
                found.personal.append(replace(source, passages=[Passage("")] * shared + later))
        elif vault in call.reach.vaults and vault.role != Role.READER:
            found.elsewhere.setdefault(vault, []).append(source)
        return
    found.personal.append(source)


def _is_same(transaction: VaultTransaction, moved: StoredSource, source: Source) -> bool:
    """An imported meeting is known by its file's name, which another meeting's may have too."""
    if source.kind == SourceKind.CONVERSATION or is_meeting_id(source.ref):
        return True
    turns = select(rows.c.content).where(rows.c.source == moved.id)
    said = set(transaction.execute(turns).scalars())
    return 2 * sum(own.text in said for own in source.passages) >= len(source.passages)
