import os
import socket
import subprocess
import sys

from becki_core.meetings.folder import State
from becki_core.meetings.speech import process
from becki_core.meetings.speech.live import setback
from becki_core.meetings.speech.process import launch_transcriber
from becki_core.model.settings import Settings
from tests.rig.speech import spoken
from tests.rig.waiting import eventually


def test_without_a_network_it_says_so_waits_and_finishes_later(
    api, recorded, tmp_path, monkeypatch
):
    folder = recorded(microphone=spoken("I will send the report on Friday."))
    with socket.socket() as deaf, monkeypatch.context() as offline:
        deaf.bind(("127.0.0.1", 0))
        offline.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        offline.setenv("BECKI_CACHE", str(tmp_path / "cache"))
        launch_transcriber(Settings.load(), folder)
        error = eventually(lambda: setback(folder))
    eventually(lambda: not folder.transcriber.is_running())
    assert "Could not download openai/whisper-tiny" in error.cause
    assert folder.state() == State.TRANSCRIBING
    assert not list((tmp_path / "cache").glob("models/*/*"))

    os.utime(folder.path / "launches", (0, 0))
    launch_transcriber(Settings.load(), folder)

    eventually(lambda: folder.state() == State.LOCAL and not folder.transcriber.is_running())
    assert "report" in folder.transcript()[0]["text"]
    assert setback(folder) is None
    assert "report" not in folder.transcriber.log.read_text()


def test_a_transcriber_that_keeps_dying_is_launched_ever_more_seldom(recorded, monkeypatch):
    folder, launched, clock = recorded(), [], []
    monkeypatch.setattr(process, "launch", lambda *_: launched.append(clock[-1]))
    for second in range(0, 3_600, 5):
        clock.append(second)
        launch_transcriber(Settings.load(), folder)
        earlier = (folder.path / "launches").stat().st_mtime - 5
        os.utime(folder.path / "launches", (earlier, earlier))

    assert 0 < launched[1] < launched[2] - launched[1]
    assert 8 < len(launched) < 15


def test_watching_and_launching_load_no_speech_library():
    modules = ", ".join(f"becki_core.meetings.speech.{own}" for own in ("process", "live", "files"))
    program = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()

    assert not {"numpy", "av", "faster_whisper", "onnxruntime"} & set(loaded)
