"""A call, from two virtual devices to an agent's answer."""

import base64
import json
import time
from contextlib import suppress
from datetime import datetime

import psutil
import pytest
from structlog.testing import capture_logs
from typer.testing import CliRunner

from becki_core.client.background import running_pids, start_agent, stop_all
from becki_core.meetings.folder import MeetingFolder, Track
from becki_core.meetings.speech.process import forget_launches
from becki_core.meetings.tracks import RATE, count_samples
from becki_core.model.processes import is_alive
from becki_core.model.settings import Settings
from becki_tui.commands.program import app
from tests.rig.front import Front
from tests.rig.speech import say
from tests.rig.waiting import eventually

DECISION = "We decided to keep the invoices in the database."
COMMITMENT = "I will send the report by Friday."


@pytest.fixture
def home(sound, alice, tmp_path, monkeypatch):
    """Its agent, recorder and transcriber are real processes. Its server is the shared one."""
    settings = {"home": str(tmp_path / "höme"), "token": alice.token, "send": "meetings"}
    settings |= {"speech_model": "tiny", "speech_language": "en"}
    # The server would log to the commands' stdout.
    with capture_logs(), Front(alice.server) as front:
        for name, value in (settings | {"url": front.url}).items():
            monkeypatch.setenv(f"BECKI_{name.upper()}", value)
        home = Settings.load().home
        yield home
        stop_all(home)


def reply(*words):
    done = CliRunner().invoke(app, ["meeting", *words, "--json"], catch_exceptions=False)
    return json.loads(done.stdout)


def record(home, *lines):
    """Returns once all that was played is on disk. The recording goes on."""
    folder = MeetingFolder(home, reply("record", "--background")["meeting_id"])
    files = [folder.audio(track) for track in folder.tracks()]
    # On a busy machine, system audio may join later than the microphone.
    eventually(lambda: all(map(count_samples, files)))
    for play, speech in lines:
        assert play(speech).wait() == 0
    seconds = time.time() - datetime.fromisoformat(folder.details().started_at).timestamp()
    eventually(lambda: min(map(count_samples, files)) > seconds * RATE)
    return folder


def test_what_was_decided_on_a_call_reaches_an_agent_and_its_audio_nobody(sound, home, alice):
    folder = record(home, (sound.play, say(DECISION, "john")), (sound.speak, say(COMMITMENT)))
    meeting = reply("stop")
    theirs, mine = meeting["turns"]
    assert (theirs["speaker"], "invoices" in theirs["text"]) == ("Speaker 1", True)
    assert (mine["speaker"], "Friday" in mine["text"]) == ("You", True)

    found = alice.call("context", query="Where do we keep the invoices?")
    decision = found["results"][0]
    assert (decision["kind"], "database" in decision["content"]) == ("decision", True)
    source = decision["source"]
    assert (source["kind"], source["id"]) == ("meeting", meeting["source_id"])
    (commitment,) = [own for own in meeting["items"] if own["kind"] == "commitment"]
    assert (commitment["owner"], "report" in commitment["content"]) == ("You", True)

    stored = alice.server.dump()
    assert theirs["text"] in stored
    for track, turn in ((Track.SYSTEM, theirs), (Track.MICROPHONE, mine)):
        audio = folder.audio(track).read_bytes()
        speech = audio[round(turn["start"] + turn["end"]) * RATE :][:200]
        forms = [speech.hex(), repr(speech)[2:-1]]
        forms += [base64.b64encode(speech[shift : shift + 90]).decode() for shift in range(3)]
        assert any(speech)
        assert not any(form in stored for form in forms)


def test_what_was_said_before_everything_was_killed_is_still_transcribed(sound, home):
    folder = record(home, (sound.speak, say(COMMITMENT)))
    killed = []
    # Until none is left: one may have been starting another.
    while pids := running_pids(home):
        for pid in pids:
            with suppress(psutil.NoSuchProcess):
                killed.append(psutil.Process(pid))
                killed[-1].kill()
        eventually(lambda: not any(map(is_alive, killed)))
    assert (folder.is_recording(), folder.transcript(), sound.listeners()) == (False, None, [None])

    # In place of waiting out the ten seconds between two launches of a transcriber.
    forget_launches(folder)
    start_agent(Settings.load())
    eventually(lambda: folder.details().source_id, 300)
    meeting = reply("show", folder.id)
    (turn,) = meeting["turns"]
    assert ("report" in turn["text"], "Friday" in turn["text"]) == (True, True)
    assert meeting["warnings"] == ["The recording was cut short."]
