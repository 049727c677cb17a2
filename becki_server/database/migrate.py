"""Bringing a database up to this release's schema."""

from collections.abc import Callable
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, exc, text

from becki_core.model.errors import ConflictError, UnavailableError
from becki_server.database.schema import SCHEMA
from becki_server.database.transactions import search_path

_PACKAGE = Path(__file__).parent.parent
# The wheel carries them inside the package; a checkout has them beside it.
MIGRATIONS = next(
    folder / "migrations"
    for folder in (_PACKAGE, _PACKAGE.parent)
    if (folder / "migrations").is_dir()
)


def migrate(engine: Engine, beforehand: Callable[[str], None] = lambda _: None) -> None:
    """All in one transaction, and one caller at a time, so replicas may start together.

    `beforehand` is given the present schema's revision, if there is one and it is about to change.
    """
    try:
        with engine.begin() as connection:
            connection.execute(text("select pg_advisory_xact_lock(hashtext('becki.migrate'))"))
            _upgrade(connection, beforehand)
    except exc.DBAPIError as error:
        reason = str(error.orig).splitlines()[0]
        if error.connection_invalidated:
            raise UnavailableError(
                "The database went away while it was being prepared.", "Try again; nothing is lost."
            ) from None
        raise UnavailableError(
            f"The database cannot be prepared: {reason}.",
            "Check BECKI_DATABASE_URL. Becki needs Postgres 15 or later with pgvector 0.8,"
            " and a user who may create schemas and roles.",
        ) from None


def _upgrade(connection: Connection, beforehand: Callable[[str], None]) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(
        connection, opts={"version_table_schema": SCHEMA}
    ).get_current_revision()
    if current == scripts.get_current_head():
        return
    if current and current not in {script.revision for script in scripts.walk_revisions()}:
        raise ConflictError(
            f"The database was written by a newer Becki (schema {current}).",
            "Upgrade Becki; nothing was changed.",
        )
    if current:
        beforehand(current)
    connection.execute(text(f"create schema if not exists {SCHEMA}"))
    hosted = connection.scalar(text("select to_regnamespace('extensions') is not null"))
    connection.execute(
        text(f"create extension if not exists vector schema {'extensions' if hosted else SCHEMA}")
    )
    connection.execute(
        text("select set_config('search_path', :path, true)"), {"path": search_path(connection)}
    )
    command.upgrade(config, "head")
