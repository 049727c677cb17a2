"""The server, its database and its models."""

import http.client
import threading
from contextlib import closing
from typing import Any

from becki_core.client.connection import PAST_SEALS, read_reply, unreachable
from becki_core.client.credentials import current_login, token_of
from becki_core.client.local_server import ensure_running, local_token, running_url
from becki_core.client.sockets import open_connection
from becki_core.client.versions import UPGRADE, outdated_note
from becki_core.connect.machine import Machine
from becki_core.doctor.finding import REPAIR, Finding
from becki_core.model.errors import BeckiError, UnavailableError
from becki_core.model.settings import Settings

_START_SECONDS = 30
_REPLY_SECONDS = 10
_RESTART = "Run `becki stop`, then `becki start`."


def check_server(machine: Machine) -> list[Finding]:
    """Each part is checked only if the one before it works."""
    findings: list[Finding] = []
    try:
        _check(machine.settings, findings)
    except BeckiError as error:
        findings.append(Finding.of("database" if findings else "server", error))
    unchecked = ("server", "database", "models")[len(findings) :]
    reason = f"It needs the {findings[-1].name}."
    return [*findings, *(Finding(name, "skipped", reason) for name in unchecked)]


def has_never_run(settings: Settings) -> bool:
    """A first start downloads a great deal, which is not for the doctor to set off."""
    home = settings.home
    return not (current_login(settings) or home.server.read() or home.postgres.exists())


def _check(settings: Settings, findings: list[Finding]) -> None:
    home, login = settings.home, current_login(settings)
    if has_never_run(settings):
        findings.append(Finding("server", "warning", "It has never run.", "Run `becki init`."))
        return
    url = login.url if login else running_url(home) or _start(settings)
    if url is None:
        step = home.server.read().get("step", "Starting Becki")
        fix = f"Try again in a minute; {home.server.log} shows how far it is."
        findings.append(Finding("server", "warning", f"It is not up yet: {step}.", fix))
        return
    is_hosted = login is not None
    version = _get(url, "/health", is_hosted).get("version")
    findings.append(Finding("server", "ok", f"Becki {version} answers at {url}."))
    if note := outdated_note(version):
        findings[0] = Finding("server", "warning", note, UPGRADE)
    _get(url, "/ready", is_hosted)
    try:
        token = token_of(home, login) if login else local_token(home)
        status = _get(url, "/api/v1/status", is_hosted, token)
    except BeckiError as error:
        fix = f"Run `becki login {url}`." if login else _RESTART
        is_refused = error.http_status in (401, 403)
        findings[0] = Finding(
            "server", "fault", error.cause, fix if is_refused else error.next_step
        )
        findings.append(Finding("database", "ok", "It answers."))
        findings.append(Finding("models", "skipped", "It needs the server."))
        return
    findings += [_database(status["work"]), _models(status["models"], is_hosted)]


def _start(settings: Settings) -> str | None:
    """None if it takes long. It then goes on starting by itself."""
    failures: list[BeckiError] = []

    def start() -> None:
        try:
            ensure_running(settings, lambda _: None)
        except BeckiError as error:
            failures.append(error)
        except OSError as error:
            failures.append(UnavailableError(f"It cannot start: {error}.", "Mend that file."))

    starting = threading.Thread(target=start, daemon=True)
    starting.start()
    starting.join(_START_SECONDS)
    if failures:
        raise failures[0]
    return running_url(settings.home)


def _get(url: str, path: str, is_hosted: bool, token: str = "") -> dict[str, Any]:
    """Once: the client's retries would hide a fault, and take long."""
    try:
        with closing(open_connection(url)) as connection:
            connection.timeout = _REPLY_SECONDS
            headers = {"Authorization": f"Bearer {token}", **PAST_SEALS} if token else {}
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            outcome = read_reply(response.status, response.read())
    except (OSError, ValueError, http.client.HTTPException) as error:
        failure = unreachable(url if is_hosted else None, error)
        raise failure if is_hosted else UnavailableError(failure.cause, _RESTART) from None
    if isinstance(outcome, BeckiError):
        raise outcome
    return dict(outcome.body)


def _database(work: dict[str, Any]) -> Finding:
    if work["failed"]:
        detail = (
            f"Rows that could not be processed, and are found by words alone: {work['failed']:,}."
        )
        return Finding("database", "warning", detail, REPAIR)
    pending = f" Rows still to be processed: {work['pending']:,}." if work["pending"] else ""
    return Finding("database", "ok", f"It answers.{pending}")


def _models(models: dict[str, Any], is_hosted: bool) -> Finding:
    if models["state"] == "ready":
        return Finding("models", "ok", "They are loaded.")
    if models["state"] != "failed":
        detail = f"They are still {models['state']}; until then Becki searches by words alone."
        return Finding("models", "warning", detail, "`becki status --wait` waits for them.")
    fix = "Tell the server's operator." if is_hosted else f"Mend that. {_RESTART}"
    return Finding("models", "fault", models.get("problem", "They did not load."), fix)
