import json

import pytest

from becki_core.connect.hook import render_briefing
from becki_core.model.rows import Row
from tests.rig.exports import proposal
from tests.rig.handoff import send_conversation
from tests.rig.server import ids

PROMISE = "Add a flag\n\nI will remove the old flag by Friday."
DECIDED = "Keep sessions in Redis\n\nWe chose Redis instead of files because files are too slow."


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


def shown(person, **arguments):
    reply = person.call("briefing", **{"max_tokens": 4_000} | arguments)
    return [row for section in reply["sections"] for row in section["rows"]]


def inferred_from(person, text):
    """The entry, and the passage that it came from."""
    person.settle()
    (entry,) = (row for row in person.listed() if row.get("inferred") and text in row["content"])
    (passage,) = (row for row in person.listed(kinds="passage") if text in row["content"])
    return entry["row_id"], passage["row_id"]


def test_a_commit_is_shown_by_its_entry_alone_and_not_at_all_once_that_is_replaced(alice):
    alice.send_commits(DECIDED, "Tidy the imports", "Release 1.2.0")
    entry, _ = inferred_from(alice, "Redis")
    tidy, decided = "Tidy the imports", alice.row(entry)["content"]
    assert [row["content"] for row in shown(alice)] == [decided, tidy]
    alice.call("resolve", row_id=entry, superseded_by=alice.remember("Back to files."))
    changed, event = shown(alice)
    assert (changed["replaces"], event["content"]) == ([entry], tidy)


def test_a_last_turn_stands_for_its_entry_in_a_dispute_and_goes_when_that_is_replaced(alice):
    said = "We decided to keep sessions in Redis instead of files, because files are too slow."
    send_conversation(alice, "Codex", said)
    entry, turn = inferred_from(alice, "Redis")
    assert ids(shown(alice)) == [turn]
    newer = alice.remember("Tokens are signed cookies.")
    alice.post("import", version=1, section="proposals", records=[proposal(entry, newer)])
    assert [row.get("disputed_by") for row in shown(alice)] == [newer, None]
    assert f"disputed by {newer}" in render_briefing(alice.call("briefing"))
    alice.call("resolve", row_id=entry, superseded_by=newer)
    assert ids(shown(alice)) == [newer]


def test_what_was_stated_and_inferred_is_there_once_and_goes_together(alice):
    alice.send_commits(DECIDED)
    entry, _ = inferred_from(alice, "Redis")
    stated = alice.remember(alice.row(entry)["content"].lower(), project="shop")
    assert ids(shown(alice)) == [stated]
    newer = alice.remember("Back to files.", project="shop")
    alice.call("resolve", row_id=stated, superseded_by=newer)
    assert ids(shown(alice)) == [newer]


def test_only_wording_that_means_the_same_is_left_out(alice):
    different = [
        alice.remember(*said)
        for said in (
            ["The timeout is 30s."],
            ["The timeout is 60s."],
            ["Use Postgres instead of Redis."],
            ["Use Redis instead of Postgres."],
            ["Shard by day."],
            ["Do not shard by day."],
            ["Shard by day.", "dead_end"],
            ["Shard by day in staging."],
        )
    ]
    alice.remember("We decided that the timeout is 30s!", "fact")
    assert sorted(ids(shown(alice))) == sorted(different)


def test_a_closed_item_is_gone_and_what_closed_it_is_news(alice):
    item = alice.remember("The export is slow.", "open_loop")
    closer = alice.remember("Exports stream now.", "fact")
    record = proposal(item, closer, type="resolve")
    alice.post("import", version=1, section="proposals", records=[record])
    alice.call("review_proposals", action="approve", proposal_id=record["id"])
    assert sections(alice) == {"Changed lately": [closer]}


def test_an_old_replacement_is_no_news(alice):
    old, new = (alice.remember(f"Use {n}.", occurred_at=f"202{n}-01-01") for n in (1, 2))
    alice.call("resolve", row_id=old, superseded_by=new)
    assert sections(alice) == {"Decisions": [new]}


def test_what_is_long_overdue_does_not_hide_what_is_due_tomorrow(alice):
    for day in range(1, 14):
        alice.remember(f"Chore {day}.", "commitment", due=f"2021-01-{day:02}")
    soon = alice.remember("Pay the bill.", "commitment", due="tomorrow")
    assert sections(alice, max_tokens=300)["Due"][-1] == soon


def test_the_room_goes_to_this_project_in_short_rows_and_a_preference_keeps_its_agent(alice):
    agent = alice.with_headers(Becki_Project="shop", Becki_Agent="codex")
    own = [agent.remember(f"Rule {number}.", tags=["rules"]) for number in range(3)]
    preference = agent.remember("Be brief.", "preference")
    alice.remember("Comments failed.", "dead_end", project="blog")
    first, *rest = shown(agent, max_tokens=260)
    assert (first["row_id"], first["origin"]["agent"]) == (preference, "codex")
    assert ids(rest) == own[::-1]
    assert rest[0].keys() == Row.__required_keys__ | {"project"}
    assert ids(shown(alice, project="shop")) == [preference, *own[::-1]]
