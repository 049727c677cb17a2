import numpy as np
import pytest

from becki_core.meetings.folder import Details, Track
from becki_core.meetings.speech.journal import Heard
from becki_core.meetings.speech.speakers import by_voice
from becki_core.meetings.speech.voices import embed_speech
from becki_core.meetings.speech.words import Word
from becki_core.meetings.tracks import RATE
from tests.rig.speech import spoken

LINES = (
    "We will move the meeting to Monday morning. The budget stays the same for now.",
    "I will send the report on Friday. Thank you all for coming today.",
)


def heard(voices, at):
    track = Heard()
    for voice in voices:
        for line in LINES:
            sound = spoken(line, voice)
            seconds = len(sound) / RATE
            times = np.linspace(at, at + seconds - 0.7, len(line.split()))
            track.words += [
                Word(t, t + 0.3, f" {w}") for t, w in zip(times, line.split(), strict=True)
            ]
            track.windows.append(embed_speech(sound, [(0, seconds - 0.3)], at))
            at += seconds + 1
    return track


@pytest.mark.parametrize(
    ("microphone", "system", "details", "expected"),
    [
        (["linda"], [], {}, ["You"]),
        (["linda", "john"], [], {}, ["Speaker 1", "Speaker 2"]),
        (["linda", "john"], [], {"speakers": 1}, ["You"]),
        (["linda"], [], {"in_person": True}, ["Speaker 1"]),
        (["john"], ["linda", "john"], {"speakers": 3}, ["You", "Speaker 1", "Speaker 2"]),
        ([], ["linda", "john"], {"speakers": 2}, ["Speaker 1", "Speaker 2"]),
        (["linda"], ["john"], {"in_person": True}, ["Speaker 1", "Speaker 2"]),
    ],
)
def test_who_is_called_what(microphone, system, details, expected):
    tracks = {Track.MICROPHONE: heard(microphone, 0), Track.SYSTEM: heard(system, 60)}

    said = by_voice(tracks | {Track.FILE: Heard()}, Details("", **details))

    assert list(dict.fromkeys(speaker for track in said for speaker, _ in track)) == expected
