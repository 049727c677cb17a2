"""A vault that was emptied for a restore has a gap in its change feed."""

from datetime import UTC, datetime, timedelta

import pytest

from becki_core.model.errors import ForbiddenError
from becki_server.accounts.caller import Scope
from becki_server.review.judges import Judges
from becki_server.review.passes import Reviewer


def test_the_feed_of_a_vault_that_is_left_empty_comes_to_an_end(alice):
    alice.remember("Prices are in cents.")
    cursor = alice.get("status")["cursor"]
    alice.remember("Sessions live in Postgres.")
    alice.post("restore/begin", confirmed=True)
    assert not alice.post("changes/rows", cursor=cursor)["more"]

    alice.post("restore/end")
    page = alice.get("changes", cursor=cursor)
    assert (page["changes"], page["more"], page["full_sync"]) == ([], False, True)
    assert page["cursor"] == alice.get("status")["cursor"]


def test_the_nightly_pass_still_comes_to_every_vault(cold_server, models):
    alice, bob = cold_server.new_user(), cold_server.new_user()
    alice.remember("Prices are in cents.")
    alice.post("restore/begin", confirmed=True)
    for person in (alice, bob):
        person.remember("Sessions live in Postgres.")

    reviewer = Reviewer(cold_server.database, Judges(models), None)
    reviewer.begin_due_passes(datetime.now(UTC) + timedelta(days=2))
    assert [own.get("status")["review"]["is_running"] for own in (alice, bob)] == [True, True]


def test_a_token_that_could_not_fill_a_vault_does_not_empty_it(alice):
    alice.remember("Prices are in cents.")
    with pytest.raises(ForbiddenError, match="write"):
        alice.with_scopes(Scope.READ, Scope.ADMIN).post("restore/begin", confirmed=True)
    assert len(alice.listed()) == 1
