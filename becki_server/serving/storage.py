"""The database that the settings name, or else the embedded one."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from becki_core.model.settings import Settings
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.database.migrate import migrate
from becki_server.database.transactions import Database, connect
from becki_server.serving.backups import back_up_before_upgrade, require_not_lost
from becki_server.serving.thrift import closing_spare_connections


@contextmanager
def open_database(
    settings: Settings, report: Callable[[str], None] = lambda _: None, *, is_guest: bool = False
) -> Iterator[Database]:
    """Migrated. A guest leaves the embedded Postgres running if this home's server needs it."""
    home, url = settings.home, settings.get("database_url")
    with ExitStack() as stack:
        if url is None:
            home.create()
            require_not_lost(home)
            postgres = EmbeddedPostgres(home.postgres, settings.cache, report)

            @stack.callback
            def stop_postgres() -> None:
                if not (is_guest and home.server.is_running()):
                    postgres.stop()

            url = postgres.start()
            # A full disk is no reason not to read.
            with suppress(OSError):
                home.had_database.touch(0o600)
            if not is_guest:
                postgres.delete_understudy()
        engine = connect(url)
        stack.callback(engine.dispose)
        if settings.get("database_url"):
            migrate(engine)
        else:
            stack.enter_context(closing_spare_connections(engine))
            migrate(engine, partial(back_up_before_upgrade, settings, report))
        yield Database(engine)
