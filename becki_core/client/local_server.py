"""The server on this machine, started by whichever client needs it first."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from becki_core.client.background import replace_outdated, start_server
from becki_core.model.disk import blame_a_full_disk
from becki_core.model.errors import UnavailableError
from becki_core.model.home import Home
from becki_core.model.settings import Settings

_START_SECONDS = 15 * 60
_MOST_LAUNCHES = 3
_may_start = ContextVar("may_start", default=True)


@contextmanager
def never_starting() -> Iterator[None]:
    """For requests that nobody asked for, which must not undo `becki stop`, even as it happens."""
    token = _may_start.set(False)
    try:
        yield
    finally:
        _may_start.reset(token)


def running_url(home: Home) -> str | None:
    """Only while the server holds its lock: after a crash, another program may have its port."""
    return home.server.read().get("url") if home.server.is_running() else None


def local_token(home: Home) -> str:
    try:
        return home.token.read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        raise UnavailableError(
            f"{home.token} cannot be read.", "Run `becki stop`; the next start makes a new token."
        ) from None


def ensure_running(settings: Settings, report: Callable[[str], None]) -> str:
    """The server's address, once it serves."""
    server = settings.home.server
    if _may_start.get():
        replace_outdated(settings, report)
    child, launches, waited_for = None, 0, None
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        has_ended = child is None or child.returncode is not None
        is_running, record = server.is_running(), server.read()
        if is_running:
            if "url" in record:
                return record["url"]
            waited_for = record.get("pid")
            report(record.get("step", "Starting Becki"))
        elif not _may_start.get():
            raise UnavailableError("Becki's server has stopped.", "Any request starts it again.")
        elif has_ended:
            is_meant = record.get("pid") in (waited_for, child and child.pid)
            # An older one may have failed just for being older.
            if "error" in record and is_meant and (child or not server.is_outdated()):
                blame_a_full_disk(settings.home.folder)
                raise UnavailableError(record["error"]["cause"], record["error"]["next_step"])
            if launches == _MOST_LAUNCHES:
                break
            report("Starting Becki")
            child = start_server(settings)
            launches += 1
        time.sleep(0.05)
    blame_a_full_disk(settings.home.folder)
    raise UnavailableError("Becki's server did not start.", f"See {server.log} for the reason.")
