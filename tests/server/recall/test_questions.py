"""Questions about time, kind, people and identifiers."""

from datetime import UTC, date, datetime, timedelta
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
    [
        "How do we take backups before the migration?",
        "How did we take backups before the flood?",
        "How are backups taken? I was asked to check before the migration.",
    ],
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
    done = alice.remember("Call Ana back.", "commitment")
    alice.call("resolve", row_id=done)
    for query in (
        "What did I promise Ana?",
        "what do I owe ana",
        "What promises did I make to Ana",
    ):
        assert reply_to(alice, query) == ("found", [mine])
    for query in ("What did Ana promise?", "Ana's commitments"):
        assert reply_to(alice, query) == ("found", [hers])
    assert reply_to(alice, "Which commitments are done?") == ("found", [done])
    assert other not in alice.ask("What did Ana promise Bo?")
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
    status, both = reply_to(alice, "How do ERR_CONN_42 and ERR_CONN_99 differ?")
    assert (status, set(both)) == ("found", {known, asked})


@pytest.mark.parametrize(
    ("stored", "question", "answered", "another"),
    [
        ("The billing service's timeout is 30s.", "The {} service's timeout?", "billing", "mail"),
        ("The billing service's timeout is 30s.", "{} timeout", "billing", "shipping"),
        ("Staging is backed up weekly.", "How often is {} backed up?", "staging", "production"),
        ("Ana is on call in June.", "When is {} on call?", "Ana", "Maria"),
        ("PAY-77 is blocked by the vendor.", "What blocks {}?", "PAY-77", "PAY-78"),
        ("PAY-77 is blocked by the vendor.", "{}", "PAY-77", "SHOP-77"),
        ("addTotalPrice() rounds up.", "What does {} do?", "addTotalPrice", "addTotalTax"),
        ("src/cart/pricing.ts rounds up.", "src/cart/{}.ts", "pricing", "shipping"),
        (
            "東京のサーバーは毎週月曜日に再起動する。",
            "{}のサーバーはいつ再起動する",
            "東京",
            "大阪",
        ),
    ],
)
def test_the_same_about_another_subject_is_not_found(alice, stored, question, answered, another):
    alice.remember("The shipping service runs on port 8443.", "fact")
    row = alice.remember(stored, "fact")
    status, found = reply_to(alice, question.format(answered))
    assert (status, found[0]) == ("found", row)
    assert reply_to(alice, question.format(another))[0] != "found"


@pytest.mark.parametrize("query", ["what is it?", "the of and", "q" * 500])
def test_a_question_that_says_nothing_finds_nothing_for_sure(alice, query):
    alice.remember("What a day: it is the end of one plan and the start of another.", "fact")
    assert reply_to(alice, query)[0] != "found"


def test_a_project_may_be_named_in_the_question(alice):
    loop = alice.remember("Find out why the backup is slow.", "open_loop", project="infra")
    decision = alice.remember("Use Terraform.", project="infra")
    alice.remember("Find out why the cart is slow.", "open_loop", project="shop")
    assert reply_to(alice, "What is still open in infra?") == ("found", [loop])
    assert reply_to(alice, "What did we decide in the infra project?") == ("found", [decision])


def test_what_is_new_and_what_did_not_work_are_lists(alice):
    dead_end = alice.remember("Sharding by day.", "dead_end", occurred_at="2025-01-01")
    alice.send_commits("Update the changelog", occurred_at="2020-01-01T00:00:00Z")
    latest = alice.remember("Use Terraform.")
    assert alice.ask("what changed recently?")[:2] == [latest, dead_end]
    assert alice.ask("what didn't work?") == [dead_end]


def test_what_held_in_a_month_comes_before_what_replaced_it(alice):
    first, then, now = (
        alice.remember(f"Product search uses {engine}.", occurred_at=f"2025-{month}-01")
        for engine, month in (("Solr", "01"), ("Meilisearch", "06"), ("Typesense", "11"))
    )
    alice.call("resolve", row_id=first, superseded_by=then)
    alice.call("resolve", row_id=then, superseded_by=now)
    reply = alice.call("context", query="What did product search use in August 2025?")
    assert (reply["status"], ids(reply["results"])[:2]) == ("unsure", [then, now])
    assert "all dates" in reply["note"]


def test_a_month_with_a_topic_is_any_years(alice):
    row = alice.remember("We moved the office.", "fact", occurred_at="2021-03-10")
    alice.remember("We moved the warehouse.", "fact", occurred_at="2021-07-10")
    assert reply_to(alice, "What did we move in March?") == ("found", [row])


@pytest.mark.parametrize(
    ("when", "first", "beyond"),
    [
        ("due", date.min, date.max),
        ("overdue", date.min, date(2026, 12, 23)),
        ("due this week", date.min, date(2026, 12, 28)),
        ("due next week", date(2026, 12, 28), date(2027, 1, 4)),
        ("due in January", date(2027, 1, 1), date(2027, 2, 1)),
        ("due tomorrow", date(2026, 12, 24), date(2026, 12, 25)),
        ("due by Friday", date.min, date(2026, 12, 26)),
    ],
)
def test_when_things_fall_due(when, first, beyond):
    question = understand(f"What is {when}?", datetime(2026, 12, 23, tzinfo=UTC))
    assert (question.wants_list, question.tasks.due) == (True, (first, beyond))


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
    assert (question.tasks.owner, question.topic if question.wants_items else None) == (
        promiser,
        topic,
    )
