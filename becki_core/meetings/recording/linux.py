"""Linux. PortAudio sees the sound server as one device, and a variable picks the source."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from becki_core.meetings.calls import pulse
from becki_core.meetings.folder import Track
from becki_core.meetings.recording import portaudio
from becki_core.meetings.recording.devices import Block, Device, choose, no_microphone
from becki_core.model.errors import UnavailableError

SILENCE = {
    Track.MICROPHONE: "Check that it is not muted, and is the input chosen in the sound settings.",
    Track.SYSTEM: "If others are speaking, check that the call plays on the default output.",
}


def find_device(track: Track, name: str) -> Device:
    # So the desktop names who listens, and PipeWire's sound effects leave the stream where it is.
    os.environ["PULSE_PROP_OVERRIDE"] = "application.name=Becki node.dont-move=true"
    inputs = portaudio.inputs()
    server = next((own for own in inputs if own.name == "pulse"), None)
    sources = pulse.sources() if server else None
    if not (server and sources):
        if name or track == Track.MICROPHONE:
            return portaudio.find_input(track, name)
        if server:
            return Device("the default output", partial(_listen, server, "@DEFAULT_MONITOR@"))
        raise UnavailableError(
            "No PulseAudio or PipeWire answers.",
            "Start one, and install ALSA's plug-in for it: `apt install libasound2-plugins`, "
            "or `dnf install alsa-plugins-pulseaudio`.",
        )

    def offer(source: pulse.Source, is_meant: Callable[[pulse.Sources], bool]) -> Device:
        listen = partial(_listen_while, server, source, is_meant)
        is_unique = sum(own.description == source.description for own in sources.all) == 1
        is_stand_in = track == Track.MICROPHONE and source.is_monitor
        title = source.description if is_unique else source.name
        return Device(title, listen, source.name, is_stand_in)

    if name:
        named = [offer(own, partial(_has, own.number)) for own in sources.all]
        return choose(track, name, named + inputs)
    if default := _default(track, sources):
        return offer(default, lambda later: _default(track, later) == default)
    if track == Track.MICROPHONE:
        raise no_microphone()
    raise UnavailableError("There is no output.", "Choose one in the system's sound settings.")


def _default(track: Track, sources: pulse.Sources) -> pulse.Source | None:
    return sources.microphone if track == Track.MICROPHONE else sources.loudspeakers


def _has(number: str, sources: pulse.Sources) -> bool:
    return any(own.number == number for own in sources.all)


def _listen(server: Device, source: str) -> Iterator[Block]:
    os.environ["PULSE_SOURCE"] = source
    return server.listen()


def _listen_while(
    server: Device, source: pulse.Source, is_meant: Callable[[pulse.Sources], bool]
) -> Iterator[Block]:
    """The server moves a stream when its source goes, and along with the default source."""
    is_wrong, is_doubted = threading.Event(), threading.Event()

    def has_strayed(sources: pulse.Sources) -> bool:
        heard = pulse.own_sources()
        return any(own.number in heard for own in sources.all if own.number != source.number)

    def watch() -> None:
        with suppress(OSError):
            for _ in pulse.changes({"source-output", "server"}, is_wrong, settle=0):
                is_doubted.set()
                if (sources := pulse.sources()) and (not is_meant(sources) or has_strayed(sources)):
                    is_wrong.set()
                    return
                is_doubted.clear()
        is_doubted.clear()

    threading.Thread(target=watch, daemon=True).start()
    # What comes while the server is being asked may be another source's sound.
    held = []
    for block in _listen(server, source.name):
        if is_wrong.is_set():
            return
        held.append(block)
        if not is_doubted.is_set():
            yield from held
            held = []
