import pytest

from becki_server.recall.dead_ends import repeats
from becki_server.recall.scopes import are_of_different_scopes
from tests.rig.server import ids


def test_a_replacement_in_other_words_is_hinted_and_an_unrelated_entry_is_not(alice):
    old = alice.remember("Photos are backed up to an external hard drive.")
    for other in (
        "The tutor comes on Fridays.",
        "Quotes are valid for a month.",
        "Use tabs in Go.",
    ):
        alice.remember(other)
    reply = alice.call(
        "ingest", content="All pictures sync to cloud storage, and the disk is sold."
    )
    assert ids(reply["may_replace"]) == [old]
    assert "may_replace" not in alice.call("ingest", content="The fence is painted on Sundays.")


def test_the_same_statement_about_another_scope_is_not_hinted(alice):
    old = alice.remember("Production keeps logs for 30 days.")
    alice.remember("Staging keeps logs for 7 days.")
    reply = alice.call("ingest", content="Prod keeps logs for 90 days.")
    assert ids(reply["may_replace"]) == [old]


@pytest.mark.parametrize(
    ("first", "second", "differ"),
    [
        ("The pool holds 5 in staging.", "The pool holds 50 in prod.", True),
        ("The billing service retries twice.", "Our shipping service retries once.", True),
        ("Tabs sit at the top on iOS.", "On Android, tabs sit at the bottom.", True),
        ("Dev and staging use SQLite.", "Staging uses Postgres.", False),
        ("Staging uses SQLite.", "Everything uses Postgres.", False),
        ("Merges deploy to staging.", "Merges deploy to production.", False),
        ("The service retries twice.", "The billing service retries once.", False),
    ],
)
def test_scopes_differ_only_where_both_name_one(first, second, differ):
    assert are_of_different_scopes(first, second) is differ


def test_what_has_ended_or_belongs_elsewhere_is_not_hinted(alice):
    said = "Backups run every night"
    live = alice.remember(f"{said} at two.", project="shop")
    alice.call("resolve", row_id=alice.remember(f"{said} at three.", project="shop"))
    alice.remember(f"{said} at four.", project="shop", expires_at="2020-01-01")
    alice.remember(f"{said} at five.", project="shop", occurred_at="2999-01-01")
    alice.remember(f"{said} at six.", project="blog")
    for status in ("stored", "duplicate"):
        reply = alice.call("ingest", content=f"{said} at one.", project="shop")
        assert (reply["status"], ids(reply["may_replace"])) == (status, [live])


def test_a_decision_that_goes_back_into_a_dead_end_is_told_so(alice):
    tried = alice.remember("Tried Redis for the job queue.", "dead_end", why="It lost jobs.")
    way_out = alice.call("ingest", content="Use Postgres for the job queue.", kind="decision")
    assert "may_repeat" not in way_out
    again = {"content": "The job queue runs on Redis.", "kind": "decision"}
    reply = alice.call("ingest", **again)
    assert (ids(reply["may_repeat"]), ids(reply["may_replace"])) == ([tried], [way_out["row_id"]])
    assert "may_repeat" not in alice.call("ingest", **again, related_to=[tried])
    alice.call("resolve", row_id=tried)
    assert "may_repeat" not in alice.call("ingest", **again)


@pytest.mark.parametrize(
    ("dead_end", "back_in", "way_out"),
    [
        (
            "Tried Redis for sessions; it lost them on restart.",
            "Store sessions in Redis.",
            "Store sessions in Postgres instead of Redis.",
        ),
        (
            "Tried Celery for the nightly background jobs, but went back to cron.",
            "Background jobs move from cron to Celery.",
            "Nightly background jobs run from cron.",
        ),
        (
            "Polling the orders table every second overloaded the database.",
            "The worker polls the orders table every second.",
            "Never poll the orders table every second.",
        ),
        (
            "Tried caching prices in the browser.",
            "Prices are cached in the browser for a minute.",
            "Prices are cached on the server.",
        ),
    ],
)
def test_the_way_out_of_a_dead_end_does_not_repeat_it(dead_end, back_in, way_out):
    assert (repeats(back_in, dead_end), repeats(way_out, dead_end)) == (True, False)
