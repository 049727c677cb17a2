"""The log never holds an error's message, which may quote memory."""

import json
import subprocess
import sys

PROGRAM = """
import threading
from becki_server.serving.logs import configure_logs

class Doomed:
    def __del__(self):
        fail()

def fail():
    raise ValueError("marma" + "lade")

configure_logs()
thread = threading.Thread(target=fail)
thread.start()
thread.join()
Doomed()
fail()
"""


def test_an_uncaught_error_is_logged_by_its_type_and_frames():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, encoding="utf-8")
    assert (done.returncode, "marmalade" in done.stderr) == (1, False)
    events = [json.loads(line) for line in done.stderr.splitlines()]
    assert [(own["event"], own["error"], own["frames"][-1]) for own in events] == [
        (f"{what}.failed", "ValueError", "<string>:10")
        for what in ("thread", "finaliser", "server")
    ]
