"""Linux's sound server, PulseAudio or PipeWire, as `pactl` shows it."""

import os
import select
import shutil
import subprocess
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from becki_core.meetings.calls.tether import Tethered

_ANSWER_SECONDS = 10
# A slider that is being dragged sends events without end.
_SETTLE_SECONDS = 0.3
_WAKE_SECONDS = 2


class Source(NamedTuple):
    number: str
    name: str
    description: str
    # It carries what loudspeakers play.
    is_monitor: bool


class Sources(NamedTuple):
    all: list[Source]
    microphone: Source | None
    loudspeakers: Source | None

    def is_microphone(self, number: str) -> bool:
        real = [source for source in self.all if not source.is_monitor or source == self.microphone]
        return any(source.number == number for source in real)


def has_pactl() -> bool:
    return shutil.which("pactl") is not None


def is_listening() -> bool:
    """Whether there may be a server. It costs no process, and `pactl` might start a server."""
    if named := os.environ.get("PULSE_SERVER"):
        path = named.removeprefix("unix:")
        return not path.startswith("/") or Path(path).exists() or " " in path
    runtime = os.environ.get("XDG_RUNTIME_DIR") or f"/run/user/{os.getuid()}"
    folders = (os.environ.get("PULSE_RUNTIME_PATH") or f"{runtime}/pulse", "/run/pulse")
    return any(os.access(f"{folder}/native", os.W_OK) for folder in folders)


def sources() -> Sources | None:
    """With the two defaults. None if no server answers."""
    info, listed = _pactl("info"), _list("sources")
    if info is None or listed is None:
        return None
    server = dict(map(_field, info.splitlines()))
    found, microphone, loudspeakers = [], None, None
    for own in listed:
        sink, name = own.get("Monitor of Sink", "n/a"), own.get("Name", "")
        found.append(Source(own["#"], name, own.get("Description", name), sink != "n/a"))
        # With no microphone, the server makes the loudspeakers' monitor its default source.
        if sink != "n/a" and sink == server.get("Default Sink"):
            loudspeakers = found[-1]
        elif name == server.get("Default Source"):
            microphone = found[-1]
    return Sources(found, microphone, loudspeakers)


def recording_streams() -> list[dict[str, str]] | None:
    return _list("source-outputs")


def own_sources() -> set[str]:
    """The numbers of the sources that this process records."""
    streams, pid = recording_streams() or [], str(os.getpid())
    return {own.get("Source", "") for own in streams if own.get("application.process.id") == pid}


def changes(
    kinds: set[str], closed: threading.Event, settle: float = _SETTLE_SECONDS
) -> Iterator[None]:
    """Now, and after each event on one of `kinds`, until the server goes or `closed` is set."""
    subscriber = Tethered("pactl", "subscribe", env=_environment())
    wanted = [f" on {kind} #".encode() for kind in kinds]
    # Nothing says when the subscription has begun but its first event, which any look causes.
    is_due, is_subscribed, rest = True, False, b""
    try:
        while not closed.is_set():
            if is_due:
                yield
            if not select.select([subscriber.output], [], [], _WAKE_SECONDS)[0]:
                is_due = not is_subscribed
                continue
            closed.wait(settle)
            if not (more := subscriber.output.read(65_536)):
                return
            events, _, rest = (rest + more).rpartition(b"\n")
            is_due = not is_subscribed or any(words in events for words in wanted)
            is_subscribed = True
    finally:
        subscriber.finish()


def _list(what: str) -> list[dict[str, str]] | None:
    """Not its JSON, which older releases lack and which loses all text beyond ASCII."""
    if (text := _pactl("list", what)) is None:
        return None
    items: list[dict[str, str]] = []
    for line in text.split("\n"):
        if line.startswith("Source"):
            items.append({"#": line.rpartition("#")[2]})
        elif items:
            items[-1].setdefault(*_field(line))
    return items


def _field(line: str) -> tuple[str, str]:
    name, _, value = line.strip().partition(" = " if line.startswith("\t\t") else ": ")
    return name, value.strip('"')


def _pactl(*words: str) -> str | None:
    try:
        done = subprocess.run(
            ["pactl", *words],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=_environment(),
            timeout=_ANSWER_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done.stdout.decode(errors="replace")


def _environment() -> dict[str, str]:
    # It translates what it prints.
    return os.environ | {"LC_ALL": "C"}
