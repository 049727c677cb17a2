"""A program that ends with this process, even if this process is killed."""

import subprocess
from contextlib import suppress

# The system closes the pipe on stdin however its other end goes. The program is alone in its
# process group, so `kill 0` can hit nothing else.
_SCRIPT = 'exec 3<&0; (read _ <&3; kill -s INT 0) >/dev/null & exec "$@" </dev/null 3<&-'


class Tethered:
    def __init__(self, *command: str, env: dict[str, str] | None = None) -> None:
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", _SCRIPT, "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env=env,
            start_new_session=True,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._tether, self.output = self._process.stdin, self._process.stdout

    def interrupt(self) -> None:
        """From any thread. Its output then ends."""
        self._tether.close()

    def finish(self) -> int:
        """End it unless it ends by itself at once. Returns its exit code."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0.2)
        self.interrupt()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        self._process.kill()
        self.output.close()
        return self._process.wait()
