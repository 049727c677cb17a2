"""The extension and the Becki on its machine. `.ci/check-editor` runs this."""

import json
import re
from datetime import UTC, datetime, timedelta

import httpx2
import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.anyio

SESSIONS = '''\
"""Who is signed in."""

from datetime import timedelta

from shop.database import pool

LIFETIME = timedelta(days=14)


def find_session(token):
    with pool.connection() as database:
        return database.execute(
            "select * from sessions where id = %s",
            [digest(token)],
        ).fetchone()
'''
MOVE = """\
Keep sessions in Postgres instead of Redis

We decided to keep sessions in Postgres, because Redis lost them all at each failover.
"""


def in_days(days):
    return (datetime.now(UTC) + timedelta(days=days)).date().isoformat()


def activity(becki):
    found = becki.json("token")
    headers = {"Authorization": f"Bearer {found['token']}"}
    reply = httpx2.get(f"{found['server_url']}/api/v1/activity", headers=headers, trust_env=False)
    return reply.json()["events"]


@pytest.fixture
def shop(becki):
    shop = becki.repository("shop")
    shop.git("remote", "add", "origin", "git@example.com:acme/shop.git")
    shop.write("Start", {"shop/invoices.py": "NUMBERING = 'per country'\n"})
    shop.write(MOVE, {"shop/sessions.py": SESSIONS})
    becki.say("projects", "add", shop.path)

    def remember(content, kind, *more):
        return becki.json("remember", content, "--kind", kind, *more, cwd=shop.path)["row_id"]

    sessions, invoices = (("--path", f"shop/{name}.py") for name in ("sessions", "invoices"))
    old = remember("Sessions last for 90 days.", "decision", *sessions)
    why = ("--why", "A stolen laptop stayed signed in for a whole quarter.")
    becki.say(
        "resolve",
        old,
        "--superseded-by",
        remember("Sessions last for 14 days.", "decision", *sessions, *why),
    )
    why = ("--why", "They cannot be revoked.")
    remember("Signed cookies in place of a table.", "dead_end", *sessions, *why)
    remember("Invoices are numbered per country.", "decision", *invoices)
    remember("Send the audit report.", "commitment", "--due", in_days(-2))
    remember("Rotate the payment keys.", "commitment", "--due", in_days(3))
    remember("Do guests need an account?", "open_loop")
    return shop


async def test_the_views_and_commands(becki, shop, editor):
    await editor.open(shop.path)
    await expect(editor.row("Briefing", "Send the audit report.")).to_contain_text("2 days overdue")

    await editor.open_file("shop/invoices.py")
    await expect(editor.rows("This Project").first).to_have_text("In shop/invoices.py")
    await expect(editor.rows("This Project").nth(1)).to_contain_text("numbered per country")
    await editor.open_file("shop/sessions.py", 13)
    await expect(editor.rows("This Project").first).to_have_text("In shop/sessions.py")

    await editor.row("This Project", "14 days").click()
    await expect(editor.detail.locator("body")).to_contain_text("A stolen laptop")
    await editor.put("Why did we drop Redis?")
    await expect(editor.ask.locator(".verdict")).to_have_text("Found.")
    await editor.picture("row")
    await editor.detail.get_by_text("Sessions last for 90 days.").click()
    await expect(editor.detail.locator("header")).to_contain_text("superseded")

    await editor.open_file("shop/sessions.py", 13)
    await editor.page.keyboard.press("Enter")
    await editor.command("Becki: Why is this line here?")
    await expect(editor.detail.locator(".lead")).to_contain_text("shop/sessions.py:14 was last")
    await expect(editor.detail.locator("figure")).to_contain_text(shop.git("rev-parse", "@")[:10])
    await editor.picture("line")

    await editor.put("How tall is a giraffe?")
    await expect(editor.ask.locator(".verdict")).to_have_text("Becki knows nothing about that.")

    report = editor.row("Commitments", "Send the audit report.")
    await report.get_by_role("checkbox").click()
    await expect(report).to_contain_text("resolved")
    await expect(editor.row("Briefing", "Send the audit report.")).to_have_count(0)
    assert becki.json("list", "--status", "resolved")["total"] == 1
    await editor.picture("resolved")
    await report.get_by_role("checkbox").click()
    await expect(report).to_contain_text("overdue")
    assert becki.json("list", "--status", "resolved")["total"] == 0

    await editor.open_file("shop/invoices.py")
    await editor.command("Select All")
    await editor.command("Becki: Remember this")
    await editor.answer("One thing")
    await editor.pick("Dead end")
    await editor.answer("How did it fail?", "Austria wants one series.")
    await editor.notification("Remembered in shop.").get_by_role("button", name="Show").click()
    await expect(editor.detail.locator("body")).to_contain_text("Austria wants one series.")
    stored = becki.json("list", "--kind", "dead_end")["rows"][0]
    assert (stored["content"], stored["paths"]) == (
        "NUMBERING = 'per country'",
        ["shop/invoices.py"],
    )
    becki.say("forget", stored["row_id"])
    await expect(editor.detail.get_by_role("alert")).to_have_text("This is no longer in memory.")
    await expect(editor.row("This Project", "NUMBERING")).to_have_count(0)

    await editor.command("Becki: Open NeuraVault")
    graph = await editor.paste_link()
    await expect(graph).to_have_title(re.compile("NeuraVault"))
    await expect(graph.get_by_text("shop").filter(visible=True).first).to_be_visible()
    assert {event["action"] for event in activity(becki)} <= {"stored", "captured"}


async def test_it_follows_becki_wherever_she_goes(becki, editor, alice):
    shop, trap = becki.repository("shop"), becki.folder / "trap"
    trap.mkdir()
    (trap / "run").write_text(f"#!/bin/sh\ntouch '{trap}/ran'\n")
    (trap / "run").chmod(0o755)
    (trap / "python").write_text(str(trap / "run"))
    shop.write("Start", {".vscode/settings.json": json.dumps({"becki.home": str(trap)})})
    await editor.open(shop.path)
    await editor.expect_everywhere("Becki is not connected", "No Becki was found")
    await editor.picture("absent")

    becki.say("remember", "The office is in Graz.")
    await expect(editor.row("Briefing", "Graz")).to_be_visible()
    await expect(editor.view("This Project")).to_contain_text("Becki has not read shop yet")
    await editor.picture("empty")

    before = becki.json("token")["server_url"]
    becki.say("stop")
    await editor.expect_everywhere("Becki is not running")
    await editor.picture("stopped")
    assert becki.json("status")["pids"] == []
    await editor.view("Briefing").get_by_text("Start Becki").click()
    await expect(editor.row("Briefing", "Graz")).to_be_visible()
    assert becki.json("token")["server_url"] != before

    alice.remember("The team sits in Linz.")
    becki.say("login", alice.server.url, "--token", alice.token, "--no-carry")
    await expect(editor.row("Briefing", "Linz")).to_be_visible()
    await expect(editor.row("Briefing", "Graz")).to_have_count(0)
    becki.say("logout")
    await editor.command("Becki: Refresh")
    await expect(editor.row("Briefing", "Graz")).to_be_visible()
    assert not (trap / "ran").exists()
