"""Deleting rows and sources, with all that leans on them."""

from collections.abc import Sequence

from sqlalchemy import delete, func

from becki_server.vault.entries import change_row, lapse_proposals, record_citing_pages
from becki_server.vault.indexes import unindex
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.pages.forgetting import blank_quotes
from becki_server.vault.rows import StoredRow, find_rows, load_rows
from becki_server.vault.sources import StoredSource
from becki_server.vault.tables import rows, sources


def delete_rows(write: VaultWrite, going: Sequence[StoredRow], action: Action) -> list[str]:
    if not going:
        return []
    successor_of = {row.id: row.superseded_by for row in going}
    ids = list(successor_of)
    # What a deleted row replaced stays replaced: by the next in its chain, if there is one.
    for older in find_rows(write, rows.c.superseded_by == func.any(ids)):
        if older.id not in successor_of:
            successor = older.superseded_by
            while successor in successor_of:
                successor = successor_of[successor]
            change_row(write, older, superseded_by=successor)
    for newer in load_rows(write, set(filter(None, successor_of.values())) - set(ids)):
        write.record(newer.public_id, Action.CHANGED)
    if action == Action.FORGOTTEN:
        blank_quotes(write, going)
    record_citing_pages(write, ids)
    lapse_proposals(write, ids)
    unindex(write, ids)
    write.execute(delete(rows).where(rows.c.id == func.any(ids)))
    for row in going:
        write.record(row.public_id, action)
    return [row.public_id for row in going]


def let_go(write: VaultWrite, entries: Sequence[StoredRow]) -> None:
    """Their quotes have left their source. One that the user made their own stays, as stated."""
    own = [entry for entry in entries if entry.pinned or not entry.inferred]
    unsourced = dict.fromkeys(("source", "passage", "quote", "fingerprint", "extractor"))
    for entry in own:
        change_row(write, entry, inferred=False, **unsourced)
    delete_rows(write, [entry for entry in entries if entry not in own], Action.REMOVED)


def remove_sources(write: VaultWrite, going: Sequence[StoredSource]) -> None:
    """Unlike forgetting, this leaves nothing that would keep them from coming back."""
    ids = [source.id for source in going]
    found = find_rows(write, rows.c.source == func.any(ids), order=())
    let_go(write, [row for row in found if not row.is_passage])
    delete_rows(write, [row for row in found if row.is_passage], Action.REMOVED)
    write.execute(delete(sources).where(sources.c.id == func.any(ids)))
    for source in going:
        write.record(source.public_id, Action.REMOVED)
