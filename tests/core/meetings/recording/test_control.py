"""The agent, the recorder and the transcriber as real processes."""

import os
import signal
import subprocess
import sys
import time
import wave
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import psutil
import pytest

from becki_core.agent.meetings import Requests
from becki_core.client.background import running_pids, start_agent, stop_all
from becki_core.meetings.calls.offer import CONSENT, offered_call
from becki_core.meetings.folder import Details, MeetingFolder, State, Track
from becki_core.meetings.recording import request
from becki_core.meetings.recording.control import (
    record_here,
    recording_now,
    start_recording,
    stop_recording,
)
from becki_core.meetings.tracks import count_samples
from becki_core.model.errors import ConflictError, InvalidInputError, NotFoundError
from becki_core.model.meetings import new_meeting_id
from becki_core.model.processes import is_alive
from becki_core.model.settings import Settings
from tests.rig.speech import say
from tests.rig.waiting import eventually

DETAILS = Details("2020-01-01T00:00:00+00:00", title="Stand-up")
FOREGROUND = """
from becki_core.meetings.folder import Details
from becki_core.meetings.recording.control import record_here
from becki_core.model.settings import Settings
record_here(Settings.load(), Details(""), lambda folder: print(folder.id, flush=True))
print("ended")
"""


@pytest.fixture
def home(tmp_path, monkeypatch, alice):
    monkeypatch.setenv("BECKI_HOME", str(tmp_path / "höme"))
    monkeypatch.setenv("BECKI_URL", alice.server.url)
    monkeypatch.setenv("BECKI_TOKEN", alice.token)
    monkeypatch.setenv("BECKI_SPEECH_MODEL", "tiny")
    home = Settings.load().home
    yield home
    stop_all(home)


def is_whole(folder):
    with wave.open(str(folder.audio(Track.MICROPHONE))) as file:
        return file.getnframes() == count_samples(folder.audio(Track.MICROPHONE))


def test_the_agent_records_with_the_askers_devices_and_settings(sound, desktop, home, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("PULSE_SERVER", f"unix:{home.folder}/none")
        elsewhere.setenv("BECKI_MICROPHONE", "yeti")
        elsewhere.setenv("BECKI_SPEECH_MODEL", "base")
        start_agent(Settings.load())
    for name in ("speech_model", "microphone"):
        with pytest.raises(InvalidInputError, match="'nonsense'"):
            start_recording(Settings(home, Settings.load().values | {name: "nonsense"}), DETAILS)
    assert (MeetingFolder.all(home), recording_now(home)) == ([], None)

    folder = start_recording(Settings.load(), DETAILS)
    details = folder.details()
    assert (folder.state(), details.title, details.model) == (State.RECORDING, "Stand-up", "tiny")
    assert details.started_at > "2025"
    with pytest.raises(ConflictError):
        start_recording(Settings.load(), DETAILS)
    players = [sound.speak(say("Good morning."))]

    def moves_the_meter():
        if players[-1].poll() is not None:
            players.append(sound.speak(say("Good morning.")))
        return recording_now(home).levels[Track.MICROPHONE] > 0.4

    eventually(moves_the_meter)
    assert recording_now(home).levels[Track.SYSTEM] == 0

    assert stop_recording(home, speakers=3).id == folder.id
    assert (recording_now(home), folder.details().speakers, is_whole(folder)) == (None, 3, True)
    with pytest.raises(NotFoundError):
        stop_recording(home)
    eventually(lambda: len(desktop.shown) == 2)
    assert set(desktop.titles()) == {"Becki is recording", "Becki has stopped recording"}
    assert CONSENT in [own.body for own in desktop.shown]
    assert home.recorder.log.read_text() == ""


def test_the_offers_button_records_and_a_killed_recorder_is_reported(sound, desktop, home):
    start_agent(Settings.load())
    sound.hold_microphone("ZOOM VoiceEngine")
    (offer,) = eventually(lambda: desktop.shown)
    assert (offered_call(home), recording_now(home)) == ("Zoom", None)
    desktop.press(offer)
    folder = eventually(lambda: recording_now(home)).folder
    assert (offered_call(home), folder.details().title) == (None, "Zoom")

    recorder = psutil.Process(home.recorder.read()["pid"])
    below = [own for own in recorder.children(recursive=True) if own.nice() == recorder.nice()]
    recorder.kill()
    eventually(lambda: not is_alive(recorder))
    # Its lock goes with its last thread, a moment after the process shows as dead.
    eventually(lambda: recording_now(home) is None)
    eventually(lambda: "Becki has stopped recording" in desktop.titles())
    assert folder.details().warnings == ["The recording was cut short."]
    eventually(lambda: folder.state() != State.TRANSCRIBING and not any(map(is_alive, below)))
    assert desktop.titles().count(offer.title) == 1

    rest = [psutil.Process(home.agent.read()["pid"])]
    rest += rest[0].children(recursive=True)
    rest[0].kill()
    eventually(lambda: not any(map(is_alive, rest)))


def test_a_pause_from_another_machine_ends_it_with_no_agent_running(sound, desktop, home, alice):
    def pause(_):
        alice.post("rules/set", kind="pause", on=True)
        eventually(lambda: not recording_now(home))

    folder = record_here(Settings.load(), DETAILS, pause)
    why = "The recording ended because Becki was paused."
    assert (folder.details().warnings[-1], is_whole(folder)) == (why, True)
    eventually(lambda: any(why in own.body for own in desktop.shown))
    with pytest.raises(ConflictError, match="paused"):
        record_here(Settings.load(), DETAILS, pause)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_a_recording_in_the_foreground_ends_whole_with_its_terminal(sound, home, ending):
    command = [sys.executable, "-c", FOREGROUND]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as terminal:
        folder = MeetingFolder(home, terminal.stdout.readline().strip())
        assert recording_now(home).folder.id == folder.id
        terminal.send_signal(ending)
        assert terminal.stdout.read() == ("" if ending == signal.SIGKILL else "ended\n")
    eventually(lambda: not folder.is_recording())
    assert is_whole(folder)


def test_becki_stop_ends_the_recording_and_not_the_program_that_shows_it(sound, home):
    with ThreadPoolExecutor() as pool:
        ended = pool.submit(record_here, Settings.load(), DETAILS, lambda _: None)
        eventually(lambda: recording_now(home))
        assert os.getpid() not in running_pids(home)
        stop_all(home)
        assert is_whole(ended.result())


@pytest.mark.parametrize("staleness", ["old", "asker gone", "damaged"])
def test_a_stale_request_starts_nothing(home, monkeypatch, staleness):
    settings, meeting = Settings.load(), new_meeting_id()
    with monkeypatch.context() as earlier:
        if staleness == "old":
            earlier.setattr(time, "time", lambda now=time.time: now() - 600)
        elif staleness == "asker gone":
            with subprocess.Popen(["true"]) as asker:
                earlier.setattr(os, "getpid", lambda: asker.pid)
        request.ask(settings, meeting, asdict(DETAILS), is_foreground=False)
    if staleness == "damaged":
        next(home.folder.glob("*/m_*.json")).write_text("[")
    Requests(settings).serve()
    assert (request.requested_meetings(home), home.recorder.log.exists()) == ([], False)


def test_the_agent_loads_no_sound_library():
    code = "import sys, becki_core.agent.process; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "becki_core.agent.meetings" in loaded
    assert not {"numpy", "av", "sounddevice", "faster_whisper"} & set(loaded.split())
