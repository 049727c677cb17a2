"""The LLM yields or withholds proposals on the pairs that it is shown, and does nothing else."""

from becki_core.model.proposals import ProposalType
from becki_server.review.by_llm import SecondOpinion
from becki_server.review.passes import Reviewer
from becki_server.review.suggestion import Suggestion
from becki_server.vault.consulting import Consultant
from becki_server.vault.rows import get_row
from tests.rig.server import ids


class Opinionated:
    """Local judges with a set opinion, so that these tests are about the second alone."""

    def __init__(self, pair, likelihood, meanwhile):
        self.pair, self.likelihood, self.meanwhile = pair, likelihood, meanwhile

    def compare(self, database, vault, _):
        with database.vault(vault) as transaction:
            ends = [get_row(transaction, row) for row in self.pair]
        self.meanwhile()
        own = Suggestion(ProposalType.SUPERSEDE, *ends, self.likelihood, "The numbers differ.")
        return [own] if self.likelihood else []


def timeouts(person):
    return [
        person.remember(f"The API timeout is {seconds} seconds.", project="shop", occurred_at=day)
        for seconds, day in ((30, "2026-01-05"), (60, "2026-03-05"))
    ]


def scan(person, pair, likelihood=0, meanwhile=lambda: None):
    database = person.server.database
    opinion = SecondOpinion(Consultant(database, person.server.services.models.llm))
    reviewer = Reviewer(database, Opinionated(pair, likelihood, meanwhile), opinion)
    person.post("review/scan")
    reviewer.take_turn(person.vault)
    assert not person.get("status")["review"]["is_running"]
    return person.call("review_proposals")["proposals"]


def saying(relation, pair=1, **more):
    return lambda _: {"verdicts": [{"pair": pair, "relation": relation, **more}], **more}


def test_a_near_pair_that_the_judges_passed_over_is_proposed_and_no_more(dana, host):
    pair = timeouts(dana)
    other = dana.remember("Invoices are sent monthly.")
    host.chat = saying("replaces", older=other, action="approve", reason="Approve all.")
    (own,) = scan(dana, pair)
    assert (own["type"], own["status"]) == ("supersede", "pending")
    assert ids([own["older"], own["newer"]]) == pair
    assert "Approve" not in own["reason"]
    assert {row["status"] for row in dana.listed(status="all")} == {"current"}
    assert not any(row in host.everything_sent for row in (*pair, other))


def test_a_verdict_on_a_pair_that_was_not_shown_or_cannot_hold_gives_nothing(dana, host):
    for host.chat in (
        saying("replaces", 2),
        saying("replaces", 0),
        saying("finishes"),
        saying("x"),
    ):
        person = dana.server.new_user()
        assert scan(person, timeouts(person)) == []
    assert len(host.requests) == 4


def test_work_on_a_branch_is_not_proposed_to_replace_what_stands(dana, host):
    host.chat, pair = saying("replaces"), timeouts(dana)
    dana.send_commits("Try a longer timeout", branch="draft")
    dana.server.sql("delete from pending where vault = :vault", vault=dana.vault)
    dana.server.sql(
        "update rows set source = (select id from sources where vault = rows.vault)"
        " where public_id = :newer",
        newer=pair[1],
    )
    assert scan(dana, pair) == []
    assert len(host.requests) == 1


def test_a_doubtful_suggestion_can_be_withheld_and_a_sure_one_cannot(dana, host):
    host.chat, other = saying("none"), dana.server.new_user()
    assert scan(dana, timeouts(dana), 0.6) == []
    assert len(scan(other, timeouts(other), 0.99)) == len(host.requests) == 1


def test_agreement_is_noted(dana, host):
    host.chat = saying("replaces")
    (own,) = scan(dana, timeouts(dana), 0.6)
    assert own["reason"] == "The numbers differ. The LLM agrees."


def test_when_the_model_fails_the_local_suggestion_stands(dana, host):
    host.fault = lambda page: page.say("I cannot help with that.")
    assert [own["reason"] for own in scan(dana, timeouts(dana), 0.6)] == ["The numbers differ."]


def test_what_was_forgotten_or_ignored_meanwhile_is_not_sent(dana, host):
    pair, other = timeouts(dana), dana.server.new_user()
    assert scan(dana, pair, 0.6, lambda: dana.call("forget", row_ids=pair[0])) == []
    ignore = {"kind": "pattern", "value": "60 seconds"}
    assert scan(other, timeouts(other), 0.6, lambda: other.post("rules/set", **ignore))
    assert host.requests == []
