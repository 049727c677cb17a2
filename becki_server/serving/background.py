"""The work that goes on beside the requests."""

import asyncio
import os
import signal
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

import structlog

from becki_core.model.errors import BeckiError
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.database.jobs import Worker
from becki_server.extraction.digest import Digester
from becki_server.graph.progress import GRAPH_TASK
from becki_server.graph.upkeep import GraphKeeper
from becki_server.language.models import Models
from becki_server.operations.call import Services
from becki_server.operations.keeping.moving_projects import Mover
from becki_server.operations.placing import MOVING_TASK
from becki_server.review.by_llm import SecondOpinion
from becki_server.review.judges import Judges
from becki_server.review.passes import REVIEW_TASK, Reviewer
from becki_server.serving.llm_lane import LlmLane
from becki_server.serving.rounds import attempt, repeat
from becki_server.serving.tidying import delete_expired, retain
from becki_server.vault.consulting import Consultant
from becki_server.vault.indexes import DIGEST_TASK
from becki_server.vault.retention import RETENTION_TASK

_RETRY_SECONDS = 2
_SUPERVISION_SECONDS = 5
_LOOK_SECONDS = 120
_TIDYING_SECONDS = 3_600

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
        RETENTION_TASK: partial(retain, database),
        MOVING_TASK: Mover(services).take_turn,
    }
    lane = consultant and LlmLane(consultant, reviewer)
    if lane:
        tasks |= {DIGEST_TASK: partial(lane.call_after, digester.take_turn), REVIEW_TASK: lane.call}
    worker = Worker(database, tasks)
    # Unlike `gather`, a cancelled group waits for the job in hand.
    async with asyncio.TaskGroup() as group:
        group.create_task(worker.run(alone=alone))
        group.create_task(_catch_up(services, digester, keeper))
        for name, look in (
            ("graph", keeper.call_where_due),
            ("review", lambda: reviewer.begin_due_passes(datetime.now(UTC))),
        ):
            group.create_task(repeat(name, look, first=_LOOK_SECONDS, every=_LOOK_SECONDS))
        tidy = partial(delete_expired, database)
        group.create_task(repeat("tidying", tidy, first=0, every=_TIDYING_SECONDS))
        group.create_task(_hang_up_at_last(services.models))
        if lane:
            group.create_task(lane.run(alone=alone))


async def _hang_up_at_last(models: Models) -> None:
    try:
        await asyncio.Event().wait()
    finally:
        models.hang_up()


async def _catch_up(services: Services, digester: Digester, keeper: GraphKeeper) -> None:
    while not (embedder := services.models.embedder):
        await asyncio.sleep(0.5)

    def catch_up() -> bool:
        digester.catch_up(embedder.name)
        keeper.catch_up(embedder.name)
        return True

    # The database may be away, or a vault be deleted meanwhile.
    while not await attempt("catch_up", catch_up):
        await asyncio.sleep(_RETRY_SECONDS)
    log.info("worker.caught_up")


async def keep_running(postgres: EmbeddedPostgres) -> None:
    """Bring the embedded Postgres back whenever it dies, until cancelled."""

    def keep_up() -> None:
        if not postgres.has_data():
            # Only a start makes a database, and first looks for a backup.
            log.error("postgres.gone")
            os.kill(os.getpid(), signal.SIGTERM)
            return
        try:
            postgres.keep_up()
        except BeckiError as error:
            log.error("postgres.down", cause=error.cause)

    await repeat("postgres", keep_up, first=_SUPERVISION_SECONDS, every=_SUPERVISION_SECONDS)
