"""An entry that lay in an outbox must not bring back what the user forgot meanwhile."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import select

from becki_core.model.kinds import SourceKind
from becki_server.vault.entries import Entry
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.tables import changes
from becki_server.vault.tombstones import Tombstones, is_all_forgotten


def without_forgotten(write: VaultWrite, entry: Entry, queued_at: datetime) -> Entry | None:
    """What is left of it, if anything. Said after the last forget, it is stated anew and whole."""
    later = select(changes).where(changes.c.action == Action.FORGOTTEN, changes.c.at >= queued_at)
    if write.execute(later.limit(1)).first() is None:
        return entry
    tombstones = Tombstones(write)

    def left(text: str | None) -> str | None:
        blanked = tombstones.blank(text or "", "", SourceKind.NOTE)
        return None if is_all_forgotten(blanked) else blanked

    content = left(entry.content)
    if content is None:
        return None
    return replace(entry, content=content, title=left(entry.title), why=left(entry.why))
