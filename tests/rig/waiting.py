import time


def eventually(condition, seconds=120, pause=0.05):
    """The condition's first true value. The bound is there to end a hang, not to time anything."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return value
