"""Starting a configured command as an AI tool would, and asking it for its tools."""

import json
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

import psutil

from becki_core.connect.machine import Machine
from becki_core.model.secrets import blank_secrets
from becki_core.model.version import VERSION

# Codex waits no longer.
_SECONDS = 10
_LINE_BYTES = 1024 * 1024
# All that the most sparing tool passes on. The second line is for Windows.
_INHERITED = (
    *("PATH", "TMPDIR"),
    *("SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP"),
)
_HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "becki-doctor", "version": VERSION},
}


class ProbeError(Exception):
    """What the command did, worded to follow its name."""


def list_tools(machine: Machine, command: Sequence[str], env: Mapping[str, str]) -> list[str]:
    inherited = {name: value for name, value in machine.environment.items() if name in _INHERITED}
    with tempfile.TemporaryFile() as errors:
        try:
            child = subprocess.Popen(
                command,
                env={**inherited, "HOME": str(machine.user_home), **env},
                cwd=machine.user_home,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        except FileNotFoundError:
            raise ProbeError("does not exist, or the Python that it runs on is gone") from None
        except (OSError, ValueError) as error:
            raise ProbeError(f"cannot be run ({getattr(error, 'strerror', error)})") from None
        outcome: list[list[str] | ProbeError] = []
        asking = threading.Thread(target=lambda: outcome.append(_ask(child, errors)), daemon=True)
        asking.start()
        asking.join(_SECONDS)
        answer = outcome[0] if outcome else ProbeError(f"did not answer in {_SECONDS} seconds")
        _end(child, is_well=isinstance(answer, list))
        asking.join(1)
    if isinstance(answer, ProbeError):
        raise answer
    return answer


def _ask(child: "subprocess.Popen[bytes]", errors: IO[bytes]) -> list[str] | ProbeError:
    assert child.stdin
    assert child.stdout
    try:
        with child.stdin, child.stdout:
            _send(child.stdin, id=1, method="initialize", params=_HELLO)
            _result(child.stdout)
            _send(child.stdin, method="notifications/initialized")
            _send(child.stdin, id=2, method="tools/list")
            return [str(tool["name"]) for tool in _result(child.stdout)["tools"]]
    except (OSError, EOFError):
        return ProbeError(f"ended without an answer{_last_words(errors)}")
    except (ValueError, LookupError, TypeError, RecursionError):
        return ProbeError("does not speak MCP")


def _send(pipe: IO[bytes], **message: object) -> None:
    pipe.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    pipe.flush()


def _result(pipe: IO[bytes]) -> Any:
    while line := pipe.readline(_LINE_BYTES):
        # A bridge may send notifications first.
        if "method" not in (message := json.loads(line)):
            return message["result"]
    raise EOFError


def _last_words(errors: IO[bytes]) -> str:
    with suppress(OSError, ValueError, IndexError):
        errors.seek(0)
        said = errors.read(_LINE_BYTES).decode(errors="replace").strip().splitlines()[-1]
        return f" ({blank_secrets(said)[:300]})"
    return ""


def _end(child: "subprocess.Popen[bytes]", *, is_well: bool) -> None:
    """One that is well is left its children: they may be Becki's server and agent."""
    with suppress(subprocess.TimeoutExpired):
        child.wait(2 if is_well else 0)
    if child.returncode is None:
        with suppress(psutil.Error):
            for process in [] if is_well else psutil.Process(child.pid).children(recursive=True):
                process.kill()
        child.kill()
        child.wait()
