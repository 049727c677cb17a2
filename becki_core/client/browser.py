"""Showing a page in the user's browser."""

import os
import subprocess
import sys
import threading

_OPEN = "import sys, webbrowser; sys.exit(not webbrowser.open_new_tab(sys.stdin.read()))"
_PATIENCE_SECONDS = 3


def open_in_browser(page: str, patience: float = _PATIENCE_SECONDS) -> bool:
    """False if there is no browser, and that is known within so many seconds.

    In a process of its own, and with no TERM, so that no browser writes over the terminal.
    """
    child = subprocess.Popen(
        [sys.executable, "-I", "-c", _OPEN],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={name: value for name, value in os.environ.items() if name != "TERM"},
        start_new_session=True,
    )
    waiting = threading.Thread(target=child.wait, daemon=True)
    assert child.stdin
    with child.stdin as pipe:
        pipe.write(page.encode())
    waiting.start()
    # Some browsers do not return until they are closed.
    waiting.join(patience)
    return not child.returncode
