"""`becki clients`, `rules` and `skills`, none of which needs a server."""

import json
import os
import pty
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from becki_core.connect.rules import AUTHORIZATION_BLOCK, rules_block
from becki_core.model import skills
from becki_tui.commands.program import app


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.endswith(("_HOME", "_DIR", "_ROOT"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    (tmp_path / ".codex").mkdir()
    return tmp_path


def say(*words, status=0):
    result = CliRunner().invoke(app, words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def test_a_tool_is_found_previewed_connected_and_disconnected(home):
    assert "codex           found" in say("clients")
    assert "+[mcp_servers.becki]" in say("clients", "install", "--dry-run")
    assert list((home / ".codex").iterdir()) == []
    assert "Codex: connected" in say("clients", "install", "--no-hooks")
    listed = {client["name"]: client for client in json.loads(say("clients", "--json"))["clients"]}
    assert (len(listed), listed["codex"]["state"], listed["codex"]["hook"]) == (
        18,
        "connected",
        False,
    )
    assert json.loads(say("clients", "--json", "uninstall"))["clients"][0]["name"] == "codex"
    assert list((home / ".codex").iterdir()) == []


def test_a_broken_file_fails_the_command_with_a_snippet_to_paste(home):
    (home / ".codex/config.toml").write_text("[")
    said = say("clients", "install", "codex", "pi", status=1)
    assert "\n[mcp_servers.becki]\ncommand = " in said
    assert "Pi: connected" in said
    assert "broken file" in say("clients")


def test_rules_are_printed_added_and_removed(home):
    assert say("rules") == rules_block() + "\n"
    (home / ".cursor").mkdir()
    assert rules_block(short=True) in say("rules", "add", "--short")
    assert (home / ".codex/AGENTS.md").read_text() == rules_block(short=True) + "\n"
    assert AUTHORIZATION_BLOCK in say("rules", "add", "--authorize", "--file", "~/my rules.md")
    assert AUTHORIZATION_BLOCK in (home / "my rules.md").read_text()
    assert "AGENTS.md: removed" in say("rules", "remove")
    assert (home / "my rules.md").exists()


@pytest.mark.parametrize(("answer", "is_written"), [(b"\n", False), (b"y\n", True)])
def test_on_a_terminal_the_authorization_needs_a_yes(home, answer, is_written):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    words = [sys.executable, "-m", "becki_tui", "rules", "add", "--authorize"]
    done = subprocess.run(words, stdin=terminal, capture_output=True, text=True, timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert AUTHORIZATION_BLOCK in done.stderr
    assert (home / ".codex/AGENTS.md").exists() == is_written


def test_skills_are_listed_installed_and_removed(home, monkeypatch):
    (home / "shipped/one").mkdir(parents=True)
    (home / "shipped/one/SKILL.md").write_text("---\nname: one\ndescription: Use it.\n---\nBody.")
    monkeypatch.setattr(skills, "shipped_folder", lambda: home / "shipped")
    assert "missing: one" in say("skills")
    assert say("skills", "install").count("1 of 1 current, 1 just written") == 2
    (home / ".codex/skills/one/SKILL.md").write_text("Mine.")
    assert "edited by you: one" in say("skills")
    assert "kept, as edited by you: one" in say("skills", "uninstall")
    assert not (home / ".claude").exists()
