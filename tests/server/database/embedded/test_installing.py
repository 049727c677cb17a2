"""The embedded Postgres's first start: its download, and the making of its data."""

import json
import os
import shutil
import signal

import pytest

from becki_server.database.embedded import EmbeddedPostgres, programs
from tests.rig.embedded import (
    ask,
    no_network,
    reachable,
    refusal,
    remember,
    remembers,
    start_elsewhere,
    url_from,
)
from tests.rig.places import CACHE
from tests.rig.waiting import eventually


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
