"""A request to record, which holds only while whoever asked is waiting for it."""

import json
import os
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from becki_core.model.home import Home, write_private
from becki_core.model.settings import Settings

WAIT_SECONDS = 90
# What decides the devices, the desktop, the speech model and the vault.
_FOLLOWING = ("ALSA_", "BECKI_", "DBUS_", "HF_", "JACK_", "PIPEWIRE_", "PULSE_", "XDG_")
# A shell that lacks these, as one over SSH does, still means the agent's.
_SESSION = ("DBUS_SESSION_BUS_ADDRESS", "PATH", "XDG_RUNTIME_DIR")
_SETTINGS = ("microphone", "system_audio", "detect_calls", "speech_model", "speech_language")


@dataclass(frozen=True)
class Request:
    meeting: str
    details: dict[str, Any]
    environment: dict[str, str]
    # Its asker launches the recorder, and the recording ends with the asker.
    is_foreground: bool
    pid: int
    asked_at: float

    def is_wanted(self, home: Home) -> bool:
        is_fresh = abs(time.time() - self.asked_at) < WAIT_SECONDS
        return is_fresh and _file(home, self.meeting).exists() and lives(self.pid)

    def adopt_environment(self) -> None:
        """The agent may have been started long ago, from elsewhere."""
        for name in [own for own in os.environ if own.startswith(_FOLLOWING)]:
            if name not in _SESSION:
                del os.environ[name]
        os.environ.update(self.environment)


def ask(settings: Settings, meeting: str, details: dict[str, Any], *, is_foreground: bool) -> None:
    home = settings.home
    environment = {
        name: value
        for name, value in os.environ.items()
        if name.startswith(_FOLLOWING) or name in _SESSION
    }
    environment |= {f"BECKI_{name.upper()}": settings.get(name) or "" for name in _SETTINGS}
    environment |= {"BECKI_HOME": str(home.folder), "BECKI_CACHE": str(settings.cache)}
    request = Request(meeting, details, environment, is_foreground, os.getpid(), time.time())
    home.create()
    _folder(home).mkdir(mode=0o700, exist_ok=True)
    write_private(_file(home, meeting), json.dumps(asdict(request)))


def withdraw(home: Home, meeting: str) -> None:
    _file(home, meeting).unlink(missing_ok=True)


def wanted_request(home: Home, meeting: str) -> Request | None:
    """One that is stale or damaged is deleted."""
    try:
        request = Request(**json.loads(_file(home, meeting).read_bytes()))
        if request.is_wanted(home):
            return request
    except (OSError, ValueError, TypeError):
        pass
    withdraw(home, meeting)
    return None


def requested_meetings(home: Home) -> list[str]:
    try:
        names = os.listdir(_folder(home))  # noqa: PTH208
    except OSError:
        return []
    return [name.removesuffix(".json") for name in names if name.endswith(".json")]


def lives(pid: int) -> bool:
    import psutil

    from becki_core.model.processes import is_alive

    try:
        return is_alive(psutil.Process(pid))
    except psutil.Error:
        return False


def _folder(home: Home) -> Path:
    return home.folder / "requests"


def _file(home: Home, meeting: str) -> Path:
    return _folder(home) / f"{meeting}.json"
