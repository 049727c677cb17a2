import pytest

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
