"""One user's memory is out of every other's reach, in the database and through every operation."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sqlalchemy import exc, text

from becki_core.model.errors import ForbiddenError, InvalidInputError, NotFoundError
from becki_server.accounts.caller import Scope
from becki_server.database.transactions import Database
from becki_server.extraction.digest import Digester
from becki_server.graph.upkeep import GraphKeeper
from becki_server.recall.nearness import Probe
from tests.rig.server import Server, ids, new_database
from tests.rig.tenancy import (
    SCOPES,
    SERVICE_TABLES,
    fill,
    memory_tables,
    over_http,
    over_mcp,
    requests_for,
    snapshot,
)


def leaks(server, owner, intruder):
    """The tables in which the intruder's transaction can see, change or plant the owner's rows."""
    found = []
    for table in memory_tables(server):
        own = f'from "{table}" where vault = {owner.vault}'
        assert server.sql(f"select 1 {own}"), f"nothing in {table} to protect"
        ((row,),) = server.sql(f'select to_json("{table}")::text {own} limit 1')
        ((names,),) = server.sql(
            "select string_agg(quote_ident(attname), ', ') from pg_attribute where attnum > 0"
            " and attrelid = cast(:table as regclass) and attgenerated = '' and not attisdropped",
            table=f'"{table}"',
        )
        given = f'select {names} from json_populate_record(null::"{table}", :row)'
        plant = f'insert into "{table}" ({names}) {given}'
        with server.database.vault(intruder.vault) as transaction:
            seen = transaction.execute(text(f"select 1 {own}")).all()
        with pytest.raises(exc.DBAPIError) as refusal, server.database.vault(intruder.vault) as t:
            t.execute(text(plant), {"row": row})
        if seen or "row-level security" not in str(refusal.value):
            found.append(table)
    return found


@pytest.fixture
def filled(cold_server, models):
    cold_server.services.models.embedder = models.embedder
    owner, intruder = cold_server.new_user(), cold_server.new_user()
    fill(owner)
    Digester(cold_server.database, models).take_turn(owner.vault)
    GraphKeeper(cold_server.database).take_turn(owner.vault)
    owner.send_commits("Still pending")
    return cold_server, owner, intruder


def test_no_table_shows_or_takes_another_vaults_rows(filled):
    assert leaks(*filled) == []


@pytest.mark.parametrize(
    "loosening",
    [
        "alter policy own_vault on labels using (true)",
        "create policy open on labels for insert with check (true)",
        "alter table labels disable row level security",
    ],
)
def test_loosening_one_policy_is_noticed(filled, loosening):
    filled[0].sql(loosening)
    assert leaks(*filled) == ["labels"]


def test_security_is_forced_and_no_view_or_function_goes_round_it(server):
    forced = server.sql(
        "select relname from pg_class where relnamespace = 'becki'::regnamespace"
        " and relrowsecurity and relforcerowsecurity"
    )
    assert sorted(name for (name,) in forced) == sorted(memory_tables(server))
    assert not server.sql(
        "select relname from pg_class where relnamespace = 'becki'::regnamespace"
        " and relkind in ('v', 'm')"
        " and not coalesce('security_invoker=true' = any(reloptions), false)"
    )
    assert not server.sql(
        "select proname from pg_proc where pronamespace = 'becki'::regnamespace and prosecdef"
    )


def test_every_key_between_memory_tables_includes_the_vault(server):
    keys = server.sql(
        "select conrelid::regclass::text, pg_get_constraintdef(oid) from pg_constraint"
        " where contype in ('f', 'p', 'u') and connamespace = 'becki'::regnamespace"
    )
    own = [key for table, key in keys if table.strip('"') in memory_tables(server)]
    assert len(own) > 30
    assert [key for key in own if "(vault" not in key.split("REFERENCES")[0]] == []


def test_the_two_roles_cannot_read_each_others_tables(server):
    for table in memory_tables(server):
        with pytest.raises(exc.ProgrammingError, match="denied"), server.database.service() as c:
            c.execute(text(f'select from "{table}"'))
    for table in (*SERVICE_TABLES, "procrastinate_jobs"):
        with pytest.raises(exc.ProgrammingError, match="denied"), server.database.vault(1) as t:
            t.execute(text(f"select from {table}"))


def test_a_role_that_could_bypass_security_stops_the_server(server):
    class Unchanged:
        """Roles belong to the cluster, so the change is made in a transaction that is undone."""

        def connect(self):
            connection = server.engine.connect()
            connection.execute(text("alter role becki_memory bypassrls"))
            return connection

    with pytest.raises(InvalidInputError, match="can bypass row-level security"):
        Database(Unchanged())


def test_a_reused_connection_with_no_vault_sees_nothing(postgres_url, models):
    with Server(new_database(postgres_url), models, worker=False, pool_size=1) as server:
        server.new_user().remember("Sessions live in Postgres.")
        with server.engine.begin() as connection:
            assert connection.scalar(text("select current_setting('becki.vault', true)")) == ""
            connection.execute(text("set local role becki_memory"))
            assert connection.scalar(text("select count(*) from becki.rows")) == 0


def test_interleaved_users_on_one_connection_keep_to_their_own(postgres_url, models):
    with Server(new_database(postgres_url), models, pool_size=1) as server:
        people = [server.new_user(), server.new_user()]

        def write(number):
            return people[number % 2].remember(f"Row {number} of {number % 2}.", project="shop")

        with ThreadPoolExecutor(4) as pool:
            written = list(pool.map(write, range(200)))
        for place, person in enumerate(people):
            assert set(ids(person.listed(limit=200))) == set(written[place::2])


def test_a_row_cannot_be_superseded_across_vaults(server, alice, bob):
    for number in range(5):
        theirs = bob.remember(f"Bob's decision {number}.")
    own = alice.remember("Alice's decision.")
    with pytest.raises(NotFoundError):
        alice.call("resolve", row_id=own, superseded_by=theirs)
    ((number,),) = server.sql("select id from rows where public_id = :id", id=theirs)
    with pytest.raises(exc.IntegrityError), server.database.vault(alice.vault) as transaction:
        transaction.execute(text(f"update rows set superseded_by = {number}"))


each_face = pytest.mark.parametrize("send", [over_http, over_mcp])


def test_every_route_is_covered_here(server):
    routes = {p.removeprefix("/api/v1/") for p in server.app.openapi()["paths"] if "/api/" in p}
    # It takes a code in a token's place, and has tests of its own.
    assert (
        routes - {"graph/session"}
        == set(SCOPES)
        == set(requests_for(dict.fromkeys(["row", "other", "source", "ref", "token"])))
    )


@each_face
def test_another_user_holding_the_ids_finds_nothing(server, alice, bob, send):
    known = fill(alice)
    alice.settle()
    alice.graph()
    before = snapshot(server, alice)
    for route, requests in requests_for(known).items():
        for arguments, names_it in requests:
            if names_it:
                with pytest.raises(NotFoundError):
                    send(bob, route, arguments)
            else:
                reply = str(send(bob, route, arguments))
                assert not any(
                    mark in reply for mark in ("zq81", "secret-plan", known["row"], known["token"])
                )
    assert snapshot(server, alice) == before


@each_face
def test_a_read_only_token_changes_nothing(server, alice, send):
    known = fill(alice)
    alice.settle()
    alice.graph()
    # What it reads is noted, as any agent's is.
    logs = ("activity", "activity_days")
    reader, before = alice.with_scopes(Scope.READ), snapshot(server, alice, but=logs)
    for route, requests in requests_for(known).items():
        for arguments, _ in requests:
            if SCOPES[route] == Scope.READ:
                send(reader, route, arguments)
            else:
                with pytest.raises(ForbiddenError):
                    send(reader, route, arguments)
    assert snapshot(server, alice, but=logs) == before


def test_no_route_outside_the_api_goes_unnoticed(server):
    """Pages have a test of their own, and OAuth's routes hold no memory."""
    assert {path for path in server.app.openapi()["paths"] if "/api/" not in path} == {
        "/health",
        "/ready",
        "/metrics",
    }


def test_a_token_makes_none_with_more_rights_than_its_own(server, alice):
    manager = alice.with_scopes(Scope.READ, Scope.ADMIN)
    with pytest.raises(ForbiddenError):
        manager.post("tokens/create", name="more", scopes="write")
    server.sql(f"update tokens set vaults = '{{{alice.vault}}}' where user_id = {alice.user.id}")
    manager.post("tokens/create", name="the same")
    made = server.sql(
        f"select scopes, vaults from tokens where name = 'the same' and user_id = {alice.user.id}"
    )
    assert made == [(["read", "admin"], [alice.vault])]


def test_a_small_vault_beside_a_large_one_gets_all_its_results(cold_server, models):
    cold_server.services.models.embedder = embedder = models.embedder
    large, small, tiny = (cold_server.new_user() for _ in range(3))
    three = [
        tiny.remember(f"The cache of {name} is in Redis.") for name in ("shop", "blog", "wiki")
    ]
    for person, count in ((large, 20_000), (small, 200)):
        person.remember("The cache is in Redis.")
        cold_server.sql(
            """with copies as (
                insert into rows (vault, id, public_id, kind, status, content, user_id, user_login)
                select :vault, n, 'e_' || n, 'fact', 'current', 'The cache is in ' || n, 1, 'x'
                from generate_series(100, 98 + :count) n returning id)
            insert into vectors select vault, id, 0, model, embedding, gist
            from copies, vectors where vault = :vault""",
            vault=person.vault,
            count=count,
        )
    cold_server.sql("analyze")
    assert set(tiny.ask("Where is the cache?")) == set(three)
    assert len(small.ask("Where is the cache?", limit=10)) == 10
    with cold_server.database.vault(small.vault) as transaction:
        assert len(Probe(embedder.name, np.ones(384, np.float32)).nearest(transaction, [])) == 100
