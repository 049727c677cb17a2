"""The change feed also names a row that only reads differently because of another."""

import pytest

from tests.rig.exports import entry, export_of, proposal


@pytest.fixture
def pair(alice):
    return [alice.remember(f"The queue runs on {name}.") for name in ("Redis", "Kafka")]


def named_by(person, act):
    cursor = person.get("status")["cursor"]
    act()
    return {change["id"] for change in person.get("changes", cursor=cursor)["changes"]}


def send(person, section, record):
    return lambda: person.post("import", version=1, section=section, records=[record])


def test_superseding_and_reopening_change_what_the_newer_row_replaces(alice, pair):
    older, newer = pair
    for how in ({"superseded_by": newer}, {"reopen": True}):
        assert named_by(alice, lambda how=how: alice.call("resolve", row_id=older, **how)) == {
            *pair
        }


def test_an_imported_entry_changes_the_row_that_superseded_it(alice, pair):
    old = entry("e_old", "The queue runs on cron.", status="superseded", superseded_by=pair[0])
    assert named_by(alice, send(alice, "entries", old)) == {"e_old", pair[0]}


def test_an_imported_proposal_changes_the_row_that_it_disputes_once(alice, pair):
    importing = send(alice, "proposals", proposal(*pair))
    assert [named_by(alice, importing) for _ in range(2)] == [{pair[0]}, set()]


@pytest.mark.parametrize("end", [0, 1])
def test_an_imported_proposal_on_a_row_that_has_ended_here_disputes_nothing(alice, pair, end):
    alice.call("resolve", row_id=pair[end])
    send(alice, "proposals", proposal(*pair))()
    assert "disputed_by" not in alice.row(pair[0])
    assert [own["status"] for own in export_of(alice)["proposals"]] == ["lapsed"]
