import os
from datetime import UTC, datetime

import av
import numpy as np
import pytest

from becki_core.client.credentials import Login, save_login
from becki_core.meetings.folder import MeetingFolder, State
from becki_core.meetings.library import label_speaker, show_meeting
from becki_core.meetings.speech.files import transcribe_again, transcribe_file
from becki_core.meetings.tracks import RATE
from becki_core.model.errors import BeckiError, NotFoundError
from tests.rig.speech import pcm, say, silence, spoken, write_wav

REPLY = "I will send the report on Friday."


def write_media(path, sound=None, codec="aac", *, picture=False, **metadata):
    with av.open(str(path), "w") as file:
        file.metadata.update(metadata)
        streams = []
        if picture:
            frame = av.VideoFrame.from_ndarray(np.zeros((480, 640, 3), np.uint8), "rgb24")
            streams.append((file.add_stream("mpeg4"), frame))
        if sound is not None:
            frame = av.AudioFrame.from_ndarray(
                np.frombuffer(pcm(sound), "<i2")[None], "s16", "mono"
            )
            frame.sample_rate, frame.pts = RATE, 0
            streams.append((file.add_stream(codec, 44_100), frame))
        for stream, frame in streams:
            file.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def test_a_video_is_stored_once_and_keeps_its_corrections(api, alice, tmp_path):
    save_login(api.home, Login(api.connection.login.url, ("meeting",), alice.token))
    path = tmp_path / "Plan för mars.mp4"
    write_media(path, spoken(REPLY), picture=True, creation_time="2024-03-02T10:15:00Z")

    folder = transcribe_file(api, path)
    label_speaker(api, folder.id, "Maria", speaker="Speaker 1")
    again = transcribe_file(api, path.rename(tmp_path / "copy"))

    meeting = show_meeting(api, again.id)
    assert (again.id, meeting["state"], meeting["title"]) == (folder.id, "stored", "Plan för mars")
    assert datetime.fromisoformat(meeting["started_at"]) == datetime(2024, 3, 2, 10, 15, tzinfo=UTC)
    assert [(own["speaker"], "report" in own["text"]) for own in meeting["turns"]] == [
        ("Maria", True)
    ]
    assert not folder.details().warnings


@pytest.mark.parametrize("name", ["http:x.wav", "concat:a|b.wav"])
def test_any_name_is_a_local_file_and_silence_is_an_empty_transcript(
    api, tmp_path, monkeypatch, name
):
    monkeypatch.chdir(tmp_path)
    path = write_wav(tmp_path / name, silence(2)).relative_to(tmp_path)
    os.utime(path, (1_700_000_000,) * 2)

    folder = transcribe_file(api, path)

    assert folder.transcript() == []
    assert datetime.fromisoformat(folder.details().started_at).timestamp() == 1_700_000_000


@pytest.mark.parametrize(
    ("name", "codec"), [("a.flac", "flac"), ("a.wav", "pcm_s16le"), ("a.mkv", "flac")]
)
def test_a_file_that_is_cut_short_is_read_as_far_as_it_goes(api, tmp_path, name, codec):
    hiss = np.random.default_rng(0).normal(size=8 * RATE) / 20
    path = write_media(tmp_path / name, hiss, codec)
    os.truncate(path, path.stat().st_size // 2)

    folder = transcribe_file(api, path)

    assert folder.details().warnings == [
        "The file is cut short or damaged: 4 s of it could be read."
    ]


def _playlist(text):
    def write(path):
        (path.parent / "other.wav").write_bytes(say(REPLY).read_bytes())
        path.write_text(text)

    return write


def _huge(path):
    path.touch()
    os.truncate(path, 4 * 1024**3 + 1)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("gone.wav", lambda _: None, "cannot be read"),
        ("folder", lambda path: path.mkdir(), "not a file"),
        ("empty.wav", lambda path: path.touch(), "is empty"),
        ("notes.mp3", lambda path: path.write_text("No sound here.\n" * 99), "not an audio"),
        ("header.wav", lambda path: write_wav(path, silence(0)), "not an audio"),
        ("mute.mp4", lambda path: write_media(path, picture=True), "has no sound"),
        ("huge.wav", _huge, "4 GiB"),
        ("list.ffconcat", _playlist("ffconcat version 1.0\nfile other.wav\n"), "not an audio"),
        (
            "list.m3u8",
            _playlist("#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nother.wav\n#EXT-X-ENDLIST\n"),
            "not an audio",
        ),
    ],
)
def test_what_is_no_recording_is_refused_and_leaves_nothing(api, tmp_path, name, make, cause):
    make(tmp_path / name)

    with pytest.raises(BeckiError, match=cause):
        transcribe_file(api, tmp_path / name)

    assert not list(api.home.meetings.glob("m_*"))


def test_an_interruption_leaves_it_to_be_finished(api):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        transcribe_file(api, say(REPLY), on_progress=interrupt)

    (folder,) = MeetingFolder.all(api.home)
    assert (folder.state(), folder.transcriber.is_running()) == (State.TRANSCRIBING, False)
    transcribe_again(api, folder)
    assert [turn["text"].count("report") for turn in folder.transcript()] == [1]


def test_a_meeting_whose_audio_is_gone_cannot_be_transcribed_again(api, recorded):
    with pytest.raises(NotFoundError, match="keep_audio_days"):
        transcribe_again(api, recorded())
