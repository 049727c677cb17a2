"""Background work goes on by itself after the database or the disk has failed it."""

import subprocess
import sys
from pathlib import Path

import pytest

from becki_core.model.errors import UnavailableError
from becki_server.extraction import digest
from becki_server.extraction.digest import Digester
from tests.rig.waiting import eventually

# The connection dies as a job's end is recorded, the first time only. A sequence is not undone.
DIES_ONCE = """
    create sequence deaths;
    create function die_once() returns trigger security definer language plpgsql as $$ begin
        if nextval('becki.deaths') = 1 then perform pg_terminate_backend(pg_backend_pid()); end if;
        return old;
    end $$;
    create trigger dies before delete on procrastinate_jobs
        for each row execute function die_once()
"""


def test_a_job_whose_end_was_not_recorded_holds_up_no_later_one(own_server):
    server = own_server()
    server.sql(DIES_ONCE)
    alice = server.new_user()
    alice.send_commits("Add the basket")
    eventually(lambda: server.sql("select is_called from deaths") == [(True,)])

    alice.send_commits("Add the till")
    alice.settle()
    assert server.sql("select count(distinct row) from vectors") == [(2,)]


def test_a_database_that_is_away_is_not_held_against_a_row(own_server, models, monkeypatch):
    def away(*_):
        raise UnavailableError("The database did not answer.", "Try again.")

    server = own_server(worker=False)
    alice, digester = server.new_user(), Digester(server.database, models)
    alice.send_commits("Add the basket")
    monkeypatch.setattr(digest, "read_passages", away)
    with pytest.raises(UnavailableError):
        digester.take_turn(alice.vault)
    assert server.sql("select failures from pending") == [(0,)]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no full device here.")
def test_a_log_on_a_full_disk_ends_no_work():
    program = """if True:
        import logging, structlog
        from becki_server.serving.logs import configure_logs
        configure_logs()
        for level in ("info", "warning", "error"):
            getattr(structlog.get_logger(), level)("postgres.down")
        logging.warning("A library's.")
        print("went on")
    """
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=full)
    assert done.stdout == b"went on\n"
