import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from procrastinate.schema import SchemaManager
from sqlalchemy import make_url, text

from becki_core.model.errors import ConflictError, InvalidInputError, UnavailableError
from becki_server.database.migrate import migrate
from becki_server.database.schema import metadata
from becki_server.database.transactions import connect
from tests.rig.server import Server, new_database, run_sql


def test_the_migrations_build_the_declared_tables(server):
    def is_ours(name, kind, _):
        return kind != "table" or not name.startswith(("procrastinate_", "alembic_"))

    with server.engine.begin() as connection:
        connection.execute(text("set local search_path = becki"))
        context = MigrationContext.configure(connection, opts={"include_name": is_ours})
        assert compare_metadata(context, metadata) == []


def test_procrastinate_still_has_the_tables_that_were_migrated():
    # If this fails, its upgrade needs a migration that runs its own SQL files.
    digest = hashlib.sha256(SchemaManager.get_schema().encode()).hexdigest()
    assert digest == "c70ec4b400a60ad9592787653aae5ae77ae41bf801d56b5bd2712751a07f2009"


def test_replicas_may_migrate_together(postgres_url):
    engine = connect(new_database(postgres_url))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(migrate, [engine] * 4))
    with engine.connect() as connection:
        assert connection.scalar(text("select count(*) from becki.alembic_version")) == 1
    engine.dispose()


def test_a_migration_that_loses_its_connection_may_be_run_again(postgres_url, monkeypatch):
    def die(config, _):
        config.attributes["connection"].scalar(
            text("select pg_terminate_backend(pg_backend_pid())")
        )

    engine = connect(new_database(postgres_url))
    with monkeypatch.context() as patch:
        patch.setattr("alembic.command.upgrade", die)
        with pytest.raises(UnavailableError, match=r"went away.*Try again"):
            migrate(engine)
    migrate(engine)
    engine.dispose()


def test_a_newer_schema_is_refused(cold_server):
    cold_server.sql("update alembic_version set version_num = '9999'")
    with pytest.raises(ConflictError, match="newer Becki"):
        migrate(cold_server.engine)


def test_an_owner_who_bypasses_security_is_still_confined(postgres_url, models):
    """Hosts such as Supabase give such a user, and keep pgvector in `extensions`."""
    url = make_url(new_database(postgres_url))
    owner = f"owner_{url.database}"
    for statement in (
        f"create role {owner} login createrole bypassrls",
        f"grant create on database {url.database} to {owner}",
        f"create schema extensions authorization {owner}",
        "create extension vector schema extensions",
        f"""do $$ begin if to_regrole('becki_memory') is not null then
            grant becki_memory, becki_veiled, becki_service to {owner} with admin option;
            end if; end $$""",
    ):
        run_sql(url.render_as_string(), statement)
    with Server(url.set(username=owner).render_as_string(), models) as server:
        alice, bob = server.new_user(), server.new_user()
        row = alice.remember("Sessions live in Postgres.")
        assert alice.ask("Where do sessions live?") == [row]
        assert bob.ask("sessions") == []


def test_a_wrong_address_is_explained(tmp_path):
    with pytest.raises(InvalidInputError, match="not a Postgres address"):
        connect("mysql://somewhere")
    with pytest.raises(UnavailableError, match="BECKI_DATABASE_URL"):
        migrate(connect(f"postgresql:///becki?host={tmp_path}"))
