import os
import time

import pytest

from becki_core.agent.changes import Pace
from becki_core.agent.conversations.following import Follower, follow_now
from becki_core.agent.conversations.transcripts import describe, switch_off, switch_on
from becki_core.agent.pauses import note_pause
from becki_core.client.api import Api
from becki_core.client.credentials import Login, save_login
from becki_core.client.offline.outbox import drain
from tests.rig.laptop import open_laptop
from tests.rig.machine import held, texts
from tests.rig.transcripts import (
    GEMINI_HEAD,
    ago,
    claude,
    codex,
    codex_event,
    gemini,
    opencode,
    write,
)


@pytest.fixture(autouse=True)
def user_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def machine(new_machine):
    return new_machine(send="conversations")


@pytest.fixture
def transcript(user_home):
    return user_home / ".claude/projects/-shop/A.jsonl"


@pytest.fixture(autouse=True)
def unpaced(monkeypatch):
    monkeypatch.setattr(Pace, "is_due", True)


def following(api, *tools, **options):
    """What looks once."""
    api.refresh_rules()
    switch_on(api.connection.settings, tools, **options)
    return Follower(api).look


def last_part(machine):
    return next(own[2] for own in machine.sent[::-1] if own[1].endswith("/sources"))["sources"][0]


def test_each_tool_is_followed_once_it_is_on(machine, alice, repository, user_home, monkeypatch):
    repository.commit("Start")
    machine.add(repository.path)
    cwd = str(repository.path)
    write(user_home / ".claude/projects/-shop/A.jsonl", claude("u1", "One", cwd=cwd))
    write(
        user_home / "moved [1]/sessions/2026/03/02/rollout-1.jsonl",
        *(codex("session_meta", id="c1", cwd=cwd), codex_event("UserMessage", "Two")),
    )
    write(user_home / ".gemini/tmp/shop/chats/session-1.jsonl", GEMINI_HEAD, gemini("1", "Three"))
    (user_home / ".gemini/tmp/shop/.project_root").write_text(cwd)
    write(
        user_home / ".copilot/session-state/p1/events.jsonl",
        {"type": "session.start", "data": {"sessionId": "p1", "context": {"cwd": cwd}}},
        {"type": "user.message", "timestamp": ago(), "data": {"content": "Four"}},
    )
    database = user_home / ".local/share/opencode/opencode.db"
    opencode(database, "s1", "m1", "user", {"type": "text", "text": "Five"}, directory=cwd)
    history = f"# aider chat started at {ago()}\n\n#### Six  \n#### Half a li"
    (repository.path / ".aider.chat.history.md").write_text(history)
    write(
        user_home / f".cursor/projects/{cwd[1:].replace('/', '-')}/agent-transcripts/k/k.jsonl",
        {"role": "user", "message": {"content": "Seven"}},
    )
    follow_now(machine.api)
    assert held(alice, "conversation") == []

    monkeypatch.setenv("CODEX_HOME", str(user_home / "moved [1]"))
    look = following(machine.api, *(own["tool"] for own in describe(machine.api)["tools"]))
    monkeypatch.delenv("CODEX_HOME")
    look()
    rows = [row for own in held(alice, "conversation") for row in own["rows"]]
    assert {row["content"] for row in rows} == {
        "One",
        "Two",
        "Three",
        "Four",
        "Five",
        "Six",
        "Seven",
    }
    assert {row["project"] for row in rows} == {"shop"}
    machine.sent.clear()
    look()
    Follower(machine.api).look()
    assert machine.sent == []

    opencode(database, "s1", "m1", "user", {"type": "text", "text": "Changed in place"})
    look()
    assert texts(alice, "conversation")["opencode:s1"] == "Changed in place"


def test_only_the_new_end_is_sent_and_a_rewritten_file_is_noticed(machine, alice, transcript):
    first = claude("u1", "A long one. " * 1_000)
    write(transcript, first)
    look = following(machine.api, "claude-code")
    look()
    write(transcript, claude("u2", "Two"), mode="a")
    look()
    part = last_part(machine)
    assert (part["first_position"], len(part["passages"]), part["followed"]) == (2, 1, True)
    assert texts(alice, "conversation")["claude-code:A"].endswith("one.\nTwo")
    write(transcript, first)
    look()
    assert texts(alice, "conversation")["claude-code:A"].endswith("one.")

    switch_off(machine.home, ["claude-code"])
    write(transcript, claude("u3", "Three"), mode="a")
    look()
    assert texts(alice, "conversation")["claude-code:A"].endswith("one.")


def test_old_conversations_come_only_when_all_are_asked_for(machine, alice, transcript):
    for days in (1, 10, 200):
        record = claude("u1", "Hello", session=str(days), at=ago(days=days))
        path = write(transcript.with_stem(str(days)), record)
        os.utime(path, (time.time() - days * 86_400,) * 2)
    following(machine.api, "claude-code")()
    assert set(texts(alice, "conversation")) == {"claude-code:1"}
    following(machine.api, "claude-code", everything=True)()
    assert set(texts(alice, "conversation")) == {"claude-code:1", "claude-code:10"}


def test_turns_of_a_pause_are_never_taken_in(machine, alice, transcript, user_home):
    untimed = user_home / ".cursor/projects/x/agent-transcripts/k.jsonl"
    look = following(machine.api, "claude-code", "cursor")

    def say(text):
        write(transcript, claude(text, text), mode="a")
        write(untimed, {"role": "user", "message": {"content": text}}, mode="a")
        os.utime(untimed, (time.time(),) * 2)

    say("Before")
    look()
    for is_paused, text in ((True, "During"), (False, "After")):
        machine.api.set_rule("pause", on=is_paused)
        note_pause(machine.home)
        look()
        say(text)
    look()
    assert set(texts(alice, "conversation").values()) == {"Before\nAfter"}
    assert "During" not in str(machine.sent)


def test_a_pause_that_another_machine_began_holds_too(machine, alice, transcript):
    look = following(machine.api, "claude-code")
    alice.post("rules/set", kind="pause")
    write(transcript, claude("u1", "During"))
    look()
    look()
    machine.api.set_rule("pause", on=False)
    look()
    write(transcript, claude("u2", "After"), mode="a")
    look()
    assert texts(alice, "conversation") == {"claude-code:A": "After"}


def test_a_vault_that_has_lost_the_middle_gets_it_all_again(machine, alice, transcript):
    write(transcript, claude("u1", "One"), claude("u2", "Two"))
    look = following(machine.api, "claude-code")
    look()
    part = last_part(machine)
    alice.post(
        "sources", project="claude-code", sources=[part | {"passages": part["passages"][:1]}]
    )
    write(transcript, claude("u3", "Three"), mode="a")
    look()
    assert texts(alice, "conversation") == {"claude-code:A": "One\nTwo\nThree"}


def test_turns_wait_while_the_server_is_away(alice, transcript, tmp_path, monkeypatch):
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        save_login(laptop.home, Login(laptop.front.url, ("conversation",), alice.token))
        write(transcript, claude("u1", "One"))
        look = following(Api(laptop.connection), "claude-code")
        look()
        with laptop.offline():
            write(transcript, claude("u2", "Two"), mode="a")
            look()
        assert laptop.counts() == {"waiting": 1}
        drain(laptop.connection)
    assert texts(alice, "conversation") == {"claude-code:A": "One\nTwo"}


def test_a_transcript_that_is_not_understood_is_shown(machine, alice, transcript):
    write(transcript, {"of": "another kind"})
    write(transcript.with_stem("B"), claude("u1", "One"))
    following(machine.api, "claude-code")()
    [problem] = describe(machine.api)["tools"][0]["problems"]
    assert problem["path"] == str(transcript)
    assert texts(alice, "conversation") == {"claude-code:A": "One"}
