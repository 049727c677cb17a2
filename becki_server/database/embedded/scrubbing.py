"""Rewriting the embedded Postgres's files, so that deleted text is in none of them.

It lingers in dead rows, free space, index pages, the planner's statistics and the write-ahead log.
"""

import shutil
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

import structlog
from sqlalchemy import Connection, exc, text

from becki_server.database.schema import SCHEMA
from becki_server.database.transactions import connect

_FIRST_LOOK_SECONDS = 60
_LOOK_SECONDS = 300
# After a scrub it rests for this many times as long, which spares a large vault's disk.
_REST = 100
# A table is locked while it is rewritten. Each try lets a caller wait this long, and gives way.
_PATIENCE_SECONDS = (1, 4, 16)
_PAUSE_SECONDS = 20
_WATCH_SECONDS = 0.05
# `becki stop` must stay quick. A larger database is scrubbed after the next start.
_AT_STOP_BYTES = 150 * 1024**2
_AT_STOP_SECONDS = 10
_CANCELLED, _LOCK_NOT_HAD = "57014", "55P03"

_TABLES = f"""
    select oid::regclass::text from pg_class
    where relnamespace = '{SCHEMA}'::regnamespace and relkind = 'r' order by relname
"""
# `analyze` alone would keep the old sample of a table that is now empty.
_SAMPLE_AFRESH = f"""
    delete from pg_statistic
    where starelid in (select oid from pg_class where relnamespace = '{SCHEMA}'::regnamespace);
    analyze
"""
_OLDER_TRANSACTIONS = text("""
    select from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()
    and greatest(age(backend_xmin), age(backend_xid)) > age(cast(:now as xid8)::xid)
""")
_WAITERS = text("select from pg_locks where not granted and :pid = any(pg_blocking_pids(pid))")

log = structlog.get_logger()


@contextmanager
def scrubbing(url: str) -> Iterator[None]:
    """Scrub whatever is due every few minutes, and once more on the way out."""
    ended = threading.Event()

    def keep_clean() -> None:
        pause: float = _FIRST_LOOK_SECONDS
        while not ended.wait(pause):
            pause = max(_LOOK_SECONDS, _REST * _attempt(url, ended))

    keeper = threading.Thread(target=keep_clean, name="becki-scrub", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        ended.set()
        keeper.join(_AT_STOP_SECONDS)
        too_late = threading.Event()
        alarm = threading.Timer(_AT_STOP_SECONDS, too_late.set)
        alarm.start()
        try:
            _attempt(url, too_late, _AT_STOP_BYTES)
        finally:
            alarm.cancel()


def _attempt(url: str, ended: threading.Event, most_bytes: int | None = None) -> float:
    """The seconds that it took."""
    began = time.monotonic()
    try:
        if scrub(url, ended, most_bytes):
            log.info("scrub.done", seconds=round(time.monotonic() - began, 1))
    except ScrubPostponedError as error:
        log.warning("scrub.postponed", reason=str(error))
    except Exception as error:  # It stays due.
        log.warning("scrub.postponed", error=type(error).__name__)
    return min(time.monotonic() - began, _LOOK_SECONDS)


class ScrubPostponedError(Exception):
    """Nothing is harmed, and the scrub stays due."""


def scrub(url: str, ended: threading.Event, most_bytes: int | None = None) -> bool:
    """Returns whether one was due. Setting `ended` cuts it short."""
    engine = connect(url).execution_options(isolation_level="AUTOCOMMIT")
    try:
        with engine.connect() as connection:
            due = connection.execute(text(f"select * from {SCHEMA}.scrubs_due")).mappings().all()
            if not due:
                return False
            _require_room(connection, most_bytes)
            with engine.connect() as lookout:
                _Scrub(connection, lookout, ended).run()
            # What was deleted meanwhile has raised its count, and stays due.
            done = (
                f"delete from {SCHEMA}.scrubs_due where (vault, deletions) = (:vault, :deletions)"
            )
            connection.execute(text(done), [dict(own) for own in due])
            return True
    finally:
        engine.dispose()


def _require_room(connection: Connection, most_bytes: int | None) -> None:
    size, folder = connection.execute(
        text("select pg_database_size(current_database()), current_setting('data_directory')")
    ).one()
    if most_bytes and size > most_bytes:
        raise ScrubPostponedError("it would hold up the stop")
    if shutil.disk_usage(Path(folder)).free < 2 * size:
        raise ScrubPostponedError("the disk has too little room")


class _Scrub:
    def __init__(self, connection: Connection, lookout: Connection, ended: threading.Event) -> None:
        self._connection, self._lookout, self._ended = connection, lookout, ended
        self._pid = connection.scalar(text("select pg_backend_pid()"))

    def run(self) -> None:
        # Autovacuum gives way only to one who has waited for as long as the second setting.
        self._execute("set lock_timeout = '1s'; set deadlock_timeout = '100ms'")
        tables = self._connection.scalars(text(_TABLES)).all()
        self._execute(f"{_SAMPLE_AFRESH} {', '.join(tables)}")
        self._outlast_older_transactions()
        for table in (*tables, "pg_statistic"):
            self._execute(f"vacuum full {table}")
            # It has lost the map by which a search reads an index alone.
            self._execute(f"vacuum {table}")
        # With `wal_recycle` off, a checkpoint deletes the log's earlier files.
        self._execute("select pg_switch_wal()")
        self._connection.exec_driver_sql("checkpoint")

    def _outlast_older_transactions(self) -> None:
        """A deleted row is copied along for as long as anyone, such as an export, may see it."""
        now = self._connection.scalar(text("select pg_current_xact_id()::text"))
        while self._connection.execute(_OLDER_TRANSACTIONS, {"now": now}).all():
            self._pause(10 * _WATCH_SECONDS)

    def _execute(self, statement: str) -> None:
        for patience in _PATIENCE_SECONDS:
            self._pause(0)
            try:
                return self._execute_watched(statement, patience)
            except exc.OperationalError as error:
                if getattr(error.orig, "sqlstate", None) not in (_CANCELLED, _LOCK_NOT_HAD):
                    raise
            self._pause(_PAUSE_SECONDS)
        raise ScrubPostponedError("the database is busy")

    def _execute_watched(self, statement: str, patience: float) -> None:
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(self._connection.exec_driver_sql, statement)
            last_free = time.monotonic()
            while wait([running], _WATCH_SECONDS).not_done:
                if not self._lookout.execute(_WAITERS, {"pid": self._pid}).all():
                    last_free = time.monotonic()
                if self._ended.is_set() or time.monotonic() - last_free > patience:
                    self._lookout.exec_driver_sql(f"select pg_cancel_backend({self._pid:d})")
                    break
            running.result()

    def _pause(self, seconds: float) -> None:
        if self._ended.wait(seconds):
            raise ScrubPostponedError("the server is stopping")
