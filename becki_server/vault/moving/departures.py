"""What a personal vault remembers of memory that has left it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select

from becki_core.model.errors import TooLargeError
from becki_core.model.sources import Passage, Source
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.vault.intake.batch import remembered
from becki_server.vault.ledger import VaultWrite, writing
from becki_server.vault.tables import tombstone_keys, tombstones
from becki_server.vault.tombstones import Tombstones, lineage_of


def less_forgotten(personal: VaultTransaction, given: Sequence[Source]) -> list[Source]:
    """What the user has forgotten, they do not send to a team.

    The hashes stay in their own vault: with them a colleague could test a guess at what it was.
    """
    forgotten = Tombstones(personal)
    if forgotten.is_empty:
        return list(given)
    buried = {
        kind: forgotten.buried_refs(kind, (key for own in given for key in _keys(own)))
        for kind in {own.kind for own in given}
    }
    left = []
    for source in (own for own in given if buried[own.kind].isdisjoint(_keys(own))):
        titled, passages = remembered(forgotten, source, lineage_of(source))
        places = range(source.first_position, source.first_position + len(source.passages))
        left.append(replace(titled, passages=[passages.get(own, Passage("")) for own in places]))
    return left


def _keys(source: Source) -> list[str]:
    return [source.ref, *source.aliases, *filter(None, [source.digest])]


def inherit_forgetting(database: Database, origin: int, personal: int) -> None:
    """From a vault of the user's whose memory moves on, and whose hashes no write will meet."""
    with database.vault(origin) as transaction:
        keys = set(transaction.execute(select(tombstone_keys.c.key)).scalars())
        hashes = set(transaction.execute(select(tombstones.c.hash)).scalars())
    with suppress(TooLargeError), writing(database, personal) as write:
        own = Tombstones(write)
        own.add_keys(write, keys)
        own.add_hashes(write, hashes)


def note_departure(write: VaultWrite, kind: str, ref: str) -> None:
    """Of a meeting or a conversation, which its machine will go on sending here."""
    Tombstones(write).bury_refs(write, f"moved {kind}", [ref])


def departed(personal: VaultTransaction, kind: str, refs: Iterable[str]) -> set[str]:
    return Tombstones(personal).buried_refs(f"moved {kind}", refs)
