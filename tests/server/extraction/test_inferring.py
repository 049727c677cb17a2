"""Entries from every kind of source, and what a second reading may do to them."""

from dataclasses import replace

import pytest

from becki_core.model.kinds import Kind
from becki_server.extraction import digest, inferring
from becki_server.extraction.digest import Digester
from becki_server.extraction.finding import Finding
from tests.rig.server import file, ids

MONDAY = "2026-03-02T10:15:00Z"


def send_turns(person, kind, *said, **fields):
    turns = [{"speaker": who, "text": text, "ref": str(n)} for n, (who, text) in enumerate(said)]
    source = {"kind": kind, "ref": "talk", "occurred_at": MONDAY, "passages": turns} | fields
    person.post("sources", project="shop", sources=[source])
    person.settle()


def test_a_meeting_gives_each_their_commitment_and_the_decision(alice):
    said = [
        ("Ana", "Good morning, everyone."),
        ("Ana", "Bob will send the deck by Friday."),
        ("Cy", "Maybe we could try Kafka?"),
        ("Ana", "We've decided to launch in May, because the fair is in June."),
    ]
    for turns in (said[:2], said, said):
        send_turns(alice, "meeting", *turns)
    rows = {row["kind"]: row for row in alice.listed()}
    assert (len(alice.listed()), rows["decision"]["source"]["ref"]) == (2, "3")
    assert (rows["commitment"]["owner"], rows["commitment"]["due"]) == ("Bob", "2026-03-06")
    assert alice.listed(owner="me") == []


def test_only_the_users_word_decides_in_a_conversation(alice):
    send_turns(
        alice,
        "conversation",
        ("assistant", "I suggest that we use Redis for the queue, because it is fast."),
        ("user", "No. We decided to use Postgres for the queue, because it is one store fewer."),
        ("assistant", "I'll update the config now."),
        author="codex",
    )
    (row,) = alice.listed()
    assert (row["kind"], row["source"]["ref"], row["source"]["author"]) == (
        "decision",
        "1",
        "codex",
    )


def test_a_notes_prose_gives_entries_beside_its_tasks_and_other_languages_none(alice):
    english = "We decided to rent the corner shop, because the rent is lower.\n\n- [ ] Sign it"
    german = "Wir haben beschlossen, den Laden zu mieten, weil die Miete niedriger ist."
    for digest_of, text in enumerate((english, f"{english}\n- [ ] Pay")):
        note = file("note", "a.md", text, german, folder="notes", digest=str(digest_of))
        alice.post("sources", project="notes", sources=[note])
        alice.settle()
    assert sorted(row["kind"] for row in alice.listed()) == ["decision", "open_loop", "open_loop"]
    assert alice.call("context", query="Miete")["results"][0]["content"] == german


def test_an_upgrade_reads_again_and_keeps_what_the_user_did(own_server, models, monkeypatch):
    server = own_server(worker=False)
    person, digester = server.new_user(), Digester(server.database, models)

    def read_all():
        digester.catch_up(models.embedder.name)
        while person.get("status")["work"]["pending"]:
            digester.take_turn(person.vault)
        return {row["source"]["title"]: row for row in person.listed(status="all")}

    fates = ("corrected", "resolved", "forgotten", "reworded", "dropped")
    said = "We decided to use {0}-db instead of Redis, because it is one store fewer to run."
    person.send_commits(*(f"{fate}\n\n{said.format(fate)}" for fate in fates), "found\n\nPlain.")
    before = read_all()
    person.call("update", row_id=before["corrected"]["row_id"], content="Mine.")
    person.call("resolve", row_id=before["resolved"]["row_id"])
    person.call("forget", row_ids=before["forgotten"]["row_id"])

    def next_release(message, _embedder):
        subject, _, body = message.partition("\n\n")
        found = Finding(Kind.DECISION, body, "Better words.", None)
        if subject == "corrected":
            found = replace(found, kind=Kind.DEAD_END, quote=body[3:])
        return [] if subject == "dropped" else [found]

    monkeypatch.setattr(inferring, "find_in_commit", next_release)
    monkeypatch.setattr(digest, "EXTRACTOR", "local-999")
    after = read_all()
    assert {title: (row["content"], row["status"]) for title, row in after.items()} == {
        "corrected": ("Mine.", "current"),
        "resolved": (before["resolved"]["content"], "resolved"),
        "reworded": ("Better words.", "current"),
        "found": ("Better words.", "current"),
    }
    assert (after["reworded"]["row_id"], person.call("list", status="all")["total"]) == (
        before["reworded"]["row_id"],
        4,
    )


def test_an_old_unused_guess_sinks_until_it_is_used(alice, server):
    said = "We decided to use Postgres instead of Redis, because it is one store fewer to run."
    alice.send_commits(said, occurred_at="2019-01-01T00:00:00Z")
    alice.settle()
    alice.send_commits(said, occurred_at="2020-01-01T00:00:00Z")
    alice.settle()
    newer, older = ids(alice.listed())
    reader = alice.with_scopes("read")
    assert reader.ask("Why Postgres?", kinds="decision")[0] == older
    server.sql("insert into recalls select vault, id, 1 from rows where public_id = :id", id=newer)
    assert reader.ask("Why Postgres?", kinds="decision")[0] == newer


def test_scratch_that_keeps_being_recalled_is_kept_unless_it_was_given_a_time(alice):
    fleeting = alice.remember("The staging port is 8123.", "scratch")
    timed = alice.remember("The staging port was 8124.", "scratch", expires_at="2031-01-01")
    expiries = []
    for _ in range(4):
        expiries.append([alice.row(row)["expires_at"][:10] for row in (fleeting, timed)])
        alice.ask("staging port")
    days = [own for own, _ in expiries]
    assert days[0] == days[1] < days[2] < days[3]
    assert len({own for _, own in expiries}) == 1


@pytest.mark.parametrize(
    ("occurred_at", "due"),
    [("2026-03-03T02:00:00Z", "2026-03-03"), ("2026-03-03T01:00:00Z", "2026-03-04")],
)
def test_a_notes_tomorrow_follows_the_users_day_or_the_date_that_it_gives(alice, occurred_at, due):
    alice.post("profile", time_zone="America/Los_Angeles")
    times = {"occurred_at": occurred_at, "modified_at": "2026-03-03T02:00:00Z"}
    for version, more in enumerate(("", "\n\nQuiet day.")):
        note = file("note", "a.md", f"- [ ] Call the bank by tomorrow{more}", digest=str(version))
        alice.post("sources", project="shop", sources=[note | times])
        assert [row["due"] for row in alice.listed()] == [due]
        times["modified_at"] = "2026-03-09T02:00:00Z"
