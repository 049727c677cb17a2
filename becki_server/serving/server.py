"""Running the server or a worker, from an empty home to a clean stop."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Any

import structlog
import uvicorn

from becki_core.model.home import ProcessRecord
from becki_core.model.settings import Settings
from becki_server.configuration import Configuration
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.database.embedded.scrubbing import scrubbing
from becki_server.database.embedding_models import identify_model
from becki_server.database.transactions import Database
from becki_server.language.endpoint import Endpoint
from becki_server.language.llm import Llm
from becki_server.language.models import Models
from becki_server.operations.call import Services
from becki_server.serving.app import create_app
from becki_server.serving.background import keep_running, work
from becki_server.serving.backups import keep_backed_up
from becki_server.serving.listener import address
from becki_server.serving.logs import configure_logs
from becki_server.serving.owner import admit_owner
from becki_server.serving.storage import open_database
from becki_server.serving.thrift import trimming_the_heap

Chore = Callable[[], Coroutine[Any, Any, None]]

log = structlog.get_logger()


def serve(settings: Settings, listener: socket.socket, *, local: bool, with_worker: bool) -> None:
    """Serve until told to stop. `local` is one user's own server, started on demand."""
    is_embedded = settings.get("database_url") is None
    has_home = local or is_embedded

    def publish(record: ProcessRecord) -> None:
        if has_home:
            settings.home.server.publish(record)

    configuration = Configuration.load(settings, address(listener), local=local)
    with (
        _services(settings, configuration, lambda step: publish({"step": step})) as services,
        ExitStack() as stack,
    ):
        if has_home:
            admit_owner(services.database, settings.home)
        chores: list[Chore] = []
        if with_worker:
            chores.append(lambda: work(services, alone=is_embedded))
        if is_embedded:
            postgres = EmbeddedPostgres(settings.home.postgres, settings.cache)
            chores.append(lambda: keep_running(postgres))
            chores.append(lambda: keep_backed_up(services.database, settings))
            stack.enter_context(scrubbing(postgres.start()))
        server = http_server(services)
        listener.listen(2048)
        publish({"url": address(listener)})
        log.info("server.started", url=address(listener), public_url=configuration.public_url)
        asyncio.run(run_beside(server, listener, chores))


def run_worker(settings: Settings) -> None:
    """Run jobs until told to stop, and finish the one in hand."""

    async def until_stopped(services: Services) -> None:
        working = asyncio.create_task(work(services, alone=False))

        def stop() -> None:
            log.info("worker.stopping")
            working.cancel()

        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop)
        with suppress(asyncio.CancelledError):
            await working

    configuration = Configuration.load(settings, "http://localhost", local=False)
    with _services(settings, configuration, lambda _: None) as services:
        log.info("worker.started")
        asyncio.run(until_stopped(services))


@contextmanager
def _services(
    settings: Settings, configuration: Configuration, report: Callable[[str], None]
) -> Iterator[Services]:
    configure_logs()
    # Unwinds these blocks. Uvicorn takes the signal while it runs, and then raises it again.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    models = Models(settings.cache, multilingual=configuration.is_multilingual)
    with trimming_the_heap(), closing(models):
        # An endpoint's model is known by what the database remembers of it.
        if not configuration.embedding_url:
            models.start()
        with open_database(settings, report) as database:
            use_endpoints(models, database, configuration)
            models.start()
            yield Services(database, models, configuration)


def use_endpoints(models: Models, database: Database, given: Configuration) -> None:
    if given.llm_url:
        chat = Endpoint(
            "BECKI_LLM", given.llm_url, given.llm_model, given.llm_key, given.llm_headers
        )
        models.llm = Llm(chat, given.llm_timeout_seconds, given.llm_daily_calls)
    if given.embedding_url:
        embedding = Endpoint(
            "BECKI_EMBEDDING",
            given.embedding_url,
            given.embedding_model,
            given.embedding_key,
            given.embedding_headers,
        )
        models.embed_at(embedding, partial(identify_model, database))


def http_server(services: Services) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            create_app(services),
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=services.configuration.trusted_proxies,
            # Longer than a load balancer's, which would otherwise reuse a closed connection.
            timeout_keep_alive=120,
            timeout_graceful_shutdown=20,
        )
    )


async def run_beside(server: uvicorn.Server, listener: socket.socket, chores: list[Chore]) -> None:
    tasks = [asyncio.create_task(chore()) for chore in chores]
    try:
        await server.serve([listener])
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
