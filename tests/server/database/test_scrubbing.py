"""Forgotten text leaves the files of the embedded Postgres."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import text

from becki_server.database.embedded import EmbeddedPostgres, scrubbing
from becki_server.database.embedded.scrubbing import ScrubPostponedError, scrub
from becki_server.language.models import Models
from tests.rig.places import CACHE, reachable_folder
from tests.rig.server import Server
from tests.rig.skills import packed
from tests.rig.traces import files_holding
from tests.rig.waiting import eventually

NEVER = threading.Event()


@pytest.fixture(scope="module")
def server():
    """On a Postgres of its own, whose log no other test writes to."""
    with reachable_folder() as folder:
        postgres = EmbeddedPostgres(folder / "postgres", CACHE)
        try:
            with Server(postgres.start(), Models(CACHE), worker=False) as server:
                yield server
        finally:
            postgres.stop()


def holding(server, word):
    server.sql("checkpoint")
    return files_holding(Path(server.sql("show data_directory")[0][0]), word)


def is_due(person, vault=None):
    query = "select from scrubs_due where vault = :vault"
    return bool(person.server.sql(query, vault=vault or person.vault))


def new_word():
    return f"zq{secrets.token_hex(6)}"


def test_it_leaves_rows_indexes_statistics_and_the_log_while_the_server_runs(
    server, alice, monkeypatch
):
    word, kept = new_word(), alice.remember("Sessions live in Postgres.")
    long = " ".join(f"{word} {secrets.token_hex(8)}" for _ in range(900))
    going = [alice.remember(own, tags=[word]) for own in (f"Ask {word}.", f"{word} knows.", long)]
    server.sql("analyze")
    alice.call("forget", row_ids=going)
    assert "pg_wal" in {path.parent.name for path in holding(server, word)}

    monkeypatch.setattr(scrubbing, "_FIRST_LOOK_SECONDS", 0)
    with scrubbing.scrubbing(server.database_url):
        eventually(lambda: not is_due(alice))
    assert holding(server, word) == []
    assert alice.ask("sessions") == [kept]
    assert not scrub(server.database_url, NEVER)


def test_it_outlasts_a_reader_and_leaves_a_later_deletion_due(server, alice):
    word = new_word()
    first, second = alice.remember(f"Ask {word}."), alice.remember("Use Redis.")
    waiting = "select from pg_stat_activity where query like '%backend_xmin%' and state = 'idle'"
    with ThreadPoolExecutor(1) as thread:
        with server.database.vault(alice.vault, snapshot=True) as export:
            export.execute(text("select"))
            alice.call("forget", row_ids=first)
            running = thread.submit(scrub, server.database_url, NEVER)
            eventually(lambda: server.sql(waiting))
            alice.call("forget", row_ids=second)
        assert running.result()
    assert holding(server, word) == []
    assert is_due(alice)


def test_it_gives_way_to_a_caller(server, alice, monkeypatch):
    monkeypatch.setattr(scrubbing, "_PATIENCE_SECONDS", [0.1])
    monkeypatch.setattr(scrubbing, "_PAUSE_SECONDS", 0)
    kept = alice.remember("Sessions live in Postgres.")
    alice.call("forget", row_ids=alice.remember("Use Redis."))
    # Stands for a table so large that it takes minutes.
    monkeypatch.setattr(
        scrubbing, "_SAMPLE_AFRESH", "lock becki.rows; select pg_sleep(300); analyze"
    )
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(scrub, server.database_url, NEVER)
        eventually(lambda: server.sql("select from pg_stat_activity where wait_event = 'PgSleep'"))
        assert alice.ask("sessions") == [kept]
        with pytest.raises(ScrubPostponedError, match="busy"):
            running.result()
    assert is_due(alice)


def test_a_large_database_does_not_hold_up_the_stop(server, alice, monkeypatch):
    alice.call("forget", row_ids=alice.remember("Use Redis."))
    monkeypatch.setattr(scrubbing, "_AT_STOP_BYTES", 1)
    with scrubbing.scrubbing(server.database_url):
        pass
    assert is_due(alice)


def test_each_way_of_deleting_for_good_asks_for_one(server, alice, bob):
    alice.post("skills/add", files=packed("deploy"))
    bob.remember("Use Redis.", project="shop")
    bob.post("projects/purge", project="shop")
    assert (is_due(alice), is_due(bob)) == (False, False)
    alice.post("skills/remove", name="deploy")
    bob.post("projects/purge", project="shop", confirmed=True)
    assert is_due(alice)
    assert is_due(bob)

    alice.post("vaults/create", name="client")
    ((vault,),) = server.sql("select id from vaults where name = 'client'")
    alice.post("vaults/delete", vault="client", confirmed=True)
    assert is_due(alice, vault)
