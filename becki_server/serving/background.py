"""The work that goes on beside the requests."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

import structlog
from sqlalchemy import delete, func

from becki_core.model.errors import BeckiError
from becki_server.accounts.tables import (
    browser_sessions,
    invitations,
    page_codes,
    tokens,
    vault_invitations,
)
from becki_server.accounts.users import all_vaults, vault_exists
from becki_server.database.counters import counters
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.database.jobs import Worker
from becki_server.database.transactions import Database
from becki_server.extraction.by_llm import LlmReader
from becki_server.extraction.digest import Digester
from becki_server.graph.progress import GRAPH_TASK
from becki_server.graph.upkeep import GraphKeeper
from becki_server.language.models import Models
from becki_server.oauth.consents import delete_lapsed
from becki_server.oauth.tables import refresh_tokens
from becki_server.operations.call import Services
from becki_server.operations.keeping.moving_projects import Mover
from becki_server.operations.placing import MOVING_TASK
from becki_server.review.by_llm import SecondOpinion
from becki_server.review.judges import Judges
from becki_server.review.passes import REVIEW_TASK, Reviewer
from becki_server.vault.activity import prune_activity
from becki_server.vault.consulting import Consultant
from becki_server.vault.indexes import DIGEST_TASK
from becki_server.vault.ledger import writing
from becki_server.vault.retention import RETENTION_TASK, delete_old_turns

_RETRY_SECONDS = 2
_SUPERVISION_SECONDS = 5
_REVIEW_SECONDS = _GRAPH_SECONDS = 120
_TIDYING_SECONDS = 3_600
# For a pause that has ended, and a new day's calls.
_LLM_ROUND_SECONDS = 120

T = TypeVar("T")

log = structlog.get_logger()


async def work(services: Services, *, alone: bool) -> None:
    """Run jobs until cancelled."""
    database, llm = services.database, services.models.llm
    consultant = Consultant(database, llm) if llm else None
    digester = Digester(database, services.models)
    second_opinion = SecondOpinion(consultant) if consultant else None
    reviewer = Reviewer(database, Judges(services.models), second_opinion)
    keeper = GraphKeeper(database)
    tasks: dict[str, Callable[[int], None]] = {
        DIGEST_TASK: digester.take_turn,
        REVIEW_TASK: reviewer.take_turn,
        GRAPH_TASK: keeper.take_turn,
        RETENTION_TASK: partial(_retain, database),
        MOVING_TASK: Mover(services).take_turn,
    }
    lane = consultant and _LlmLane(consultant, reviewer)
    if lane:
        tasks |= {DIGEST_TASK: partial(lane.call_after, digester.take_turn), REVIEW_TASK: lane.call}
    worker = Worker(database, tasks)
    # Unlike `gather`, a cancelled group waits for the job in hand.
    async with asyncio.TaskGroup() as group:
        group.create_task(worker.run(alone=alone))
        group.create_task(_catch_up(services, digester, keeper))
        group.create_task(_keep_graphs(keeper))
        group.create_task(_review_nightly(reviewer))
        group.create_task(_keep_tidy(database))
        group.create_task(_hang_up_at_last(services.models))
        if lane:
            group.create_task(lane.run(alone=alone))


class _LlmLane:
    """What waits on the LLM runs beside the queue, so that it never holds up embedding.

    What is left to do is in Postgres. A job only says which vault to look at first.
    """

    def __init__(self, consultant: Consultant, reviewer: Reviewer) -> None:
        self._consultant, self._reviewer = consultant, reviewer
        self._reader = LlmReader(consultant)
        self._loop = asyncio.get_running_loop()
        self._called: set[int] = set()
        self._bell = asyncio.Event()

    def call(self, vault: int) -> None:
        self._loop.call_soon_threadsafe(self._called.add, vault)
        self._loop.call_soon_threadsafe(self._bell.set)

    def call_after(self, task: Callable[[int], None], vault: int) -> None:
        task(vault)
        self.call(vault)

    async def run(self, *, alone: bool) -> None:
        await self._attempt(self._begin, alone)
        while True:
            self._called.update(await self._attempt(self._vaults) or ())
            await self._serve(until=self._loop.time() + _LLM_ROUND_SECONDS)

    async def _serve(self, until: float) -> None:
        while (left := until - self._loop.time()) > 0:
            self._bell.clear()
            for vault in sorted(self._called):
                self._called.discard(vault)
                if await self._attempt(self._take_turn, vault):
                    self._called.add(vault)
            if not self._called:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._bell.wait(), left)

    async def _attempt(self, step: Callable[..., T], *arguments: object) -> T | None:
        try:
            return await asyncio.to_thread(step, *arguments)
        except Exception as error:  # The next round does it.
            log.warning("llm.postponed", error=type(error).__name__)
            return None

    def _vaults(self) -> list[int]:
        with self._consultant.database.service() as connection:
            return list(all_vaults(connection))

    def _begin(self, alone: bool) -> None:
        for vault in self._vaults():
            self._consultant.end_pause(vault, alone=alone)
            self._reader.try_again(vault)

    def _take_turn(self, vault: int) -> bool:
        with self._consultant.turn(vault) as is_ours:
            if not is_ours:
                self._loop.call_soon_threadsafe(
                    self._loop.call_later, _RETRY_SECONDS, self.call, vault
                )
                return False
            self._reviewer.take_turn(vault)
            return self._reader.take_turn(vault)


async def _hang_up_at_last(models: Models) -> None:
    try:
        await asyncio.Event().wait()
    finally:
        models.hang_up()


async def _catch_up(services: Services, digester: Digester, keeper: GraphKeeper) -> None:
    while not (embedder := services.models.embedder):
        await asyncio.sleep(0.5)
    while True:
        try:
            await asyncio.to_thread(digester.catch_up, embedder.name)
            await asyncio.to_thread(keeper.catch_up, embedder.name)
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


async def _keep_graphs(keeper: GraphKeeper) -> None:
    while True:
        await asyncio.sleep(_GRAPH_SECONDS)
        try:
            await asyncio.to_thread(keeper.call_where_due)
        except Exception as error:  # The next round does it.
            log.warning("graph.postponed", error=type(error).__name__)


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
    secrets = (tokens, refresh_tokens, browser_sessions, invitations, vault_invitations, page_codes)
    for table in (*secrets, counters):
        with database.service() as connection:
            connection.execute(delete(table).where(table.c.expires_at < func.now()))
    with database.service() as connection:
        delete_lapsed(connection)
        vaults = all_vaults(connection)
    for vault in vaults:
        _retain(database, vault)
        with database.vault(vault) as transaction:
            prune_activity(transaction)


async def keep_running(postgres: EmbeddedPostgres) -> None:
    """Bring the embedded Postgres back whenever it dies, until cancelled."""
    while True:
        await asyncio.sleep(_SUPERVISION_SECONDS)
        try:
            await asyncio.to_thread(postgres.keep_up)
        except BeckiError as error:
            log.error("postgres.down", cause=error.cause)
