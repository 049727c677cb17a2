"""A call, from two virtual devices to an agent's answer."""

import base64
import time
from contextlib import suppress
from datetime import datetime

import psutil
import pytest

from becki_core.meetings.folder import MeetingFolder, Track
from becki_core.meetings.tracks import RATE, count_samples
from becki_core.model.processes import is_alive
from tests.rig.installation import call
from tests.rig.speech import say
from tests.rig.waiting import eventually

DECISION = "We decided to keep the invoices in the main database, because it is simpler."
COMMITMENT = "I will send the report to the customer by Friday."


def record(becki, *lines):
    """Returns once all that was played is on disk. The recording goes on."""
    becki.env |= {"BECKI_SPEECH_MODEL": "tiny", "BECKI_SPEECH_LANGUAGE": "en"}
    started = becki.json("meeting", "record", "--background", "--title", "Billing")
    folder = MeetingFolder(becki.home, started["meeting_id"])
    # On a busy machine, system audio may join later than the microphone.
    eventually(lambda: all(count_samples(folder.audio(own)) for own in folder.tracks()))
    for play, speech in lines:
        assert play(speech).wait() == 0
    seconds = time.time() - datetime.fromisoformat(folder.details().started_at).timestamp() + 0.5
    for track in (Track.MICROPHONE, Track.SYSTEM):
        eventually(lambda track=track: count_samples(folder.audio(track)) > seconds * RATE)
    return folder


@pytest.mark.anyio
async def test_what_was_decided_on_a_call_reaches_an_agent_and_its_audio_nobody(sound, becki):
    lines = [(sound.play, say(DECISION, "john")), (sound.speak, say(COMMITMENT))]
    folder = record(becki, *lines)
    meeting = becki.json("meeting", "stop")
    theirs, mine = meeting["turns"]
    assert (theirs["speaker"], "invoices" in theirs["text"]) == ("Speaker 1", True)
    assert (mine["speaker"], "Friday" in mine["text"]) == ("You", True)

    async with becki.agent() as agent:
        found = await call(agent, "becki_context", query="Where do we keep the invoices?")
    decision = found["results"][0]
    assert (decision["kind"], "main database" in decision["content"]) == ("decision", True)
    source = decision["source"]
    assert (source["kind"], source["id"]) == ("meeting", meeting["source_id"])
    (commitment,) = [own for own in meeting["items"] if own["kind"] == "commitment"]
    assert (commitment["owner"], "report" in commitment["content"]) == ("You", True)

    stored = becki.dump()
    assert "main database" in stored
    for track, turn in ((Track.SYSTEM, theirs), (Track.MICROPHONE, mine)):
        audio = folder.audio(track).read_bytes()
        speech = audio[round(turn["start"] + turn["end"]) * RATE :][:200]
        forms = [speech.hex(), repr(speech)[2:-1]]
        forms += [base64.b64encode(speech[shift : shift + 90]).decode() for shift in range(3)]
        assert any(speech)
        assert not any(form in stored for form in forms)


def test_what_was_said_before_everything_was_killed_is_still_transcribed(sound, becki):
    folder = record(becki, (sound.speak, say(COMMITMENT)))
    killed = []
    # Until none is left: one may have been starting another.
    while pids := becki.json("status")["pids"]:
        for pid in pids:
            with suppress(psutil.NoSuchProcess):
                killed.append(psutil.Process(pid))
                killed[-1].kill()
        eventually(lambda: not any(map(is_alive, killed)))
    assert (folder.is_recording(), folder.transcript(), sound.listeners()) == (False, None, [None])

    becki.say("start")
    eventually(lambda: folder.details().source_id, 300)
    meeting = becki.json("meeting", "show", folder.id)
    (turn,) = meeting["turns"]
    assert ("report" in turn["text"], "Friday" in turn["text"]) == (True, True)
    assert meeting["warnings"] == ["The recording was cut short."]
