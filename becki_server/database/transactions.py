"""The only ways into the database: a vault's transaction, or the accounts' transaction."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, CursorResult, Engine, Executable, create_engine, exc, text
from sqlalchemy.engine import make_url

from becki_core.model.errors import InvalidInputError, UnavailableError
from becki_server.database.schema import SCHEMA

# Neither role can bypass row-level security, and neither can read the other's tables.
MEMORY_ROLE = "becki_memory"
SERVICE_ROLE = "becki_service"
# The memory role, less what a `Veil` hides.
VEILED_ROLE = "becki_veiled"

# All local to the transaction, so nothing leaks through a pooler to another caller.
_ENTER = "set local role {}; set local becki.vault = '{}'; set local search_path = {}"
# Postgres plans as if each vault were of average size, and would read a huge one's rows to find a
# small one's. Every key starts with the vault, so there is always an index to use.
_BY_VAULT = "; set local enable_seqscan = off; set local jit = off"
_SNAPSHOT = "set transaction isolation level repeatable read, read only; "
_SWITCH_ROLE = text("select set_config('role', :role, true)")
_SWITCH_VAULT = text("select set_config('becki.vault', :vault, true)")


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


class Veil(NamedTuple):
    """The projects of a personal vault that belong to a sealed one.

    It keeps their conversations and meetings. From inside the seal these are all that is seen of
    it, with the user's preferences; from outside they are not seen.
    """

    vault: int
    projects: Sequence[int]
    is_inside: bool

    @property
    def settings(self) -> str:
        listed = ",".join(f"{project:d}" for project in self.projects)
        return (
            f"; set local becki.sealed = '{{{listed}}}'"
            f"; set local becki.is_inside = '{self.is_inside:d}'"
        )


class Seat:
    """A transaction's connection. Two vaults may share it, and each statement sees one of them."""

    def __init__(self, connection: Connection, vault: int) -> None:
        self._connection, self._vault = connection, vault

    def taken_by(self, vault: int) -> Connection:
        if vault != self._vault:
            self._connection.execute(_SWITCH_VAULT, {"vault": f"{vault:d}"})
            self._vault = vault
        return self._connection


class VaultTransaction:
    """Sees and changes one vault's rows, and no others."""

    def __init__(
        self,
        seat: Seat,
        vault: int,
        name: str | None = None,
        has_veil: bool = False,
        role: str = MEMORY_ROLE,
    ) -> None:
        self.seat = seat
        self.vault = vault
        # The caller's name for it, unless it is their personal one.
        self.name = name
        self.has_veil = has_veil
        self._role = role

    def execute(
        self, statement: Executable, parameters: Any = None
    ) -> CursorResult[*tuple[Any, ...]]:
        return self.seat.taken_by(self.vault).execute(statement, parameters)

    def as_service(self) -> AbstractContextManager[Connection]:
        """Reach the job queue, so that a job commits with the write that needs it."""
        return self._as(SERVICE_ROLE)

    def veiled(self) -> AbstractContextManager[Connection]:
        """A write must see the whole vault. What it looks up for its caller must not."""
        return self._as(VEILED_ROLE if self.has_veil else self._role)

    @contextmanager
    def _as(self, role: str) -> Iterator[Connection]:
        connection = self.seat.taken_by(self.vault)
        before, self._role = self._role, role
        if role != before:
            connection.execute(_SWITCH_ROLE, {"role": role})
        yield connection
        if role != before:
            connection.execute(_SWITCH_ROLE, {"role": before})
        self._role = before


class Database:
    """A migrated database."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._names: Mapping[int, str] = {}
        self._veil: Veil | None = None
        with engine.connect() as connection:
            _require_confined_roles(connection)
            self._search_path = search_path(connection)

    def seen_as(self, names: Mapping[int, str], veil: Veil | None = None) -> Self:
        """As one caller sees it: with their names for the vaults, and less what the veil hides."""
        view = copy(self)
        view._names, view._veil = names, veil
        return view

    @contextmanager
    def vault(
        self, vault: int, *, snapshot: bool = False, whole: bool = False
    ) -> Iterator[VaultTransaction]:
        """With `snapshot`, every read sees the vault as it was at the first."""
        veil = self._veil if self._veil and self._veil.vault == vault else None
        role = VEILED_ROLE if veil and not whole else MEMORY_ROLE
        opening = _ENTER.format(role, f"{vault:d}", self._search_path) + _BY_VAULT
        opening = _SNAPSHOT * snapshot + opening + (veil.settings if veil else "")
        with self._transaction(opening) as connection:
            seat = Seat(connection, vault)
            yield VaultTransaction(seat, vault, self._names.get(vault), bool(veil), role)

    @contextmanager
    def pair(self, one: int, other: int) -> Iterator[tuple[VaultTransaction, VaultTransaction]]:
        """Two whole vaults, whose changes commit together or not at all."""
        # The veil's settings come with its own vault.
        first, second = (other, one) if self._veil and self._veil.vault == other else (one, other)
        with self.vault(first, whole=True) as opened:
            beside = VaultTransaction(opened.seat, second, self._names.get(second))
            yield (opened, beside) if first == one else (beside, opened)

    def service(self) -> AbstractContextManager[Connection]:
        """Accounts, tokens and jobs."""
        return self._transaction(_ENTER.format(SERVICE_ROLE, "", self._search_path))

    @contextmanager
    def _transaction(self, opening: str) -> Iterator[Connection]:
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
        {"roles": [MEMORY_ROLE, SERVICE_ROLE, VEILED_ROLE]},
    )
    if unconfined:
        raise InvalidInputError(
            f"The database role {unconfined} can bypass row-level security.",
            f"Run ALTER ROLE {unconfined} NOSUPERUSER NOBYPASSRLS, then start again.",
        )
