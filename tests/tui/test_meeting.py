"""`becki meeting`, in this process, against a server that is already running."""

import json
import re

import pytest
from structlog.testing import capture_logs
from typer.testing import CliRunner

from becki_core.client.api import Api
from becki_core.client.credentials import Login, save_login
from becki_core.meetings.folder import MeetingFolder
from becki_core.model.errors import ConflictError, InvalidInputError, NotFoundError
from becki_server.vault import indexes
from becki_tui.commands.meeting import review
from becki_tui.commands.program import app
from tests.rig.laptop import open_laptop
from tests.rig.meetings import SAID, item, meeting_source, transcribed
from tests.rig.speech import say, silence, write_wav


@pytest.fixture
def laptop(alice, tmp_path, monkeypatch):
    # The server in this process would log to the same stdout.
    with capture_logs(), open_laptop(alice, tmp_path, monkeypatch) as laptop:
        save_login(laptop.home, Login(laptop.front.url, ("meeting",), alice.token))
        monkeypatch.setenv("BECKI_SPEECH_MODEL", "tiny")
        yield laptop


def run(*words, typed=None):
    return CliRunner().invoke(app, ["meeting", *map(str, words)], typed, catch_exceptions=False)


def reply(*words):
    return json.loads(run(*words, "--json").stdout)


def test_a_meeting_is_put_right_reviewed_and_deleted(alice, laptop, monkeypatch):
    alice.post("sources", project="meetings", sources=[meeting_source()])
    assert reply("review", "last")["to_review"] == 4
    assert "4 to review" in run().stdout
    run("label", "last", "Speaker 1", "[red]Ingrid")
    run("label", "last", "--turn", 5, "me")
    run("move", "last", "shop")
    meeting = reply("rename", "last", "Launch")
    assert (meeting["project"], meeting["speakers"]) == ("shop", ["You", "[red]Ingrid"])
    assert "said by [red]Ingrid at 0:10" in run("show", "last").stdout
    assert run("show", "last", "--format", "vtt").stdout.count("-->") == 6
    assert run("label", "last", "Ingrid").exit_code == 2

    venue = item(meeting, "venue")["row_id"]
    with pytest.raises(NotFoundError):
        run("review", "last", "--drop", venue, "--keep", alice.remember("Not of this meeting."))
    assert reply("review", "last", "--drop", venue)["dropped"] == [venue]
    with monkeypatch.context() as patch:
        patch.setattr(review, "can_ask", lambda: True)
        run("review", "last", typed="?\nk\nc\nSend the prices.\nNoor\n-\ns\n")
    corrected = item(reply("show", "last"), "Send the prices.")
    assert (corrected["owner"], corrected.keys() & {"due", "inferred"}) == ("Noor", set())
    assert reply("review", "last", "--keep-all")["kept"] == [item(meeting, "guide")["row_id"]]

    with pytest.raises(InvalidInputError, match="--yes"):
        run("delete", "last")
    assert meeting["source_id"] in reply("delete", "last", "--yes")["forgotten"]
    assert reply("list") == {"meetings": []}


def test_an_untitled_meeting_is_cited_by_an_id_that_opens_it(alice, laptop):
    alice.post("sources", project="meetings", sources=[meeting_source(title="")])
    alice.settle()
    (cited,) = set(re.findall(r"meeting (\w+)", CliRunner().invoke(app, ["list"]).stdout))
    assert reply("show", cited)["source_id"] == cited


def test_a_corrected_item_does_not_make_a_meeting_look_unread(alice, laptop, monkeypatch):
    alice.post("sources", project="meetings", sources=[meeting_source()])
    monkeypatch.setattr(review, "can_ask", lambda: True)
    alice.settle()
    # So that the corrected item still waits for its vector when the review ends.
    with monkeypatch.context() as patch:
        patch.setattr(indexes, "defer", lambda *_, **__: None)
        said = run("review", "last", typed="k\nk\nk\nc\nBook the hall.\n\n\n").stdout
    assert said.endswith("Nothing is left to review.\n")


def test_transcribing_gives_one_object_also_without_a_server_or_speech(laptop, tmp_path):
    speech = say("We decided to keep the invoices in the database.")
    with laptop.offline():
        first = reply("transcribe", speech, "--date", "2026-03-02T10:15Z")
    assert (first["state"], first["started_at"]) == ("local", "2026-03-02T10:15:00Z")
    assert "invoices" in first["turns"][0]["text"]
    with pytest.raises(InvalidInputError, match="future"):
        run("transcribe", speech, "--date", "2999-01-01")
    again = reply("transcribe", speech, "--project", "shop")
    assert (again["meeting_id"], again["turns"]) == (first["meeting_id"], first["turns"])
    assert item(again, "invoices")["project"] == "shop"
    MeetingFolder(laptop.home, again["meeting_id"]).change(language="en")
    assert "--language en, as chosen before" in run("transcribe", "last", "--background").stderr
    assert reply("transcribe", write_wav(tmp_path / "quiet.wav", silence(1)))["turns"] == []


@pytest.mark.parametrize(("said", "why"), [(SAID, "will be sent"), (None, "being transcribed")])
def test_a_meeting_that_the_vault_lacks_cannot_be_reviewed(laptop, said, why):
    transcribed(laptop.home, said)
    with pytest.raises(ConflictError, match=f"not in the vault.*{why}"):
        run("review", "last", "--keep-all")


def test_nothing_is_recorded_while_paused(laptop):
    Api(laptop.connection).set_rule("pause", on=True)
    with pytest.raises(ConflictError, match="paused"):
        run("record", "--background")
    assert reply("list") == {"meetings": []}
