"""A server with the real models on a Postgres of its own, for scripts that are no tests."""

from contextlib import contextmanager, suppress

import psutil
import structlog

from becki_server.database.embedded import EmbeddedPostgres
from becki_server.language.models import Models
from tests.rig.places import CACHE, reachable_folder
from tests.rig.server import Server, new_database


def log_only_warnings():
    """A line for each request would bury a script's own output."""
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("warning"))


@contextmanager
def own_server(**settings):
    log_only_warnings()
    models = Models(CACHE)
    models.start()
    assert models.wait(), models.problem
    with reachable_folder() as folder:
        embedded = EmbeddedPostgres(folder / "postgres", CACHE)
        try:
            with Server(new_database(embedded.start()), models, **settings) as server:
                yield server
        finally:
            embedded.stop()


def database_seconds(server):
    """The processor time that its Postgres has used so far."""
    ((pid,),) = server.sql("select pg_backend_pid()")
    postgres, spent = psutil.Process(pid).parent(), 0.0
    for own in (postgres, *postgres.children()):
        with suppress(psutil.Error):
            spent += sum(own.cpu_times()[:4])
    return spent
