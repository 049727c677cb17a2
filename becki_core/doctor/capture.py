"""The agent, the folders that it watches, and the outbox."""

import shlex
import shutil
from pathlib import Path
from typing import Any

from becki_core.agent.projects import describe
from becki_core.client.offline.outbox import outbox_status
from becki_core.connect.machine import Machine
from becki_core.doctor.finding import Finding, Status

_OUTBOX: dict[str, tuple[Status, str, str]] = {
    "parked": (
        "fault",
        "Refused by the server",
        "`becki outbox` says why. Then run `becki outbox retry`, or `becki outbox drop ID`.",
    ),
    "waiting": ("warning", "Waiting for the server", "Once it works, run `becki outbox retry`."),
    "elsewhere": (
        "warning",
        "Waiting for a server that you do not use now",
        "Switch back to it, or run `becki outbox retry --here`.",
    ),
}


def check_capture(machine: Machine) -> list[Finding]:
    home = machine.home
    # Not `describe` on a fresh home, where a check should leave nothing behind.
    watched = describe(home) if home.state.exists() else {}
    folders = [folder for folder in watched.get("projects", []) if folder["on"]]
    return [_agent(machine, watched.get("paused", False)), *_folders(folders)]


def check_outbox(machine: Machine) -> list[Finding]:
    counts = outbox_status(machine.home)
    findings = [
        Finding("outbox", status, f"{label}: {counts[state]:,}.", fix)
        for state, (status, label, fix) in _OUTBOX.items()
        if counts[state]
    ]
    return findings or [Finding("outbox", "ok", "Nothing waits.")]


def _agent(machine: Machine, is_paused: bool) -> Finding:
    if is_paused:
        return Finding("agent", "warning", "Becki is paused.", "Run `becki resume`.")
    if machine.home.agent.is_running():
        return Finding("agent", "ok", "It is running.")
    fix = "Run `becki start`. `becki service install` starts it at each login."
    return Finding("agent", "warning", "It is stopped, so nothing new is read.", fix)


def _folders(folders: list[dict[str, Any]]) -> list[Finding]:
    if not folders:
        fix = "Run `becki projects add FOLDER`."
        return [Finding("folders", "warning", "None is watched.", fix)]
    findings = []
    if any(folder["kind"] == "repository" for folder in folders) and not shutil.which("git"):
        findings.append(Finding("folders", "fault", "git is not on the PATH.", "Install git."))
    for folder in folders:
        path = folder["path"]
        remove = f"stop watching it: `becki projects remove {shlex.quote(folder['project'])}`."
        if not Path(path).is_dir():
            findings.append(
                Finding("folders", "fault", f"{path} is gone.", f"Put it back, or {remove}")
            )
        elif "problem" in folder:
            fix = f"Mend that and run `becki projects sync`, or {remove}"
            findings.append(Finding("folders", "fault", f"{path}: {folder['problem']}", fix))
        elif "skipped" in folder:
            detail = f"Files skipped in {path}: {len(folder['skipped']):,}."
            findings.append(Finding("folders", "warning", detail, "`becki projects` says why."))
    return findings or [Finding("folders", "ok", f"{len(folders):,} watched.")]
