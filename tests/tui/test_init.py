"""The step of `becki init` that connects AI tools."""

import os
import pty
import shutil
import subprocess

import pytest

from becki_core.connect.rules import rules_block
from becki_core.model.own_output import AUTHORIZATION
from tests.rig.installation import Installation


@pytest.fixture
def becki(tmp_path, server, alice):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    with Installation(tmp_path) as becki:
        becki.env |= {"BECKI_URL": server.url, "BECKI_TOKEN": alice.token}
        becki.env["PATH"] = str(tmp_path / "bin")
        for folder in (".codex", ".gemini"):
            (becki.user_home / folder).mkdir()
        yield becki


def written(becki):
    files = (path for path in becki.user_home.rglob("*") if path.is_file())
    return {path.relative_to(becki.user_home).as_posix(): path.read_text() for path in files}


def test_with_no_terminal_it_changes_nothing_and_with_yes_all_but_the_authorization(becki):
    assert "Not connected: Codex, Gemini CLI. `becki init --yes`" in becki.say("init")
    assert written(becki) == {}

    (becki.user_home / ".cursor").mkdir()
    (becki.user_home / ".cursor/mcp.json").write_text("{")
    said, files = becki.say("init", "--yes"), written(becki)
    assert "Connected: Codex, Gemini CLI." in said
    assert "Not connected: Cursor." in said
    assert len(said.splitlines()) <= 24
    assert files[".codex/AGENTS.md"] == files[".gemini/GEMINI.md"] == rules_block() + "\n"
    assert {".codex/hooks.json", ".codex/skills/using-becki/SKILL.md"} <= files.keys()
    assert AUTHORIZATION not in "".join(files.values())
    assert files[".cursor/mcp.json"] == "{"


def test_a_later_run_keeps_what_the_user_chose(becki):
    becki.say("clients", "install", "codex", "--no-hooks")
    becki.say("clients", "install", "gemini", "--hosted")
    becki.say("rules", "add", "--short")
    before = written(becki)
    reply = becki.json("init", "--yes")
    assert before.items() <= written(becki).items()
    assert ".codex/hooks.json" not in written(becki)
    assert [own["state"] for own in reply["clients"]] == ["connected", "connected"]
    assert (reply["connected"]["clients"], reply["connected"]["rules"]) == ([], [])
    assert {"user", "projects", "models", "briefing", "mcp"} <= reply.keys()


@pytest.mark.parametrize(
    ("answers", "made"), [(b"n\n", []), (b"y\nn\n", ["config.toml", "hooks.json", "skills"])]
)
def test_on_a_terminal_it_asks(becki, answers, made):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answers)
    words = [becki.scripts / "becki", "init"]
    streams = {"stdin": terminal, "stdout": terminal, "stderr": subprocess.DEVNULL}
    subprocess.run(words, env=becki.env, cwd=becki.user_home, timeout=300, check=True, **streams)
    assert b"Connect Codex, Gemini CLI to Becki" in os.read(keyboard, 4_000)
    os.close(keyboard)
    os.close(terminal)
    assert sorted(path.name for path in (becki.user_home / ".codex").iterdir()) == made
