import platform
import subprocess
import sys
from contextlib import ExitStack

import pytest
from sqlalchemy import text

from becki_server.database.transactions import connect
from becki_server.serving.thrift import closing_spare_connections
from tests.rig.waiting import eventually

# The last block stays, and keeps the heap from shrinking by itself.
FREE_A_BURST = """
import psutil
from becki_server.serving import thrift
from tests.rig.waiting import eventually

thrift._TRIMMING_SECONDS = 0.05
held = lambda: psutil.Process().memory_info().rss >> 20
blocks = [b"x" * 50_000 for _ in range(2_000)]
full = held()
del blocks[:-1]
assert held() > full - 20
with thrift.trimming_the_heap():
    eventually(lambda: held() < full - 80)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators are left alone")
def test_freed_memory_goes_back_to_the_system(pytestconfig):
    subprocess.run([sys.executable, "-c", FREE_A_BURST], check=True, cwd=pytestconfig.rootpath)


def test_connections_are_closed_after_a_burst_and_come_back(postgres_url):
    engine = connect(postgres_url)
    with ExitStack() as burst:
        connections = [burst.enter_context(engine.connect()) for _ in range(6)]
        backends = [own.scalar(text("select pg_backend_pid()")) for own in connections]
    with closing_spare_connections(engine, seconds=0.02):
        eventually(lambda: not engine.pool.checkedin())
    living = text("select count(*) from pg_stat_activity where pid = any(:pids)")

    def have_ended():
        with engine.connect() as connection:
            return not connection.scalar(living, {"pids": backends})

    eventually(have_ended)
    engine.dispose()
