"""Questions about time, kind, people and identifiers."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from becki_server.recall.question import understand
from tests.rig.server import ids


def reply_to(person, query):
    reply = person.call("context", query=query)
    return reply["status"], ids(reply["results"])


def test_yesterday_is_the_users_own(alice):
    zone = ZoneInfo("Pacific/Kiritimati")
    alice.post("profile", time_zone=zone.key)
    midnight = datetime.now(zone).replace(hour=0, minute=0, second=0, microsecond=0)
    late, _ = (
        alice.remember(f"Deploy {name}.", occurred_at=(midnight + off).astimezone(UTC).isoformat())
        for name, off in (("the shop", timedelta(minutes=-1)), ("the blog", timedelta()))
    )
    assert alice.ask("what did we decide yesterday?") == [late]


@pytest.fixture(scope="module")
def migration(server):
    person = server.new_user()
    rows = {
        name: person.remember(content, kind, occurred_at=day)
        for name, content, kind, day in (
            ("old", "Backups are taken with mysqldump.", "decision", "2025-01-10"),
            ("fonts", "Headings are set in Inter.", "decision", "2025-02-01"),
            ("event", "The migration to Postgres is finished.", "fact", "2025-03-01"),
            ("new", "Backups are taken with pgBackRest.", "decision", "2025-04-10"),
        )
    }
    person.call("resolve", row_id=rows["old"], superseded_by=rows["new"])
    return person, rows


def test_an_event_in_the_vault_dates_a_question(migration):
    person, rows = migration
    reply = person.call("context", query="How did we take backups before the migration?")
    assert ids(reply["results"])[:2] == [rows["old"], rows["new"]]
    assert reply["results"][0]["status"] == "superseded"
    assert f"2025-03-01, the date of {rows['event']}" in reply["note"]
    assert person.ask("How did we take backups after the migration?")[0] == rows["new"]
    assert person.ask("What did we decide before the migration?") == [rows["fonts"]]
    assert person.ask("What did we decide since the migration?") == [rows["new"]]


@pytest.mark.parametrize(
    "query",
    ["How do we take backups before the migration?", "How did we take backups before the flood?"],
)
def test_a_habit_or_an_unknown_event_dates_nothing(migration, query):
    person, rows = migration
    reply = person.call("context", query=query)
    found = ids(reply["results"])
    assert "note" not in reply
    assert found.index(rows["new"]) < found.index(rows["old"])


def test_promises_are_told_apart_by_who_made_them_and_to_whom(alice):
    mine = alice.remember("Send Ana the revised quote.", "commitment")
    hers = alice.remember("Sign the contract.", "commitment", owner="Ana Silva")
    other = alice.remember("Send Bo the deck.", "commitment")
    alice.remember("Ana prefers video calls.", "fact")
    alice.call("resolve", row_id=alice.remember("Call Ana back.", "commitment"))
    for query in ("What did I promise Ana?", "what do I still owe ana"):
        assert reply_to(alice, query) == ("found", [mine])
    assert reply_to(alice, "What did Ana promise?") == ("found", [hers])
    assert reply_to(alice, "What did I promise?") == ("found", [other, mine])
    assert reply_to(alice, "What did I promise Chidi?")[0] != "found"


def test_open_items_and_dead_ends_are_listed_by_topic(alice):
    loop = alice.remember("Nobody knows why billing rounds down.", "open_loop")
    dead_end = alice.remember("Caching prices in the browser.", "dead_end", why="They went stale.")
    alice.remember("The office door sticks.", "open_loop")
    alice.remember("Billing runs at night.", "fact")
    fact = alice.remember("Caching fails over to the database.", "fact")
    alice.call("resolve", row_id=alice.remember("Billing lacks tests.", "open_loop"))
    assert reply_to(alice, "What is still open on billing?") == ("found", [loop])
    assert reply_to(alice, "What did we try for caching that failed?") == ("found", [dead_end])
    assert alice.ask("What happens when caching fails?")[0] == fact


def test_an_error_code_is_not_answered_with_another(alice):
    known = alice.remember("ERR_CONN_42 means that the pool is exhausted.", "fact")
    for query in ("ERR_CONN_99", "What does ERR_CONN_99 mean?"):
        assert reply_to(alice, query) == ("nothing", [])
    asked = alice.remember("Restart the gateway if the log shows ERR_CONN_99.", "fact")
    assert reply_to(alice, "ERR_CONN_99") == ("found", [asked])
    assert reply_to(alice, "What does err_conn_42 mean?") == ("found", [known])


@pytest.mark.parametrize(
    ("stored", "answered", "another"),
    [
        ("The billing service's timeout is 30 seconds.", "billing", "shipping"),
        ("The staging database is backed up weekly.", "staging", "production"),
        ("Ana is on call in June.", "Ana", "Maria"),
        ("PROJ-1234 is blocked by the vendor.", "PROJ-1234", "PROJ-1243"),
    ],
)
def test_the_same_thing_about_another_subject_is_not_found(alice, stored, answered, another):
    question = {
        "billing": "What is the {} service's timeout?",
        "staging": "How often is the {} database backed up?",
        "Ana": "When is {} on call?",
        "PROJ-1234": "What blocks {}?",
    }[answered]
    row = alice.remember(stored, "fact")
    assert reply_to(alice, question.format(answered)) == ("found", [row])
    assert reply_to(alice, question.format(another))[0] != "found"


def test_a_commit_is_found_by_its_hash(alice):
    alice.send_commits("Rename the footer")
    alice.send_commits("Drop the banner", ref="3b18e512dba79e4c8300dd08aeb37f8e728b8dad")
    reply = alice.call("context", query="What did 3b18e51 do?")
    assert (reply["status"], reply["results"][0]["content"]) == ("found", "Drop the banner")


@pytest.mark.parametrize(
    ("query", "promiser", "topic"),
    [
        ("What have I promised the client?", "me", "client"),
        ("what does Ana Silva still owe us", "ana silva", None),
        ("What did we promise Acme?", None, "acme"),
        ("Why did we try sharding?", None, None),
    ],
)
def test_who_promised_and_about_what(query, promiser, topic):
    question = understand(query, datetime.now(UTC))
    assert (question.promiser, question.items_about) == (promiser, topic)
