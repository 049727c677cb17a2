import os
import wave
from datetime import datetime, timedelta

import pytest

from becki_core.agent.importing import import_paths
from becki_core.meetings.library import delete_meeting, label_speaker, move_meeting, show_meeting
from becki_core.model.errors import InvalidInputError
from becki_core.model.projects import ProjectIdentity
from becki_core.sources.meetings import given_start
from tests.rig.machine import held
from tests.rig.transcripts import claude, write

VTT = """WEBVTT

00:00:02.000 --> 00:00:04.500
<v Ana>The {} is late.</v>

00:01:00.000 --> 00:01:02.000
<v Bob>Orion knows.</v>
"""


@pytest.fixture
def api(new_machine):
    return new_machine(send="conversations,meetings").api


def counted(api, *paths, **how):
    return {name: own for name, own in import_paths(api, paths, **how).items() if own}


def saved(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding)
    return path


def test_a_transcript_is_one_meeting_under_any_name_or_encoding(api, alice, tmp_path):
    path = saved(tmp_path / "GMT20260302-101500_Vans.transcript.vtt", VTT.format("van"))
    reply = counted(api, path)
    [source] = before = held(alice, "meeting")
    counts = {"meetings": 1, "sources": 1, "turns": 2, "passages": 2}
    assert reply == counts | {"meeting_ids": [source["ref"]]}
    assert (source["title"], source["project"]) == ("Vans", "meetings")
    assert [own["occurred_at"] for own in (source, *source["rows"])] == [
        "2026-03-02T10:15:00Z",
        "2026-03-02T10:15:02Z",
        "2026-03-02T10:16:00Z",
    ]
    copy = saved(tmp_path / "copy", VTT.format("van"), "utf-16")
    assert counted(api, path, copy) == {"already_there": 2}
    assert held(alice, "meeting") == before


def test_a_folder_gives_its_transcripts_and_not_its_notes(api, alice, tmp_path):
    for name in ("van", "crate"):
        saved(tmp_path / name / "transcript.vtt", VTT.format(name))
    saved(tmp_path / "saved.txt", '[Ana] 10:00:00\nOne "session" is enough.\n')
    saved(tmp_path / "note.md", "# Vans\n\nAna: late\nBob: early\nAna: fine\n")
    saved(tmp_path / "silent.vtt", "WEBVTT\n")
    write(tmp_path / "agent.jsonl", claude("u1", VTT))
    write(tmp_path / "turns.jsonl", {"source": "weekly", "source_kind": "meeting", "text": "Hi."})
    reply = counted(api, tmp_path, project="depot")
    assert (reply["meetings"], reply["conversations"], "problems" in reply) == (4, 1, False)
    assert {(own["ref"], own["project"]) for own in held(alice, "meeting")} == {
        (ref, "depot") for ref in reply["meeting_ids"]
    }
    assert sum("no speech" in own["warning"] for own in reply["warnings"]) == 1


def test_a_date_that_was_guessed_can_be_corrected(api, alice, tmp_path):
    path = saved(tmp_path / "vans.vtt", VTT.format("van"))
    os.utime(path, (1_780_000_000, 1_780_000_000))
    assert "--date" in counted(api, path)["warnings"][0]["warning"]
    assert held(alice, "meeting")[0]["occurred_at"] == "2026-05-28T20:26:40Z"
    counted(api, path, start=given_start("2026-03-02T10:15Z"))
    counted(api, path)
    [source] = held(alice, "meeting")
    assert source["rows"][0]["occurred_at"] == "2026-03-02T10:15:02Z"


def test_importing_again_undoes_no_label_and_no_move(api, alice, tmp_path):
    path = saved(tmp_path / "vans.vtt", VTT.format("van"))
    [meeting] = counted(api, path)["meeting_ids"]
    label_speaker(api, meeting, "Anastasia", speaker="Ana")
    api.register_project(ProjectIdentity("depot"))
    move_meeting(api, meeting, "depot")
    alice.settle()
    before = show_meeting(api, meeting)
    assert (before["speakers"], before["turns"][0]["end"]) == (["Anastasia", "Bob"], 4.5)
    os.utime(path, (4_000_000_000, 4_000_000_000))
    for start in (None, given_start("2026-03-02")):
        assert counted(api, path, start=start)["already_there"] == 1
        assert show_meeting(api, meeting) == before
    assert len(held(alice, "meeting")) == 1


def untimed(path, *said):
    turn = {"source": "weekly", "source_kind": "meeting"}
    write(path, *(turn | {"speaker": speaker, "text": text} for speaker, text in said))
    return path


def test_an_untimed_turns_file_counts_by_its_content(api, new_machine, tmp_path):
    def imported(by, name, *said):
        path = untimed(tmp_path / f"{name}.jsonl", *said)
        os.utime(path, (1_780_000_000 + name,) * 2)
        counted(by, path, project="depot")
        meeting = show_meeting(api, "weekly")
        return meeting["started_at"], [(own["speaker"], own["text"]) for own in meeting["turns"]]

    said = [("A", "The van is late."), ("B", "Orion knows.")]
    start, _ = imported(api, 0, *said)
    label_speaker(api, "weekly", "Ana", speaker="A")
    for name, by in enumerate((api, new_machine(send="meetings").api), 1):
        assert imported(by, name, *said) == (start, [("Ana", said[0][1]), said[1]])
    for name, changed in enumerate(([("C", said[0][1]), said[1]], said[:1], said), 3):
        assert imported(api, name, *changed)[1] == changed


def test_a_forgotten_meeting_is_said_to_be_forgotten(api, tmp_path):
    turns = untimed(tmp_path / "turns.jsonl", ("A", "The crate is late."))
    for path in (saved(tmp_path / "vans.vtt", VTT.format("van")), turns):
        delete_meeting(api, *counted(api, path)["meeting_ids"])
        reply = counted(api, path)
        assert "was forgotten" in reply.pop("warnings")[0]["warning"]
        assert reply == {"left_out": 1}


def test_a_date_may_be_today_and_no_later(api, tmp_path):
    path, now = saved(tmp_path / "vans.vtt", VTT.format("van")), datetime.now().astimezone()
    with pytest.raises(InvalidInputError, match="future"):
        counted(api, path, start=given_start(f"{now + timedelta(hours=2):%Y-%m-%dT%H:%M}"))
    assert counted(api, path, start=given_start(str(now.date())))["meetings"] == 1


def test_a_recording_is_pointed_to_the_transcriber(api, tmp_path):
    with wave.open(str(tmp_path / "call"), "wb") as sound:
        sound.setparams((1, 2, 16_000, 0, "NONE", ""))
        sound.writeframes(bytes(3_200))
    for path in (tmp_path / "call", tmp_path):
        [problem] = counted(api, path)["problems"]
        assert "becki meeting transcribe" in problem["next_step"]


def test_rules_hold_before_a_transcript_is_sent(new_machine, alice, tmp_path):
    path = saved(tmp_path / "vans.vtt", VTT.format("van"))
    assert "--send meetings" in counted(new_machine().api, path)["problems"][0]["next_step"]
    machine = new_machine(send="meetings")
    machine.api.set_rule("pattern", "orion", on=True)
    assert counted(machine.api, path).items() >= {"turns": 1, "left_out": 1}.items()
    assert "Orion" not in str(machine.sent)
    machine.api.set_rule("pause", on=True)
    other = saved(tmp_path / "crates.vtt", VTT.format("crate"))
    assert "paused" in counted(machine.api, other)["problems"][0]["cause"]
    assert len(held(alice, "meeting")) == 1
