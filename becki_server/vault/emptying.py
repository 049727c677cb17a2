"""Emptying a vault for a restore, and telling its copies afterwards."""

import secrets

from sqlalchemy import delete, update

from becki_server.database.schema import vault_tables
from becki_server.database.scrubs import ask_for_scrub
from becki_server.vault.indexes import CODE, MEMORY
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.tables import idempotency_keys, ledgers
from becki_server.vault.usage_tables import activity, activity_days, llm_usage

# A restore is no way to repeat a write, to hide a read or to get round the LLM's daily limit.
_KEPT = {ledgers, idempotency_keys, activity, activity_days, llm_usage}


def empty_vault(write: VaultWrite) -> None:
    """Also of what it had forgotten. Its changes go on counting, so no number is used twice."""
    for table in reversed(vault_tables()):
        if table not in _KEPT:
            write.execute(delete(table))
    counts = {own: 0 for index in (MEMORY, CODE) for own in (index.row_count, index.term_count)}
    write.execute(update(ledgers).values(counts))
    with write.as_service() as connection:
        ask_for_scrub(connection, write.vault)


def begin_epoch(write: VaultWrite) -> None:
    """Every mirror starts over, and every machine sends what the vault lacks of its folders."""
    write.execute(update(ledgers).values(epoch=secrets.token_hex(4)))
