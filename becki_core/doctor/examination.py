"""Every check, as plain data."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from becki_core.client.credentials import current_login
from becki_core.connect.machine import Machine
from becki_core.doctor import (
    backups,
    capture,
    clients,
    installation,
    microphone,
    mirror,
    server,
    state,
)
from becki_core.doctor.finding import Finding
from becki_core.model.errors import BeckiError
from becki_core.model.home import Home
from becki_core.model.secrets import blank_secrets
from becki_core.model.settings import Settings

Check = Callable[[Machine], list[Finding]]

# Each under the name that its own failure is reported by.
_CHECKS: dict[str, Check] = {
    "server": server.check_server,
    "backups": backups.check_backups,
    "installation": installation.check_installation,
    "folders": capture.check_capture,
    "outbox": capture.check_outbox,
    "mirror": mirror.check_mirror,
    "clients": clients.check_clients,
    "skills": clients.check_skills,
    "microphone": microphone.check_microphone,
}


def examine(also: Sequence[Finding] = ()) -> dict[str, Any]:
    """`ok` unless a check has found a fault. It starts a stopped server, and mends nothing."""
    try:
        settings = Settings.load()
    except BeckiError as error:
        settings, findings = Settings(Home.locate(), {}), [Finding.of("settings", error)]
    else:
        findings = _attempt("settings", _check_settings, Machine.here(settings))
    checks = dict(_CHECKS)
    if findings[0].status == "fault":
        # Which server is meant is not known.
        checks |= {name: _skip(name, "settings") for name in ("server", "backups", "outbox")}
    machine = Machine.here(settings)
    of_state = _attempt("state", state.check_state, machine)
    findings += of_state
    if of_state[0].status == "fault":
        readers = ("installation", "folders", "outbox", "mirror")
        checks |= {name: _skip(name, "state") for name in readers}
    with ThreadPoolExecutor(len(checks)) as pool:
        for found in pool.map(lambda name: _attempt(name, checks[name], machine), checks):
            findings += found
    # Unless a check has said the same.
    findings += [own for own in also if all(own.detail != other.detail for other in findings)]
    return {
        "ok": all(finding.status != "fault" for finding in findings),
        "checks": [
            {field: blank_secrets(text) for field, text in finding._asdict().items() if text}
            for finding in findings
        ],
    }


def _attempt(name: str, check: Check, machine: Machine) -> list[Finding]:
    try:
        return check(machine)
    except (BeckiError, OSError) as error:
        return [Finding.of(name, error)]


def _skip(name: str, needed: str) -> Check:
    return lambda _: [Finding(name, "skipped", f"It needs the {needed}.")]


def _check_settings(machine: Machine) -> list[Finding]:
    settings, home = machine.settings, machine.home
    login = current_login(settings)
    findings = []
    if unknown := settings.unknown_names():
        detail = f"{home.config} has names that are no settings: {', '.join(unknown)}."
        findings.append(Finding("settings", "warning", detail, "Correct or delete them."))
    if login and machine.environment.get("BECKI_URL"):
        findings.append(
            Finding(
                "settings",
                "warning",
                "BECKI_URL is set in this shell. An AI tool that lacks it may use another vault.",
                f"Unset it, and run `becki login {login.url}`.",
            )
        )
    return findings or [Finding("settings", "ok", f"Becki's home is {home.folder}.")]
