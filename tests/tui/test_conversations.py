"""`becki conversations`, with the real agent, against a server that is already running."""

from tests.rig.machine import texts
from tests.rig.transcripts import claude, write
from tests.rig.waiting import eventually


def test_a_tool_is_followed_from_when_it_is_switched_on(becki, alice):
    becki.env |= {"BECKI_URL": alice.server.url, "BECKI_TOKEN": alice.token}
    becki.env["BECKI_SEND"] = "conversations"
    assert "Name one of claude-code" in becki.run("conversations", "on", "chatgpt").stderr
    assert becki.run("conversations", "keep", "0").returncode == 2
    assert "kept for 30 days" in becki.say("conversations", "keep", "30")

    tools = becki.json("conversations", "on", "Claude Code")["tools"]
    assert [own["tool"] for own in tools if own["on"]] == ["claude-code"]
    write(becki.user_home / ".claude/projects/-shop/A.jsonl", claude("u1", "Which queue?"))
    eventually(lambda: texts(alice, "conversation") == {"claude-code:A": "Which queue?"})
    assert "Nothing is followed" in becki.say("conversations", "off", "claude-code")
