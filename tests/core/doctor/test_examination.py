"""`becki doctor` in this process. The commands that it tries are really started."""

import json
import shutil
import socket
import sysconfig
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from becki_core.client.background import stop_all
from becki_core.client.credentials import Login, save_login
from becki_core.connect.clients import install_clients
from becki_core.connect.machine import Machine
from becki_core.connect.skills import install_skills
from becki_core.doctor import probe
from becki_core.doctor.examination import examine
from becki_core.model.processes import is_alive
from becki_core.model.settings import Settings
from becki_tui.commands.program import app
from tests.rig import machine as rig
from tests.rig.fake_secrets import fake_secrets
from tests.rig.laptop import open_laptop
from tests.rig.server import new_database
from tests.rig.waiting import eventually

PROGRAM = Path(sysconfig.get_path("scripts"), "becki-mcp")


@pytest.fixture(autouse=True)
def machine(tmp_path, monkeypatch):
    """On its PATH is no AI tool of the developer's."""
    for folder in ("user", "bin"):
        (tmp_path / folder).mkdir()
    for program in ("git", "sleep"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("BECKI_HOME", str(tmp_path / "höme"))
    monkeypatch.chdir(tmp_path / "user")
    return Machine.here(Settings.load())


def checks():
    """By name, each as its lines. Whatever is wrong has a fix, and only a fault fails."""
    reply, found = examine(), {}
    for check in reply["checks"]:
        assert ("fix" in check) == (check["status"] in ("warning", "fault"))
        line = f"{check['status']}: {check['detail']} {check.get('fix', '')}\n"
        found[check["name"]] = found.get(check["name"], "") + line
    assert reply["ok"] == ("fault: " not in "".join(found.values()))
    return found


def configure(machine, file, entry):
    path = machine.user_home / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"mcpServers": {"becki": entry}}))


def test_on_a_fresh_home_it_says_what_to_do_and_leaves_nothing_behind(machine):
    result = CliRunner().invoke(app, ["doctor"], catch_exceptions=False)
    assert (result.exit_code, "Run `becki init`." in result.stdout) == (0, True)
    assert not machine.home.folder.exists()
    assert list(machine.user_home.iterdir()) == []


def test_broken_settings_are_a_fault_and_the_rest_is_still_checked(machine):
    machine.home.create()
    machine.home.config.write_text("[")
    result = CliRunner().invoke(app, ["doctor", "--json"], catch_exceptions=False)
    statuses = {check["name"]: check["status"] for check in json.loads(result.stdout)["checks"]}
    assert result.exit_code == 1
    assert [statuses[name] for name in ("settings", "server", "clients")] == [
        "fault",
        "skipped",
        "warning",
    ]
    machine.home.config.write_text("prot = 1")
    assert "no settings: prot" in checks()["settings"]


def test_a_hosted_server_is_checked_with_its_token_database_and_models(machine, alice, cold_server):
    save_login(machine.home, Login(alice.server.url, token=alice.token))
    found = checks()
    assert all(found[name].startswith("ok: ") for name in ("server", "database", "models"))
    save_login(machine.home, Login(cold_server.url, token=alice.token))
    assert checks()["server"].startswith("fault: ")
    assert f"becki login {cold_server.url}" in checks()["server"]
    save_login(machine.home, Login(cold_server.url, token=cold_server.new_user().token))
    assert "words alone" in checks()["models"]


def test_with_the_server_down_it_tells_what_waits(alice, tmp_path, monkeypatch):
    with open_laptop(alice, tmp_path, monkeypatch) as laptop, laptop.offline():
        laptop.call("ingest", content="Use Redis.")
        found = checks()
    assert found["server"].startswith("fault: ")
    assert found["database"].startswith("skipped: ")
    assert found["outbox"].startswith("warning: Waiting for the server: 1.")
    assert found["agent"].startswith("ok: ")


def test_a_stopped_server_is_started_and_one_that_cannot_start_is_a_fault(machine, postgres_url):
    # As an earlier run leaves it.
    machine.home.server.claim().release()
    try:
        machine.home.config.write_text('database_url = "not an address"')
        # On a busy machine it may rightly say that the server is not up yet.
        eventually(lambda: checks()["server"].startswith("fault: "))
        machine.home.config.write_text(f'database_url = "{new_database(postgres_url)}"')
        eventually(lambda: checks()["database"].startswith("ok: "))
    finally:
        stop_all(machine.home)


def test_a_server_that_never_answers_is_given_up_on(machine, monkeypatch):
    monkeypatch.setattr("becki_core.doctor.server._REPLY_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        save_login(machine.home, Login(f"http://127.0.0.1:{silent.getsockname()[1]}", token="a"))
        assert "did not answer" in checks()["server"]


def test_a_folder_that_is_gone_and_a_damaged_state_file_are_faults(machine, alice, repository):
    repository.commit("Start")
    watching = rig.Machine(alice, machine.home.folder)
    watching.add(repository.path)
    watching.api.connection.close()
    assert checks()["folders"].startswith("ok: 1 watched")
    shutil.rmtree(repository.path)
    assert (
        "is gone. Put it back, or stop watching it: `becki projects remove" in checks()["folders"]
    )
    machine.home.state.write_text("Not a database. " * 100)
    found = checks()
    assert (
        "state.db is damaged: SQLite cannot read it. Run `becki doctor --repair`" in found["state"]
    )
    assert found["folders"].startswith("skipped: ")


def test_each_client_is_judged_by_starting_its_own_command(machine, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_SHELL_HAS", str(PROGRAM))
    install_clients(machine, ["claude-code", "opencode", "goose"])
    install_clients(machine._replace(program=tmp_path / "moved/becki-mcp"), ["cursor"])
    shell = {"command": "/bin/sh", "args": ["-c", 'exec "${MY_SHELL_HAS:?}"']}
    configure(machine, ".kiro/settings/mcp.json", shell)
    configure(machine, ".pi/agent/mcp.json", shell | {"env": {"MY_SHELL_HAS": str(PROGRAM)}})
    configure(machine, ".qwen/settings.json", {"command": "/bin/sh", "args": ["-c", "echo Hi"]})
    configure(machine, ".kimi-code/mcp.json", {"command": str(PROGRAM), "disabled": True})
    configure(machine, ".copilot/mcp-config.json", {"url": "https://becki.example/mcp"})
    configure(machine, ".codeium/windsurf/mcp_config.json", {"args": []})
    (machine.user_home / ".hermes").mkdir()
    (machine.user_home / ".codex").mkdir()
    (machine.user_home / ".codex/config.toml").write_text("[")

    found = checks()
    assert all("ok: Its command starts" in found[n] for n in ("claude-code", "opencode", "goose"))
    assert "does not exist" in found["cursor"]
    assert "Run `becki clients install cursor`." in found["cursor"]
    assert "MY_SHELL_HAS: parameter" in found["kiro"]
    assert found["pi"].startswith("warning: It starts /bin/sh, and this Becki is")
    assert found["qwen"].startswith("fault: ")
    assert "switched off" in found["kimi"]
    assert "install copilot --hosted" in found["copilot"]
    assert "starts nothing" in found["windsurf"]
    assert found["hermes"].startswith("warning: It is not connected.")
    assert found["codex"].startswith("fault: ")
    assert "9 missing" in found["skills"]
    install_skills(machine)
    assert checks()["skills"].startswith("ok: ")


def test_a_command_that_hangs_is_ended_with_its_children(machine, monkeypatch):
    monkeypatch.setattr(probe, "_SECONDS", 2)
    with pytest.raises(probe.ProbeError, match="did not answer"):
        probe.list_tools(machine, ["/bin/sh", "-c", "sleep 600 & echo $! > pid; wait"], {})
    pid = int((machine.user_home / "pid").read_text())
    eventually(lambda: not (psutil.pid_exists(pid) and is_alive(psutil.Process(pid))), 10)


def test_a_secret_in_a_commands_last_words_is_not_shown(machine):
    sentence, key = fake_secrets()["github"]
    entry = {"command": "/bin/sh", "args": ["-c", 'echo "$SAID" >&2'], "env": {"SAID": sentence}}
    configure(machine, ".cursor/mcp.json", entry)
    said = checks()["cursor"]
    assert "ended without an answer (" in said
    assert key not in said


def test_what_codex_and_gemini_wait_to_be_trusted_with_is_explained(machine):
    install_clients(machine, ["codex", "gemini"])
    user = machine.user_home
    found = checks()
    assert "/hooks" in found["codex"]
    assert f"have not trusted: {user}." in found["gemini"]

    with (user / ".codex/config.toml").open("a") as file:
        file.write(f'[hooks.state."{user}/.codex/hooks.json:session_start:0:0"]\ntrusted_hash="a"')
    trusted = {str(user.with_name("bin")): "TRUST_PARENT"}
    (user / ".gemini/trustedFolders.json").write_text(json.dumps(trusted))
    assert "warning" not in "".join(map(checks().get, ("codex", "gemini")))
    (user / ".gemini/trustedFolders.json").write_text(
        json.dumps(trusted | {str(user): "DO_NOT_TRUST"})
    )
    assert "have not trusted" in checks()["gemini"]
