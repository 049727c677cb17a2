"""Deleting what has outlived its time: secrets, counters, old turns and old activity."""

from sqlalchemy import delete, func

from becki_server.accounts.tables import (
    browser_sessions,
    invitations,
    page_codes,
    tokens,
    vault_invitations,
)
from becki_server.accounts.users import all_vaults, vault_exists
from becki_server.database.counters import counters
from becki_server.database.transactions import Database
from becki_server.oauth.consents import delete_lapsed
from becki_server.oauth.tables import refresh_tokens
from becki_server.vault.activity import prune_activity
from becki_server.vault.ledger import writing
from becki_server.vault.retention import delete_old_turns


def retain(database: Database, vault: int) -> None:
    with database.service() as connection:
        if not vault_exists(connection, vault):
            return
    with writing(database, vault) as write:
        delete_old_turns(write)


def delete_expired(database: Database) -> None:
    secrets = (tokens, refresh_tokens, browser_sessions, invitations, vault_invitations, page_codes)
    for table in (*secrets, counters):
        with database.service() as connection:
            connection.execute(delete(table).where(table.c.expires_at < func.now()))
    with database.service() as connection:
        delete_lapsed(connection)
        vaults = all_vaults(connection)
    for vault in vaults:
        retain(database, vault)
        with database.vault(vault) as transaction:
            prune_activity(transaction)
