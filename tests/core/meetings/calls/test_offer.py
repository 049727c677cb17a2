import json
import os
import sys
from dataclasses import replace

import pytest

from becki_core.agent.meetings import Calls
from becki_core.client.rules import keep_rules
from becki_core.meetings.calls import watch
from becki_core.meetings.calls.notifications import Question, notify
from becki_core.meetings.calls.offer import CONSENT, dismiss_call, offered_call
from becki_core.model.home import Home
from becki_core.model.rules import Rules
from becki_core.model.settings import Settings
from tests.rig.waiting import eventually

TEXT = '-u "R&D" <b>\\n $(Ünï)'


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "höme")
    lock = home.agent.claim()
    yield home
    lock.release()


@pytest.fixture
def calls(sound, home):
    calls = Calls(home)
    calls.configure(Settings(home, {}))
    yield calls
    calls.configure(Settings(home, {"detect_calls": "off"}))
    calls.look()


def stand_in(tmp_path, monkeypatch, name, first=""):
    """A program of that name, which notes its arguments and environment."""
    program, noted = tmp_path / name, tmp_path / "noted.json"
    note = f"open({str(noted)!r}, 'w').write(json.dumps([sys.argv[1:], dict(os.environ)]) + '\\n')"
    program.write_text(f"#!{sys.executable}\nimport json, os, sys\n{first}\n{note}")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return lambda: noted.exists() and noted.stat().st_size and json.loads(noted.read_text())


def test_each_call_is_offered_once(desktop, sound, home, calls, monkeypatch):
    def offered():
        calls.look()
        return offered_call(home)

    monkeypatch.setattr(watch, "GRACE_SECONDS", 1000)
    zoom = sound.hold_microphone("ZOOM VoiceEngine")
    assert eventually(offered) == "Zoom"
    (shown,) = eventually(lambda: desktop.shown)
    assert (CONSENT in shown.body, shown.buttons[1]) == (True, "Record")
    zoom.kill()
    eventually(lambda: not offered())
    zoom = sound.hold_microphone("ZOOM VoiceEngine")
    eventually(offered)

    dismiss_call(home)
    assert (offered(), offered()) == (None, None)
    eventually(lambda: desktop.closed)
    assert desktop.shown == [shown]

    monkeypatch.setattr(watch, "GRACE_SECONDS", 0)
    zoom.kill()
    eventually(lambda: calls._watch.is_over)
    calls.look()
    sound.hold_microphone("ZOOM VoiceEngine")
    eventually(lambda: offered() and len(desktop.shown) == 2)


def test_nothing_is_offered_while_paused_or_switched_off(sound, home, calls):
    keep_rules(home, replace(Rules(), paused=True))
    sound.hold_microphone("Firefox")
    eventually(lambda: calls._watch.holding)
    calls.look()
    assert offered_call(home) is None
    keep_rules(home, Rules())
    calls.look()
    assert offered_call(home) == "A browser call"
    calls.configure(Settings(home, {"detect_calls": "False"}))
    calls.look()
    assert offered_call(home) is None


def test_text_stays_text_on_linux(desktop):
    notify(TEXT, TEXT)
    (shown,) = eventually(lambda: desktop.shown)
    assert (shown.title, shown.body) == (TEXT, '-u "R&amp;D" &lt;b&gt;\\n $(Ünï)')


def test_text_is_no_part_of_the_script_on_macos_or_windows(tmp_path, monkeypatch):
    noted = stand_in(tmp_path, monkeypatch, "osascript")
    stand_in(tmp_path, monkeypatch, "powershell")
    notify("Title", TEXT, "darwin")
    assert noted()[0][2:] == ["--", "Title", TEXT]
    notify("Title", TEXT, "win32")
    words, environment = noted()
    assert (environment["NOTIFICATION_BODY"], "R&D" in "".join(words)) == (TEXT, False)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the button")
def test_an_older_notify_send_shows_the_question_without_its_button(tmp_path, monkeypatch):
    refusal = "if 'action' in ' '.join(sys.argv[1:]): sys.exit(1)"
    noted = stand_in(tmp_path, monkeypatch, "notify-send", refusal)
    Question("Title", "Body", "Record", pytest.fail)
    assert eventually(noted)[0][-2:] == ["Title", "Body"]
