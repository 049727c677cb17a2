from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from becki_core.meetings.folder import State, Track
from becki_core.meetings.speech import transcriber
from becki_core.meetings.speech.live import turns_so_far
from becki_core.meetings.speech.transcriber import Transcriber, transcribe
from becki_core.meetings.tracks import RATE, TrackWriter
from becki_core.model.errors import InvalidInputError
from tests.rig.speech import mixed, pcm, silence, spoken

PLAN = "We will move the meeting to Monday morning. The budget stays the same for now."
REPLY = "I will send the report on Friday."


def text(turns, speaker=None):
    return " ".join(own["text"] for own in turns if speaker in (None, own["speaker"])).lower()


def test_a_growing_track_is_shown_and_a_new_transcriber_goes_on_from_its_place(api, recorded):
    folder = recorded()
    sound = mixed((0, spoken(PLAN)), (5.3, spoken(f"{REPLY} Thank you all for coming today.")))
    with closing(TrackWriter(folder.audio(Track.MICROPHONE))) as track:
        track.write(pcm(sound[: 7 * RATE]))
        first = Transcriber(api, folder)
        while first.advance(is_whole=False):
            pass
        assert "budget" in text(turns_so_far(folder), "You")
        track.write(pcm(sound[7 * RATE :]))
    with (folder.progress / "journal.jsonl").open("ab") as journal:
        journal.write(b'{"track": "microphone", "pla')
    # What is settled is not heard again.
    with folder.audio(Track.MICROPHONE).open("r+b") as file:
        file.seek(44)
        file.write(pcm(silence(2)))

    transcribe(api, folder)

    said = text(folder.transcript(), "You")
    assert [said.count(word) for word in ("monday", "budget", "report", "coming")] == [1] * 4
    assert not folder.progress.exists()


def test_the_loudspeaker_is_not_heard_twice_and_the_user_is_heard_over_it(api, recorded):
    system = spoken(f"{PLAN} Nobody has asked about the second office yet.", "john")
    microphone = mixed((0.12, system / 4), (2, spoken(REPLY)))
    folder = recorded(microphone=microphone, system=system)
    folder.change(speakers=2)
    progress = []

    transcribe(api, folder, lambda *seconds: progress.append(seconds))

    turns = folder.transcript()
    assert [turn["speaker"] for turn in turns] == ["Speaker 1", "You", "Speaker 1"]
    assert "report" in text(turns, "You")
    assert [text(turns).count(word) for word in ("monday", "budget", "office")] == [1] * 3
    assert turns[1]["start"] == pytest.approx(2, abs=0.5)
    assert progress[-1] == pytest.approx((len(microphone) / RATE,) * 2)


def test_a_name_from_the_vault_is_spelled_but_never_heard_in_noise(api, recorded, monkeypatch):
    monkeypatch.setattr(transcriber, "spelling_hints", lambda _: ["Becki", "Priyanka", "Fridge"])
    time = np.arange(4 * RATE) / RATE
    hiss = np.random.default_rng(0).normal(size=len(time))
    chord = sum(np.sin(2 * np.pi * pitch * time) for pitch in (220, 277, 330)) * (time % 0.5 < 0.4)
    noises = np.concatenate([silence(3), hiss / 3_000, hiss / 10, chord / 10])
    quiet = spoken("Becki is ready, and Priyanka will move it on Friday.", "john") / 100
    folder = recorded(microphone=quiet, system=mixed((5, noises)))

    transcribe(api, folder)

    (turn,) = folder.transcript()
    assert all(word in turn["text"] for word in ("Becki", "Priyanka", "Friday."))


def test_one_microphone_is_split_when_several_are_said_to_speak(api, recorded):
    folder = recorded(microphone=mixed((0, spoken(PLAN)), (40, spoken(REPLY, "john"))))
    folder.change(speakers=2)

    transcribe(api, folder)

    first, second = folder.transcript()
    assert (first["speaker"], second["speaker"]) == ("Speaker 1", "Speaker 2")
    assert second["start"] == pytest.approx(40, abs=0.5)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_it_goes_on_when_there_is_no_room_to_keep_its_place(api, recorded):
    folder = recorded(microphone=spoken(REPLY))
    started = Transcriber(api, folder)
    (folder.progress / "journal.jsonl").symlink_to("/dev/full")

    started.run()

    assert "report" in text(folder.transcript())


@pytest.mark.parametrize("choice", [{"model": "enormous"}, {"language": "klingon"}])
def test_a_bad_choice_fails_the_meeting_and_keeps_its_audio(api, recorded, choice):
    folder = recorded(microphone=silence(1))
    folder.change(**choice)

    with pytest.raises(InvalidInputError, match=next(iter(choice.values()))):
        transcribe(api, folder)

    assert (folder.state(), folder.tracks()) == (State.FAILED, [Track.MICROPHONE])
