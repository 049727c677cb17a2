"""Windows. System audio comes from WASAPI's loopback, which sounddevice's PortAudio lacks."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any

from becki_core.meetings.folder import Track
from becki_core.meetings.recording import portaudio
from becki_core.meetings.recording.devices import BLOCK_SECONDS, Block, Device, choose
from becki_core.meetings.tracks import RATE
from becki_core.model.errors import UnavailableError

SILENCE = {
    Track.MICROPHONE: "Unless it is muted, let desktop apps use it under "
    "Settings > Privacy & security > Microphone.",
    Track.SYSTEM: "If others are speaking, check that the call plays on the default output.",
}
_BLOCKS_PER_LOOK = 10


def find_device(track: Track, name: str) -> Device:
    if track == Track.MICROPHONE:
        return portaudio.find_input(track, name)
    try:
        import soundcard

        if name:
            known = soundcard.all_microphones(include_loopback=True)
            named = [Device(own.name, partial(_listen, own, lambda: True)) for own in known]
            return choose(track, name, named)
        speaker = soundcard.default_speaker()
        loopback = soundcard.get_microphone(speaker.id, include_loopback=True)
    except (ImportError, RuntimeError, IndexError):
        raise UnavailableError(
            "Windows gives no loopback of its output.", "Choose an output in its sound settings."
        ) from None
    listen = partial(_listen, loopback, lambda: soundcard.default_speaker().id == speaker.id)
    return Device(speaker.name, listen)


def _listen(device: Any, is_meant: Callable[[], bool]) -> Iterator[Block]:
    # soundcard garbles a recording of one channel. Its `blocksize` is the system's buffer.
    with device.recorder(samplerate=RATE, channels=2, blocksize=RATE // 2) as recorder:
        for number in count(1):
            yield Block(recorder.record(round(RATE * BLOCK_SECONDS)), RATE)
            if number % _BLOCKS_PER_LOOK == 0 and not is_meant():
                return
