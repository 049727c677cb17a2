import os

import pytest

from becki_core.connect.machine import Machine
from becki_core.doctor.microphone import check_microphone
from becki_core.model.home import Home
from becki_core.model.settings import Settings


def check(tmp_path, **settings):
    findings = check_microphone(Machine.here(Settings(Home(tmp_path / "home"), settings)))
    return {own.name: f"{own.status}: {own.detail} {own.fix}".strip() for own in findings}


def test_it_names_both_devices(sound, tmp_path):
    assert check(tmp_path) == {
        "microphone": "ok: Becki would record Microphone.",
        "system_audio": "ok: Becki would record speakers.monitor.",
    }


def test_bad_settings_are_named(sound, tmp_path):
    found = check(tmp_path, microphone="yeti", system_audio="off", detect_calls="maybe")
    assert "No device is called 'yeti'" in found["microphone"]
    assert found["system_audio"].startswith("skipped")
    assert found["calls"].startswith("fault: detect_calls cannot be 'maybe'")


@pytest.mark.parametrize(
    ("sounddevice", "words"),
    [
        ("raise OSError('PortAudio library not found')", "PortAudio is missing"),
        ("import os; os._exit(139)", "sound system failed"),
    ],
)
def test_a_broken_portaudio_is_only_a_warning(tmp_path, monkeypatch, sounddevice, words):
    (tmp_path / "sounddevice.py").write_text(sounddevice, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    found = check(tmp_path)["microphone"]
    assert (found.startswith("warning"), words in found) == (True, True)
