"""systemctl and launchctl are stood in for by scripts that record their calls."""

import json
import os
import plistlib
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from becki_core.agent.service import (
    install_service,
    service_state,
    supervisor_of,
    uninstall_service,
)
from becki_core.model.errors import BeckiError, UnavailableError
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_tui.commands.service import app

ODD = 'my 100%h $HOME "bécki" \\n'
RECORDER = """#!/bin/sh
echo "$*" >> "$HOME/calls"
case "$*" in *"${FAILS:-nothing fails}"*) echo "Failed to connect to bus" >&2; exit 1;; esac
echo "state = running"
"""


@pytest.fixture
def settings(tmp_path, monkeypatch):
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("systemctl", "launchctl"):
        (programs / name).write_text(RECORDER)
        (programs / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("BECKI_HOME", str(tmp_path / ODD))
    return Settings.load()


def calls(tmp_path):
    return (tmp_path / "calls").read_text().splitlines()


def installed(settings, platform):
    supervisor = supervisor_of(settings.home, platform)
    install_service(supervisor, settings)
    return supervisor


def test_a_systemd_unit_is_enabled_started_and_removed(settings, tmp_path):
    systemd = installed(settings, "linux")
    assert calls(tmp_path)[1:] == [
        "--user daemon-reload",
        f"--user enable {systemd.name}",
        f"--user restart {systemd.name}",
    ]
    lines = systemd.file.read_text(encoding="utf-8").splitlines()
    assert {"Restart=on-failure", "KillMode=process"} <= set(lines)
    assert f'Environment="BECKI_HOME={tmp_path}/my 100%%h $HOME \\"bécki\\" \\\\n"' in lines
    uninstall_service(systemd)
    assert f"--user disable --now {systemd.name}" in calls(tmp_path)
    assert list(systemd.file.parent.iterdir()) == []


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_reads_the_unit_as_it_was_meant(settings, monkeypatch):
    monkeypatch.setattr(sys, "executable", f"/opt/{ODD}/python")
    command = ["systemd-analyze", "verify", "--man=no", installed(settings, "linux").file]
    quiet = subprocess.run(command, capture_output=True, text=True)
    assert (quiet.returncode, "becki-" in quiet.stderr) == (0, False), quiet.stderr
    env = os.environ | {"SYSTEMD_LOG_LEVEL": "debug"}
    parsed = subprocess.run(command, capture_output=True, text=True, env=env).stdout
    assert f"Environment: BECKI_HOME={settings.home.folder}\n" in parsed
    assert f"StandardOutputFileToAppend: {settings.home.agent.log}\n" in parsed


def test_a_launch_agent_is_loaded_and_removed(settings, tmp_path):
    launchd = installed(settings, "darwin")
    assert calls(tmp_path)[-1] == f"bootstrap gui/{os.getuid()} {launchd.file}"
    plist = plistlib.loads(launchd.file.read_bytes())
    assert plist["ProgramArguments"] == [sys.executable, "-P", "-m", "becki_core.agent"]
    assert (plist["KeepAlive"], plist["AbandonProcessGroup"]) == ({"SuccessfulExit": False}, True)
    environment = plist["EnvironmentVariables"]
    assert environment["BECKI_HOME"] == str(settings.home.folder)
    assert environment["BECKI_CACHE"] == str(settings.cache)
    assert shutil.which("git", path=environment["PATH"]) == shutil.which("git")
    assert service_state(launchd)["running"]
    uninstall_service(launchd)
    assert calls(tmp_path)[-1] == f"bootout gui/{os.getuid()}/{plist['Label']}"
    assert not launchd.file.exists()


def test_each_home_has_one_service(settings, tmp_path):
    other = Settings(Home(tmp_path / "other"), {})
    files = {installed(own, "linux").file for own in (settings, settings, other)}
    assert set(next(iter(files)).parent.iterdir()) == files
    assert len(files) == 2


def test_an_agent_that_a_command_started_makes_way(settings):
    script = (
        "import sys; from becki_core.model.home import Home\n"
        "lock = Home.locate().agent.claim(); print(flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as agent:
        agent.stdout.readline()
        installed(settings, "linux")
        assert not settings.home.agent.is_running()


@pytest.mark.parametrize(
    ("platform", "fails"), [("linux", "show"), ("linux", "restart"), ("darwin", "print")]
)
def test_a_failed_install_says_why_and_leaves_nothing(settings, monkeypatch, platform, fails):
    monkeypatch.setenv("FAILS", fails)
    with pytest.raises(UnavailableError, match=r"Failed to connect to bus.*becki start"):
        installed(settings, platform)
    assert not supervisor_of(settings.home, platform).file.exists()


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("BECKI_URL", "https://becki.example", "would not see it"),
        ("BECKI_CACHE", "/cache\nRestart=always", "cannot hold"),
        ("PATH", "", "git is not installed"),
    ],
)
def test_what_the_service_could_not_run_with_is_refused(
    settings, monkeypatch, name, value, message
):
    monkeypatch.setenv(name, value)
    with pytest.raises(BeckiError, match=message):
        installed(Settings.load(), "linux")


def test_the_commands_report_the_state(settings):
    def is_installed(*words):
        return json.loads(CliRunner().invoke(app, words).stdout)["installed"]

    steps = (["--json"], ["install", "--json"], ["--json", "state"], ["uninstall", "--json"])
    assert [is_installed(*words) for words in steps] == [False, True, True, False]
    assert "becki service install" in CliRunner().invoke(app, ["uninstall"]).stdout
