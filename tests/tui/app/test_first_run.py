"""From an unused home to a first answer."""

import shutil
from pathlib import Path

import pytest

from becki_core.agent.folders import all_folders
from becki_core.client.credentials import saved_login
from becki_core.connect.rules import rules_block
from tests.rig.app import using_app
from tests.rig.machine import count
from tests.rig.places import reachable_folder
from tests.rig.repository import Repository

pytestmark = pytest.mark.anyio


@pytest.fixture
def user_home(home, tmp_path, monkeypatch):
    """With no AI tool on the PATH."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return Path.home()


async def test_the_whole_first_run_on_a_server_with_a_break_halfway(
    home, user_home, alice, snapshot
):
    for name in ("shop", "diary"):
        Repository(user_home / "Repos" / name).commit(f"Keep the {name} in Postgres")
    for folder in (".codex", ".cursor", ".gemini", "My notes"):
        (user_home / folder).mkdir()
    (user_home / ".cursor/mcp.json").write_text("{")
    (user_home / "My notes/bank.md").write_text("The bank opens at nine.")
    async with using_app() as user:
        await user.sees("On this machine")
        await user.press("s", "2")
        assert await user.picture() == snapshot(name="welcome")
        assert not home.folder.exists()
        await user.press("down", "enter")
        await user.sees("This goes to the server")
        await user.paste(alice.server.url)
        await user.press("enter")
        await user.paste("becki_it_wrong")
        await user.sees("unknown, expired or revoked", "Paste another", "•" * 14)
        await user.press("enter")
        await user.sees("Sign in again, or use", "•" * 14, alice.server.url)
        assert saved_login(home) is None
        await user.press("ctrl+u")
        await user.paste(f" {alice.token}\n")
        await user.sees(f"✓ The token of {alice.user.login}")
        assert alice.token[-8:] not in user.screen()
        await user.press("tab", "tab", "space", "ctrl+s")
        await user.sees("step 2 of 5")
        assert saved_login(home)[:3] == (alice.server.url, ("conversation",), alice.token)
        await user.settle()

    async with using_app() as user:
        await user.sees("[✓] diary", "[✓] shop")
        await user.press("space", "a")
        await user.sees("Add this folder")
        await user.paste("~/My notes")
        await user.press("enter")
        await user.sees("[✓] My notes", "[ ] diary")
        await user.no_longer_sees("Looking")
        assert await user.picture() == snapshot(name="folders")
        await user.press("enter")
        await user.click("[✓] Gemini CLI")
        await user.sees("[ ] Gemini CLI")
        assert [folder.project for folder in all_folders(home)] == ["My notes", "shop"]
        await user.press("enter")
        await user.sees("✓ Codex", "✗ Cursor", "✓ Skills", "✓ Rules")
        assert "becki-mcp" in (user_home / ".codex/config.toml").read_text()
        assert (user_home / ".codex/skills/using-becki/SKILL.md").exists()
        assert (user_home / ".codex/AGENTS.md").read_text() == rules_block() + "\n"
        assert not {"settings.json", "GEMINI.md"} & {p.name for p in user_home.glob(".gemini/*")}
        await user.press("enter")
        await user.sees("✓ Every folder is read")
        assert (count(alice, "commit"), count(alice, "note")) == (1, 1)
        await user.press("enter")
        await user.sees("Becki holds", "1 commit", "Keep the shop in Postgres")
        await user.press("/")
        await user.paste("When does the bank open?")
        await user.press("enter")
        await user.no_longer_sees("Becki holds")
        await user.sees("The bank opens at nine.")
        await user.click("Open Home")
        await user.until(lambda: user.app.current_mode == "home" and not home.first_run.exists())


@pytest.fixture
def local_home(home, models, monkeypatch):
    """Where Postgres's own user can get to."""
    with reachable_folder() as folder:
        monkeypatch.setenv("BECKI_HOME", str(folder / "becki"))
        yield home.locate()


async def test_on_this_machine_and_then_carried_up_to_a_server(local_home, alice, monkeypatch):
    async with using_app() as user:
        await user.sees("On this machine")
        await user.press("enter")
        await user.sees("… ")
        await user.sees("No repository was found")
        assert local_home.server.is_running()
        user.app.api.tool("becki_ingest", content="Said at home.")
        monkeypatch.setenv("PATH", "")
        await user.press("s")
        await user.sees("None was found.", '"mcpServers"')
        await user.press("c", "escape", "escape")
        assert "becki-mcp" in user.app.clipboard
        await user.sees("step 1 of 5")
        await user.press("down", "enter")
        await user.sees("[✓] Copy this machine's vault up")
        await user.paste(alice.server.url)
        await user.press("enter")
        await user.paste(alice.token)
        await user.press("enter")
        await user.sees("step 2 of 5")
        assert [row["content"] for row in alice.listed()] == ["Said at home."]
        assert not local_home.server.is_running()
