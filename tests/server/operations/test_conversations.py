"""Conversations grow, rewind and age out."""

from datetime import UTC, datetime, timedelta

from tests.rig.machine import count, texts
from tests.rig.waiting import eventually

NOW = datetime.now(UTC)


def send(person, *days_ago, ref="talk", **fields):
    times = [(NOW - timedelta(days=days)).isoformat() for days in days_ago]
    turns = [
        {"text": f"d{days}", "occurred_at": at} for days, at in zip(days_ago, times, strict=True)
    ]
    source = {"kind": "conversation", "ref": ref, "occurred_at": times[0], "modified_at": times[-1]}
    person.post("sources", project="shop", sources=[source | {"passages": turns} | fields])
    return texts(person, "conversation").get(ref, "").split()


def test_a_tail_is_added_a_rewind_followed_and_an_older_copy_skipped(alice):
    send(alice, 9, 8)
    assert send(alice, 7, 6, first_position=2) == ["d9", "d8", "d7", "d6"]
    assert send(alice, 5, first_position=2) == ["d9", "d8", "d5"]
    assert send(alice, 9, 8) == ["d9", "d8", "d5"]


def test_followed_turns_are_kept_as_long_as_the_user_says_and_imported_ones_for_good(alice):
    assert send(alice, 100, 20, 1, followed=True) == ["d20", "d1"]
    send(alice, 30, ref="old", followed=True)
    send(alice, 400, ref="imported")
    alice.post("rules/set", kind="keep", value="7")
    eventually(lambda: count(alice, "conversation") == 2)
    assert texts(alice, "conversation") == {"talk": "d1", "imported": "d400"}
    assert send(alice, 100, 20, 1, 0, followed=True) == ["d1", "d0"]


def test_a_title_goes_with_the_turn_that_it_came_from(alice, server):
    send(alice, 20, 1, followed=True, title="About zq85")
    alice.post("rules/set", kind="keep", value="7")
    eventually(lambda: "zq85" not in server.dump())
    assert send(alice, 20, 1, 0, followed=True, title="About zq85") == ["d1", "d0"]
    assert "zq85" not in server.dump()


def test_a_fork_holds_only_the_turns_that_are_its_own(alice):
    for _ in range(2):
        assert send(alice, 9, 8, author="codex") == ["d9", "d8"]
        assert send(alice, 9, 8, ref="fork", author="codex") == []
    assert send(alice, 7, ref="fork", author="codex", first_position=2) == ["d7"]
