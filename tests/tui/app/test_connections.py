"""The Connections page, on the files of a user who has three AI tools."""

import json
from pathlib import Path

import pytest

from becki_core.agent.conversations.transcripts import followed_tools
from becki_core.connect.rule_texts import AUTHORIZATION
from becki_core.connect.rules import AUTHORIZATION_BLOCK, rules_block
from tests.rig import teams
from tests.rig.skills import packed
from tests.tui.app.board import move_to, reads

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("programs")]

OWN_SETTINGS = '{\n  "theme": "dark"\n}\n'


def write(place, words):
    path = Path.home() / place
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(words, encoding="utf-8")
    return path


async def test_tools_are_connected_and_skills_installed(app, alice, snapshot):
    claude, hooks = write(".claude.json", OWN_SETTINGS), Path.home() / ".claude/settings.json"
    cursor = write(".cursor/mcp.json", "{ not JSON")
    write(".codex/config.toml", 'model = "x"\n')
    async with app() as user:
        await user.settle()
        await user.press("7")
        await user.sees("[ ] Claude Code", "broken file")
        await user.press("space")
        await user.sees("✓ Connected.", "[✓] Claude Code", "h Hook")
        await user.settle()
        assert await user.picture() == snapshot
        assert "becki" in json.loads(claude.read_text())["mcpServers"]
        assert "SessionStart" in hooks.read_text()
        await user.press("h")
        await user.sees("on, no hook")
        assert not hooks.exists()
        await user.press("space")
        await user.sees("✓ Disconnected.", "space Connect")
        assert claude.read_text() == OWN_SETTINGS

        await user.press("down", "space")
        await reads(user, "its JSON has a fault", "By hand, add this:")
        assert cursor.read_text() == "{ not JSON"
        await user.click("Web tools")
        await user.click("c Copy")
        await user.until(lambda: user.app.clipboard == f"{alice.server.url}/mcp")
        await user.press("down", "c")
        assert "becki-mcp" in json.loads(user.app.clipboard)["mcpServers"]["becki"]["command"]

        await user.press("down", "space")
        await user.sees("9 skills written", "d Uninstall")
        skill = Path.home() / ".claude/skills/becki-why/SKILL.md"
        shipped, other = skill.read_text(), skill.parent.with_name("becki-code") / "SKILL.md"
        skill.write_text("My own way.")
        other.unlink()
        await user.press("ctrl+r")
        await user.sees("edited by you", "1 missing")
        await user.press("space")
        await reads(user, "1 skill written", "Left as you edited it: becki-why")
        await user.settle()
        await user.press("o")
        await user.sees("Overwrite what you edited?", "~/.claude/skills/becki-why")
        await user.press("n")
        await user.settle()
        assert (skill.read_text(), other.exists()) == ("My own way.", True)
        await user.press("o", "y")
        await user.no_longer_sees("edited")
        await user.settle()
        assert skill.read_text() == shipped
        await user.press("d", "y")
        await user.sees("9 skills removed")
        assert not skill.exists()


async def test_rules_the_authorization_and_conversations(app, alice, home):
    write(".claude.json", OWN_SETTINGS)
    rules = write(".claude/CLAUDE.md", "Be brief.\n")
    async with app() as user:
        await user.settle()
        await user.press("7")
        await move_to(user, "~/.claude/CLAUDE.md")
        await user.press("space")
        await user.sees("[✓] ~/.claude/CLAUDE.md")
        with_rules = f"Be brief.\n\n{rules_block()}\n"
        assert rules.read_text() == with_rules

        await move_to(user, "Authorization")
        await user.press("space")
        await user.sees("Write this in your name?")
        shown = " ".join(user.screen().replace("│", " ").split())
        assert " ".join(AUTHORIZATION.split()) in shown
        await user.pilot.resize_terminal(80, 12)
        await user.no_longer_sees("rules remove")
        await user.press("y")
        await user.sees("Read to the end first.")
        await user.press(*["down"] * 12)
        await user.sees("It goes, with")
        await user.pilot.resize_terminal(80, 24)
        await user.settle()
        assert rules.read_text() == with_rules
        await user.press("y")
        await user.sees("[✓] Authorization")
        assert rules.read_text() == f"{with_rules}\n{AUTHORIZATION_BLOCK}\n"
        await user.press("d", "y")
        await user.sees("[ ] Authorization")
        assert rules.read_text() == with_rules
        await user.press("up", "up", "d", "y")
        await user.until(lambda: rules.read_text() == "Be brief.\n")

        await user.press("down", "down", "down", "space")
        await user.sees("Follow Claude Code?")
        await user.press("y")
        await user.sees("space Stop")
        assert [own.tool for own in followed_tools(home)] == ["claude-code"]
        await user.settle()
        await user.press("space")
        await user.until(lambda: not followed_tools(home))
        await move_to(user, "Keep turns for")
        await user.press("enter", "0", "enter")
        await user.sees("Give a number of days")
        await user.press("home", "3", "enter")
        await user.sees("30 days")
        assert alice.get("rules")["keep_days"] == 30


async def test_a_colleagues_skill_is_installed_only_once_it_is_read(app, alice, bob):
    teams.new_vault(bob, "acme")
    teams.join(bob, "acme", alice)
    body = "\n".join(["[b]First[/b]\u200b", *["A step."] * 20, "The last step."])
    bob.post("skills/add", files=packed("deploy", body), vault="acme")
    skill = Path.home() / ".claude/skills/deploy/SKILL.md"
    async with app() as user:
        await user.settle()
        await user.press("7")
        await move_to(user, "~/.claude/skills")
        await user.press("space")
        await reads(user, "9 skills written", "Waiting to be read: deploy")
        await move_to(user, "deploy")
        await user.sees("waits for you")
        await user.press("space")
        await user.sees("Install deploy?", "[b]First[/b]<U+200B>")
        await user.press("y")
        await user.sees("Read to the end first.")
        assert not skill.exists()
        await user.press("space", "space", "space")
        await user.sees("The last step.")
        await user.press("y")
        await user.sees("1 skill written", "accepted")
        assert body in skill.read_text(encoding="utf-8")
