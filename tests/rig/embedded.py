"""Starting an embedded Postgres, and seeing what it has kept."""

import os
import socket
import stat
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest
import sqlalchemy

from becki_core.model.errors import UnavailableError
from becki_core.model.processes import is_alive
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
