"""Starting, adopting and stopping the embedded Postgres."""

import os
import shutil
import signal
import socket

import psutil
import psycopg
import pytest
import sqlalchemy

from becki_core.model.processes import is_alive, postgres_process
from becki_server.database.embedded import EmbeddedPostgres
from tests.rig.embedded import (
    ask,
    connect,
    kill,
    mode,
    no_network,
    reachable,
    refusal,
    remember,
    remembers,
    socket_folder,
    start_elsewhere,
    url_from,
)
from tests.rig.places import CACHE


def test_serves_privately_and_keeps_its_data_and_url(folder):
    reports = []
    postgres = EmbeddedPostgres(folder, CACHE, reports.append)
    url = postgres.start()
    engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
    with engine.connect() as connection:
        settings = dict(connection.exec_driver_sql("select name, setting from pg_settings").all())
    expected = {"listen_addresses": "", "server_encoding": "UTF8", "fsync": "on", "jit": "off"}
    assert expected.items() <= settings.items()
    assert ask(url, "select datcollate from pg_database where datname = 'postgres'") == "C"
    assert ask(url, "select rolsuper and rolpassword is null from pg_authid where oid = 10")
    assert mode(socket_folder(url)) == mode(folder / "data") == 0o700
    assert (folder / "data").resolve().parent == folder
    remember(url)

    postmaster = postgres_process(folder)
    assert reports[-1] == "Starting Postgres"
    reports.clear()
    assert postgres.start() == url
    assert (postgres_process(folder), reports) == (postmaster, [])

    with connect(url):
        postgres.stop()
    assert not is_alive(postmaster)
    assert postgres_process(folder) is None
    assert not socket_folder(url).exists()
    postgres.stop()
    with no_network():
        assert postgres.start() == url
    assert remembers(url)


def test_stopping_what_never_ran_makes_nothing(postgres, folder):
    postgres.stop()
    assert not folder.parent.exists()
    assert postgres_process(folder) is None


def test_outlives_its_starter_and_is_adopted(postgres, folder):
    reader, writer = os.pipe()
    starter = start_elsewhere(folder, pass_fds=[writer])
    os.close(writer)
    url = url_from(starter)
    os.set_blocking(reader, False)
    with os.fdopen(reader, "rb", buffering=0) as pipe:
        assert pipe.read() == b"", "Postgres inherited the pipe"
    postmaster = postgres_process(folder)
    assert os.getsid(postmaster.pid) == postmaster.pid
    assert postgres.start() == url
    assert postgres_process(folder) == postmaster
    postgres.stop()
    assert not is_alive(postmaster)


@pytest.mark.parametrize("can_read_working_folders", [True, False])
def test_comes_back_after_being_killed(postgres, folder, monkeypatch, can_read_working_folders):
    def deny(process):
        raise psutil.AccessDenied(process.pid)

    if not can_read_working_folders:
        monkeypatch.setattr(psutil.Process, "cwd", deny)
    url = postgres.start()
    remember(url)
    postmaster = postgres_process(folder)
    with connect(url) as connection:
        backend = psutil.Process(connection.info.backend_pid)
        backend.send_signal(signal.SIGSTOP)
        kill(postmaster)
        assert postgres_process(folder) is None
        assert postgres.start() == url
    assert not is_alive(backend)
    assert not postmaster.is_running(), "a zombie was left"
    assert remembers(url)


def test_a_reused_pid_is_neither_trusted_nor_signalled(postgres, folder, place):
    neighbour_folder = place / "neighbour" / "postgres"
    EmbeddedPostgres(neighbour_folder, CACHE).start()
    neighbour = postgres_process(neighbour_folder)
    url = postgres.start()
    kill(postgres_process(folder))
    for lock in (folder / "data" / "postmaster.pid", *socket_folder(url).glob(".*.lock")):
        lock.write_bytes(b"%d\n%s" % (neighbour.pid, lock.read_bytes().partition(b"\n")[2]))
    assert postgres_process(folder) is None
    assert ask(postgres.start(), "select 1") == 1
    postgres.stop()
    assert postgres_process(neighbour_folder) == neighbour


@pytest.mark.parametrize(
    "content",
    [b"", b"\0\0\0", b"-7\n", b"9" * 30, pytest.param(b"%d\n" % os.getpid(), id="reused")],
)
def test_a_damaged_pid_file_names_no_process(tmp_path, content):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "postmaster.pid").write_bytes(content)
    assert postgres_process(tmp_path) is None


def test_a_copy_of_a_home_is_a_database_of_its_own(postgres, folder, place):
    url = postgres.start()
    remember(url)
    postgres.stop()
    copy = reachable(place / "copy") / "postgres"
    shutil.copytree(folder, copy)
    postgres.start()
    copy_url = EmbeddedPostgres(copy, CACHE).start()
    assert copy_url != url
    assert remembers(copy_url)
    assert remembers(url)


def test_never_starts_beside_a_postgres_that_it_cannot_see(postgres, folder):
    url = postgres.start()
    postgres.stop()
    with socket.socket(socket.AF_UNIX) as unseen:
        unseen.bind(str(reachable(socket_folder(url)) / ".s.PGSQL.5432"))
        unseen.listen()
        assert "in use" in refusal(postgres).cause
    assert postgres.start() == url


def test_long_paths_with_spaces_and_accents(place):
    deep = reachable(reachable(place / ("Zoë's files, " * 12)) / ("très long " * 15))
    postgres = EmbeddedPostgres(deep / "my home é" / "postgres", deep / "my cache é")
    url = postgres.start()
    remember(url)
    assert mode(socket_folder(url)) == 0o700
    postgres.stop()
    assert not socket_folder(url).exists()
    with no_network():
        assert postgres.start() == url
    assert remembers(url)


def test_a_failed_launch_says_why(postgres, folder):
    postgres.start()
    postgres.stop()
    (folder / "data" / "global" / "pg_control").write_bytes(b"\1" * 8192)
    error = refusal(postgres)
    assert "FATAL" in error.cause
    assert "postgres.log" in error.next_step


def test_a_home_that_is_a_file_is_explained(postgres, folder):
    folder.parent.touch()
    assert str(folder) in refusal(postgres).cause


def test_the_log_holds_no_memory_text_and_stays_small(postgres, folder):
    url = postgres.start()
    log = folder / "postgres.log"
    with connect(url) as connection:
        connection.execute("create table note (words text primary key)")
        connection.execute("insert into note values ('marmalade')")
        for statement in ("insert into note values (%s)", "select %s::int", "marmalade %s"):
            with pytest.raises(psycopg.Error):
                connection.execute(statement, ["marmalade"])
        connection.execute("do $$ begin raise log '%', repeat('x', 2000000); end $$")
        assert b"marmalade" not in log.read_bytes()
        postgres.start()
        connection.execute("do $$ begin raise log 'still logging'; end $$")
    assert log.stat().st_size < 200_000
    assert log.read_bytes().endswith(b"still logging\n")
    assert mode(log) == 0o600
