"""The only ways into the database: one vault's transaction, or the accounts' transaction."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import Connection, CursorResult, Engine, Executable, create_engine, exc, text
from sqlalchemy.engine import make_url

from becki_core.model.errors import InvalidInputError, UnavailableError
from becki_server.database.schema import SCHEMA

# Neither role can bypass row-level security, and neither can read the other's tables.
MEMORY_ROLE = "becki_memory"
SERVICE_ROLE = "becki_service"

# All local to the transaction, so nothing leaks through a pooler to another caller.
_ENTER = "set local role {}; set local becki.vault = '{}'; set local search_path = {}"
# Postgres plans as if each vault were of average size, and would read a huge one's rows to find a
# small one's. Every key starts with the vault, so there is always an index to use.
_BY_VAULT = "; set local enable_seqscan = off; set local jit = off"
_SNAPSHOT = "set transaction isolation level repeatable read, read only; "
_SWITCH_ROLE = text("select set_config('role', :role, true)")


def connect(url: str, pool_size: int = 10) -> Engine:
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise InvalidInputError(
            "BECKI_DATABASE_URL is not a Postgres address.",
            "Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE.",
        )
    return create_engine(
        parsed.set(drivername="postgresql+psycopg"),
        pool_size=pool_size,
        max_overflow=0,
        pool_timeout=20,
        pool_use_lifo=True,
        # Errors are logged, and memory text must not be.
        hide_parameters=True,
        # A transaction pooler cannot follow prepared statements.
        connect_args={"prepare_threshold": None, "connect_timeout": 10},
    )


class VaultTransaction:
    """Sees and changes one vault's rows, and no others."""

    def __init__(self, connection: Connection, vault: int) -> None:
        self.connection = connection
        self.vault = vault

    def execute(
        self, statement: Executable, parameters: Any = None
    ) -> CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, parameters)

    @contextmanager
    def as_service(self) -> Iterator[Connection]:
        """Reach the job queue, so that a job commits with the write that needs it."""
        self.connection.execute(_SWITCH_ROLE, {"role": SERVICE_ROLE})
        yield self.connection
        self.connection.execute(_SWITCH_ROLE, {"role": MEMORY_ROLE})


class Database:
    """A migrated database."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        with engine.connect() as connection:
            _require_confined_roles(connection)
            self._search_path = search_path(connection)

    @contextmanager
    def vault(self, vault: int, *, snapshot: bool = False) -> Iterator[VaultTransaction]:
        """With `snapshot`, every read sees the vault as it was at the first."""
        with self._transaction(MEMORY_ROLE, f"{vault:d}", snapshot=snapshot) as connection:
            yield VaultTransaction(connection, vault)

    def service(self) -> AbstractContextManager[Connection]:
        """Accounts, tokens and jobs."""
        return self._transaction(SERVICE_ROLE, "")

    @contextmanager
    def _transaction(
        self, role: str, vault: str, *, snapshot: bool = False
    ) -> Iterator[Connection]:
        opening = _SNAPSHOT * snapshot + _ENTER.format(role, vault, self._search_path)
        opening += _BY_VAULT if vault else ""
        try:
            with self._engine.connect() as connection:
                _enter(connection, opening)
                yield connection
                connection.commit()
        except exc.TimeoutError as error:
            raise UnavailableError("The server is too busy.", "Try again shortly.") from error
        except exc.OperationalError as error:
            if getattr(error.orig, "sqlstate", None) == "53100":
                raise UnavailableError(
                    "The database's disk is full.", "Free some space, then try again."
                ) from error
            raise UnavailableError(
                "The database did not answer.", "Try again shortly; `becki status` says more."
            ) from error


def _enter(connection: Connection, opening: str) -> None:
    """In one round trip, which also finds out whether the connection died in the pool."""
    try:
        connection.exec_driver_sql(opening)
    except exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
        connection.rollback()
        connection.exec_driver_sql(opening)


def search_path(connection: Connection) -> str:
    """Our schema, then pgvector's: hosts differ in where they put it."""
    extension = connection.scalar(
        text("select extnamespace::regnamespace::text from pg_extension where extname = 'vector'")
    )
    return f"{SCHEMA}, {extension}" if extension else SCHEMA


def _require_confined_roles(connection: Connection) -> None:
    unconfined = connection.scalar(
        text(
            "select rolname from pg_roles"
            " where rolname = any(:roles) and (rolsuper or rolbypassrls)"
        ),
        {"roles": [MEMORY_ROLE, SERVICE_ROLE]},
    )
    if unconfined:
        raise InvalidInputError(
            f"The database role {unconfined} can bypass row-level security.",
            f"Run ALTER ROLE {unconfined} NOSUPERUSER NOBYPASSRLS, then start again.",
        )
