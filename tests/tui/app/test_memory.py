from datetime import UTC, datetime, timedelta

import pytest

from becki_core.client import connection, tools
from tests.rig.fake_secrets import fake_secrets
from tests.rig.server import ids

pytestmark = pytest.mark.anyio


def in_days(days):
    return str(datetime.now().astimezone().date() + timedelta(days=days))


def days_ago(days):
    return str(datetime.now(UTC) - timedelta(days=days))


def cursor(user):
    row = user.app.screen.query_one("RowList").current
    return row and row["content"]


def add_facts(person, numbers):
    """In bulk. The higher its number, the older a fact is."""
    person.server.sql(
        "insert into rows (vault, id, public_id, kind, status, content, occurred_at, user_id,"
        " user_login) select :vault, 100000 + n, 'e_' || n, 'fact', 'current', 'Fact ' || n || '.',"
        " now() - (1000 + n) * interval '1 hour', :user, 'me' from unnest(cast(:all as int[])) n",
        vault=person.vault,
        user=person.user.id,
        all=list(numbers),
    )


async def open_memory(user, *phrases):
    await user.settle()
    await user.press("3")
    await user.sees(*phrases)
    await user.settle()


async def test_entries_are_filtered_and_any_text_shows_as_text(app, alice, snapshot):
    alice.remember("Queues were too slow.", kind="dead_end", occurred_at="2020-05-01")
    alice.call("resolve", row_id=alice.remember("Deploy by hand."))
    alice.remember(
        "[b]Bold[/b] \x1b[31m 日本語 🎉 " + "long " * 900,
        kind="fact",
        project="[red]x",
        occurred_at=days_ago(3),
    )
    alice.remember("Sessions live in Postgres.", project="shop", occurred_at=days_ago(2))
    async with app() as user:
        await open_memory(user, "3 entries", "[b]Bold[/b] \ufffd[31m 日本語 🎉", "[red]x")
        await user.press("D", "w", "enter")
        await user.sees("past week ▾", "2 entries")
        await user.settle()
        assert await user.picture() == snapshot

        await user.press("escape")
        await user.click("all projects")
        await user.press("[", "enter")
        await user.sees("[red]x ▾", "1 entry", "Bold")
        await user.press("ctrl+o")
        await user.sees("✓ [red]x")
        await user.press("escape", "K", "d", "enter")
        await user.sees("Nothing matches.")
        await user.press("escape", "S", "r", "enter")
        await user.sees("Deploy by hand.", "1 entry")
        await user.press("escape", "/", "p", "o", "s")
        await user.sees("Sessions live", "1 entry")
        await user.press("enter", "escape", "D", "b", "enter")
        await user.paste("May")
        await user.press("enter")
        await user.sees("That is not one date or two.")
        await user.press("ctrl+u")
        await user.paste("2020-05-01 2020-04-01")
        await user.press("enter")
        await user.sees("Queues were too slow.", "1 entry", "2020-04-01 to 2020-05-01")


async def test_a_long_list_is_fetched_as_it_is_scrolled_and_keeps_its_place(app, alice):
    add_facts(alice, range(300))
    async with app() as user:
        await open_memory(user, "300 entries")
        assert len(user.app.screen.query_one("RowList").items) == 50
        for _ in range(4):
            await user.press("G")
            await user.settle()
        assert cursor(user) == "Fact 199."
        seen = user.screen().splitlines()[4:]
        add_facts(alice, range(-120, 0))
        alice.server.sql(
            "update rows set content = 'Changed.' where vault = :own and public_id = 'e_198'",
            own=alice.vault,
        )
        await user.press("ctrl+r")
        await user.sees("420 entries", "Changed.")
        assert cursor(user) == "Fact 199."
        assert [own[:12] for own in user.screen().splitlines()[4:]] == [
            own.replace("Fact 198.", "Changed. ")[:12] for own in seen
        ]
        await user.press("g")
        await user.until(
            lambda: user.app.screen.query_one("RowList").items[0]["row_id"] == "e_-120"
        )
        assert cursor(user) == "Fact 0."


async def test_the_form_keeps_what_was_typed_and_offers_to_replace(app, alice):
    old = alice.remember("The API timeout is 30 seconds.", kind="fact")
    async with app() as user:
        await open_memory(user, "1 entry")
        await user.press("a")
        await user.paste(secret := fake_secrets()["github"][0])
        await user.press("ctrl+s")
        await user.sees("secret")
        await user.press("escape")
        await user.sees("Discard what you typed?")
        await user.press("n")
        await user.sees(secret)
        await user.press("ctrl+u")
        await user.paste("The API timeout is 60 seconds.")
        alice.post("rules/set", kind="pause")
        await user.press("ctrl+s")
        await user.sees("It was not stored.", "60 seconds")
        alice.post("rules/set", kind="pause", on=False)
        await user.press("ctrl+s")
        await user.sees("Does it replace this?")
        await user.press("y")
        await user.until(lambda: alice.row(old)["status"] == "superseded")
        (new,) = alice.listed()
        assert new["replaces"] == [old]

        await user.no_longer_sees("30 seconds")
        await user.press("a")
        await user.paste("The API timeout is 60 seconds.")
        await user.press("ctrl+s")
        await user.sees("Already remembered.")
        await user.press("a", "z", "escape", "y")
        await user.until(lambda: not user.app.screen.is_modal)
        assert len(alice.listed()) == 1


async def test_without_the_server_an_entry_is_queued_and_can_be_asked_for(app, alice, monkeypatch):
    def refuse(*_):
        raise ConnectionRefusedError

    row = alice.remember("Send the mock-ups.", "commitment")
    monkeypatch.setattr(connection, "_HOSTED_RETRY_SECONDS", 0)
    monkeypatch.setattr(tools, "wake_agent", lambda _: None)
    async with app() as user:
        await open_memory(user, "1 entry")
        monkeypatch.setattr(connection, "_exchange", refuse)
        await user.press("x")
        await user.sees("OFFLINE", "□ Send the mock-ups.")
        assert alice.row(row)["status"] == "open"
        await user.press("l")
        await user.sees("did not answer")
        await user.no_longer_sees("mock-ups")
        await user.press("a")
        await user.paste("Close the office at six.")
        await user.press("ctrl+s")
        await user.sees("Queued.")
        await user.press("ctrl+k")
        await user.paste("office")
        await user.sees("Server unreachable", "□ Close the office at six.")


async def test_an_entry_is_corrected_pinned_superseded_reopened_and_forgotten(app, alice):
    other = alice.remember("Invoices go by mail.", occurred_at=days_ago(1))
    whole = "Sessions\tlive in Redis. " + "More words. " * 200 + "The end"
    row = alice.remember(whole, why="It is quick.")
    async with app((160, 50)) as user:
        await open_memory(user, "2 entries")
        await user.press("e")
        await user.until(lambda: user.app.focused and user.app.focused.id == "content")
        await user.settle()
        alice.call("update", row_id=row, why="Changed by another hand.")
        await user.press("!", "ctrl+s")
        await user.no_longer_sees("Correct this entry")
        assert alice.row(row)["content"] == f"{whole}!"
        assert alice.row(row)["why"] == "Changed by another hand."

        await user.press("p")
        await user.until(lambda: alice.row(row).get("pinned"))
        await user.press("s")
        await user.sees("Write what holds now", "ago ◆ Invoices")
        await user.press("down", "enter")
        await user.until(lambda: alice.row(row).get("superseded_by") == other)
        await user.sees("1 entry")

        await user.press("s", "enter")
        await user.sees("What holds now")
        await user.press("ctrl+u")
        await user.paste("Invoices go by courier.")
        await user.press("ctrl+s")
        await user.until(lambda: alice.row(other)["status"] == "superseded")
        await user.until(lambda: not user.app.screen.is_modal)
        await user.until(lambda: cursor(user) == "Invoices go by courier.")

        await user.press("S", "s", "enter")
        await user.sees("2 entries")
        await user.press("o")
        await user.until(lambda: alice.row(row)["status"] == "current")
        await user.sees("1 entry")
        await user.press("d")
        await user.sees("Forget this for good?", "with its earlier wordings")
        await user.press("n", "d", "y")
        await user.sees("Nothing matches.")
        assert other not in ids(alice.listed(status="all"))


async def test_the_ledger_is_worked_through_by_keyboard(app, alice, snapshot):
    def task(content, days, **fields):
        return alice.remember(content, "commitment", due=in_days(days), project="shop", **fields)

    first, second, third = task("Send it", -9), task("Renew it", -2), task("Plan it", 30)
    task("Write the guide", 3, owner="Ana")
    alice.remember("Why is CI flaky?", "open_loop")
    async with app() as user:
        await open_memory(user, "5 entries")
        await user.press("l")
        await user.sees("4 open")
        await user.press("m")
        await user.sees("5 open")
        await user.settle()
        assert await user.picture() == snapshot

        await user.press("x", "x")
        await user.sees("3 open")
        assert ids(alice.listed(status="resolved")) == [second, first]
        await user.press("u")
        await user.sees("4 open")
        assert cursor(user) == "Renew it"
        assert alice.row(second)["status"] == "open"

        await user.press("j", "j", "t")
        await user.paste(in_days(-20))
        await user.press("enter")
        await user.sees("20 days overdue")
        assert alice.row(third)["due"] == in_days(-20)
        await user.press("u")
        await user.until(lambda: alice.row(third)["due"] == in_days(30))
