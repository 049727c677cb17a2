"""A server that has just failed one caller, so that the next does not wait as long again."""

import hashlib
import time
from contextlib import suppress

from becki_core.model.errors import BeckiError
from becki_core.model.home import Home

_REMEMBERED_SECONDS = 600


class Outage:
    """Kept as a file's time, since every command and proxy is a process of its own."""

    def __init__(self, home: Home, destination: str) -> None:
        name = hashlib.sha256(destination.encode()).hexdigest()[:8]
        self._home = home
        self._mark = home.folder / f"outage.{name}"
        try:
            self.is_known = abs(time.time() - self._mark.stat().st_mtime) < _REMEMBERED_SECONDS
        except OSError:
            self.is_known = False

    def note(self) -> None:
        with suppress(OSError, BeckiError):
            self._home.create()
            self._mark.touch(0o600)

    def end(self) -> None:
        with suppress(OSError):
            self._mark.unlink()
