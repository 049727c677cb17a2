"""Who wrote what, and who was given which rows."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from becki_server.accounts.caller import Scope
from becki_server.serving.tidying import delete_expired
from becki_server.vault.activity import DAYS_KEPT, EVENTS_KEPT
from becki_server.vault.ledger import writing
from tests.rig.oauth import Connector, signed_in
from tests.rig.server import Person, commit, file, ids


def events(person):
    return person.get("activity", limit=100)["events"]


def told(event):
    return event.get("agent"), event["tool"], event["action"], event["row_ids"]


def test_each_read_names_the_rows_that_the_agent_got_and_never_its_question(server, alice):
    row = alice.remember("Sessions live in Postgres.", project="shop")
    alice.post("sources", project="shop", sources=[file("code", "a.py", "def add_tax(): ...")])
    codex = Person(server, alice.user, [Scope.READ], {"Becki-Agent": "codex"})
    found = codex.call("context", query="Where do sessions live, zq93?")
    code = codex.call("code", query="add_tax")["results"]
    codex.call("briefing")
    codex.call("list")
    codex.call("read", source_id=code[0]["source"]["id"])
    codex.post("tools/search", query="Where do sessions live?")
    codex.post("tools/fetch", id=row)
    codex.call("context", query="Who feeds the llamas?", kinds="dead_end")
    reads = events(alice)[7::-1]
    assert [told(event) for event in reads] == [
        ("codex", "becki_context", "read", [row]),
        ("codex", "becki_code", "read", ids(code)),
        ("codex", "becki_briefing", "read", [row]),
        ("codex", "becki_list", "read", [row]),
        ("codex", "becki_read", "read", ids(code)),
        ("codex", "search", "read", [row]),
        ("codex", "fetch", "read", [row]),
        ("codex", "becki_context", "read", []),
    ]
    assert (reads[0]["verdict"], reads[-1]["verdict"]) == (found["status"], "nothing")
    assert "zq93" not in server.dump()


def test_rows_are_shown_as_they_are_now_and_a_retry_is_told_once(alice):
    keyed = alice.with_headers(Becki_Agent="cursor", Idempotency_Key="k")
    cursor = alice.with_headers(Becki_Agent="cursor")
    kept, again = (keyed.remember("Use Redis.") for _ in range(2))
    gone = cursor.remember("Use carrier pigeons.")
    cursor.call("update", row_id=again, content="Use Valkey.")
    cursor.call("forget", row_ids=[gone])
    reply = alice.get("activity")
    assert [(*told(event), event["count"]) for event in reply["events"]] == [
        ("cursor", "becki_forget", "forgot", [], 1),
        ("cursor", "becki_update", "changed", [kept], 1),
        ("cursor", "becki_ingest", "stored", [], 1),
        ("cursor", "becki_ingest", "stored", [kept], 1),
    ]
    assert [row["content"] for row in reply["rows"]] == ["Use Valkey."]


def test_of_beckis_own_programs_only_additions_are_told_and_captures_are_summed(alice):
    becki = alice.with_headers(Becki_Agent="becki")
    row = becki.remember("Use Redis.")
    becki.ask("redis")
    becki.call("resolve", row_id=row)
    for start in (0, 12, 24):
        hours = range(start, start + 12)
        times = {hour: (datetime.now(UTC) - timedelta(hours=hour)).isoformat() for hour in hours}
        sources = [commit(f"Step {hour}", occurred_at=time) for hour, time in times.items()]
        for _ in range(2):
            becki.post("sources", project="shop", sources=sources)
    becki.send_commits("Start", project="blog")
    reply = alice.get("activity")
    blog, shop, stated = reply["events"]
    assert told(stated) == ("becki", "becki_ingest", "stored", [row])
    assert [(own["count"], own["source_kind"], own["project"]) for own in (blog, shop)] == [
        (1, "commit", "blog"),
        (36, "commit", "shop"),
    ]
    contents = {row["row_id"]: row["content"] for row in reply["rows"]}
    assert [contents[own] for own in shop["row_ids"]] == [f"Step {hour}" for hour in range(10)]
    assert (reply["days"][-1]["reads"], reply["days"][-1]["writes"]) == (0, 3)


def connector(person, name):
    tokens = Connector.register(person.server.http, client_name=name).connect(signed_in(person))
    return person.with_headers(
        Authorization=f"Bearer {tokens['access_token']}", Becki_Agent="becki"
    )


@pytest.mark.parametrize(("name", "shown"), [("Editor", "Editor"), ("becki", "an app named becki")])
def test_a_connector_cannot_pass_for_the_user(carol, name, shown):
    row = carol.remember("Send the invoice.", "commitment")
    connector(carol, name).call("briefing")
    assert told(events(carol)[0]) == (shown, "becki_briefing", "read", [row])


def test_a_connector_reads_by_no_route_unseen(carol):
    row, app = carol.remember("Use Redis."), connector(carol, "Editor")
    carol.settle()
    routes = ["graph", "changes/rows", "entries/list", "meetings/list"]
    for route in routes:
        app.post(route)
    app.get("activity")
    app.get("status")
    app.get("changes")
    app.post("projects/list")
    reads = [event for event in reversed(events(carol)) if event["action"] == "read"]
    assert [(event["tool"], event["row_ids"]) for event in reads] == [
        (route, [] if route == "meetings/list" else [row]) for route in [*routes, "activity"]
    ]


def test_a_member_of_a_shared_vault_gets_only_their_own(server, alice, bob):
    server.sql(f"update memberships set vault = {alice.vault} where user_id = {bob.user.id}")
    row = alice.remember("Use Redis.")
    assert ids(bob.listed()) == [row]
    assert [event["action"] for event in events(alice)] == ["stored"]
    assert [event["action"] for event in events(bob)] == ["read"]
    assert bob.get("activity")["days"][-1]["writes"] == 0


# At any moment one of them has another date than UTC.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_days_are_the_users(alice, zone):
    alice.post("profile", time_zone=zone)
    before = datetime.now(ZoneInfo(zone)).date().isoformat()
    alice.listed()
    days = alice.get("activity")["days"]
    (busy,) = (day for day in days if day["reads"])
    assert busy["day"] in (before, datetime.now(ZoneInfo(zone)).date().isoformat())
    assert len(days) == DAYS_KEPT


def test_the_log_is_bounded_in_length_and_age_and_loses_no_count(cold_server):
    person = cold_server.new_user()
    cold_server.sql(
        "insert into activity (vault, user_id, at, public_id, tool, action, count, row_ids)"
        " select :vault, :user, now() - n * interval '1 day', n, 'becki_list', 'read', 0, '{}'"
        " from generate_series(40, 39 + :many) n",
        vault=person.vault,
        user=person.user.id,
        many=EVENTS_KEPT,
    )
    cold_server.sql(
        f"insert into activity_days values ({person.vault}, {person.user.id}, '2020-01-01', 1, 1)"
    )
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: person.listed(), range(12)))
    assert cold_server.sql("select count(*) from activity") == [(EVENTS_KEPT,)]
    delete_expired(cold_server.database)
    assert len(events(person)) == 12
    assert cold_server.sql("select sum(reads), sum(writes) from activity_days") == [(12, 0)]


def test_a_read_is_noted_during_a_write_and_answered_if_it_cannot_be(cold_server):
    person = cold_server.new_user()
    row = person.remember("Use Redis.")
    with writing(cold_server.database, person.vault):
        person.listed()
    cold_server.sql("revoke insert on activity from becki_memory")
    assert ids(person.listed()) == [row]
    assert [event["action"] for event in events(person)] == ["read", "stored"]


def test_a_busy_agent_pushes_out_only_its_own_events(server, alice):
    alice.with_headers(Becki_Agent="quiet").listed()
    server.sql(
        "insert into activity (vault, user_id, at, public_id, agent, tool, action, count, row_ids)"
        " select :vault, :user, clock_timestamp() + n * interval '1 microsecond', n, 'busy',"
        " 'becki_list', 'read', 0, '{}' from generate_series(1, :many) n",
        vault=alice.vault,
        user=alice.user.id,
        many=EVENTS_KEPT,
    )
    alice.with_headers(Becki_Agent="busy").listed()
    agents = [own["agent"] for own in alice.get("activity", limit=EVENTS_KEPT)["events"]]
    assert agents == ["busy"] * (EVENTS_KEPT - 1) + ["quiet"]
