import errno
import json
import os
import tomllib
from pathlib import Path

import pytest
import yaml

from becki_core.connect.catalogue import all_clients
from becki_core.connect.clients import (
    client_states,
    configured_commands,
    install_clients,
    uninstall_clients,
)
from becki_core.connect.parts import mcp_snippet
from becki_core.model.errors import InvalidInputError
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from tests.core.connect.user import PROGRAM

EVERY = [client.name for client in all_clients()]
URL = "https://becki.example/mcp"
PACKAGED = "AppData/Local/Packages/Claude_abc123/LocalCache/Roaming/Claude"


def settings(user, name):
    load = {".toml": tomllib.loads, ".yaml": yaml.safe_load}.get(Path(name).suffix, json.loads)
    return load(user.read(name))


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_all_eighteen_connect_from_nothing_and_leave_nothing(user, platform):
    user.change(platform=platform)
    assert (len(EVERY), user.states(), user.install()) == (18, {}, [])
    user.install(*EVERY)
    assert user.states() == dict.fromkeys(EVERY, "connected")
    assert [(c.client, c.command, c.env) for c in configured_commands(user.machine)] == [
        (name, [PROGRAM], {"BECKI_HOME": str(user.becki)}) for name in EVERY
    ]
    assert not any(result["changes"] for result in user.install())
    user.uninstall()
    assert user.snapshot() == {}


@pytest.mark.parametrize(
    ("platform", "variable", "name", "file"),
    [
        ("darwin", "", "vscode", "Library/Application Support/Code/User/mcp.json"),
        ("darwin", "XDG_CONFIG_HOME", "zed", ".config/zed/settings.json"),
        ("linux", "XDG_CONFIG_HOME", "zed", "moved/zed/settings.json"),
        ("win32", "APPDATA", "zed", "moved/Zed/settings.json"),
        ("win32", "", "goose", "AppData/Roaming/Block/goose/config/config.yaml"),
        ("win32", "LOCALAPPDATA", "hermes", "moved/hermes/config.yaml"),
        ("win32", "", "claude-desktop", "AppData/Roaming/Claude/claude_desktop_config.json"),
        ("linux", "", "claude-code", ".claude.json"),
        ("linux", "CLAUDE_CONFIG_DIR", "claude-code", "moved/.claude.json"),
        ("linux", "CODEX_HOME", "codex", "moved/config.toml"),
        ("linux", "GEMINI_CLI_HOME", "gemini", "moved/.gemini/settings.json"),
        ("linux", "CLINE_DIR", "cline", "moved/data/settings/cline_mcp_settings.json"),
    ],
)
def test_each_file_is_where_its_tool_looks(user, platform, variable, name, file):
    user.change(platform=platform, environment={variable: "~/moved"})
    user.install(name)
    assert PROGRAM in user.read(file)


def test_the_packaged_claude_on_windows_is_the_one_reported(user):
    user.change(platform="win32")
    user.folder("AppData/Roaming/Claude", PACKAGED)
    (result,) = user.install()
    assert result["changes"][0]["file"] == str(user.home / PACKAGED / "claude_desktop_config.json")
    assert "becki" in settings(user, f"{PACKAGED}/claude_desktop_config.json")["mcpServers"]


def test_only_tools_that_are_present_are_connected(user):
    user.folder(".cursor", ".gemini/antigravity-cli")
    user.write("bin/codex").chmod(0o755)
    user.change(environment={"PATH": str(user.home / "bin")})
    assert [result["name"] for result in user.install()] == ["cursor", "codex", "antigravity"]
    assert settings(user, ".gemini/antigravity-cli/settings.json") == {
        "permissions": {"allow": ["mcp(becki/*)"]}
    }
    assert "gemini" not in user.states()


def test_opencode_gets_one_entry_in_the_file_that_it_has(user):
    user.write(".config/opencode/opencode.json", "{}")
    user.install()
    user.write(".config/opencode/opencode.jsonc", "// Later.")
    user.install()
    assert user.read(".config/opencode/opencode.jsonc") == "// Later."
    assert settings(user, ".config/opencode/opencode.json")["mcp"]["becki"] == {
        "type": "local",
        "command": [PROGRAM],
        "environment": {"BECKI_HOME": str(user.becki)},
    }


def test_only_places_that_were_moved_are_passed_on(user):
    user.change(settings=Settings(Home(user.home / ".becki"), {}))
    assert mcp_snippet(user.machine) == {"mcpServers": {"becki": {"command": PROGRAM, "args": []}}}
    user.change(
        settings=Settings(Home(user.becki), {"cache": "/big"}), environment={"BECKI_CACHE": "/big"}
    )
    assert mcp_snippet(user.machine)["mcpServers"]["becki"]["env"] == {
        "BECKI_HOME": str(user.becki),
        "BECKI_CACHE": "/big",
    }


def test_remote_entries_take_each_tools_form_and_no_token(user):
    with pytest.raises(InvalidInputError, match="becki login"):
        user.install("codex", remote=True)
    user.sign_in()
    user.install(*EVERY)
    results = {result["name"]: result for result in user.install(remote=True)}
    assert settings(user, ".gemini/config/mcp_config.json")["mcpServers"]["becki"] == {
        "serverUrl": URL
    }
    assert settings(user, ".codex/config.toml")["mcp_servers"]["becki"] == {"url": URL}
    assert settings(user, ".qwen/settings.json")["mcpServers"]["becki"] == {"httpUrl": URL}
    assert URL in results["claude-desktop"]["notes"][0]
    assert [command.client for command in configured_commands(user.machine)] == ["claude-desktop"]
    assert "my_own_token" not in str(user.snapshot())
    user.sign_in("https://elsewhere.example")
    assert user.states()["codex"] == "outdated"


def test_what_the_user_added_to_the_entry_survives_an_upgrade(user):
    entry = '{"command": "old", // Mine.\n "trust": true, "env": {"A": "1", "BECKI_CACHE": "/x"}}'
    user.write(".gemini/settings.json", f'{{"mcpServers": {{"becki": {entry}}}}}')
    user.write(".config/goose/config.yaml", "extensions:\n  becki:\n    enabled: false # Off.\n")
    assert user.states() == {"gemini": "outdated", "goose": "outdated"}
    user.install()
    assert user.states() == {"gemini": "connected", "goose": "connected"}
    assert '// Mine.\n "trust": true' in user.read(".gemini/settings.json")
    assert "enabled: false # Off.\n" in user.read(".config/goose/config.yaml")
    assert configured_commands(user.machine)[0].env == {"A": "1", "BECKI_HOME": str(user.becki)}


@pytest.mark.parametrize(
    "text",
    [
        '[mcp_servers."becki"]\ncommand="old"\n[mcp_servers.becki.env]\nA="1"',
        'mcp_servers.becki.command = "old"\nmcp_servers.becki.env.A = "1"\n',
        '[mcp_servers]\nbecki = { command = "old", env = { A = "1" } }\n',
        '[mcp_servers.becki.env]\nA = "1"\n',
    ],
)
def test_an_entry_spelled_another_way_is_updated_and_not_doubled(user, text):
    user.write(".codex/config.toml", f'model = "m"\n{text}')
    user.install()
    user.install()
    entry = {"command": PROGRAM, "args": [], "env": {"A": "1", "BECKI_HOME": str(user.becki)}}
    assert settings(user, ".codex/config.toml") == {"model": "m", "mcp_servers": {"becki": entry}}
    user.uninstall()
    assert "becki" not in user.read(".codex/config.toml")


def test_servers_added_after_beckis_outlive_it(user):
    user.install("codex", "cursor", "hermes", hooks=False)
    other = '\n# Mine.\n[mcp_servers.other]\ncommand = "x"\n'
    user.write(".codex/config.toml", "# >>> becki\n" + user.read(".codex/config.toml") + other)
    user.write(".hermes/config.yaml", user.read(".hermes/config.yaml") + "  # Mine.\n  b: {}\n")
    rewritten = settings(user, ".cursor/mcp.json")
    rewritten["mcpServers"]["other"] = {}
    user.write(".cursor/mcp.json", json.dumps(rewritten))
    user.change(program=Path("/new/becki-mcp"))
    user.install(hooks=False)
    user.uninstall()
    assert user.read(".codex/config.toml") == "# >>> becki\n" + other
    assert user.read(".hermes/config.yaml") == "mcp_servers:\n  # Mine.\n  b: {}\n"
    assert user.read(".cursor/mcp.json") == '{"mcpServers": { "other": {}}}'


def test_a_new_entry_follows_the_files_style(user):
    user.change(settings=Settings(Home(user.home / ".becki"), {}))
    user.write(".config/zed/settings.json", '// mine\r\n{\r\n\t"u": "http://a//b" // Why.\r\n}')
    user.install()
    assert user.read(".config/zed/settings.json").split("\r\n") == [
        "// mine",
        "{",
        '\t"u": "http://a//b", // Why.',
        '\t"context_servers": {',
        '\t\t"becki": {',
        f'\t\t\t"command": "{PROGRAM}",',
        '\t\t\t"args": []',
        "\t\t}",
        "\t}",
        "}",
    ]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        (".config/zed/settings.json", '{"hunter2":'),
        (".config/zed/settings.json", '{"a": 1} /* hunter2'),
        (".config/zed/settings.json", '["hunter2"]'),
        (".config/zed/settings.json", '{"context_servers": "hunter2"}'),
        (".config/zed/settings.json", "[" * 100_000),
        (".config/zed/settings.json", b"\xff\xfe{"),
        (".gemini/settings.json", '{"hunter2": 1,}'),
        (".codex/config.toml", "[hunter2]\n[hunter2]"),
        (".hermes/config.yaml", "a: hunter2: b"),
        (".hermes/config.yaml", "a: &shared\n  b: hunter2\nmcp_servers: *shared\n"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_cannot_be_changed_safely_is_left_and_stops_no_other(user, file, content):
    path = user.write(file, content)
    before = path.read_bytes()
    user.folder(".pi/agent")
    failed, pi = install_clients(user.machine)
    assert path.read_bytes() == before
    assert str(path) in failed["problem"]["cause"]
    assert PROGRAM in failed["snippet"]
    assert "hunter2" not in json.dumps([failed, client_states(user.machine)])
    assert (pi["name"], user.states()["pi"]) == ("pi", "connected")
    uninstall_clients(user.machine)
    assert (path.read_bytes(), user.states()["pi"]) == (before, "found")


def test_a_broken_or_read_only_file_is_reported(user):
    user.install("cursor", "pi")
    user.write(".cursor/mcp.json", user.read(".cursor/mcp.json")[:-3])
    (user.home / ".pi/agent/mcp.json").chmod(0o444)
    assert user.states() == {"cursor": "broken", "pi": "connected"}
    cursor, pi = uninstall_clients(user.machine)
    assert "fault on line" in cursor["problem"]["cause"]
    assert "read-only" in pi["problem"]["cause"]


def test_a_dry_run_writes_nothing_and_shows_no_secret(user):
    servers = {"a": {"env": {"K": "hunter2"}}, "becki": {"url": URL, "headers": {"X": "hunter2"}}}
    user.write(".cursor/mcp.json", json.dumps({"mcpServers": servers}))
    before = user.snapshot()
    results = user.install(dry_run=True) + user.uninstall(dry_run=True)
    assert f'+      "command": "{PROGRAM}",' in results[0]["changes"][0]["diff"]
    assert f'-      "url": "{URL}",' in results[1]["changes"][0]["diff"]
    assert "hunter2" not in json.dumps(results)
    assert user.snapshot() == before
    assert not user.becki.exists()


def test_the_backup_is_private_and_holds_the_original(user):
    user.write(".pi/agent/mcp.json", "{ }").chmod(0o644)
    backup = Path(user.install()[0]["changes"][0]["backup"])
    assert backup.is_relative_to(user.becki)
    assert (backup.read_text(), backup.stat().st_mode & 0o777) == ("{ }", 0o600)


def test_a_full_disk_leaves_everything_as_it_was(user, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    user.write(".cursor/mcp.json", "{}")
    before = user.snapshot()
    monkeypatch.setattr(os, "fsync", full)
    for result in install_clients(user.machine, ["cursor", "pi"]):
        assert "No space left" in result["problem"]["cause"]
    assert user.snapshot() == before


def test_a_change_made_meanwhile_is_not_overwritten(user, monkeypatch):
    user.write(".pi/agent/mcp.json", "{}")
    monkeypatch.setattr(os, "fsync", lambda _: user.write(".pi/agent/mcp.json", '{"late": 1}'))
    user.install()
    assert list(settings(user, ".pi/agent/mcp.json")) == ["late", "mcpServers"]
    user.uninstall()
    assert user.read(".pi/agent/mcp.json") == '{"late": 1}'


def test_a_lost_journal_does_not_prevent_uninstalling(user):
    user.install("pi")
    (user.becki / "connected.json").write_text("[")
    user.uninstall()
    assert settings(user, ".pi/agent/mcp.json") == {"mcpServers": {}}


def test_hooks_take_each_tools_form_beside_the_users_own(user):
    mine = {"type": "command", "command": "mine"}
    user.install("claude-code", "cursor", "copilot")
    command = f"'{PROGRAM}' hook {{}} --home {user.becki}".format
    assert settings(user, ".cursor/hooks.json") == {
        "version": 1,
        "hooks": {"sessionStart": [{"command": command("cursor")}]},
    }
    (copilot,) = settings(user, ".copilot/hooks/becki.json")["hooks"]["sessionStart"]
    assert (copilot["bash"], copilot["powershell"]) == (
        command("copilot"),
        f"& {command('copilot')}",
    )
    claude = settings(user, ".claude/settings.json")
    (group,) = claude["hooks"]["SessionStart"]
    assert group == {"hooks": [{"type": "command", "command": command("claude-code")}]}
    group["hooks"].append(mine)
    user.write(".claude/settings.json", json.dumps(claude))
    user.install(hooks=False)
    assert settings(user, ".claude/settings.json") == {
        "hooks": {"SessionStart": [{"hooks": [mine]}]}
    }
    assert not (user.home / ".cursor/hooks.json").exists()
    assert set(user.states().values()) == {"connected"}


def test_an_unknown_name_changes_nothing_and_lists_the_known(user):
    with pytest.raises(InvalidInputError, match=r"`emacs` is not.*claude-code, claude-desktop"):
        user.install("codex", "emacs")
    assert user.snapshot() == {}
    assert [result["name"] for result in user.install("Gemini CLI", "GEMINI")] == ["gemini"]
