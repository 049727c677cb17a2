from datetime import UTC, datetime, timedelta

import pytest

from becki_core.client.background import start_agent
from becki_core.meetings.folder import MeetingFolder
from tests.rig.sound_system import SoundSystem
from tests.rig.speech import say

pytestmark = pytest.mark.anyio

_TALK = [
    ("You", "We decided to use Postgres for sessions, because it is one store fewer to run."),
    ("Speaker 1", "I will send the migration plan."),
    ("You", "Thanks. [bold]Noted[/bold] 了解 \x1b[31m."),
    ("Speaker 2", "I will update the billing dashboard."),
    ("Speaker 1", "We decided to rename the staging cluster."),
]


def store_meeting(person):
    start = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=2, minutes=10)
    passages = [
        {
            "text": text,
            "speaker": speaker,
            "ref": str(place),
            "occurred_at": (start + timedelta(seconds=10 * place)).isoformat(),
            "seconds": 8,
        }
        for place, (speaker, text) in enumerate(_TALK)
    ]
    meeting = {"kind": "meeting", "ref": "m_" + "a" * 16, "title": "Planning", "passages": passages}
    person.post("sources", project="meetings", sources=[meeting | {"occurred_at": str(start)}])
    person.settle()


def entries(person):
    return {row["content"]: row for row in person.listed()}


def entry_about(person, words):
    return next((row for said, row in entries(person).items() if words in said), None)


async def test_items_are_reviewed_speakers_named_and_the_meeting_moved(app, alice, snapshot):
    store_meeting(alice)
    async with app() as user:
        await user.settle()
        await user.press("6")
        await user.sees("4 new items", "4 to review", "[bold]Noted[/bold] 了解")
        await user.settle()
        assert await user.picture() == snapshot

        await user.press("enter", "n")
        await user.sees("3 to review", "u undoes it")
        await user.press("u")
        await user.sees("4 to review")
        await user.press("y", "y", "n", "e")
        await user.sees("Correct this entry")
        await user.press("end")
        await user.paste(" To blue.")
        await user.press("ctrl+s")
        await user.no_longer_sees("to review")
        await user.settle()
        assert entry_about(alice, "To blue.")
        await user.sees("I will update the billing")

        # The transcript is at the turn of the item, which is Speaker 1's.
        await user.press("tab", "e")
        await user.sees("Who is Speaker 1?")
        await user.until(lambda: entry_about(alice, "billing") is None)
        assert [row.get("inferred") for row in entries(alice).values()] == [None] * 3
        await user.paste("Ana")
        await user.press("enter")
        await user.no_longer_sees("Speaker 1")
        assert entry_about(alice, "migration plan")["owner"] == "Ana"

        await user.press("g", "j", "c")
        await user.sees("Who said this?")
        await user.paste("me")
        await user.press("enter")
        await user.until(lambda: entry_about(alice, "migration plan")["owner"] == "You")
        await user.no_longer_sees("Who said this?")

        await user.press("escape", "m")
        await user.sees("Move to a project")
        await user.paste("shop")
        await user.press("enter")
        await user.sees("2 h ago · shop")
        assert {row["project"] for row in alice.listed()} == {"shop"}

        await user.press("d")
        await user.sees("Delete this meeting?")
        await user.press("y")
        await user.sees("No meetings yet.")
        assert alice.listed() == []


async def test_a_recording_shows_on_every_page_and_ends_in_the_vault(app, alice, home, monkeypatch):
    words = say("We decided to use Postgres for the sessions.")
    monkeypatch.setenv("BECKI_SPEECH_MODEL", "tiny")
    monkeypatch.setenv("BECKI_SYSTEM_AUDIO", "off")
    async with app() as user:
        await user.settle()
        await user.press("6")
        await user.sees("No meetings yet.")
        await user.press("r")
        await user.sees("consent")
        await user.paste("Stand-up")
        await user.press("enter")
        await user.sees("microphone.", "Stand-up")
        await user.until(lambda: "Opening" not in user.screen())
        assert MeetingFolder.all(home) == []

        with SoundSystem() as sound:
            monkeypatch.setenv("PULSE_SERVER", sound.env["PULSE_SERVER"])
            await user.press("enter")
            await user.sees("REC", "Microphone", "Listening.")
            sound.speak(words)
            await user.sees("■■■■")
            await user.sees("We decided to use")
            await user.press("3")
            await user.sees("REC", "Meetings (key 6) shows it")
            await user.press("6", "r")
            await user.sees("Stop recording?")
            await user.press("enter")
            await user.no_longer_sees("REC")
            await user.sees("1 new item")
        assert entry_about(alice, "sessions")["source"]["title"] == "Stand-up"


async def test_a_call_is_offered_and_can_be_declined(app, home, monkeypatch):
    with SoundSystem() as sound:
        monkeypatch.setenv("PULSE_SERVER", sound.env["PULSE_SERVER"])
        async with app() as user:
            start_agent(user.app.settings)
            sound.hold_microphone("ZOOM VoiceEngine")
            await user.click("Zoom has the microphone")
            await user.sees("r records it")
            await user.press("escape")
            await user.no_longer_sees("has the microphone")
            assert MeetingFolder.all(home) == []
