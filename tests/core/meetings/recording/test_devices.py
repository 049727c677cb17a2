"""The libraries of macOS and Windows are stood in for: nothing here has run on either."""

import sys
from contextlib import nullcontext
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from becki_core.meetings.folder import Track
from becki_core.meetings.recording import macos, portaudio, windows
from becki_core.meetings.recording.conversion import as_track
from becki_core.meetings.recording.devices import Block, Device, choose
from becki_core.meetings.tracks import RATE
from becki_core.model.errors import InvalidInputError, UnavailableError


def tone(pitch, rate, channels=1):
    wave = 0.5 * np.sin(2 * np.pi * pitch * np.arange(rate) / rate)
    return wave.astype(np.float32)[:, None].repeat(channels, axis=1)


def pitch_of(blocks):
    sound = np.concatenate(list(islice(as_track(blocks), 5)))
    return np.abs(np.fft.rfft(sound)).argmax() * RATE / len(sound)


@pytest.fixture
def inputs(monkeypatch):
    """Sets the devices that PortAudio lists. Each takes only 44.1 kHz in stereo."""

    class PortAudioError(Exception): ...

    def open_stream(samplerate, channels, **_):
        if (samplerate, channels) != (44_100, 2):
            raise PortAudioError("Error opening InputStream: Invalid sample rate")
        return SimpleNamespace(start=list, read=lambda count: (tone(440, 44_100, 2)[:count], False))

    def install(*names):
        layout = {"index": 0, "max_input_channels": 2, "default_samplerate": 44_100.0}
        library = SimpleNamespace(
            PortAudioError=PortAudioError,
            InputStream=open_stream,
            query_devices=lambda: [{"name": name, **layout} for name in names],
        )
        monkeypatch.setitem(sys.modules, "sounddevice", library)

    return install


@pytest.mark.parametrize(("rate", "channels"), [(8_000, 1), (16_000, 2), (44_100, 2), (96_000, 6)])
def test_any_rate_and_layout_keeps_its_pitch_and_length(rate, channels):
    blocks = [Block(part, rate) for part in np.array_split(tone(440, rate, channels), 37)]
    assert pitch_of(blocks) == 440
    assert sum(map(len, as_track(blocks))) in (RATE, 0.9 * RATE)


def test_what_is_too_high_for_the_track_does_not_fold_into_it():
    pieces = list(as_track([Block(tone(12_000, 48_000), 48_000)]))
    assert np.abs(pieces[3]).max() < 50


def test_a_device_that_refuses_the_tracks_rate_is_opened_at_its_own(inputs):
    inputs("Mikrofön")
    assert pitch_of(portaudio.find_input(Track.MICROPHONE, "MIKROFÖN").listen()) == 440


def test_a_name_is_whole_or_a_part_that_one_device_has():
    devices = [Device("USB", list), Device("USB Headset", list), Device("Desk", list, "usb-0d8c")]
    chosen = [choose(Track.MICROPHONE, name, devices).name for name in ("usb", "head", "0d8c")]
    assert chosen == ["USB", "USB Headset", "Desk"]
    with pytest.raises(InvalidInputError, match="Several devices"):
        choose(Track.MICROPHONE, "us", devices)


@pytest.mark.parametrize("width", [2, 3, 4, None])
def test_macos_taps_the_output_in_any_sample_format(monkeypatch, width):
    data = tone(440, 48_000, 2)
    if width:
        data = (data * 2**31).astype("<i4").view(np.uint8).reshape(-1, 4)[:, -width:]
    layout = SimpleNamespace(
        sample_rate=48_000.0, num_channels=2, bytes_per_sample=width or 4, is_float=not width
    )

    def record_system_audio(*, on_buffer):
        buffer = SimpleNamespace(data=data.tobytes(), format=layout)
        return SimpleNamespace(start=lambda: on_buffer(buffer), capture_failed=False, close=list)

    catap = SimpleNamespace(record_system_audio=record_system_audio)
    monkeypatch.setitem(sys.modules, "catap", catap)
    assert pitch_of(macos.find_device(Track.SYSTEM, "").listen()) == 440


def test_an_older_macos_needs_a_loopback_device(monkeypatch, inputs):
    monkeypatch.setitem(sys.modules, "catap", None)
    inputs("MacBook Pro Microphone", "BlackHole 2ch")
    assert macos.find_device(Track.SYSTEM, "").name == "BlackHole 2ch"
    inputs("MacBook Pro Microphone")
    with pytest.raises(UnavailableError, match="install BlackHole"):
        macos.find_device(Track.SYSTEM, "")


def test_windows_records_the_default_output_until_another_is_chosen(monkeypatch):
    def recorder(samplerate, channels, blocksize):
        sound = tone(440, samplerate, channels)
        return nullcontext(SimpleNamespace(record=lambda count: sound[:count]))

    outputs = [SimpleNamespace(id=name, name=name) for name in ("Headset", "Speakers")]
    loopbacks = {("Speakers", True): SimpleNamespace(recorder=recorder)}
    soundcard = SimpleNamespace(
        default_speaker=lambda: outputs[-1],
        get_microphone=lambda id, include_loopback: loopbacks[id, include_loopback],
    )
    monkeypatch.setitem(sys.modules, "soundcard", soundcard)
    blocks = windows.find_device(Track.SYSTEM, "").listen()
    assert pitch_of(blocks) == 440
    outputs.pop()
    assert len(list(islice(blocks, 100))) < 100
