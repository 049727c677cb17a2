"""Which of the system's users the embedded Postgres runs as, and what that one can reach."""

import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import pytest

import becki_server
from becki_core.model.home import OUTSIDE
from becki_core.model.processes import postgres_process
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.database.embedded.account import Account
from tests.rig.embedded import (
    IS_ROOT,
    START,
    STRANGER,
    mode,
    refusal,
    remember,
    remembers,
    root_only,
    socket_folder,
)
from tests.rig.places import CACHE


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


def test_a_user_without_a_name_is_explained(postgres, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "geteuid", lambda: STRANGER)
        assert f"no user {STRANGER}" in refusal(postgres).cause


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
