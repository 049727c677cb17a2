"""Rate limits, quotas, overload, and what operators can see."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from becki_core.model.errors import InvalidInputError, QuotaExceededError, RateLimitedError
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_server.configuration import Configuration
from becki_server.vault.ledger import writing
from tests.rig.exports import export_of, import_into
from tests.rig.oauth import mcp
from tests.rig.waiting import eventually


def test_a_vaults_rate_is_counted_across_replicas_and_tokens(own_server):
    first = own_server(requests_per_minute=4)
    second = own_server(first.database_url, requests_per_minute=4, worker=False)
    busy, quiet = first.new_user(), first.new_user()
    replies = [mcp(server.http, busy.token, "ping") for server in (first, second) * 3]
    assert [reply.status_code for reply in replies] == [200] * 4 + [429] * 2
    assert 0 < int(replies[-1].headers["retry-after"]) <= 60
    with pytest.raises(RateLimitedError, match="limit is 4 a minute"):
        busy.with_headers().listed()
    assert quiet.listed() == []
    first.sql("update counters set expires_at = now()")
    assert busy.listed() == []


def test_a_full_vault_refuses_more_and_can_still_be_tidied(own_server):
    server = own_server(vault_rows=2, vault_words=50)
    person = server.new_user()
    first, second = person.remember("One."), person.remember("Two.")
    for grow in (
        lambda: person.remember("Three."),
        lambda: person.send_commits("Three"),
        lambda: person.call("update", row_id=first, content="word " * 60),
    ):
        with pytest.raises(QuotaExceededError):
            grow()
    assert person.remember("One.") == first
    person.call("resolve", row_id=first)
    person.call("forget", row_ids=second)
    assert person.remember("Three.") != second

    writer = server.new_user()

    def rewrite(version, text):
        return writer.call("write_page", title="Log", content=text, base_version=version)["row"]

    for version, word in enumerate(("first ", "other ")):
        page = rewrite(version, word * 30)
    with pytest.raises(QuotaExceededError, match="50 words of earlier versions"):
        rewrite(2, "Short.")
    exported = export_of(writer)
    exported["earlier_wordings"][0]["content"] = "words " * 60
    with pytest.raises(QuotaExceededError, match="earlier versions"):
        import_into(server.new_user(), exported)
    writer.call("forget", row_ids=page["row_id"])
    assert [rewrite(own, f"Text {own}.")["version"] for own in range(3)] == [1, 2, 3]
    with pytest.raises(QuotaExceededError, match="2 rows of earlier versions"):
        rewrite(3, "Short.")


def test_overload_is_refused_at_once_and_probes_still_answer(own_server):
    server = own_server(concurrent_requests=2)
    person = server.new_user()
    with ThreadPoolExecutor(2) as pool:
        with writing(server.database, person.vault):
            held = [pool.submit(person.remember, f"Row {number}.") for number in range(2)]
            blocked = "select from pg_stat_activity where wait_event_type = 'Lock'"
            blocked += " and datname = current_database()"
            eventually(lambda: len(server.sql(blocked)) == 2)
            refused = mcp(server.http, person.token, "ping")
            assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
            assert server.http.get("/ready").is_success
        assert len({write.result() for write in held}) == 2


def test_senders_that_stall_do_not_fill_the_server(own_server):
    server = own_server(concurrent_requests=2, worker=False)
    with ExitStack() as stalled:
        for _ in range(3):
            sender = stalled.enter_context(
                socket.create_connection(("127.0.0.1", server.http.base_url.port))
            )
            sender.sendall(b"POST /oauth/token HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n")
            sender.sendall(b"Expect: 100-continue\r\n\r\n")
            assert b" 100 " in sender.recv(1_000)
        assert server.http.get("/sign-in").is_success


def test_writes_that_wait_for_one_vault_leave_connections_for_the_others(own_server):
    server = own_server(pool_size=5, worker=False)
    busy, quiet = server.new_user(), server.new_user()
    with ThreadPoolExecutor(8) as pool:
        with writing(server.database, busy.vault):
            waiting = [pool.submit(busy.remember, f"Row {number}.") for number in range(8)]
            eventually(lambda: "in_flight 8.0" in server.http.get("/metrics").text)
            assert quiet.row(quiet.remember("Not held up."))["content"] == "Not held up."
        assert len({write.result() for write in waiting}) == 8


def test_metrics_name_no_user_and_can_be_kept_private(own_server):
    server = own_server(metrics_token="scraper", worker=False)
    person = server.new_user()
    person.send_commits("Start")
    mcp(server.http, person.token, "ping")
    server.http.get("/rows/e_private")
    assert server.http.get("/metrics").status_code == 401
    shown = server.http.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
    for expected in (
        '{code="OK",operation="sources"}',
        'route="/mcp",status="200"',
        "becki_jobs_waiting 1.0",
    ):
        assert expected in shown
    assert "e_private" not in shown
    assert person.user.login not in shown


def test_browsers_on_other_sites_reach_oauth_and_only_listed_ones_the_vault(own_server):
    server = own_server(allowed_origins="https://tool.example")

    def is_allowed(path, origin):
        asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        return "access-control-allow-origin" in server.http.options(path, headers=asking).headers

    assert is_allowed("/oauth/token", "https://other.example")
    assert is_allowed("/mcp", "https://tool.example")
    assert not is_allowed("/mcp", "https://other.example")
    assert not is_allowed("/account", "https://tool.example")


def load(tmp_path, *, local=False, **values):
    return Configuration.load(Settings(Home(tmp_path), values), "http://127.0.0.1:1", local=local)


def test_the_public_address_is_taken_as_users_write_it(tmp_path):
    for written in ("https://Becki.example/", "https://becki.example:443/mcp"):
        assert load(tmp_path, public_url=written).resource == "https://becki.example/mcp"
    assert (load(tmp_path).vault_rows, load(tmp_path, local=True).vault_rows) == (250_000, 0)


@pytest.mark.parametrize(
    "values",
    [
        {"public_url": "http://becki.example"},
        {"public_url": "https://example.com/becki"},
        {"sign_up": "maybe"},
        {"vault_rows": "many"},
        {"trusted_proxies": "10.0.0.0/33"},
        {"supabase_url": "https://project.example"},
    ],
    ids=str,
)
def test_a_wrong_setting_is_named(tmp_path, values):
    with pytest.raises(InvalidInputError, match=f"BECKI_{next(iter(values)).upper()}"):
        load(tmp_path, **values)
