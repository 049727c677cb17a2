"""Keeping an eye on the server, the agent and the microphone, for every screen at once."""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from becki_core.model.errors import BeckiError, UnavailableError
from becki_tui.app.threads import attempt

if TYPE_CHECKING:
    from becki_core.client.api import Api

_SERVER_SECONDS = 3
_MICROPHONE_SECONDS = 0.5
_PATIENCE_SECONDS = 8
_SLOW = UnavailableError("The server does not answer.", "Becki is still waiting for it.")


@dataclass(frozen=True)
class Health:
    # The server's last `status` reply. Empty until there is one, and kept while it is away.
    status: dict[str, Any] = field(default_factory=dict)
    problem: BeckiError | None = None
    # None for the server on this machine.
    hosted_at: str | None = None
    has_agent: bool = False
    is_paused: bool = False
    outbox: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Microphone:
    # The meeting that is being recorded, and for how long.
    meeting_id: str | None = None
    seconds: int = 0
    warning: str | None = None
    # The program that is in a call, which could be recorded.
    call: str | None = None


class Pulse:
    """Two threads, so that a hanging server never hides a recording."""

    def __init__(self, api: Callable[[], "Api"], tell: Callable[[Health | Microphone], object]):
        self._api, self._tell = api, tell
        self._last = Health()
        self._may_start_server = True
        self._is_over = False
        self._alarms = (threading.Event(), threading.Event())

    def start(self) -> None:
        jobs = ((self._health, _SERVER_SECONDS), (self._microphone, _MICROPHONE_SECONDS))
        for job, alarm in zip(jobs, self._alarms, strict=True):
            threading.Thread(target=self._repeat, args=(*job, alarm), daemon=True).start()

    def wake(self, *, may_start_server: bool = False) -> None:
        self._may_start_server |= may_start_server
        for alarm in self._alarms:
            alarm.set()

    def stop(self) -> None:
        self._is_over = True
        self.wake()

    def _repeat(
        self, look: Callable[[], Health | Microphone], seconds: float, alarm: threading.Event
    ) -> None:
        while not self._is_over:
            alarm.clear()
            seen = attempt(look)
            if not isinstance(seen, BeckiError):
                self._tell(seen)
            elif look == self._health:
                self._tell(replace(self._last, problem=seen))
            alarm.wait(seconds)

    def _health(self) -> Health:
        from becki_core.client.background import wake_agent
        from becki_core.client.local_server import never_starting, running_url
        from becki_core.client.offline.outbox import outbox_status

        api = self._api()
        home, login = api.home, api.connection.login
        may_start, self._may_start_server = self._may_start_server, False
        if may_start:
            wake_agent(api.connection.settings)
        is_starting = not (login or running_url(home))
        slow = threading.Timer(_PATIENCE_SECONDS, self._tell, [replace(self._last, problem=_SLOW)])
        slow.daemon = True
        if not is_starting:
            slow.start()
        with nullcontext() if may_start else never_starting():
            status = attempt(api.status)
        slow.cancel()
        self._last = Health(
            self._last.status if isinstance(status, BeckiError) else status,
            status if isinstance(status, BeckiError) else None,
            login.url if login else None,
            home.agent.is_running(),
            api.known_rules().paused,
            outbox_status(home),
        )
        return self._last

    def _microphone(self) -> Microphone:
        from becki_core.meetings.calls.offer import offered_call
        from becki_core.meetings.recording.control import recording_now

        home = self._api().home
        if now := recording_now(home):
            return Microphone(now.folder.id, int(now.seconds), next(iter(now.warnings), None))
        return Microphone(call=offered_call(home))
