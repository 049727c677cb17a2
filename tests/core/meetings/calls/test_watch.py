import sys
import threading
from contextlib import closing, nullcontext
from types import SimpleNamespace

import pytest

from becki_core.meetings.calls import linux, macos, windows
from becki_core.meetings.calls.watch import CallWatch, call_among
from tests.rig.waiting import eventually


@pytest.mark.parametrize(
    ("holder", "call"),
    [
        ("ZOOM VoiceEngine zoom", "Zoom"),
        ("us.zoom.xos", "Zoom"),
        ("Chromium input teams-for-linux", "Teams"),
        ("com.microsoft.teams2.modulehost", "Teams"),
        ("MSTeams_8wekyb3d8bbwe", "Teams"),
        ("com.google.Chrome.helper", "A browser call"),
        ("com.apple.WebKit.GPU", "A browser call"),
        ("msedge.exe", "A browser call"),
        ("Becki python3.12", None),
        ("TeamSpeak3 ts3client_linux_amd64", None),
        ("Audacity", None),
    ],
)
def test_a_call_is_known_by_its_programs_name(holder, call):
    assert call_among([holder]) == call


def test_a_monitor_or_a_level_meter_holds_no_microphone(sound):
    sound.hold_microphone("Zoom", "--device=speakers.monitor")
    sound.hold_microphone("Teams", "--property=stream.monitor=true")
    sound.hold_microphone("Diktiergerät")
    with closing(linux.follow_holders(threading.Event())) as holders:
        assert [name.split()[0] for name in next(holders) if name.strip()] == ["Diktiergerät"]


def test_calls_are_noticed_again_after_the_sound_server_restarts(sound):
    with closing(CallWatch()) as watch:
        firefox = sound.hold_microphone("Firefox")
        assert eventually(lambda: watch.holding) == "A browser call"
        firefox.kill()
        eventually(lambda: not watch.holding)
        sound.stop()
        sound.start()
        sound.hold_microphone("Microsoft Teams")
        assert eventually(lambda: watch.holding) == "Teams"


def test_macos_names_those_whose_input_runs(monkeypatch):
    processes = [
        SimpleNamespace(bundle_id="us.zoom.xos", name="zoom.us", is_inputting=False),
        SimpleNamespace(bundle_id=None, name="Firefox", is_inputting=True),
    ]
    catap = SimpleNamespace(list_audio_processes=lambda: processes)
    monkeypatch.setitem(sys.modules, "catap", catap)
    assert macos.holders() == ["Firefox"]


def test_windows_names_programs_in_use_and_not_their_folders(monkeypatch):
    def used(stop):
        return {"LastUsedTimeStart": 1, "LastUsedTimeStop": stop}

    programs = {"C:#Zoom#Zoom.exe": used(2), "C:#Users#zoom#chrome.exe": used(0)}
    store = {"MSTeams_8wekyb3d8bbwe": used(0), "NonPackaged": programs}
    registry = SimpleNamespace(
        HKEY_CURRENT_USER={},
        OpenKey=lambda key, name: nullcontext(key.get(name, store)),
        QueryInfoKey=lambda key: (len(key), 0, 0),
        EnumKey=lambda key, number: list(key)[number],
        QueryValueEx=lambda key, name: (key[name], 11),
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    assert windows.holders() == ["MSTeams_8wekyb3d8bbwe", "chrome.exe"]
