"""`becki-mcp hook CLIENT`: the briefing, for a tool to put before its model at the start.

A tool waits for it, so it prints what it has when its time is up, whatever went wrong.
"""

import json
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from becki_core.connect.catalogue import Hook, Json, all_clients, fill
from becki_core.model.own_output import BRIEFING, marked
from becki_core.model.quoting import QUOTED, quote_sections

# Of two seconds. The rest is for Python to start on a busy machine.
_SECONDS = 1.4
_INPUT_SECONDS = 0.3
_INPUT_BYTES = 1024 * 1024
# Counted as JSON. As lines, the same rows come to about 900.
_TOKENS = 1_500
_OPTIONS = {"--home": "BECKI_HOME", "--cache": "BECKI_CACHE"}

_REMINDER = (
    "Becki is the user's memory: ask becki_context before non-trivial work, and store decisions,"
    " dead ends, commitments and open loops with becki_ingest."
)
_NOT_READY = "The briefing was not ready in time. Call becki_briefing for it."


def hook_output(arguments: list[str]) -> str:
    """What to print. Threads may still be waiting afterwards, so leave with `os._exit`."""
    name, *options = arguments or [""]
    for option, value in zip(options[::2], options[1::2], strict=False):
        if option in _OPTIONS:
            os.environ[_OPTIONS[option]] = value
    hook = next((client.hook for client in all_clients() if client.name == name), None)
    text = _within(_SECONDS, lambda: _context(hook, name), _wrap([_NOT_READY]))
    return json.dumps(fill(hook.output, text=text)) if hook and text else text


def render_briefing(briefing: Json) -> str:
    lines = quote_sections(briefing["sections"], briefing.get("user", ""))
    return _wrap([QUOTED, *lines] if lines else [])


def _context(hook: Hook | None, name: str) -> str:
    from becki_core.client.api import Api
    from becki_core.client.background import SERVER, launch
    from becki_core.client.connection import Connection
    from becki_core.client.credentials import current_login
    from becki_core.client.local_server import never_starting
    from becki_core.model.settings import Settings

    settings = Settings.load()
    server = settings.home.server
    if not (current_login(settings) or server.is_running()):
        launch(settings, server, *SERVER)
        return _wrap([_NOT_READY])
    event = _within(_INPUT_SECONDS, _read_event, {})
    others = (c.hook for c in all_clients() if c.hook and c.hook != hook and c.hook.signature)
    if any(other.signature in event for other in others):
        return ""  # That tool runs its own hook as well.
    connection = Connection(settings)
    connection.agent = hook.agent if hook else name
    folder = next(iter(event.get("workspace_roots") or []), None) or event.get("cwd")
    connection.work_in(Path(folder if isinstance(folder, str) else ""))
    # Its time would be up halfway through replacing an outdated server.
    with never_starting():
        return render_briefing(Api(connection).tool("becki_briefing", max_tokens=_TOKENS))


def _within(seconds: float, work: Callable[[], Any], otherwise: Any) -> Any:
    results = [otherwise]

    def attempt() -> None:
        with suppress(Exception):  # `becki doctor` is the place for faults; here they would block.
            results.append(work())

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(seconds)
    return results[-1]


def _read_event() -> Json:
    """Only as far as the object goes: some tools leave stdin open."""
    received = b""
    while len(received) < _INPUT_BYTES and (more := os.read(0, _INPUT_BYTES)):
        received += more
        with suppress(ValueError):
            return dict(json.loads(received))
    return {}


def _wrap(lines: list[str]) -> str:
    return marked(BRIEFING, "\n".join([_REMINDER, *lines]))
