"""Holding two vaults at once, and mending what a death between their two commits has left."""

import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select

from becki_core.model.errors import UnavailableError
from becki_server.database.transactions import Database
from becki_server.vault.entries import Author
from becki_server.vault.forgetting import forget
from becki_server.vault.ledger import Action, VaultWrite, writing
from becki_server.vault.quota import within_quota
from becki_server.vault.removal import delete_rows
from becki_server.vault.rows import find_rows
from becki_server.vault.tables import changes, rows

_PATIENCE_SECONDS = 30
# Each waits for a second connection while it holds one, so they must never have the whole pool.
_crossings = threading.BoundedSemaphore(2)


@dataclass(frozen=True)
class Crossing:
    leaving: VaultWrite
    arriving: VaultWrite
    mover: Author

    def follow_forgetting(self, since: datetime) -> None:
        """A row that was in both vaults for a moment, and was forgotten in one."""
        for one, other in ((self.leaving, self.arriving), (self.arriving, self.leaving)):
            recent = select(changes.c.subject).where(
                changes.c.action == Action.FORGOTTEN, changes.c.at >= since
            )
            if gone := list(one.execute(recent).scalars()):
                copies = select(rows.c.public_id).where(
                    rows.c.public_id == func.any(gone), rows.c.user_id == self.mover.user_id
                )
                forget(other, list(other.execute(copies).scalars()))

    def drop_stale_copies(self, public_ids: Collection[str]) -> None:
        """An entry that was copied, and was then changed where it came from, is copied anew."""
        named = rows.c.public_id == func.any(list(public_ids))
        copies = find_rows(self.arriving, named, rows.c.user_id == self.mover.user_id, order=())
        if not copies:
            return
        latest = (
            select(changes.c.subject, func.max(changes.c.at))
            .where(changes.c.subject == func.any([own.public_id for own in copies]))
            .group_by(changes.c.subject)
        )
        here, there = (dict(own.execute(latest).all()) for own in (self.leaving, self.arriving))
        stale = [own for own in copies if here[own.public_id] > there[own.public_id]]
        delete_rows(self.arriving, stale, Action.REMOVED)


@contextmanager
def crossing(
    database: Database, origin: int, target: int, mover: Author, quota: tuple[int, int]
) -> Iterator[Crossing]:
    """With both locks, so no write comes between copying and deleting. The target commits first."""
    if not _crossings.acquire(timeout=_PATIENCE_SECONDS):
        raise UnavailableError("The server is busy with other moves.", "Try again shortly.")
    try:
        with ExitStack() as last, ExitStack() as first:
            # In one order, or two moves in opposite directions would wait for each other.
            held = {
                vault: (first if vault == target else last).enter_context(writing(database, vault))
                for vault in sorted((origin, target))
            }
            with within_quota(held[target], *quota):
                yield Crossing(held[origin], held[target], mover)
    finally:
        _crossings.release()
