"""An entry that lay in an outbox must not bring back what the user forgot meanwhile."""

from dataclasses import replace
from datetime import datetime

from becki_core.model.kinds import SourceKind
from becki_server.vault.entries import Entry
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.tombstones import Tombstones, is_all_forgotten


def without_forgotten(write: VaultWrite, entry: Entry, queued_at: datetime) -> Entry | None:
    """What is left of it, if anything. What was forgotten before it was said is stated anew."""
    tombstones = Tombstones(write, since=queued_at)

    def left(text: str | None) -> str | None:
        blanked = tombstones.blank(text or "", "", SourceKind.NOTE)
        return None if is_all_forgotten(blanked) else blanked

    content = left(entry.content)
    if content is None:
        return None
    return replace(entry, content=content, title=left(entry.title), why=left(entry.why))
