"""When Becki was paused, so that what was said then is not taken in afterwards."""

import math
import time
from contextlib import suppress

from becki_core.client.rules import known_rules
from becki_core.client.state import open_state
from becki_core.model.home import Home

# A pause that another machine began reaches this one with the next look at the rules.
_LATE_SECONDS = 20


class Pauses:
    def __init__(self, home: Home) -> None:
        note_pause(home, is_late=True)
        with open_state(home) as state:
            self._spans = state.execute("select began_at, ended_at from pauses").fetchall()

    def overlap(self, start: float, end: float) -> bool:
        return any(began <= end and start <= (ended or math.inf) for began, ended in self._spans)


def note_pause(home: Home, *, is_late: bool = False) -> None:
    """Record that one has begun or ended, if this machine's copy of the rules says so."""
    with open_state(home) as state:
        is_paused, changed_at = known_rules(home).paused, time.time()
        with suppress(OSError):
            changed_at = home.rules.stat().st_mtime if is_late else changed_at
        is_open = state.execute("select 1 from pauses where ended_at is null").fetchone()
        if is_paused and not is_open:
            began_at = changed_at - _LATE_SECONDS * is_late
            state.execute("replace into pauses values (?, null)", [began_at])
        elif is_open and not is_paused:
            state.execute("update pauses set ended_at = ? where ended_at is null", [changed_at])
