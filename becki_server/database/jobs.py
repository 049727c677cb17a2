"""Background work on procrastinate. A job carries a vault's id and nothing else."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, LiteralString

import procrastinate
import structlog
from procrastinate.connector import BaseAsyncConnector, Notify, Pool
from procrastinate.exceptions import NoResult
from procrastinate.jobs import Job
from procrastinate.manager import JobManager
from psycopg.types.json import Jsonb
from sqlalchemy import Connection, text

from becki_server.database.transactions import Database, VaultTransaction

HEARTBEAT_SECONDS = 3
STALLED_AFTER_SECONDS = 15
_POLLING_SECONDS = 0.5
# A worker that is alone hears of each job from `defer`, and so lets a laptop be idle.
_POLLING_ALONE_SECONDS = 10
_SLOWER_ALONE = 5
# Longer than a transaction takes to commit, and than any job is delayed.
_ALERT_SECONDS = 5

# One for each worker in this process. They may be called from any thread.
_bells: set[Callable[[], object]] = set()

log = structlog.get_logger()


def defer(transaction: VaultTransaction, task: str, *, delay: timedelta | None = None) -> None:
    """Have `task` run for this vault, unless it is already waiting to.

    With one waiting job each, vaults take turns. The caller holds the vault's lock and the task
    takes it before looking for work, so a job that starts early still sees the caller's write.
    """
    lock = f"{task}:{transaction.vault}"
    for ring in tuple(_bells):
        with suppress(RuntimeError):  # Its loop has just closed.
            ring()
    with transaction.as_service() as connection:
        waiting = text("select 1 from procrastinate_jobs where lock = :lock and status = 'todo'")
        if connection.execute(waiting, {"lock": lock}).first():
            return
        job = Job(
            queue="default",
            task_name=task,
            lock=lock,
            queueing_lock=None,
            task_kwargs={"vault": transaction.vault},
            scheduled_at=datetime.now(UTC) + delay if delay else None,
        )
        JobManager(_Connector(None)).defer_job(job, connection=connection)


def queue_length(database: Database) -> tuple[int, float]:
    """How many jobs are waiting, and for how many seconds the first has been."""
    with database.service() as connection:
        count, age = connection.execute(
            text("""
                select count(distinct job.id), extract(epoch from now() - min(event.at))
                from procrastinate_jobs job join procrastinate_events event on event.job_id = job.id
                where job.status = 'todo'
            """)
        ).one()
    return count, float(age or 0)


class Worker:
    def __init__(self, database: Database, tasks: Mapping[str, Callable[[int], None]]) -> None:
        self._connector = _Connector(database)
        self._app = procrastinate.App(connector=self._connector)
        for name, task in tasks.items():
            self._app.task(name=name, retry=procrastinate.RetryStrategy(wait=10))(task)

    async def run(self, *, alone: bool) -> None:
        """Work until cancelled. If `alone`, whatever is in hand belonged to a dead worker."""
        while True:
            try:
                await self._retry_stalled(0 if alone else STALLED_AFTER_SECONDS)
                await self._work(alone=alone)
            except Exception as error:  # The database went away; it is worth waiting for.
                log.warning("worker.interrupted", error=type(error).__name__)
            # A fault on the way out takes the cancellation's place.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError
            await asyncio.sleep(2)

    async def _work(self, *, alone: bool) -> None:
        """Until a query fails.

        Procrastinate would go on after failing to record a job's end. That job would stay in a live
        worker's hands, and hold its vault's lock for ever.
        """
        slower = _SLOWER_ALONE if alone else 1
        rescue = asyncio.create_task(self._keep_retrying_stalled(slower))
        working = asyncio.create_task(
            self._app.run_worker_async(
                fetch_job_polling_interval=_POLLING_ALONE_SECONDS if alone else _POLLING_SECONDS,
                abort_job_polling_interval=60,
                update_heartbeat_interval=HEARTBEAT_SECONDS * slower,
                listen_notify=alone,
                delete_jobs="always",
                install_signal_handlers=False,
            )
        )
        self._connector.failed.clear()
        failure = asyncio.create_task(self._connector.failed.wait())
        try:
            await asyncio.wait([working, failure], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in (rescue, failure, working):
                task.cancel()
            # It finishes the job in hand first.
            await asyncio.wait([working])
            if not working.cancelled():
                working.result()
        log.warning("worker.restarting")

    async def _keep_retrying_stalled(self, slower: int) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS * slower)
            with suppress(Exception):  # The worker starts afresh.
                await self._retry_stalled(STALLED_AFTER_SECONDS * slower)

    async def _retry_stalled(self, seconds: float) -> None:
        jobs = self._app.job_manager
        for job in await jobs.get_stalled_jobs(seconds_since_heartbeat=seconds):
            log.info("job.rescued", job=job.id, task=job.task_name)
            await jobs.retry_job(job)


class _Connector(BaseAsyncConnector):
    """Runs procrastinate's queries in our transactions, which set the role and the search path.

    Its own connectors would need both as session state, which a pooler does not keep.
    """

    def __init__(self, database: Database | None) -> None:
        self._database = database
        self.failed = asyncio.Event()

    def get_sync_connector(self) -> "_Connector":
        return self

    async def open_async(self, pool: Pool | None = None) -> None:
        """The database's pool is already open."""

    async def close_async(self) -> None:
        """The database's pool outlives the worker."""

    async def listen_notify(self, on_notification: Notify, channels: Iterable[str]) -> None:
        """To this process, and not to Postgres, whose notifications are lost behind a pooler."""
        rung = asyncio.Event()
        bell = partial(asyncio.get_running_loop().call_soon_threadsafe, rung.set)
        _bells.add(bell)
        try:
            while await rung.wait():
                rung.clear()
                for _ in range(int(_ALERT_SECONDS / _POLLING_SECONDS)):
                    await asyncio.sleep(_POLLING_SECONDS)
                    await on_notification(channel="", payload='{"type": "job_inserted"}')
        finally:
            _bells.discard(bell)

    def execute_query_all_with_connection(
        self, connection: Connection, query: LiteralString, **arguments: Any
    ) -> list[dict[str, Any]]:
        result = connection.exec_driver_sql(
            query, {name: _as_json(value) for name, value in arguments.items()}
        )
        return [dict(row) for row in result.mappings()] if result.returns_rows else []

    def execute_query_all(self, query: LiteralString, **arguments: Any) -> list[dict[str, Any]]:
        assert self._database, "a connector without a database needs a connection"
        with self._database.service() as connection:
            return self.execute_query_all_with_connection(connection, query, **arguments)

    async def execute_query_all_async(
        self, query: LiteralString, **arguments: Any
    ) -> list[dict[str, Any]]:
        try:
            return await asyncio.to_thread(self.execute_query_all, query, **arguments)
        except Exception:
            self.failed.set()
            raise

    async def execute_query_async(self, query: LiteralString, **arguments: Any) -> None:
        await self.execute_query_all_async(query, **arguments)

    async def execute_query_one_async(
        self, query: LiteralString, **arguments: Any
    ) -> dict[str, Any]:
        rows = await self.execute_query_all_async(query, **arguments)
        if not rows:
            raise NoResult
        return rows[0]


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return Jsonb(value)
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_as_json, value))
    return value
