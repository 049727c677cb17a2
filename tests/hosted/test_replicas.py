"""Two replicas and a worker behind a pooler, with each request going to the next replica."""

import socket

import pytest
from sqlalchemy import exc, make_url, text

from becki_core.model.errors import NotFoundError, SecretRefusedError
from becki_server.database.transactions import connect
from tests.rig.cluster import PUBLIC_URL, running_cluster
from tests.rig.installation import Installation, call
from tests.rig.oauth import PASSWORD, Browser, Connector, mcp, signed_in, works
from tests.rig.pooled_database import API_ROLES

DECIDED = "We decided to keep sessions in Postgres, because it is one store fewer to run."


@pytest.fixture(scope="module")
def cluster(models):
    with running_cluster(replicas=2, workers=1) as cluster:
        yield cluster


def call_over_mcp(cluster, token, tool, **arguments):
    result = mcp(cluster.http, token, "tools/call", name=tool, arguments=arguments).json()["result"]
    assert not result.get("isError"), result
    return result["structuredContent"]


@pytest.mark.anyio
async def test_what_a_web_tool_writes_a_desktop_agent_reads(cluster, tmp_path):
    cluster.say("user", "add", "ada@example.com", "--password-stdin", stdin=f"{PASSWORD}\n")
    (token,) = cluster.say("token", "create", "ada@example.com").splitlines()
    for _ in cluster.replicas:
        described = cluster.http.get("/.well-known/oauth-protected-resource/mcp").json()
        assert described["resource"] == f"{PUBLIC_URL}/mcp"

    app, browser = Connector.register(cluster.http), Browser(cluster.http)
    assert browser.sign_in("ada@example.com").status_code == 303
    assert "Web tool" in browser.get(app.request()).text
    access = app.connect(browser, resource=described["resource"])["access_token"]
    written = call_over_mcp(cluster, access, "becki_ingest", content=DECIDED, kind="decision")

    desktop = Installation(tmp_path)
    for replica in cluster.replicas:
        desktop.env |= {"BECKI_URL": str(replica.url), "BECKI_TOKEN": token}
        async with desktop.agent() as agent:
            found = await call(agent, "becki_context", query="Where are sessions kept?")
        assert found["results"][0]["row_id"] == written["row_id"]
        assert any(event["route"].endswith("becki_context") for event in replica.events("request"))
    desktop.run("stop")


def test_a_refresh_and_its_replay_are_seen_by_every_replica(cluster):
    app = Connector.register(cluster.http)
    first = app.connect(signed_in(cluster.new_user(PASSWORD)))
    # One at each replica; the second is a replay within the grace period.
    rotated = [app.refresh(first).json() for _ in cluster.replicas]
    assert all(works(cluster.http, tokens) for tokens in rotated for _ in cluster.replicas)

    cluster.sql("update oauth_refresh_tokens set rotated_at = rotated_at - interval '16 minutes'")
    assert app.refresh(first).json()["error"] == "invalid_grant"
    assert not any(works(cluster.http, tokens) for tokens in rotated for _ in cluster.replicas)


def test_a_code_redeemed_at_one_replica_is_spent_at_the_other(cluster):
    app = Connector.register(cluster.http)
    code = app.code(signed_in(cluster.new_user(PASSWORD)))
    assert [app.redeem(code).status_code for _ in cluster.replicas] == [200, 400]


def test_the_worker_digests_a_backfill(cluster):
    person = cluster.new_user()
    person.send_commits(f"Move sessions\n\n{DECIDED}", *(f"Bump to 1.{n}" for n in range(30)))
    person.settle()
    (entry,) = person.listed(kinds="decision")
    assert entry["inferred"]
    counts = "select (select count(*) from rows where vault = :vault), count(distinct row)"
    ((rows, embedded),) = cluster.sql(
        f"{counts} from vectors where vault = :vault", vault=person.vault
    )
    assert rows == embedded > 31


def test_a_second_user_sees_nothing_on_the_same_pooled_connections(cluster):
    first, second = cluster.new_user(), cluster.new_user()
    row = first.remember(DECIDED)
    for _ in range(5):
        assert first.ask("sessions in Postgres") == [row]
        assert second.ask("sessions in Postgres") == second.listed() == []
        for tool, arguments in (("why", {"row_id": row}), ("forget", {"row_ids": row})):
            with pytest.raises(NotFoundError):
                second.call(tool, **arguments)


@pytest.fixture
def pooled(cluster):
    engine = connect(cluster.database_url)
    yield engine
    engine.dispose()


def test_nothing_of_a_request_stays_on_a_pooled_connection(cluster, pooled):
    cluster.new_user().remember(DECIDED)
    state = text(
        "select current_user, coalesce(current_setting('becki.vault', true), ''),"
        " current_setting('search_path'), current_setting('is_superuser')"
    )
    # More than the pooler has connections, which it hands out in turn.
    for _ in range(30):
        with pooled.begin() as connection:
            assert connection.execute(state).one() == (
                "project_owner",
                "",
                '"$user", public',
                "off",
            )


@pytest.mark.parametrize("role", API_ROLES)
def test_supabases_api_roles_can_read_no_table(cluster, pooled, role):
    tables = cluster.sql(
        "select schemaname, tablename from pg_tables"
        " where schemaname not in ('pg_catalog', 'information_schema')"
    )
    assert {("becki", "rows"), ("becki", "tokens")} < set(tables)
    for schema, table in tables:
        with pooled.connect() as connection:
            connection.execute(text(f"set local role {role}"))
            with pytest.raises(exc.ProgrammingError, match="permission denied"):
                connection.execute(text(f'select from {schema}."{table}"'))


def test_every_log_line_is_json_and_holds_nothing_private(cluster):
    person, app = cluster.new_user(PASSWORD), Connector.register(cluster.http)
    browser = signed_in(person)
    code = app.code(browser)
    tokens = app.redeem(code).json()
    call_over_mcp(cluster, tokens["access_token"], "becki_ingest", content="Quokkas ship monthly.")
    person.send_commits("We decided that quokkas stay.")
    person.settle()
    person.ask("quokka?")
    # What goes wrong is what libraries like to quote.
    Browser(cluster.http).sign_in(person.user.login, "a mistyped quokka")
    with pytest.raises(SecretRefusedError):
        person.remember(f"The quokka's token is {person.token}")
    mcp(cluster.http, person.token, "quokka/call", name="quokka")
    mcp(cluster.http, person.token, "tools/call", name="quokka", arguments="quokka")
    cluster.http.get(f"/quokka/{person.token}?quokka")
    for replica in cluster.replicas:
        with socket.create_connection((replica.url.host, replica.url.port), timeout=60) as raw:
            raw.sendall(b"quokka is not HTTP\r\n\r\n")
            assert b"400" in raw.recv(100)

    private = [
        *("quokka", "Postgres, because", PASSWORD, make_url(cluster.database_url).password),
        *(person.token, person.user.login, browser.cookie.partition("=")[2]),
        *(app.secret, code, tokens["access_token"], tokens["refresh_token"]),
    ]
    for node in (*cluster.replicas, *cluster.workers):
        assert all({"event", "level", "timestamp"} <= event.keys() for event in node.events())
        log = node.log.read_text().casefold()
        assert [secret for secret in private if secret.casefold() in log] == []
    assert all(replica.events("library.reported") for replica in cluster.replicas)
