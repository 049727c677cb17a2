"""The clock that both tracks follow."""

import sys
import time


def now() -> float:
    """Seconds, the same in every process. It goes on while the machine sleeps, and is never set."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()
