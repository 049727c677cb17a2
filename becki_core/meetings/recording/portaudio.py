"""Input devices, through sounddevice."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from becki_core.meetings.folder import Track
from becki_core.meetings.recording.devices import (
    BLOCK_SECONDS,
    Block,
    Device,
    choose,
    no_microphone,
)
from becki_core.meetings.tracks import RATE
from becki_core.model.errors import UnavailableError

# Room for a busy machine to fall behind in.
_BUFFER_SECONDS = 0.5


def find_input(track: Track, name: str) -> Device:
    if name:
        return choose(track, name, inputs())
    sounddevice = _sounddevice()
    try:
        return _device(sounddevice.query_devices(kind="input"))
    except (sounddevice.PortAudioError, ValueError):
        raise no_microphone() from None


def inputs() -> list[Device]:
    return [_device(own) for own in _sounddevice().query_devices() if own["max_input_channels"]]


def _device(known: dict[str, Any]) -> Device:
    return Device(known["name"], partial(_listen, known))


def _listen(known: dict[str, Any]) -> Iterator[Block]:
    stream, rate = _open(known)
    stream.start()
    while True:
        yield Block(stream.read(round(rate * BLOCK_SECONDS))[0], rate)


def _open(known: dict[str, Any]) -> tuple[Any, int]:
    sounddevice = _sounddevice()
    own_rate, most = round(known["default_samplerate"]), known["max_input_channels"]
    reason = ""
    for rate, channels in ((RATE, 1), (own_rate, min(most, 2)), (own_rate, most)):
        try:
            return sounddevice.InputStream(
                device=known["index"],
                samplerate=rate,
                channels=channels,
                dtype="float32",
                blocksize=round(rate * BLOCK_SECONDS),
                latency=_BUFFER_SECONDS,
            ), rate
        except sounddevice.PortAudioError as error:
            reason = str(error.args[0]).rpartition(": ")[2]
    raise UnavailableError(
        f"{known['name']!r} cannot be opened: {reason}.",
        "Close any program that has it to itself, and check that Becki may use it.",
    )


def _sounddevice() -> Any:
    try:
        import sounddevice
    except (ImportError, OSError):
        install = "Install it: `apt install libportaudio2`, or `dnf install portaudio`."
        raise UnavailableError(
            "PortAudio is missing.", install if sys.platform == "linux" else "Install Becki again."
        ) from None
    return sounddevice
