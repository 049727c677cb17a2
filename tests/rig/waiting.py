import time


def eventually(condition, seconds=120, pause=None):
    """The condition's first true value. The bound is there to end a hang, not to time anything."""
    began = time.monotonic()
    while not (value := condition()):
        assert time.monotonic() < began + seconds, "it never happened"
        time.sleep(pause or pause_after(began))
    return value


def pause_after(began):
    """Longer as the wait goes on, since asking takes the processor from what is waited for."""
    return min(0.03 + (time.monotonic() - began) / 5, 0.25)
