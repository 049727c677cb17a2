"""Home, by its keys."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from tests.rig.exports import proposal

pytestmark = pytest.mark.anyio


def in_days(days):
    return (datetime.now().astimezone() + timedelta(days=days)).date().isoformat()


def a_working_day(alice):
    """Returns the overdue commitment."""
    alice.post("profile", names=["Alice Moreau"])
    claude, codex = (alice.with_headers(Becki_Agent=name) for name in ("claude-code", "codex"))

    def remember(agent, content, kind, days, **more):
        then = (datetime.now(UTC) - timedelta(days=days, hours=2)).isoformat()
        return agent.remember(content, kind, project="shop", occurred_at=then, **more)

    late = remember(claude, "Send the mock-ups", "commitment", 6, due=in_days(-2))
    remember(claude, "Renew the certificate", "commitment", 1, due=in_days(1))
    remember(claude, "Ask Sam for the logo", "commitment", 1, due=in_days(-1), owner="Priya")
    older = remember(claude, "Sessions live in Redis.", "decision", 20)
    newer = remember(codex, "Sessions live in Postgres.", "decision", 3)
    alice.post("import", version=1, section="proposals", records=[proposal(older, newer)])
    then = (datetime.now(UTC) - timedelta(hours=5)).isoformat()
    alice.with_headers(Becki_Agent="becki").send_commits("Tidy\n\nAnd more.", occurred_at=then)
    alice.settle()
    claude.listed(kinds="decision")
    own = {"vault": alice.vault}
    alice.server.sql("update activity set at = at - interval '2 h' where vault = :vault", **own)
    return late


async def test_the_day_at_a_glance_and_the_way_to_each_part(app, alice, snapshot):
    late = a_working_day(alice)
    async with app() as user:
        await user.sees("Send the mock-ups", "listed, got 2 rows", "✓ Server")
        await user.settle()
        assert await user.picture() == snapshot
        await user.press("x")
        await user.until(lambda: alice.row(late)["status"] == "resolved")
        await user.no_longer_sees("overdue")
        await user.press("tab", "enter")
        await user.sees("claude-code listed, got 2 rows, 2 h ago", "Sessions live in Redis.")
        await user.press("p")
        await user.until(lambda: alice.listed(kinds="decision")[0].get("pinned"))
        await user.press("escape")
        await user.pilot.resize_terminal(160, 50)
        await user.sees("Pinned", "commitment · due tomorrow", "Outbox   empty")
        await user.click("1 proposal")
        await user.sees("Does the newer replace the older?")


async def test_an_empty_vault_says_what_to_do_and_then_shows_what_agents_do(app, alice):
    async with app((160, 50)) as user:
        await user.sees("holds nothing yet", "Add a repository", "No agent has been here")
        agent = alice.with_headers(Becki_Agent="[b]x[/b]")
        agent.remember("[red]A[/] \x1b[2J 会话 🎉 " + "long " * 2_000, project="[i]p")
        await user.sees("[b]x[/b]", "stored a decision", "[red]A[/] \ufffd[2J 会话 🎉", "in [i]p")
        await user.settle()
        # This changes nothing in the vault.
        agent.call("briefing")
        await user.sees("was briefed, got 1 row", "1 read and 1 write")
        await user.press("enter")
        await user.sees("╭─ Decision", "[red]A[/]")


async def test_what_is_unwell_comes_with_its_next_step(app, alice):
    alice.remember("Sessions live in Postgres.")
    said = "I will send the final budget to the board by Friday."
    turns = [{"text": said, "speaker": "Priya"}]
    meeting = {"kind": "meeting", "ref": "standup", "occurred_at": datetime.now(UTC).isoformat()}
    alice.post("sources", project="shop", sources=[meeting | {"passages": turns}])
    alice.settle()
    alice.server.sql(
        "insert into pending (vault, row, failures) select vault, min(id), 99 from rows"
        " where vault = :vault group by vault",
        vault=alice.vault,
    )
    async with app() as user:
        await user.sees("1 meeting item to check", "! Backlog", "next start tries again")
        alice.server.sql("delete from tokens where user_id = :id", id=alice.user.id)
        await user.sees("✗ Server   refuses the token  Sign in", "Sessions live in Postgres.")


def test_the_first_frame_waits_for_no_pane_and_no_client():
    script = "import sys, becki_tui.screens.home; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "becki_tui.screens.home.screen" in loaded
    late = {"becki_tui.screens.home.panes", "becki_tui.widgets.dialogs", "becki_core.client.api"}
    assert late.isdisjoint(loaded)
