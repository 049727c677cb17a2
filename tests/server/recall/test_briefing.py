import json

import pytest

from tests.rig.handoff import send_conversation
from tests.rig.server import ids

PROMISE = "Add a flag\n\nI will remove the old flag by Friday."


def sections(person, **arguments):
    reply = person.call("briefing", **{"max_tokens": 4_000} | arguments)
    return {section["title"]: ids(section["rows"]) for section in reply["sections"]}


def test_an_empty_vault_has_no_sections(alice):
    assert alice.call("briefing") == {"sections": []}


def test_each_live_row_is_in_its_section_once(alice):
    old, new = alice.remember("Use Redis."), alice.remember("Use SQS.")
    alice.call("resolve", row_id=old, superseded_by=new)
    pinned = alice.remember("Never touch the ledger.")
    alice.call("update", row_id=pinned, pinned=True)
    alice.remember("Bob will send the deck.", "commitment", owner="Bob")
    alice.remember("For Codex alone.", "message", to="codex")
    expected = {
        "Preferences": [alice.remember("Be brief.", "preference")],
        "Messages": [alice.remember("The tests are half done.", "message", to="Claude-Code")],
        "Pinned": [pinned],
        "Due": [alice.remember("Pay the bill.", "commitment", due="tomorrow")],
        "Open": [alice.remember("The export is slow.", "open_loop")],
        "Changed lately": [new],
        "Decisions": [alice.remember("Deploy on Mondays.")],
        "Dead ends": [alice.remember("Sharding by day.", "dead_end")],
    }
    assert sections(alice.with_headers(Becki_Agent="claude-code")) == expected


def test_only_the_users_own_recent_promises_are_open(alice):
    alice.post("profile", emails=["Dev@Example.com"])
    (own,) = alice.send_commits(PROMISE)
    alice.send_commits(PROMISE, author="Colleague", author_email="colleague@example.com")
    alice.send_commits(PROMISE, occurred_at="2023-05-08T09:00:00Z")
    alice.settle()
    promises = {row["row_id"]: row["source"]["ref"] for row in alice.listed(kinds="commitment")}
    briefing = sections(alice)
    assert len(promises) == 3
    assert [promises[row] for row in briefing.get("Due", []) + briefing.get("Open", [])] == [
        own["ref"]
    ]


def test_a_small_budget_is_shared_among_the_sections(alice):
    for number in range(12):
        alice.remember(f"Decision {number}. " + "Long words. " * 60)
    dead_end = alice.remember("Sharding by day.", "dead_end")
    for max_tokens in (50, 300, 900):
        assert (
            len(json.dumps(alice.call("briefing", max_tokens=max_tokens), ensure_ascii=False))
            <= 4 * max_tokens
        )
    assert sections(alice, max_tokens=300)["Dead ends"] == [dead_end]


def test_the_callers_project_comes_first_and_a_named_one_alone(alice):
    shop, blog = (alice.remember("Use Redis.", project=name) for name in ("shop", "blog"))
    assert sections(alice.with_headers(Becki_Project="shop")) == {"Decisions": [shop, blog]}
    assert sections(alice, project="blog") == {"Decisions": [blog]}


def test_it_says_where_the_last_conversation_in_this_project_stopped(alice):
    send_conversation(alice, "Gemini CLI", "Old.", at="2026-03-01T10:00:00Z")
    send_conversation(alice, "Codex", "One.", "Two.", "Three.", at="2026-03-02T10:00:00Z")
    send_conversation(alice, "Aider", "Blog.", at="2026-03-03T10:00:00Z", project="blog")

    def stopped(person):
        found = person.call("briefing")["sections"]
        return {
            own["title"]: [row["content"] for row in own["rows"]]
            for own in found
            if own["title"].startswith("Where")
        }

    in_shop = alice.with_headers(Becki_Project="shop")
    assert stopped(in_shop) == {"Where you stopped in Codex": ["Two.", "Three."]}
    assert stopped(alice) == {"Where you stopped in Aider": ["Blog."]}
    assert stopped(alice.with_headers(Becki_Project="new")) == {}


@pytest.mark.parametrize(
    ("agent", "reaching", "others"),
    [
        ("codex-mcp-client", ["codex", "Codex CLI", "codex-mcp-client"], ["code", "mcp", "%"]),
        ("codex", ["Codex", "codex-mcp-client"], ["code", "client"]),
        ("claude-code", ["Claude Code", "claude", "ClaudeCode"], ["code", "Claude Desktop"]),
        ("claude-ai", ["claude.ai", "Claude Desktop"], ["Claude Code"]),
        ("gemini-cli-mcp-client", ["gemini", "Gemini CLI"], ["cli", "gem"]),
        ("github-copilot-developer", ["Copilot CLI"], ["github"]),
        ("cursor-vscode", ["cursor"], ["vscode"]),
        ("%C3%87odex", ["çodex"], ["codex"]),
        ("", [], ["codex", "-"]),
    ],
)
def test_a_message_reaches_the_agent_that_a_person_means(alice, agent, reaching, others):
    sent = {to: alice.remember(f"For {to}.", "message", to=to) for to in (*reaching, *others)}
    found = sections(alice.with_headers(Becki_Agent=agent)).get("Messages", [])
    assert {to for to in sent if sent[to] in found} == set(reaching)


def test_a_message_expires_after_14_days(alice):
    def sent(days_ago):
        late = alice.with_headers(Becki_Queued_For=str(days_ago * 86_400))
        return late.remember(f"Sent {days_ago} days ago.", "message")

    fresh, stale = sent(13), sent(15)
    assert sections(alice) == {"Messages": [fresh]}
    assert alice.row(stale)["status"] == "expired"
