"""Holding the two vaults of a move."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from becki_server.database.transactions import Database
from becki_server.vault.entries import Author
from becki_server.vault.ledger import VaultWrite, writing_both
from becki_server.vault.quota import within_quota


@dataclass(frozen=True)
class Crossing:
    leaving: VaultWrite
    arriving: VaultWrite
    mover: Author


@contextmanager
def crossing(
    database: Database, origin: int, target: int, mover: Author, quota: tuple[int, int]
) -> Iterator[Crossing]:
    """With both locks, so no write comes between copying and deleting."""
    with writing_both(database, origin, target) as held, within_quota(held[target], *quota):
        yield Crossing(held[origin], held[target], mover)
