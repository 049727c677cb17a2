from datetime import UTC, datetime, timedelta

import pytest

from becki_core.model.errors import InvalidInputError
from tests.rig.server import ids


def every_page(person, **query):
    page = person.post("entries/list", limit=2, **query)
    found = page["rows"]
    while cursor := page.get("next_cursor"):
        page = person.post("entries/list", limit=2, cursor=cursor, **query)
        found += page["rows"]
    assert person.post("entries/count", **query)["total"] == len(found)
    return ids(found)


def test_the_ledger_is_in_order_of_due_date_across_its_pages(alice):
    def task(name, kind="commitment", **fields):
        return alice.remember(f"Task {name}.", kind=kind, **fields)

    late = task("a", due="2020-01-05")
    undated = [task(name, "open_loop") for name in "bcd"]
    twins = [task(name, due="2999-01-01") for name in "ef"]
    theirs = task("g", due="2020-01-01", owner="Ana")
    alice.call("resolve", row_id=task("h", due="2019-01-01"))
    task("i", "message")
    task("j", "decision", due="2019-01-01")
    assert every_page(alice, ledger=True) == [theirs, late, *twins, *undated[::-1]]
    assert every_page(alice, ledger=True, owner="me") == [late, *twins, *undated[::-1]]


@pytest.mark.parametrize(
    ("kind", "age", "is_due"),
    [("conversation", 1, True), ("conversation", 40, False), ("meeting", 1, False)],
)
def test_old_guesses_and_unkept_meeting_items_are_not_due(alice, kind, age, is_due):
    row = alice.remember("Send the mock-ups.", kind="commitment")
    alice.send_commits("Fix a typo")
    alice.settle()
    mine = {"vault": alice.vault, "kind": kind, "at": datetime.now(UTC) - timedelta(days=age)}
    alice.server.sql("update sources set kind = :kind where vault = :vault", **mine)
    alice.server.sql(
        "update rows set inferred = true, occurred_at = :at,"
        " source = (select id from sources where vault = :vault) where public_id = :row",
        row=row,
        **mine,
    )
    assert every_page(alice, ledger=True) == [row] * is_due
    alice.call("update", row_id=row, confirmed=True)
    assert every_page(alice, ledger=True) == [row]


def test_words_must_all_occur_and_the_last_may_be_unfinished(alice):
    sessions = alice.remember("Sessions live in Postgres.")
    post = alice.remember("Invoices go by post.")
    assert every_page(alice, words="postgres session") == [sessions]
    assert every_page(alice, words="post") == [post]
    assert every_page(alice, words="pos") == [post, sessions]
    assert every_page(alice, words="invoices postg") == []
    assert every_page(alice, words="%_") == []


def test_an_entry_expires_by_the_clock(alice):
    over = alice.remember("A passing note.", kind="scratch", expires_at="2020-01-01")
    live = alice.remember("Another note.", kind="scratch")
    assert every_page(alice) == [live]
    assert every_page(alice, status="expired") == [over]
    assert every_page(alice, status="expired,current") == [live, over]


@pytest.mark.parametrize("cursor", ["x", "2026-13-01.c1_1", "2026-01-01.c1", "."])
def test_a_cursor_from_elsewhere_is_refused(alice, cursor):
    with pytest.raises(InvalidInputError, match="not from this list"):
        alice.post("entries/list", ledger=True, cursor=cursor)


def test_every_project_is_named(alice):
    names = [f"{'Pp'[number % 2]}roject {number:02}" for number in range(14)]
    for name in reversed(names):
        alice.post("projects", name=name)
    assert alice.post("projects/list")["projects"] == names


def test_the_current_project_is_found_by_its_keys_and_never_made(alice):
    alice.post("projects", name="shop", remote="example.com/acme/shop")
    alice.post("projects", name="shop", remote="example.com/other/shop")

    def current(header):
        return alice.with_headers(Becki_Project=header).post("projects/list").get("current")

    assert current("clone; remote=example.com/other/shop") == "shop-2"
    assert current("shop; remote=example.com/third/shop") is None
    assert alice.post("projects/list") == {"projects": ["shop", "shop-2"]}


def test_entries_are_listed_by_their_file_or_its_folder(alice):
    of_file = alice.remember("Pool the connections.", paths=["src/db.py"])
    of_folder = alice.remember("No globals.", paths=["src"])
    alice.remember("Use dark headings.", paths=["src/db.css"])
    assert ids(alice.post("entries/list", paths=["src/db.py"])["rows"]) == [of_folder, of_file]
    assert alice.post("entries/count", paths=["src/db.py"])["total"] == 2
