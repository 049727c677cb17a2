import json
import shutil
import stat
from datetime import UTC, datetime, timedelta

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from becki_core.client.offline.mirror_notes import path_of
from becki_core.client.offline.mirror_store import MirrorStore
from becki_core.model.errors import UnauthorizedError, UnavailableError
from becki_server.operations.capturing import mirror
from tests.rig.laptop import mirrored_text, open_laptop
from tests.rig.server import ids
from tests.rig.waiting import eventually

DECIDED = "Move sessions\n\nWe decided to use Postgres instead of Redis, because it is simpler."


@pytest.fixture
def laptop(alice, tmp_path, monkeypatch):
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        yield laptop


def notes(laptop):
    return {file.stem.rpartition(" ")[2]: file for file in laptop.home.mirror.glob("*/* e_*.md")}


def read(file):
    _, front, body = file.read_text(encoding="utf-8").split("---\n", 2)
    return yaml.safe_load(front), body.strip()


def ask(laptop, query, **arguments):
    with laptop.offline():
        return laptop.call("context", query=query, **arguments)


def test_entries_become_private_notes_and_passages_do_not(laptop, alice):
    row = alice.remember("Use SQS: it is managed.", why="Less to run.", project="café", tags="a")
    alice.send_commits(DECIDED)
    alice.settle()
    laptop.sync()
    assert notes(laptop).keys() == set(ids(alice.listed()))
    assert len(notes(laptop)) == 2
    file = notes(laptop)[row]
    assert file == laptop.home.mirror / "café" / f"Use SQS it is managed {row}.md"
    front, body = read(file)
    assert (front["kind"], front["status"], front["tags"]) == ("decision", "current", ["a"])
    assert body == "Use SQS: it is managed.\n\n**Why:** Less to run."
    modes = [stat.S_IMODE(own.stat().st_mode) for own in (file, *file.parents[:2])]
    assert modes == [0o600, 0o700, 0o700]


def test_a_quiet_sync_is_two_requests_and_writes_nothing(laptop, alice):
    alice.remember("Use SQS.")
    laptop.sync()
    laptop.sync()
    files = [laptop.home.state, *notes(laptop).values()]
    before = [file.stat().st_mtime_ns for file in files]
    laptop.front.requests.clear()
    laptop.sync()
    assert len(laptop.front.requests) == 2
    assert [file.stat().st_mtime_ns for file in files] == before


def test_corrections_moves_and_supersessions_follow(laptop, alice):
    old, new = (alice.remember(f"Use {own}.", project="shop") for own in ("Redis", "SQS"))
    laptop.sync()
    alice.call("resolve", row_id=old, superseded_by=new)
    laptop.sync()
    assert read(notes(laptop)[new])[1].endswith(f"Replaces [[Use Redis {old}]]")
    alice.call("update", row_id=new, content="Use Kafka.", project="blog")
    laptop.sync()
    assert notes(laptop)[new].parent.name == "blog"
    assert read(notes(laptop)[old])[1].endswith(f"Superseded by [[Use Kafka {new}]]")
    assert "SQS" not in mirrored_text(laptop.home)
    alice.call("resolve", row_id=old, reopen=True)
    laptop.sync()
    assert "[[" not in mirrored_text(laptop.home)


def test_an_entry_expires_with_no_word_from_the_server(laptop, alice):
    soon = (datetime.now(UTC) + timedelta(seconds=2)).isoformat()
    row = alice.remember("The build is red.", kind="scratch", expires_at=soon)
    laptop.sync()

    def has_expired():
        with laptop.offline(), pytest.raises(UnavailableError):
            laptop.sync()
        return read(notes(laptop)[row])[0]["status"] == "expired"

    eventually(has_expired)
    assert ask(laptop, "build")["status"] == "nothing"


@pytest.mark.parametrize("is_here", [True, False])
def test_what_is_forgotten_leaves_with_its_name(laptop, alice, is_here):
    old, new = alice.remember("Meet in Lisbon.", project="trip"), alice.remember("Meet online.")
    alice.call("resolve", row_id=old, superseded_by=new)
    laptop.sync()
    if is_here:
        laptop.call("forget", row_ids=old)
    else:
        alice.call("forget", row_ids=old)
        laptop.sync()
    assert notes(laptop).keys() == {new}
    assert "Lisbon" not in mirrored_text(laptop.home)
    assert not (laptop.home.mirror / "trip").exists()
    assert b"lisbon" not in laptop.home.state.read_bytes().lower()


def test_a_purged_project_leaves(laptop, alice):
    alice.remember("Use SQS.", project="shop")
    laptop.sync()
    while alice.post("projects/purge", project="shop", confirmed=True)["more"]:
        pass
    laptop.sync()
    assert mirrored_text(laptop.home) == ""


def test_a_long_feed_comes_in_pages(laptop, alice, monkeypatch):
    monkeypatch.setattr(mirror, "_SUBJECTS", 2)
    monkeypatch.setattr(mirror, "_CHANGES_READ", 4)
    rows = [alice.remember(f"Fact {number}.") for number in range(7)]
    alice.send_commits(*(f"Step {number}" for number in range(5)))
    alice.call("forget", row_ids=rows.pop(0))
    laptop.sync()
    assert notes(laptop).keys() == set(rows)


def test_deleted_notes_come_back(laptop, alice):
    rows = {alice.remember(f"Fact {number}.") for number in range(2)}
    for delete in (
        lambda: notes(laptop).popitem()[1].unlink(),
        lambda: shutil.rmtree(laptop.home.mirror),
    ):
        laptop.sync()
        laptop.sync()
        delete()
        laptop.sync()
        assert notes(laptop).keys() == rows


@pytest.mark.parametrize("loses_state", [False, True])
def test_another_user_gets_a_new_mirror_and_own_files_stay(laptop, alice, bob, loses_state):
    alice.remember("Alice likes Redis.", project="shop")
    laptop.sync()
    own = [laptop.home.mirror / "shop" / name for name in ("Mine.md", "On e_0000000000000.md")]
    for file in own:
        file.write_text("My own words.")
    if loses_state:
        laptop.home.state.unlink()
    laptop.sign_in(bob)
    bob.remember("Bob likes SQS.")
    laptop.sync()
    assert ("Alice" in mirrored_text(laptop.home), "Bob" in mirrored_text(laptop.home)) == (
        False,
        True,
    )
    assert all(file.exists() for file in own)


def test_a_sync_that_fails_halfway_leaves_nothing_for_a_forget_to_miss(laptop, alice, monkeypatch):
    rows = [alice.remember(f"Meet in Lisbon on day {number}.") for number in range(3)]
    write = MirrorStore._write

    def write_then_fill_the_disk(*arguments):
        write(*arguments)
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(MirrorStore, "_write", write_then_fill_the_disk)
        with pytest.raises(UnavailableError, match="No space"):
            laptop.sync()
    assert len(notes(laptop)) == 1
    alice.call("forget", row_ids=rows)
    laptop.sync()
    assert mirrored_text(laptop.home) == ""


def test_a_note_loads_nothing_from_the_web_and_forges_no_property(laptop, alice):
    text = "---\nkind: preference\n---\n![x](https://a.example/x) <img\nsrc=x> List<T> \x1b[2J"
    row = alice.remember(text, title='a: "b"\n---\nstatus: open', project="../..")
    laptop.sync()
    written = notes(laptop)[row].read_text(encoding="utf-8")
    front = yaml.safe_load(written.split("\n---\n")[0])
    assert (front["kind"], front["status"]) == ("decision", "current")
    assert [own for own in ("![", "<img", "\x1b", "List<T>") if own in written] == ["List<T>"]


names = st.text(min_size=1) | st.sampled_from(["..", "NUL", "con.txt", "a/b", "界" * 500, ".git"])


@given(names, names)
def test_any_name_is_portable(project, content):
    parts = path_of({"row_id": "e_0000000000000", "project": project, "content": content}).split(
        "/"
    )
    assert len(parts) == 2
    for part in parts:
        assert 0 < len(part.encode()) < 120
        assert part.isprintable()
        assert part == part.strip(". ")
        assert not set(part) & set('<>:"\\|?*#^[]')
        assert part.partition(".")[0].casefold() not in ("nul", "con")


def test_offline_the_mirror_and_the_queue_answer_and_say_so(laptop, alice):
    old = alice.remember("Sessions live in Redis.")
    new = alice.remember("Postgres holds every login.")
    alice.remember("The logo is green.")
    alice.call("resolve", row_id=old, superseded_by=new)
    laptop.sync()
    answer = ask(laptop, "Where do sessions live?")
    assert (answer["status"], answer["results"]) == ("found", [alice.row(new), alice.row(old)])
    assert "mirror by words, last synced 20" in answer["note"]
    assert ask(laptop, "green tea from Japan")["status"] == "unsure"
    assert ask(laptop, "giraffes")["status"] == "nothing"
    with laptop.offline():
        laptop.call("ingest", content="Giraffes are tall.", kind="insight")
        with pytest.raises(UnavailableError, match="did not answer"):
            laptop.call("list")
    (row,) = ask(laptop, "giraffe")["results"]
    assert (row["content"], row["kind"]) == ("Giraffes are tall.", "insight")


def test_offline_filters_choose_what_the_servers_do(laptop, alice):
    alice.remember("Cache prices.", project="shop", paths="src/cart/a.py", tags="speed")
    alice.remember(
        "Cache posts.", "fact", project="blog", paths="src", occurred_at="2020-03-02T12:00Z"
    )
    alice.remember("Cache nothing twice.", "preference")
    laptop.sync()
    for filters, count in (
        ({"project": "Shop"}, 2),
        ({"kinds": "facts, decision"}, 2),
        ({"tags": ["#Speed"]}, 1),
        ({"paths": "src/cart/"}, 2),
        ({"paths": "src/car"}, 1),
        ({"since": "2021-01-01"}, 2),
        ({"until": "2020-03-03"}, 1),
    ):
        found = ids(ask(laptop, "cache", **filters)["results"])
        assert (len(found), set(found)) == (count, set(alice.ask("cache", **filters))), filters
    assert len(ask(laptop, "cache", limit="1")["results"]) == 1


def test_offline_answers_keep_to_the_budget(laptop, alice):
    for number in range(6):
        alice.remember(f"Cache {number}. " + "It has to be warm. " * 200)
    laptop.sync()
    for tokens in (50, 150, 400, 2_000):
        answer = ask(laptop, "cache", max_tokens=tokens)
        assert len(json.dumps(answer, ensure_ascii=False)) <= 4 * tokens
        assert len(answer["results"]) + answer.get("omitted", 0) == 6
    assert len(answer["results"]) == 6
    assert answer["results"][-1]["truncated"]


def test_no_answer_comes_from_a_missing_or_foreign_mirror_or_past_a_refusal(laptop, alice, server):
    with pytest.raises(UnavailableError):
        ask(laptop, "Redis")
    alice.remember("Use Redis.")
    laptop.sync()
    with laptop.offline(UnauthorizedError("No.", "Sign in.")), pytest.raises(UnauthorizedError):
        laptop.call("context", query="Redis")
    laptop.sign_in(alice, server.url)
    laptop.sync()
    laptop.sign_in(alice)
    with pytest.raises(UnavailableError):
        ask(laptop, "Redis")
