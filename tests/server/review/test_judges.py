from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from becki_core.model.errors import UnavailableError
from becki_core.model.proposals import ProposalType
from becki_server.review.judges import Judges, unwanted
from becki_server.review.suggestion import Suggestion
from becki_server.vault.rows import find_rows
from tests.rig.server import commit

START = datetime(2025, 1, 6, tzinfo=UTC)


@pytest.fixture(scope="module")
def judges(models):
    return Judges(models)


def day(number):
    return (START + timedelta(days=number)).isoformat()


def remember(person, *texts, kind="decision", first_day=0, **fields):
    for number, text in enumerate(texts, first_day):
        person.remember(text, kind, **{"project": "shop", "occurred_at": day(number)} | fields)


def stored(person):
    """Oldest first."""
    person.settle()
    with person.server.database.vault(person.vault) as transaction:
        return find_rows(transaction)[::-1]


def compare(judges, person, rows=None):
    rows = stored(person) if rows is None else rows
    return judges.compare(person.server.database, person.vault, [row.id for row in rows])


def told(suggestions):
    return {(own.type, own.older.content, own.newer.content) for own in suggestions}


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("Use Redis for the queue", "Move the job queue to SQS"),
        ("API timeout is 30s", "API timeout is 60s"),
        ("The backup host is 192.168.1.20", "The backup host is 192.168.1.25"),
        ("Nadia looks after the payment gateway.", "Theo has taken over the payment gateway."),
    ],
)
def test_a_change_supersedes_and_never_merges(judges, alice, older, newer):
    remember(alice, "Invoices are sent monthly.", older, newer)
    [found] = compare(judges, alice)
    assert told([found]) == {("supersede", older, newer)}
    assert 0 < found.likelihood <= 1
    assert "Invoices" not in found.reason


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("Staging uses Postgres 15", "Prod uses Postgres 16"),
        ("Use Redis for sessions", "Use Postgres for invoices"),
        ("The tiles are cached in Varnish.", "Varnish keeps each tile for six hours."),
        ("The tiles are cached in Varnish.", "Maybe we could try nginx for the tiles some day?"),
        ("Wir nutzen Redis für die Warteschlange.", "Wir nutzen SQS für die Warteschlange."),
        ("超时是30秒", "超时是60秒"),
    ],
)
def test_what_can_stand_together_or_is_not_english_gives_nothing(judges, alice, older, newer):
    remember(alice, older, newer)
    assert compare(judges, alice) == []


def test_the_same_thing_said_twice_is_a_merge(judges, alice):
    english = ("Tiles are cached in Varnish.", "We cache the tiles in Varnish.")
    remember(alice, *english)
    remember(alice, "Die Rechnung ist nicht bezahlt.", first_day=5)
    remember(alice, "Die Rechnung ist nicht bezahlt", kind="fact", first_day=6)
    assert told(compare(judges, alice)) == {
        ("merge", *english),
        ("merge", "Die Rechnung ist nicht bezahlt.", "Die Rechnung ist nicht bezahlt"),
    }


def test_two_peoples_promises_are_not_merged(judges, alice):
    remember(alice, "Review the budget.", kind="commitment", owner="Ana")
    remember(alice, "Review the budget.", kind="commitment", owner="Bo", first_day=1)
    assert compare(judges, alice) == []


def test_only_live_entries_of_one_project_are_compared(judges, alice):
    remember(alice, "API timeout is 10s", project="blog")
    remember(alice, "API timeout is 20s", kind="scratch")
    remember(alice, "API timeout is 25s", kind="page", title="Timeouts")
    gone = alice.remember("API timeout is 30s", project="shop", occurred_at=day(1))
    alice.call("resolve", row_id=gone)
    remember(alice, "API timeout is 60s", first_day=9)
    assert compare(judges, alice) == []


def test_entries_with_no_project_are_compared(judges, alice):
    alice.remember("API timeout is 30s")
    alice.remember("API timeout is 60s")
    assert [own.type for own in compare(judges, alice)] == ["supersede"]


def test_batches_and_the_order_of_storing_make_no_difference(judges, alice):
    remember(alice, "API timeout is 60s", "The uploader now retries.", first_day=50)
    remember(alice, "API timeout is 30s", "Invoices are sent monthly.")
    remember(alice, "Add retry to the uploader", kind="commitment")
    rows = stored(alice)
    together = compare(judges, alice, rows)
    assert {own.type for own in together} == {"supersede", "resolve"}
    for row in rows:
        its_own = [own for own in together if row in (own.older, own.newer)]
        assert compare(judges, alice, [row]) == its_own


def test_a_record_is_superseded_by_a_later_one_on_its_subject(judges, alice):
    filler = (
        " The team weighed the cost of running it, the effort of learning it and the support that"
        " it has, and wrote down what it found so that whoever comes next can follow the reasoning."
    )
    records = {
        "Error monitoring with Rollbar": "We need to hear of exceptions in production before users"
        " report them. We will send errors to Rollbar.",
        "Postcode lookup": "Addresses are typed wrongly. We will look postcodes up with Loqate.",
        "Welsh translation": "The law asks for Welsh. Every page will have a locale file.",
        "Print styles": "Caseworkers print applications. We will keep a sheet of print styles.",
        "Virus scanning": "Applicants upload documents. ClamAV will scan each attachment.",
        "Error monitoring with Sentry": "Rollbar no longer fits our budget. We will send"
        " production errors and exceptions to Sentry instead.",
    }
    for number, (title, text) in enumerate(records.items()):
        remember(alice, text + filler, title=title, first_day=number * 60)
    found = [(own.older.title, own.newer.title) for own in compare(judges, alice)]
    assert found == [("Error monitoring with Rollbar", "Error monitoring with Sentry")]


def test_a_commit_resolves_what_it_does_and_not_what_it_touches(judges, alice):
    remember(alice, "add retry to uploader", kind="commitment")
    alice.send_commits("Add retry to uploader", occurred_at=day(-3), author="Earlier")
    others = ("Add logging to uploader", "Add retry to downloader", "WIP: retry in uploader")
    alice.send_commits(*others, occurred_at=day(2))
    assert compare(judges, alice) == []
    [done] = alice.send_commits("Add retry to uploader", occurred_at=day(3))
    [found] = compare(judges, alice, stored(alice)[-1:])
    assert (found.type, found.newer.source_ref) == ("resolve", done["ref"])


def test_a_commit_does_not_resolve_its_own_promise(judges, alice):
    alice.send_commits("Add the uploader retry\n\nTODO: add the uploader retry to the docs.")
    assert {row.kind for row in stored(alice)} > {"passage"}
    assert compare(judges, alice) == []


DECIDED = "Cache sessions\n\nWe decided to use Redis instead of Memcached because it persists."


@pytest.mark.parametrize("branch", [None, "experiment"])
def test_a_revert_supersedes_the_decision_unless_it_is_on_a_branch(judges, alice, branch):
    [made] = alice.send_commits(DECIDED, occurred_at=day(0))
    message = (
        f'Revert "Cache sessions"\n\nThis reverts commit {made["ref"]}.\n\n'
        "It logged everyone out at each failover."
    )
    passages = [{"text": message, "links": [made["ref"]]}]
    revert = commit(message, occurred_at=day(1), passages=passages, branch=branch)
    alice.post("sources", project="shop", sources=[revert])
    entries = [row for row in stored(alice) if row.inferred]
    assert [row.kind for row in entries] == ["decision", "dead_end"]
    for row in entries:
        found = [(own.type, own.older, own.newer) for own in compare(judges, alice, [row])]
        assert found == ([] if branch else [("supersede", *entries)])


def test_a_missing_model_matters_only_when_there_is_something_to_judge(alice, tmp_path):
    judges = Judges(SimpleNamespace(built=lambda _: tmp_path))
    alice.send_commits("Add retry to uploader")
    remember(alice, "API timeout is 30s")
    assert compare(judges, alice) == []
    remember(alice, "API timeout is 60s", first_day=1)
    with pytest.raises(UnavailableError, match="Could not load"):
        compare(judges, alice)


def test_like_proposals_drop_after_three_rejections_unless_one_was_approved(alice):
    for number, name in enumerate(["billing", "search", "mail", "export", "login"]):
        ports = [f"The {name} service listens on port {port + number}." for port in (8000, 9000)]
        remember(alice, *ports, first_day=2 * number)
    remember(alice, "Use Redis for the queue", "Move the job queue to SQS", first_day=20)
    remember(alice, "The search service is in Go.", "Search was rewritten in Rust.", first_day=30)
    rows = stored(alice)
    *decided, like, unlike, same_service = [
        Suggestion(ProposalType.SUPERSEDE, older, newer, 0.5, "")
        for older, newer in zip(rows[::2], rows[1::2], strict=True)
    ]
    pending = [unlike, like, replace(like, type=ProposalType.MERGE), same_service]
    with alice.server.database.vault(alice.vault) as transaction:
        assert unwanted(transaction, pending, decided[:1], []) == set()
        assert unwanted(transaction, pending, decided[:3], []) == {1}
        assert unwanted(transaction, pending, decided[:3], decided[3:]) == set()
        assert unwanted(transaction, [like], [unlike, same_service, decided[0]], []) == set()
