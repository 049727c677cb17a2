"""The pass proposes, and only the user's word acts."""

from datetime import UTC, datetime, timedelta

import pytest

from becki_core.model.errors import ConflictError, ForbiddenError, InvalidInputError, NotFoundError
from becki_server.accounts.caller import Scope
from becki_server.review.judges import Judges
from becki_server.review.passes import Reviewer
from tests.rig.exports import proposal
from tests.rig.server import ids
from tests.rig.waiting import eventually


def review(person, **arguments):
    return person.call("review_proposals", **arguments)


def scan(person):
    person.settle()
    person.post("review/scan")
    eventually(lambda: not person.get("status")["review"]["is_running"])
    return review(person, limit=200)["proposals"]


def pair(person, older, newer, kind="decision"):
    return [
        person.remember(text, kind, project="shop", occurred_at=day)
        for text, day in ((older, "2026-01-05"), (newer, "2026-03-05"))
    ]


def decide(person, action, own):
    return review(person, action=action, proposal_id=own["proposal_id"])["proposals"][0]


@pytest.fixture
def reversal(alice):
    older, newer = pair(alice, "The API timeout is 30 seconds.", "The API timeout is 60 seconds.")
    (own,) = scan(alice)
    assert (own["type"], *ids([own["older"], own["newer"]])) == ("supersede", older, newer)
    return own


def test_a_proposal_marks_the_row_and_changes_nothing_else(alice, reversal):
    older = alice.row(reversal["older"]["row_id"])
    assert (older["status"], older["disputed_by"]) == ("current", reversal["newer"]["row_id"])
    assert reversal["reason"]
    assert scan(alice) == [reversal]


def test_approving_supersedes_and_undoing_restores(alice, reversal):
    older, newer = ids([reversal["older"], reversal["newer"]])
    for _ in range(2):
        approved = decide(alice, "approve", reversal)
    assert (approved["status"], approved["older"]["superseded_by"]) == ("approved", newer)
    assert alice.ask("Is the API timeout 30 seconds?")[:2] == [newer, older]
    with pytest.raises(ConflictError, match="Undo"):
        decide(alice, "reject", reversal)
    assert decide(alice, "undo", reversal) == reversal


def test_a_rejected_pair_stays_as_it_was_and_is_never_asked_again(alice, reversal):
    rejected = decide(alice, "reject", reversal)
    assert rejected["older"] | {"disputed_by": reversal["newer"]["row_id"]} == reversal["older"]
    alice.call("update", row_id=reversal["newer"]["row_id"], why="Peers are slow.")
    assert scan(alice) == []


@pytest.mark.parametrize("end", ["older", "newer"])
def test_a_proposal_lapses_when_a_row_changes(alice, reversal, end):
    alice.call("update", row_id=reversal[end]["row_id"], content="Invoices go out on Mondays.")
    with pytest.raises(ConflictError, match="lapsed"):
        decide(alice, "approve", reversal)
    assert scan(alice) == []
    assert "disputed_by" not in alice.row(reversal["older"]["row_id"])


def test_forgetting_a_row_takes_its_proposal(alice, reversal):
    alice.call("forget", row_ids=reversal["newer"]["row_id"])
    with pytest.raises(NotFoundError):
        decide(alice, "approve", reversal)


def test_a_reader_can_list_and_cannot_decide_nor_can_a_stranger(alice, bob, reversal):
    reader = alice.with_scopes(Scope.READ)
    assert review(reader)["proposals"] == [reversal]
    for person, error in ((reader, ForbiddenError), (bob, NotFoundError)):
        with pytest.raises(error):
            decide(person, "approve", reversal)
    with pytest.raises(InvalidInputError, match="proposal_id"):
        review(alice, action="approve")


def test_two_environments_both_stay_live(alice):
    pair(alice, "Staging uses Postgres 15.", "Prod uses Postgres 16.")
    assert (scan(alice), len(alice.listed())) == ([], 2)


def test_a_commit_that_does_an_open_item_is_proposed_to_close_it(alice):
    item = alice.remember(
        "add retry to uploader", "commitment", project="shop", occurred_at="2026-01-05"
    )
    alice.send_commits("Add retry to uploader", "Rename the uploader's tests")
    (own,) = scan(alice)
    assert (own["type"], own["newer"]["content"]) == ("resolve", "Add retry to uploader")
    assert alice.row(item)["status"] == "open"
    assert decide(alice, "approve", own)["older"]["status"] == "resolved"
    assert own["newer"]["row_id"] in ids(alice.call("why", row_id=item)["related"])


def test_similar_proposals_drop_after_a_few_rejections_and_others_stay(alice):
    for service in ("billing", "search", "mail", "export", "login"):
        pair(alice, *(f"The {service} service runs on {count} workers." for count in (4, 8)))
    other = pair(alice, "Ana owns the quarterly report.", "Bob now owns the quarterly report.")
    alike = [own for own in scan(alice) if "workers" in own["older"]["content"]]
    assert len(alike) == 5
    decide(alice, "reject", alike[0])
    assert review(alice)["total"] == 5
    for own in alike[1:3]:
        decide(alice, "reject", own)
    pair(alice, *(f"The image service runs on {count} workers." for count in (2, 6)))
    assert [ids([own["older"], own["newer"]]) for own in scan(alice)] == [other]
    decide(alice, "undo", alike[0])
    assert review(alice)["total"] == 4


def test_the_likeliest_come_first_and_the_rest_are_dismissed_at_once(alice):
    rows = [alice.remember(f"Row {number}.") for number in range(8)]
    made = [proposal(old, rows[-1], likelihood=n) for n, old in enumerate(rows[:-1])]
    alice.post("import", version=1, section="proposals", records=made)
    first = review(alice, limit=4)
    rest = review(alice, cursor=first["next_cursor"])
    listed = [own["proposal_id"] for own in (*first["proposals"], *rest["proposals"])]
    assert (listed, first["total"]) == ([own["id"] for own in reversed(made)], 7)
    assert review(alice, action="dismiss") == {"proposals": [], "total": 0, "dismissed": 7}
    assert len(alice.listed()) == 8


def test_the_pass_runs_after_a_night_even_one_slept_through_and_only_on_what_is_new(
    own_server, models
):
    server = own_server(worker=False)
    person, seen = server.new_user(), []

    class Counting(Judges):
        def compare(self, database, vault, row_ids):
            seen.append(len(row_ids))
            return super().compare(database, vault, row_ids)

    reviewer = Reviewer(server.database, Counting(models))

    def wake(after):
        reviewer.begin_due_passes(datetime.now(UTC) + after)
        reviewer.take_turn(person.vault)

    person.remember("Invoices go out on Mondays.")
    person.remember("The logo is green.")
    wake(timedelta(minutes=-1))
    assert seen == []
    wake(timedelta(days=3))
    wake(timedelta(days=4))
    person.remember("Tea is at four.")
    wake(timedelta(days=5))
    assert seen == [2, 1]


def test_an_option_that_was_turned_down_does_not_dispute_its_decision(alice):
    decision = alice.remember("Sessions live in Postgres.", project="shop")
    said = {"content": "Sessions live in Redis: turned down.", "related_to": decision}
    reply = alice.call("ingest", kind="dead_end", project="shop", **said)
    assert (scan(alice), reply.get("may_replace")) == ([], None)


def test_a_chain_is_approved_in_any_order_and_a_bad_id_stops_no_other(alice, becki):
    becki.env |= {"BECKI_URL": alice.server.url, "BECKI_TOKEN": alice.token}
    rows = [alice.remember(f"Limit {n}.", occurred_at=f"202{n}-01-01") for n in (1, 2, 3)]
    chain = [proposal(rows[1], rows[2]), proposal(rows[0], rows[1])]
    alice.post("import", version=1, section="proposals", records=chain)
    done = becki.run("review", "approve", "r_0", *(own["id"] for own in chain))
    assert (done.returncode, ids(alice.listed())) == (1, rows[2:])


def test_what_is_not_done_yet_closes_nothing_and_no_merge_hides_a_reason(alice):
    alice.remember("Migrate billing to Stripe.", "commitment")
    assert "may_close" not in alice.call("ingest", content="Billing is not migrated to Stripe yet.")
    alice.remember("We release on Mondays.", why="Fridays broke.", occurred_at="2026-01-05")
    alice.remember("We release on Mondays.")
    assert [own for own in scan(alice) if own["type"] == "merge"] == []
