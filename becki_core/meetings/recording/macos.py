"""macOS. System audio comes from a Core Audio tap, or before 14.2 from a loopback device."""

from collections.abc import Iterator
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from becki_core.meetings.folder import Track
from becki_core.meetings.recording import portaudio
from becki_core.meetings.recording.devices import Block, Device
from becki_core.meetings.tracks import RATE
from becki_core.model.errors import BeckiError, UnavailableError

_ALLOW = "allow your terminal under System Settings > Privacy & Security > {}"
_FOREGROUND = "and record with `becki meeting record --foreground`."
SILENCE = {
    Track.MICROPHONE: f"Unless it is muted, {_ALLOW.format('Microphone')}, {_FOREGROUND}",
    Track.SYSTEM: "If others are speaking, "
    f"{_ALLOW.format('Screen & System Audio Recording')}, {_FOREGROUND}",
}
_LOOPBACKS = ("blackhole", "loopback", "soundflower")
_IDLE_SECONDS = 0.5


def find_device(track: Track, name: str) -> Device:
    if name or track == Track.MICROPHONE:
        return portaudio.find_input(track, name)
    try:
        import catap
    except ImportError:
        return _loopback()
    return Device("a Core Audio tap", partial(_tap, catap))


def _loopback() -> Device:
    for device in portaudio.inputs():
        if any(word in device.name.casefold() for word in _LOOPBACKS):
            return device
    raise _no_tap()


def _no_tap() -> BeckiError:
    return UnavailableError(
        "macOS gives no tap on its output, and there is no loopback device.",
        "Use macOS 14.2 or later, or install BlackHole and play through a Multi-Output Device.",
    )


def _tap(catap: Any) -> Iterator[Block]:
    import numpy as np

    buffers: SimpleQueue[Any] = SimpleQueue()
    try:
        session = catap.record_system_audio(on_buffer=buffers.put)
        session.start()
    except (OSError, RuntimeError):
        yield from _loopback().listen()
        return
    try:
        while not session.capture_failed:
            try:
                yield _block(buffers.get(timeout=_IDLE_SECONDS))
            except Empty:  # Nothing is playing.
                yield Block(np.zeros((round(RATE * _IDLE_SECONDS), 1), np.float32), RATE)
    finally:
        session.close()


def _block(buffer: Any) -> Block:
    import numpy as np

    layout = buffer.format
    width = layout.bytes_per_sample
    if layout.is_float:
        samples = np.frombuffer(buffer.data, f"<f{width}")
    else:
        # The highest two bytes, whatever the width.
        highest = np.frombuffer(buffer.data, np.uint8).reshape(-1, width)[:, -2:]
        samples = highest.copy().view("<i2") / 32_768
    frames = samples.astype(np.float32).reshape(-1, layout.num_channels)
    return Block(frames, round(layout.sample_rate))
