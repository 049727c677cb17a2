"""A meeting in the vault: read, labelled, moved, reviewed and sent again."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from becki_core.model.errors import ConflictError, InvalidInputError, NotFoundError
from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding
from becki_server.extraction.inferring import infer, store_inferences
from becki_server.vault.indexes import digest_all_passages
from becki_server.vault.ledger import writing
from becki_server.vault.meetings.wholes import is_turn
from becki_server.vault.rows import find_rows
from becki_server.vault.tables import rows
from tests.rig.exports import export_of, proposal
from tests.rig.meetings import SAID, START, item, meeting_source, turns_of
from tests.rig.server import ids


class Held:
    def __init__(self, person, said=SAID, **fields):
        self.person, self.source = person, meeting_source(said, **fields)
        self.send()
        self.id = person.post("meetings/list")["meetings"][0]["meeting_id"]

    def send(self, project="meetings", **fields):
        self.person.post("sources", project=project, sources=[self.source | fields])
        self.person.settle()

    def transcribe_again(self, said):
        now = datetime.now(UTC).isoformat()
        self.send(passages=meeting_source(said)["passages"], modified_at=now)

    def do(self, action, **arguments):
        return self.person.post(f"meetings/{action}", meeting_id=self.id, **arguments)

    def item(self, word):
        return item(self.do("read"), word)

    def owners(self):
        return [row["owner"] for row in self.do("read")["items"] if "owner" in row]

    def turn_rows(self):
        with self.person.server.database.vault(self.person.vault) as transaction:
            return find_rows(transaction, is_turn, order=[rows.c.position])

    def hear(self, turn, kind=Kind.COMMITMENT, owner=None):
        """As the LLM's reading stores what it finds."""
        finding = Finding(kind, turn.content, turn.content, None, owner)
        with writing(self.person.server.database, self.person.vault) as write:
            store_inferences(write, [turn.id], [infer(turn, finding, ZoneInfo("UTC"), None)], "llm")


@pytest.fixture
def held(alice):
    return Held(alice)


def tasks_in_briefing(person):
    sections = person.call("briefing")["sections"]
    return [row for own in sections if own["title"] in ("Due", "Open") for row in ids(own["rows"])]


def test_a_meeting_reads_back_whole_with_who_said_each_item_and_when(alice, held):
    meeting = held.do("read")
    assert meeting["turns"] == turns_of()
    assert meeting["speakers"] == ["You", "Speaker 1", "Speaker 2"]
    assert (meeting["seconds"], meeting["to_review"]) == (57.5, 4)
    decision = item(meeting, "Postgres")
    assert decision["speaker"] == "Speaker 1"
    assert datetime.fromisoformat(decision["occurred_at"]) == START + timedelta(seconds=10)
    assert alice.post("meetings/read", meeting_id=meeting["source_id"]) == meeting
    assert alice.post("meetings/hints")["names"] == []


@pytest.mark.parametrize("seconds", [-1, 1e300, "NaN"])
def test_an_impossible_length_is_refused(alice, seconds):
    source = meeting_source(passages=[{"text": "Hello.", "seconds": seconds}])
    with pytest.raises(InvalidInputError):
        alice.post("sources", project="meetings", sources=[source])


def test_a_task_is_due_only_once_it_is_kept(alice, bob, held):
    own, later = held.item("pricing")["row_id"], str(START.date() + timedelta(days=30))
    assert ids(alice.listed(owner="me")) == [own]
    assert own in alice.ask("pricing sheet")
    assert tasks_in_briefing(alice) == alice.listed(due_before=later) == []
    alice.call("update", row_id=own, confirmed=True)
    assert tasks_in_briefing(alice) == ids(alice.listed(due_before=later)) == [own]

    alice.post("profile", names=["Dana Okafor"])
    held.do("label", speaker="Speaker 1", name="Dana")
    assert set(ids(alice.listed(owner="me"))) == {own, held.item("venue")["row_id"]}
    # As in a vault that two people share.
    alice.server.sql(f"update rows set user_id = {bob.user.id} where vault = {alice.vault}")
    assert alice.listed(owner="me") == []


def test_owners_and_the_word_index_follow_a_new_name(alice, held):
    venue, guide = held.item("venue")["row_id"], held.item("guide")["row_id"]
    alice.call("update", row_id=venue, owner="Speaker 1 and Speaker 12")
    alice.call("update", row_id=venue, content="Speaker 12 books it for Speaker 1.")
    held.do("label", speaker="speaker 1", name="Ingrid")
    held.do("label", speaker="Speaker 2", name="Tomás")
    assert held.owners() == ["You", "Tomás", "Ingrid and Speaker 12"]
    assert alice.row(venue)["content"] == "Speaker 12 books it for Ingrid."
    assert (alice.row(guide)["speaker"], alice.row(guide)["inferred"]) == ("Ingrid", True)
    assert len(alice.listed(kinds="passage", entity="Ingrid")) == 3
    assert alice.listed(kinds="passage", entity="Speaker") == []
    assert alice.post("meetings/hints")["names"] == ["Ingrid", "Tomás"]

    assert held.do("label", speaker="Tomás", name="ingrid")["speakers"] == ["You", "Ingrid"]
    assert held.do("label", speaker="Ingrid", name="ME")["speakers"] == ["You"]
    assert held.owners() == ["You", "You", "You and Speaker 12"]


def test_a_corrected_turn_takes_only_its_own_tasks_along(alice, held):
    alice.call("update", row_id=held.item("guide")["row_id"], confirmed=True)
    held.do("label", turns=[5], name="Ingrid")
    assert held.owners() == ["You", "Ingrid", "Speaker 1"]
    held.do("label", turns=[4], name="Tomás")
    held.do("label", turns=[6], name="Noor")
    assert held.owners() == ["You", "Ingrid", "Noor"]

    alice.call("update", row_id=held.item("pricing")["row_id"], owner="Tomás")
    held.do("label", turns=[3, 4], name="Wei")
    assert held.owners() == ["Tomás", "Ingrid", "Noor"]
    for wrong in ({"turns": [7]}, {"turns": [0]}, {"speaker": "Nobody"}):
        with pytest.raises(NotFoundError):
            held.do("label", name="Wei", **wrong)


def test_a_label_given_during_a_reading_is_not_lost(held):
    before = held.turn_rows()[0]
    held.do("label", speaker="you", name="Ingrid")
    held.hear(before)
    assert held.item("Morning")["owner"] == "Ingrid"


@pytest.mark.parametrize("ref", ["m_00000000000000aa", "standup"])
def test_the_same_transcript_again_undoes_nothing(alice, ref):
    held = Held(alice, ref=ref)
    held.do("label", speaker="Speaker 1", name="Ingrid")
    held.do("move", project="shop")
    held.do("rename", title="Walrus launch")
    alice.settle()
    before = held.do("read")
    held.send()
    held.send("shop")
    assert held.do("read") == before
    assert len(alice.post("meetings/list")["meetings"]) == 1
    assert len(alice.listed(entity="walrus", project="shop")) == 4
    assert held.owners() == ["You", "Speaker 2", "Ingrid"]


def test_a_new_transcription_keeps_the_project_and_what_was_kept(alice, held):
    kept = held.item("pricing")["row_id"]
    alice.call("update", row_id=kept, confirmed=True)
    held.do("move", project="shop")
    said = [
        (name.replace("2", "3"), text.replace("the pricing", "a pricing")) for name, text in SAID
    ]
    held.transcribe_again(said)
    meeting = held.do("read")
    assert (meeting["turns"], meeting["project"]) == (turns_of(said), "shop")
    assert item(meeting, "pricing")["row_id"] == kept
    assert held.owners() == ["You", "Speaker 3", "Speaker 1"]
    assert alice.listed(project="meetings", kinds="passage") == []

    alice.post("rules/set", kind="project", project="shop")
    held.transcribe_again(SAID)
    assert held.do("read")["turns"] == turns_of(said)


def keep_all(held):
    kept = ids(held.do("read")["items"])
    for row_id in kept:
        held.person.call("update", row_id=row_id, confirmed=True)
    return kept


def test_kept_owners_follow_their_turns_through_a_new_transcription(held):
    held.do("label", speaker="Speaker 1", name="Ana")
    held.do("label", speaker="Speaker 2", name="Tomás")
    keep_all(held)
    held.transcribe_again(SAID)
    assert held.owners() == ["You", "Speaker 2", "Speaker 1"]
    swapped = {"You": "You", "Speaker 1": "Speaker 2", "Speaker 2": "Speaker 1"}
    held.transcribe_again([(swapped[name], text) for name, text in SAID])
    held.do("label", speaker="Speaker 2", name="Dan")
    assert held.owners() == ["You", "Speaker 1", "Dan"]
    held.person.call("update", row_id=held.item("pricing")["row_id"], owner="Dan")
    held.transcribe_again(SAID)
    assert held.owners() == ["Dan", "Speaker 2", "Speaker 1"]


def test_a_review_outlasts_a_transcription_in_the_wrong_language(alice, held):
    held.do("label", speaker="Speaker 1", name="Ana")
    kept = keep_all(held)
    alice.call("update", row_id=held.item("pricing")["row_id"], content="Send Ana the prices.")
    times = [row["occurred_at"] for row in held.do("read")["items"]]
    reworded = [*SAID[:5], ("Speaker 1", "I'll reserve a hall for our launch next week.")]
    for said in ([(name, f"Wort {n}.") for n, (name, _) in enumerate(SAID[:4])], reworded, SAID):
        held.transcribe_again(said)
        items = held.do("read")["items"]
        assert [(row["row_id"], row["occurred_at"]) for row in items] == list(
            zip(kept, times, strict=True)
        )
    assert held.owners() == ["You", "Speaker 2", "Speaker 1"]
    assert held.item("Send Ana the prices.")["speaker"] == "You"


def test_a_move_takes_everything_along(alice, held):
    decision = held.item("Postgres")["row_id"]
    older = alice.remember("Invoices are kept in files.", project="meetings")
    alice.post("import", version=1, section="proposals", records=[proposal(older, decision)])
    assert alice.row(older)["disputed_by"] == decision
    cursor = alice.get("status")["cursor"]
    assert held.do("move", project="shop")["project"] == "shop"
    assert ids(alice.listed(project="meetings", kinds="passage,decision,commitment")) == [older]
    assert "disputed_by" not in alice.row(older)
    changed = alice.post("changes/rows", cursor=cursor)["rows"]
    assert [row["project"] for row in changed if "source" in row] == ["shop"] * 4

    alice.post("rules/set", kind="project", project="private")
    with pytest.raises(ConflictError, match="switched off"):
        held.do("move", project="private")


def test_no_reading_brings_a_dropped_item_back(server, alice, held):
    venue = held.item("venue")["row_id"]
    with pytest.raises(InvalidInputError):
        alice.post("meetings/drop", row_ids=[venue, alice.remember("Sessions live in Redis.")])
    assert alice.post("meetings/drop", row_ids=[venue]) == {"dropped": [venue]}
    assert held.do("read")["turns"] == turns_of()
    with writing(server.database, alice.vault) as write:
        digest_all_passages(write)
    held.transcribe_again([(name, text.replace("launch ", "launch, ")) for name, text in SAID])
    held.hear(held.turn_rows()[-1], Kind.OPEN_LOOP)
    left = [row["content"] for row in held.do("read")["items"]]
    assert len(left) == 3
    assert "venue" not in str(left)


def test_an_export_carries_the_times_and_makes_no_second_meeting(alice, bob, held):
    def take_in(person):
        for section in ("projects", "sources", "passages", "entries"):
            person.post("import", version=1, section=section, records=exported[section])

    exported = export_of(alice)
    take_in(bob)
    assert bob.post("meetings/read", meeting_id=held.id)["turns"] == turns_of()
    other = alice.server.new_user()
    other.post("sources", project="elsewhere", sources=[held.source])
    take_in(other)
    assert len(other.post("meetings/list")["meetings"]) == 1
