"""`becki_list`, `becki_read` and the change feed."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from becki_core.model.errors import ConflictError, InvalidInputError
from tests.rig.server import commit, ids


def pages(person, tool, key, **arguments):
    while True:
        reply = person.call(tool, **arguments)
        yield reply[key]
        if "next_cursor" not in reply:
            return
        arguments["cursor"] = reply["next_cursor"]


def test_pages_hold_each_entry_once_even_at_one_time(alice):
    rows = [alice.remember(f"Fact {n}.", occurred_at="2026-01-01") for n in range(7)]
    found = [ids(page) for page in pages(alice, "list", "rows", limit=3)]
    assert found == [rows[:3:-1], rows[3:0:-1], rows[:1]]
    assert alice.call("list", limit=3)["total"] == 7


def test_each_filter(alice):
    alice.post("profile", names=["Alice Ames"])
    mine = alice.remember(
        "Send the deck.", "commitment", due="2026-03-06", occurred_at="2026-03-02"
    )
    named = alice.remember(
        "Book a room.", "commitment", owner="alice ames", occurred_at="2026-03-03"
    )
    bobs = alice.remember("Fix Redis.", "open_loop", owner="Bob Beck", tags="ops", project="shop")
    habit = alice.remember("Be brief.", "preference", occurred_at="2020-01-01")
    for arguments, expected in (
        ({"kinds": ["commitment"]}, [named, mine]),
        ({"owner": "me", "status": "open"}, [named, mine]),
        ({"owner": "bob"}, [bobs]),
        ({"tags": "ops"}, [bobs]),
        ({"entity": "redis"}, [bobs]),
        ({"project": "shop"}, [bobs, habit]),
        ({"due_before": "2026-03-06"}, [mine]),
        ({"due_before": "2026-03-05"}, []),
        ({"since": "2026-03-03", "until": "2026-03-03"}, [named]),
    ):
        assert ids(alice.listed(**arguments)) == expected, arguments


@pytest.mark.parametrize("cursor", ["x", "c1", "c1_2", "c" + "9" * 30 + "_0_1"])
def test_a_made_up_cursor_is_explained(alice, cursor):
    with pytest.raises(InvalidInputError, match="`cursor`"):
        alice.call("list", cursor=cursor)


def test_sources_are_listed_newest_first(alice):
    sources = [commit(f"Step {n}", occurred_at=f"2026-01-01T10:{n:02}:00Z") for n in range(45)]
    alice.post("sources", project="shop", sources=sources)
    listed = [source["ref"] for page in pages(alice, "read", "sources") for source in page]
    assert listed == [source["ref"] for source in reversed(sources)]
    assert len(alice.call("read", since="2026-01-01T10:40:00Z")["sources"]) == 5
    assert alice.call("read", source_kind="note")["sources"] == []


def test_a_source_that_travels_in_parts_is_read_whole_and_in_order(cold_server):
    person = cold_server.new_user()
    texts = [f"Section {n}. " + "word " * 1_000 + "end" for n in range(12)]
    whole = commit("Long", kind="note", passages=[])
    first = whole | {"passages": [{"text": t} for t in texts[:6]], "complete": False}
    second = whole | {"passages": [{"text": t} for t in texts[6:]], "first_position": 6}
    with pytest.raises(ConflictError, match="from position 0"):
        person.post("sources", project="shop", sources=[second])
    for part, unknown in ((first, 1), (first, 1), (second, 0), (first, 0), (second, 0)):
        person.post("sources", project="shop", sources=[part])
        reply = person.post("sources/unknown", project="shop", kind="note", refs=[whole["ref"]])
        assert len(reply["refs"]) == unknown
    (source,) = person.call("read")["sources"]
    read = list(pages(person, "read", "rows", source_id=source["id"]))
    assert len(read) > 1
    assert [row["content"] for page in read for row in page] == texts


def test_the_feed_holds_ids_in_order_and_no_text(alice):
    row = alice.remember("Use Redis.")
    start = alice.get("changes")
    alice.call("resolve", row_id=row)
    alice.call("forget", row_ids=row)
    assert start["changes"] == [{"id": row, "action": "stored"}]
    page = alice.get("changes", cursor=start["cursor"], limit=1)
    assert (page["changes"], page["more"]) == ([{"id": row, "action": "changed"}], True)
    page = alice.get("changes", cursor=page["cursor"])
    assert (page["changes"], page["more"]) == ([{"id": row, "action": "forgotten"}], False)


def test_a_cursor_from_another_history_forces_a_full_sync(server, alice):
    alice.remember("Use Redis.")
    cursor = alice.get("changes")["cursor"]
    server.sql(f"update ledgers set epoch = 'restored' where vault = {alice.vault}")
    page = alice.get("changes", cursor=cursor)
    assert (page["full_sync"], len(page["changes"])) == (True, 1)


def test_a_reader_misses_nothing_beside_parallel_writers(alice):
    written = [alice.remember("First.")]
    seen, cursor = [], ""
    with ThreadPoolExecutor(6) as pool:
        writes = [pool.submit(alice.remember, f"Row {number}.") for number in range(40)]
        finished = False
        while not finished:
            finished = all(write.done() for write in writes)
            page = alice.get("changes", cursor=cursor)
            seen += [change["id"] for change in page["changes"]]
            cursor = page["cursor"]
    assert sorted(seen) == sorted(written + [write.result() for write in writes])
