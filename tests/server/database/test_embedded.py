import json
import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest
import sqlalchemy

import becki_server
from becki_core.model.errors import UnavailableError
from becki_core.model.home import OUTSIDE
from becki_core.model.processes import is_alive, postgres_process
from becki_server.database.embedded import EmbeddedPostgres, programs
from becki_server.database.embedded.account import Account
from tests.rig.places import CACHE
from tests.rig.waiting import eventually

IS_ROOT = os.geteuid() == 0
STRANGER = 54321
START = """
import sys
from pathlib import Path
from becki_server.database.embedded import EmbeddedPostgres
postgres = EmbeddedPostgres(Path(sys.argv[1]), Path(sys.argv[2]))
print(postgres.start())
"""

root_only = pytest.mark.skipif(not IS_ROOT, reason="needs root")


@pytest.fixture
def place():
    """A short folder that any user can pass through, which pytest's own is not."""
    place = Path(tempfile.mkdtemp(prefix="pg-", dir="/tmp")).resolve()
    place.chmod(0o711)
    had_outside = OUTSIDE.exists()
    yield place
    for identity in list(place.rglob("postgres/id")):
        EmbeddedPostgres(identity.parent, CACHE).stop()
        shutil.rmtree(OUTSIDE / identity.read_text(encoding="utf-8"), ignore_errors=True)
    shutil.rmtree(place)
    if not had_outside:
        with suppress(OSError):
            OUTSIDE.rmdir()


@pytest.fixture
def folder(place):
    return place / "home" / "postgres"


@pytest.fixture
def postgres(folder):
    return EmbeddedPostgres(folder, CACHE)


def connect(url):
    return psycopg.connect(url.replace("+psycopg", ""), autocommit=True)


def ask(url, statement):
    with connect(url) as connection:
        return connection.execute(statement).fetchone()[0]


def remember(url):
    with connect(url) as connection:
        connection.execute("create extension vector")
        connection.execute("create table note as select 'café' words, '[3,4]'::halfvec meaning")


def remembers(url):
    if ask(url, "select to_regclass('note')") is None:
        return False
    return ask(url, "select words || l2_norm(meaning) from note") == "café5"


def socket_folder(url):
    return Path(sqlalchemy.make_url(url).query["host"])


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def reachable(path):
    path.mkdir()
    path.chmod(0o711)
    return path


def kill(*processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: not any(map(is_alive, processes)))


def start_elsewhere(folder, cache=CACHE, **options):
    command = [sys.executable, "-c", START, folder, cache]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options)


def url_from(starter):
    output, _ = starter.communicate(timeout=300)
    assert starter.returncode == 0
    return output.strip()


def refusal(postgres):
    with pytest.raises(UnavailableError) as caught:
        postgres.start()
    return caught.value


@contextmanager
def no_network():
    with socket.socket() as closed, pytest.MonkeyPatch.context() as patch:
        closed.bind(("127.0.0.1", 0))
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            for spelling in (name, name.upper()):
                patch.setenv(spelling, f"http://127.0.0.1:{closed.getsockname()[1]}")
        patch.delenv("no_proxy", raising=False)
        patch.delenv("NO_PROXY", raising=False)
        yield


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


def test_a_socket_in_tmp_is_made_again_and_never_a_stranger_s(place):
    postgres = EmbeddedPostgres(place / "my home" / "postgres", CACHE)
    url = postgres.start()
    remember(url)
    shutil.rmtree(socket_folder(url))
    assert postgres.start() == url
    assert remembers(url)

    postgres.stop()
    planted = socket_folder(url)
    planted.mkdir(mode=0o700)
    try:
        if IS_ROOT:
            os.chown(planted, STRANGER, STRANGER)
        else:
            planted.chmod(0o777)
        assert str(planted) in refusal(postgres).cause
    finally:
        planted.rmdir()
    assert postgres.start() == url


def test_simultaneous_first_starts_under_a_strict_umask(place):
    folders = [place / name / "postgres" for name in ("one", "one", "two")]
    starters = [start_elsewhere(folder, place / "caché 1", umask=0o077) for folder in folders]
    first, again, other = map(url_from, starters)
    assert first == again != other
    remember(first)
    assert remembers(again)
    assert not remembers(other)
    assert ask(other, "select timestamptz '2026-01-01Z' at time zone 'Asia/Tokyo'").hour == 9


@pytest.mark.parametrize(
    "half_made", ["cache/postgres/18-*/lib/*", "home/postgres/unfinished-*/PG_VERSION"]
)
@pytest.mark.parametrize("with_children", [True, False])
def test_recovers_from_an_interrupted_first_start(place, folder, half_made, with_children):
    cache = place / "cache" if half_made.startswith("cache") else CACHE
    with start_elsewhere(folder, cache, start_new_session=True) as starter:
        eventually(lambda: any(place.glob(half_made)), pause=0.005)
        (os.killpg if with_children else os.kill)(starter.pid, signal.SIGKILL)
    assert not (folder / "data").exists()
    url = EmbeddedPostgres(folder, cache).start()
    remember(url)
    assert remembers(url)


def test_no_network_and_then_a_deleted_cache(place, folder):
    reports = []
    postgres = EmbeddedPostgres(folder, place / "cache", reports.append)
    with no_network():
        error = refusal(postgres)
    assert "could not be downloaded" in error.cause
    assert "network" in error.next_step
    assert reports == ["Downloading Postgres (about 40 MB, once)"]

    url = postgres.start()
    remember(url)
    shutil.rmtree(place / "cache")
    assert postgres.start() == url
    assert remembers(url)


def test_a_platform_without_a_lock_solves(place, folder, monkeypatch):
    (place / "lock.json").write_text("{}", encoding="utf-8")
    monkeypatch.setattr(programs, "LOCK_FILE", place / "lock.json")
    url = EmbeddedPostgres(folder, place / "cache").start()
    remember(url)
    assert remembers(url)
    assert ask(url, "show server_version").startswith("18.")
    assert (place / "cache" / "postgres" / "index").is_dir()


def test_a_download_that_differs_from_its_pin_is_refused(place, folder, monkeypatch):
    from rattler import Subdir

    pins = json.loads(programs.LOCK_FILE.read_text(encoding="utf-8"))["linux-64"]
    altered = [pin | {"sha256": "0" * 64} for pin in pins if pin["name"] == "tzdata"]
    lock = place / "lock.json"
    lock.write_text(json.dumps({str(Subdir.current()): altered}), encoding="utf-8")
    monkeypatch.setattr(programs, "LOCK_FILE", lock)
    assert "tzdata" in refusal(EmbeddedPostgres(folder, place / "cache")).cause
    assert not list(place.glob("cache/postgres/18-*/share"))


def test_data_of_another_major_version_is_refused_untouched(postgres, folder):
    reachable(folder.parent)
    (folder / "data").mkdir(parents=True)
    (folder / "data" / "PG_VERSION").write_text("17\n", encoding="utf-8")
    assert "Postgres 17" in refusal(postgres).cause
    assert [path.name for path in (folder / "data").iterdir()] == ["PG_VERSION"]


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


def test_a_user_without_a_name_is_explained(postgres, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "geteuid", lambda: STRANGER)
        assert f"no user {STRANGER}" in refusal(postgres).cause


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


@root_only
def test_root_keeps_data_outside_a_private_home(place):
    private = place / "private"
    private.mkdir(mode=0o700)
    folder = private / "becki" / "postgres"
    postgres = EmbeddedPostgres(folder, private / "cache")
    url = postgres.start()
    remember(url)
    postgres.stop()
    assert postgres.start() == url
    assert remembers(url)
    assert postgres_process(folder).uids().real != 0
    assert mode(private) == 0o700
    outside = (folder / "data").resolve().parent
    assert outside.parent == OUTSIDE

    postgres.stop()
    shutil.rmtree(folder.parent)
    try:
        assert not remembers(postgres.start())
    finally:
        shutil.rmtree(outside)

    postgres.stop()
    shutil.rmtree((folder / "data").resolve())
    assert "is gone" in refusal(postgres).cause


@root_only
def test_root_explains_a_home_that_became_private(postgres, folder):
    postgres.start()
    postgres.stop()
    folder.parent.chmod(0o700)
    assert "can no longer reach" in refusal(postgres).cause
    assert mode(folder.parent) == 0o700


@root_only
def test_an_ordinary_user_keeps_everything_at_home(place):
    libraries = [str(Path(becki_server.__file__).parents[1]), sysconfig.get_path("purelib")]
    home = place / "private"
    home.mkdir(mode=0o700)
    user = Account.for_postgres()
    os.chown(home, user.uid, user.gid)
    as_user = {
        "user": user.uid,
        "group": user.gid,
        "extra_groups": [],
        "cwd": home,
        "env": os.environ | {"HOME": str(home), "PYTHONPATH": os.pathsep.join(libraries)},
        "capture_output": True,
        "encoding": "utf-8",
    }

    def works(python):
        with suppress(OSError):
            probe = [python, "-c", "import becki_server.database.embedded"]
            return subprocess.run(probe, **as_user).returncode == 0
        return False

    system_python = f"/usr/bin/python3.{sys.version_info.minor}"
    python = next(filter(works, [sys.executable, system_python]), None)
    if python is None:
        pytest.skip("no interpreter is reachable for another user")
    folder = home / "becki" / "postgres"
    arguments = [folder, home / ("très long " * 21) / "cache"]
    try:
        started = subprocess.run([python, "-c", START, *arguments], **as_user)
        assert started.returncode == 0, started.stderr
        url = started.stdout.strip()
        remember(url)
        assert remembers(url)
        assert postgres_process(folder).uids().real == user.uid
        assert socket_folder(url).parent == (folder / "data").resolve().parent == folder
        assert "another user" in refusal(EmbeddedPostgres(folder, CACHE)).cause
    finally:
        subprocess.run([python, "-c", f"{START}postgres.stop()", *arguments], **as_user)
    assert postgres_process(folder) is None
