"""Which call holds the microphone, kept up to date by a thread."""

import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator

from becki_core.meetings.calls import linux, macos, windows
from becki_core.model.errors import InvalidInputError
from becki_core.model.settings import Settings

# Muting, or a change of device, can free the microphone for a moment.
GRACE_SECONDS = 15
_POLL_SECONDS = 3
_SHARE_OF_A_CORE = 0.001
# Words in a program's name. Browsers come last, since apps built on one bear its name too.
_CALLS = {
    "Zoom": "zoom",
    "Teams": "teams teams2 msteams microsoftteams",
    "A browser call": "brave chrome chromium edge edgemac epiphany firefox librewolf mozilla "
    "msedge opera operasoftware safari thebrowser vivaldi webkit",
}
_SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


def detects_calls(settings: Settings) -> bool:
    value = settings.get("detect_calls") or "on"
    if (is_on := _SWITCH.get(value.strip().casefold())) is None:
        raise InvalidInputError(f"detect_calls cannot be {value!r}.", "Set it to on or off.")
    return is_on


def call_among(holders: Iterable[str]) -> str | None:
    words = {word for name in holders for word in re.findall(r"[^\W_]+", name.casefold())}
    return next((call for call, own in _CALLS.items() if words & set(own.split())), None)


class CallWatch:
    def __init__(self) -> None:
        # The latest call, and since when it has not held the microphone.
        self._state: tuple[str | None, float | None] = (None, None)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="calls", daemon=True)
        self._thread.start()

    @property
    def holding(self) -> str | None:
        call, let_go = self._state
        return call if let_go is None else None

    @property
    def latest(self) -> str | None:
        return self._state[0]

    @property
    def is_over(self) -> bool:
        """There was a call, and it let go longer ago than the grace."""
        let_go = self._state[1]
        return let_go is not None and time.monotonic() - let_go > GRACE_SECONDS

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        for holders in _follow_holders(self._closed):
            latest, let_go = self._state
            # A sound server that is away says nothing of the call.
            if holders is None:
                continue
            if call := call_among(holders):
                self._state = (call, None)
            elif latest and let_go is None:
                self._state = (latest, time.monotonic())


def _follow_holders(closed: threading.Event) -> Iterator[list[str] | None]:
    polled = {"darwin": macos.holders, "win32": windows.holders}.get(sys.platform)
    return _poll(polled, closed) if polled else linux.follow_holders(closed)


def _poll(
    holders: Callable[[], list[str] | None], closed: threading.Event
) -> Iterator[list[str] | None]:
    # The first look loads a library, and says nothing of what the next will cost.
    yield holders()
    cost = 0.0
    while not closed.wait(max(_POLL_SECONDS, cost / _SHARE_OF_A_CORE)):
        began = time.thread_time()
        yield holders()
        cost = time.thread_time() - began
