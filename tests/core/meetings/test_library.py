"""From a transcript on this machine to a meeting in the vault, and out of both again."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from becki_core.client import batching
from becki_core.client.api import Api
from becki_core.client.credentials import Login, save_login
from becki_core.meetings import library
from becki_core.meetings.delivery import send_meeting, spelling_hints
from becki_core.meetings.folder import MeetingFolder, State, Track
from becki_core.meetings.sweep import sweep_audio
from becki_core.model.errors import (
    ConflictError,
    InvalidInputError,
    NotFoundError,
    UnavailableError,
)
from becki_core.model.settings import Settings
from becki_server.operations.capturing import meetings
from tests.rig.laptop import open_laptop
from tests.rig.meetings import SAID, meeting_source, transcribed, turns_of


@pytest.fixture
def laptop(alice, tmp_path, monkeypatch):
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        save_login(laptop.home, Login(laptop.front.url, ("meeting",), alice.token))
        yield laptop


@pytest.fixture
def api(laptop):
    return Api(laptop.connection)


def sent(api, said=SAID, **details):
    folder = transcribed(api.home, said, **details)
    send_meeting(api, folder)
    return folder


def why_local(api, folder):
    send_meeting(api, folder)
    (listed,) = library.list_meetings(api)["meetings"]
    assert listed["why_local"] == library.show_meeting(api, folder.id)["why_local"]
    return listed["why_local"]


def test_a_long_meeting_travels_in_parts_once_and_leaves_no_text_behind(api, monkeypatch):
    monkeypatch.setattr(batching, "_REQUEST_CHARACTERS", 600)
    monkeypatch.setattr(meetings, "_TURNS_PER_PAGE", 2)
    folder = transcribed(api.home, warnings=["No system audio."])
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: send_meeting(api, folder), range(3)))
    (listed,) = library.list_meetings(api)["meetings"]
    assert (listed["state"], listed["source_id"]) == ("stored", folder.details().source_id)
    assert not any(b"Postgres" in file.read_bytes() for file in folder.path.iterdir())
    for name in ("last", folder.id[:6], folder.id[2:6], listed["source_id"]):
        shown = library.show_meeting(api, name)
        assert (shown["turns"], shown["warnings"]) == (turns_of(), ["No system audio."])


def test_it_stays_here_and_says_why_until_it_may_go(alice, laptop, api):
    folder = transcribed(api.home)
    with laptop.offline():
        assert "once the server takes it" in why_local(api, folder)
        assert spelling_hints(api) == []
    for rule, reason in (
        ({"kind": "pause"}, "paused"),
        ({"kind": "project", "project": "meetings"}, "switched off"),
        ({"kind": "pattern", "value": "planning"}, "ignore rule"),
    ):
        alice.post("rules/set", **rule)
        assert reason in why_local(api, folder)
        alice.post("rules/set", **rule, on=False)
    laptop.sign_in(alice)
    assert "--send meetings" in why_local(api, folder)
    assert alice.post("meetings/list")["meetings"] == []

    save_login(laptop.home, Login(laptop.front.url, ("meeting",), alice.token))
    alice.post("rules/set", kind="pattern", value="venue")
    send_meeting(api, folder)
    assert library.show_meeting(api, folder.id)["turns"] == turns_of()[:-1]
    assert folder.details().failure is None


def test_what_is_corrected_while_the_server_is_away_arrives(alice, laptop, api):
    stored = sent(api, title="Earlier")
    with laptop.offline():
        folder = sent(api)
        library.label_speaker(api, folder.id, "Ingrid", speaker="Speaker 1")
        library.label_speaker(api, folder.id, "me", turns=[5])
        library.move_meeting(api, folder.id, "shop")
        library.rename_meeting(api, folder.id, "Launch")
        listed = library.list_meetings(api)
        assert "problem" in listed
        assert sorted(own["state"] for own in listed["meetings"]) == ["local", "stored"]
        assert len(library.list_meetings(api, "Shop")["meetings"]) == 1
        with pytest.raises(UnavailableError):
            library.move_meeting(api, stored.id, "shop")
    send_meeting(api, folder)
    (own,) = alice.post("meetings/list", project="shop")["meetings"]
    assert (own["title"], own["speakers"]) == ("Launch", ["You", "Ingrid"])


def test_meetings_from_elsewhere_and_unfinished_ones_are_listed_too(alice, api):
    alice.post("sources", project="shop", sources=[meeting_source(ref="standup")])
    unfinished, silent = sent(api, None), sent(api, [])
    states = {own["meeting_id"]: own["state"] for own in library.list_meetings(api)["meetings"]}
    assert (states.pop(unfinished.id), states.pop(silent.id)) == ("transcribing", "local")
    (imported,) = states
    assert library.find_meeting_id(api, "standup") == imported
    assert library.move_meeting(api, imported[:8], "site")["project"] == "site"
    with pytest.raises(ConflictError):
        library.label_speaker(api, unfinished.id, "Ingrid", speaker="You")
    with pytest.raises(InvalidInputError, match="several"):
        library.show_meeting(api, "m_")
    library.delete_meeting(api, imported)
    with pytest.raises(NotFoundError):
        library.show_meeting(api, imported)


def test_last_is_the_one_that_was_added_last(alice, laptop, api):
    def last():
        return library.find_meeting_id(api, "last")

    for _ in range(3):
        assert sent(api).id == last()
    old = sent(api, started_at="2020-01-01T10:00:00+00:00")
    assert last() == old.id
    with laptop.offline():
        waiting = sent(api, started_at="2019-01-01T10:00:00+00:00")
        assert last() == waiting.id
    imported = meeting_source(occurred_at="2018-01-01T10:00:00Z")
    alice.post("sources", project="shop", sources=[imported])
    send_meeting(api, waiting)
    assert library.delete_meeting(api, "last")["meeting_id"] == imported["ref"]
    assert last() == waiting.id
    alice.call("forget", row_ids=[waiting.id])
    assert last() == old.id


def test_the_audio_goes_however_the_meeting_does(alice, laptop, api):
    ways = [
        lambda own: library.delete_meeting(api, own.id),
        lambda own: laptop.call("forget", row_ids=[own.id]),
        lambda own: (alice.call("forget", row_ids=[own.details().source_id]), laptop.sync()),
        lambda own: api.purge(own.details().project, confirmed=True),
    ]
    folders = [sent(api, [("You", f"Topic {n}.")], project=f"p{n}") for n in range(len(ways))]
    moved = sent(api, project="p3")
    alice.post("meetings/move", meeting_id=moved.id, project="shop")
    unsent = transcribed(api.home, project="p3")
    assert api.purge("p3", confirmed=False)["contents"]["meeting"] == 2
    for way, folder in zip(ways, folders, strict=True):
        assert folder.tracks()
        way(folder)
        assert not folder.path.exists()
    assert (bool(moved.tracks()), unsent.path.exists()) == (True, False)


def test_a_forgotten_meeting_is_not_sent_for_ever(alice, api):
    folder = sent(api, SAID[1:3])
    alice.call("forget", row_ids=[folder.details().source_id])
    folder.save_transcript(turns_of())
    send_meeting(api, folder)
    assert MeetingFolder.all(api.home) == []
    again = sent(api, SAID[1:3])
    assert again.transcript() == []
    assert "forgotten" in why_local(api, again)
    again.save_transcript([])
    assert "No speech" in why_local(api, again)
    assert alice.post("meetings/list")["meetings"] == []


def test_audio_is_kept_for_its_days_and_until_it_is_transcribed(api):
    def left(days=""):
        sweep_audio(Settings(api.home, {"keep_audio_days": days}))
        return [bool(folder.tracks()) for folder in folders]

    folders = [sent(api), transcribed(api.home), transcribed(api.home, None), sent(api)]
    for folder in folders[:3]:
        os.utime(folder.audio(Track.MICROPHONE), (time.time() - 8 * 86_400,) * 2)
    assert left("forever") == left("9") == [True] * 4
    assert left() == [False, False, True, True]
    assert left("0") == [False, False, True, False]
    assert (folders[1].state(), folders[1].transcript()) == (State.LOCAL, turns_of())
    for wrong in ("-1", "nan", "a week"):
        with pytest.raises(InvalidInputError):
            left(wrong)
