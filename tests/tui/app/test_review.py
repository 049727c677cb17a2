"""Review, by its keys."""

from datetime import UTC, datetime, timedelta

import pytest

from becki_server.vault.ledger import writing
from tests.rig.exports import proposal

pytestmark = pytest.mark.anyio


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days, hours=2)).isoformat()


def propose(person, *pairs, project="shop", likelihood=900, **fields):
    """Listed in this order. Returns the older rows."""
    records = []
    for place, texts in enumerate(pairs):
        older, newer = (
            person.remember(text, project=project, occurred_at=days_ago(days))
            for text, days in zip(texts, (20, 3), strict=True)
        )
        records.append(proposal(older, newer, likelihood=likelihood - place, **fields))
    person.post("import", version=1, section="proposals", records=records)
    return [record["older"] for record in records]


def statuses(person):
    listed = "select status from proposals where vault = :vault order by likelihood desc"
    return [status for (status,) in person.server.sql(listed, vault=person.vault)]


def underlined(user):
    strips = user.app.screen._compositor.render_strips()
    return [own.text for strip in strips for own in strip if own.style and own.style.underline]


async def open_review(user, *phrases):
    await user.settle()
    await user.press("4")
    await user.sees(*phrases)
    await user.settle()


PAIRS = [
    ("Sessions live in Redis for 30 minutes.", "Sessions live in Postgres for 12 hours."),
    ("Invoices are sent as PDF.", "Invoices are sent as XML."),
    ("The shop runs on Swarm.", "The shop runs on Kubernetes."),
    ("Logs are kept for a week.", "Logs are kept for a year."),
]


async def test_keys_act_before_the_server_answers_and_are_undone_step_by_step(app, alice, snapshot):
    older = propose(alice, *PAIRS)
    async with app() as user:
        await open_review(user, "1 of 4")
        assert await user.picture() == snapshot
        assert underlined(user) == ["Redis", "30", "Postgres", "12", "minutes", "hours"]
        with writing(alice.server.database, alice.vault):
            await user.press("y", "s", "n", "y")
            await user.sees("1 of 1", "as XML")
            assert statuses(alice) == ["pending"] * 4
        await user.settle()
        assert statuses(alice) == ["approved", "pending", "rejected", "approved"]
        assert alice.row(older[0])["status"] == "superseded"
        await user.press("u", "u", "u")
        await user.sees("1 of 3", "as XML")
        await user.press("u", "u", "y", "u")
        await user.settle()
        await user.sees("1 of 4", "in Redis")
        assert statuses(alice) == ["pending"] * 4
        assert alice.row(older[0])["status"] == "current"
        await user.click("y Approve  ")
        await user.sees("1 of 3")
        await user.press(*"yyyyyy")
        await user.settle()
        await user.sees("Nothing to review.")
        assert statuses(alice) == ["approved"] * 4


async def test_what_the_server_refuses_comes_back_and_is_never_undone(app, alice):
    propose(alice, *PAIRS[:2])
    scopes = "update tokens set scopes = :scopes where user_id = :user"
    async with app() as user:
        await open_review(user, "1 of 2")
        alice.server.sql(scopes, scopes=["read"], user=alice.user.id)
        await user.press("y")
        await user.sees("Not approved.", "1 of 2", "in Redis")
        alice.server.sql(scopes, scopes=["read", "write"], user=alice.user.id)
        await user.settle()
        user.app.clear_notifications()
        with writing(alice.server.database, alice.vault):
            await user.press("n", "u")
            alice.server.sql(
                "update proposals set status = 'approved' where vault = :own and likelihood = 900",
                own=alice.vault,
            )
        await user.sees("Not rejected.", "1 of 1")
        await user.settle()
        assert statuses(alice) == ["approved", "pending"]


async def test_long_and_hostile_texts_a_project_filter_and_dismissing(app, alice):
    start = "[b]x[/] \x1b[2J 会话 🎉 " + " ".join(f"word{number}" for number in range(90))
    propose(alice, (f"{start} ends early", f"{start} ends late"), reason="[red]So[/ it seems")
    propose(alice, *PAIRS[:2], project="[i]blog", likelihood=500, type="merge")
    async with app((160, 50)) as user:
        await open_review(user, "[b]x[/] \ufffd[2J 会话 🎉", "[red]So[/ it seems", "ends late")
        assert underlined(user) == ["early", "late"]
        await user.click("Invoices are sent as PDF")
        await user.sees("3 of 3", "Do these say the same?")
        await user.press("ctrl+o")
        await user.sees("Proposals in")
        await user.press("b", "enter")
        await user.sees("1 of 2")
        await user.press("d")
        await user.sees("Dismiss 2 proposals in [i]blog?")
        await user.press("n")
        await user.settle()
        assert statuses(alice) == ["pending"] * 3
        await user.press("d", "y")
        await user.sees("Nothing to review in this project.")
        assert statuses(alice) == ["pending", "dismissed", "dismissed"]
        await user.press("escape")
        await user.sees("1 of 1")


async def test_a_scan_finds_a_proposal_to_approve(app, alice):
    older = alice.remember("The API request timeout is 30 seconds.", occurred_at=days_ago(60))
    newer = alice.remember("The API request timeout is 60 seconds.")
    async with app() as user:
        await open_review(user, "Nothing to review.")
        with writing(alice.server.database, alice.vault):
            await user.press("l")
            await user.sees("Looking…")
        await user.sees("1 of 1")
        await user.press("y")
        await user.settle()
        assert alice.row(older)["superseded_by"] == newer
