"""The work that goes on beside the requests."""

import asyncio
from datetime import UTC, datetime
from functools import partial

import structlog
from sqlalchemy import delete, func

from becki_core.model.errors import BeckiError
from becki_server.accounts.tables import browser_sessions, invitations, tokens
from becki_server.accounts.users import all_vaults, vault_exists
from becki_server.database.counters import counters
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.database.jobs import Worker
from becki_server.database.transactions import Database
from becki_server.extraction.digest import Digester
from becki_server.oauth.consents import delete_lapsed
from becki_server.oauth.tables import refresh_tokens
from becki_server.operations.operation import Services
from becki_server.review.judges import Judges
from becki_server.review.passes import REVIEW_TASK, Reviewer
from becki_server.vault.indexes import DIGEST_TASK
from becki_server.vault.ledger import writing
from becki_server.vault.retention import RETENTION_TASK, delete_old_turns

_RETRY_SECONDS = 2
_SUPERVISION_SECONDS = 3
_REVIEW_SECONDS = 120
_TIDYING_SECONDS = 3_600

log = structlog.get_logger()


async def work(services: Services, *, alone: bool) -> None:
    """Run jobs until cancelled."""
    digester = Digester(services.database, services.models)
    reviewer = Reviewer(services.database, Judges(services.models))
    worker = Worker(
        services.database,
        {
            DIGEST_TASK: digester.take_turn,
            REVIEW_TASK: reviewer.take_turn,
            RETENTION_TASK: partial(_retain, services.database),
        },
    )
    # Unlike `gather`, a cancelled group waits for the job in hand.
    async with asyncio.TaskGroup() as group:
        group.create_task(worker.run(alone=alone))
        group.create_task(_catch_up(services, digester))
        group.create_task(_review_nightly(reviewer))
        group.create_task(_keep_tidy(services.database))


async def _catch_up(services: Services, digester: Digester) -> None:
    while not (embedder := services.models.embedder):
        await asyncio.sleep(0.5)
    while True:
        try:
            await asyncio.to_thread(digester.catch_up, embedder.name)
        except Exception as error:  # The database is away, or a vault was deleted meanwhile.
            log.warning("catch_up.postponed", error=type(error).__name__)
            await asyncio.sleep(_RETRY_SECONDS)
        else:
            log.info("worker.caught_up")
            return


async def _review_nightly(reviewer: Reviewer) -> None:
    while True:
        await asyncio.sleep(_REVIEW_SECONDS)
        try:
            await asyncio.to_thread(reviewer.begin_due_passes, datetime.now(UTC))
        except Exception as error:  # The next round does it.
            log.warning("review.postponed", error=type(error).__name__)


async def _keep_tidy(database: Database) -> None:
    while True:
        try:
            await asyncio.to_thread(delete_expired, database)
        except Exception as error:  # No reason to stop the jobs; the next round does it.
            log.warning("tidying.postponed", error=type(error).__name__)
        await asyncio.sleep(_TIDYING_SECONDS)


def _retain(database: Database, vault: int) -> None:
    with database.service() as connection:
        if not vault_exists(connection, vault):
            return
    with writing(database, vault) as write:
        delete_old_turns(write)


def delete_expired(database: Database) -> None:
    for table in (tokens, refresh_tokens, browser_sessions, invitations, counters):
        with database.service() as connection:
            connection.execute(delete(table).where(table.c.expires_at < func.now()))
    with database.service() as connection:
        delete_lapsed(connection)
        vaults = all_vaults(connection)
    for vault in vaults:
        _retain(database, vault)


async def keep_running(postgres: EmbeddedPostgres) -> None:
    """Bring the embedded Postgres back whenever it dies, until cancelled."""
    while True:
        await asyncio.sleep(_SUPERVISION_SECONDS)
        try:
            await asyncio.to_thread(postgres.start)
        except BeckiError as error:
            log.error("postgres.down", cause=error.cause)
