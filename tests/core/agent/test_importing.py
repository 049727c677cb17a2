import json

import pytest

from becki_core.agent.importing import import_paths
from becki_core.model.own_output import BRIEFING, marked
from tests.rig.machine import held, texts
from tests.rig.transcripts import ago, chatgpt, claude, write


@pytest.fixture
def api(new_machine):
    return new_machine(send="conversations,meetings").api


def counted(api, *paths, project=None):
    return {name: own for name, own in import_paths(api, paths, project).items() if own}


def test_a_transcript_lands_in_its_repository_and_only_once(api, alice, repository, tmp_path):
    repository.commit("Start")
    path = write(
        tmp_path / "a.jsonl",
        claude("u1", "Which queue?", cwd=repository.path / "since deleted", at="2020-01-02T10:00Z"),
        claude("h", marked(BRIEFING, "Sessions live in Postgres."), at="2020-01-02T10:01Z"),
        claude("a1", "Use SQS.", "assistant", at="2020-01-02T10:02Z"),
    )
    assert counted(api, path).items() >= {"conversations": 1, "turns": 2, "sources": 1}.items()
    [source] = before = held(alice, "conversation")
    assert source["title"] == "Which queue?"
    assert [
        (row["project"], row["source"]["ref"], row["occurred_at"]) for row in source["rows"]
    ] == [
        ("shop", "u1", "2020-01-02T10:00:00Z"),
        ("shop", "a1", "2020-01-02T10:02:00Z"),
    ]
    assert counted(api, path).keys() == {"already_there", "left_out"}
    assert held(alice, "conversation") == before

    write(path, claude("u2", "Agreed."), mode="a")
    assert counted(api, path).items() >= {"conversations": 1, "turns": 1}.items()
    assert texts(alice, "conversation") == {"claude-code:A": "Which queue?\nUse SQS.\nAgreed."}


def test_without_a_repository_the_project_is_the_chosen_one_the_tool_or_the_file(
    api, alice, tmp_path
):
    chats = write(tmp_path / "chats.json", [chatgpt("t1", "One"), {"id": "t2"}])
    turns = write(tmp_path / "weekly.jsonl", {"source": "m", "source_kind": "meeting", "text": "2"})
    assert counted(api, chats, turns)["skipped"] == 1
    assert counted(api, chats, project="mine")["conversations"] == 1
    sources = held(alice, "conversation") + held(alice, "meeting")
    assert {own["rows"][0]["project"] for own in sources} == {"chatgpt", "mine", "weekly"}


def test_a_bad_file_is_reported_and_stops_nothing_else(api, alice, tmp_path):
    folder = tmp_path / "export"
    write(folder / "empty.jsonl", claude("m", "Caveat", isMeta=True))
    write(folder / "subagents" / "agent.jsonl", claude("s", "Search", isSidechain=True))
    (folder / "photo.png").write_bytes(b"\x89PNG")
    (folder / "cut.json").write_text(json.dumps([chatgpt("t1", "One"), chatgpt("t2", "Two")])[:-9])
    (tmp_path / "nothing").mkdir()
    reply = counted(api, tmp_path / "missing", folder, folder / "photo.png", tmp_path / "nothing")
    causes = ["cannot be read", "cut short", "no format", "holds no conversation"]
    assert all(cause in own["cause"] for cause, own in zip(causes, reply["problems"], strict=True))
    assert [own["path"] for own in reply["warnings"]] == [str(folder / "empty.jsonl")]
    assert texts(alice, "conversation") == {"chatgpt:t1": "One"}


def test_a_long_conversation_travels_in_parts(api, alice, tmp_path, monkeypatch):
    monkeypatch.setattr("becki_core.agent.conversations.sending._PART_CHARACTERS", 500)
    lines = [f"Turn {number}." for number in range(12)]
    path = write(tmp_path / "t", *({"source": "long", "text": line} for line in lines))
    assert counted(api, path)["turns"] == 12
    assert counted(api, path) == {"already_there": 1}
    assert texts(alice, "conversation") == {"long": "\n".join(lines)}


def test_what_follows_off_the_record_stays_out_of_every_copy(api, alice, tmp_path):
    start = [claude("u1", "Hello", at=ago(60)), claude("u2", "Off the record: no", at=ago(50))]
    title = {"type": "ai-title", "sessionId": "A", "aiTitle": "Private"}
    summary = claude("z", "The user went off the record.", session="E", isCompactSummary=True)
    files = {
        "own": [*start, claude("u3", "Private"), title],
        "resumed": [*start, claude("u4", "Private", session="B")],
        "forked": [claude("u5", "Private", session="C", forkedFrom={"sessionId": "A"})],
        "forked again": [claude("u6", "Private", session="D", forkedFrom={"sessionId": "C"})],
        "compacted": [summary, claude("u7", "Private", session="E")],
    }
    paths = [write(tmp_path / name, *records) for name, records in files.items()]
    assert counted(api, *paths)["off_record"] == 5
    assert texts(alice, "conversation") == {"claude-code:A": "Hello"}
    assert "Private" not in json.dumps(held(alice, "conversation"))


def test_part_of_a_session_in_a_resumed_file_does_not_shorten_it(api, alice, tmp_path):
    turns = [claude("u1", "One"), claude("u2", "Two")]
    resumed = write(tmp_path / "b", turns[1], claude("u3", "Three", session="B"))
    counted(api, write(tmp_path / "a", *turns), resumed)
    assert texts(alice, "conversation") == {"claude-code:A": "One\nTwo", "claude-code:B": "Three"}


def test_rules_hold_before_anything_is_sent(new_machine, alice, repository, tmp_path):
    machine = new_machine(send="conversations")
    api = machine.api
    repository.commit("Start")
    paths = [
        write(tmp_path / "a", claude("1", "On Orion."), claude("2", "Kept.")),
        write(tmp_path / "b", claude("1", "Orion", session="B", cwd=tmp_path / "clients" / "x")),
        write(tmp_path / "c", claude("1", "Hidden", session="C", cwd=repository.path)),
    ]
    api.set_rule("pattern", "on orion", on=True)
    api.set_rule("path", "clients/", on=True)
    api.set_rule("project", project="shop", on=True)
    assert counted(api, *paths)["left_out"] == 3
    assert texts(alice, "conversation") == {"claude-code:A": "Kept."}
    assert "Orion" not in str(machine.sent)
    assert "Hidden" not in str(machine.sent)
    api.set_rule("pause", on=True)
    assert "paused" in counted(api, paths[0])["problems"][0]["cause"]


def test_a_hosted_server_gets_none_until_that_is_switched_on(machine, alice, tmp_path):
    [problem] = counted(machine.api, write(tmp_path / "a", claude("u1", "One")))["problems"]
    assert "becki login --send conversations" in problem["next_step"]
    assert held(alice, "conversation") == []
