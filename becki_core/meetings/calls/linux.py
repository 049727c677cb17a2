"""Who holds a microphone on Linux. The sound server says when that changes."""

import threading
from collections.abc import Iterator

from becki_core.meetings.calls import pulse

_LOOK_SECONDS = 3
_LONGEST_PAUSE_SECONDS = 60
_NAMING = ("application.name", "application.process.binary", "application.id")


def follow_holders(closed: threading.Event) -> Iterator[list[str] | None]:
    pause = 1
    while not closed.is_set():
        if not (pulse.is_listening() and pulse.has_pactl()):
            closed.wait(_LOOK_SECONDS)
            continue
        for _ in pulse.changes({"source-output"}, closed):
            names = _holders()
            pause = pause if names is None else 1
            yield names
        yield None
        closed.wait(pause)
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)


def _holders() -> list[str] | None:
    streams = pulse.recording_streams()
    if not streams:
        return None if streams is None else []
    if (sources := pulse.sources()) is None:
        return None
    return [
        " ".join(stream.get(name, "") for name in _NAMING)
        for stream in streams
        if sources.is_microphone(stream.get("Source", "")) and not _is_level_meter(stream)
    ]


def _is_level_meter(stream: dict[str, str]) -> bool:
    flags = (stream.get("stream.monitor"), stream.get("resample.peaks"))
    return stream.get("Resample method") == "peaks" or "true" in flags
