"""A full disk is named as the cause, and leaves nothing half written."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from becki_core.client import local_server
from becki_core.client.state import open_state
from becki_core.model.disk import explaining_a_full_disk
from becki_core.model.errors import UnavailableError
from becki_core.model.home import Home, write_private
from becki_core.model.settings import Settings
from becki_server.main import main as server_main
from becki_tui.main import main as becki_main

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a full device.")


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(tmp_path))
    return Home(tmp_path)


@pytest.fixture
def _no_room(monkeypatch, tmp_path):
    usage = shutil.disk_usage(tmp_path)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


def refuse_next_write(path):
    path.with_name(f"{path.name}.{os.getpid()}.tmp").symlink_to("/dev/full")


def test_a_file_that_cannot_be_replaced_stays_as_it_was(home):
    write_private(home.rules, "before")
    refuse_next_write(home.rules)
    with pytest.raises(UnavailableError, match="disk is full"), explaining_a_full_disk():
        write_private(home.rules, "after")
    assert {own.name: own.read_text() for own in home.folder.iterdir()} == {"rules.json": "before"}


def test_another_failure_is_not_put_down_to_the_disk(home):
    with pytest.raises(FileNotFoundError), explaining_a_full_disk():
        write_private(home.folder / "missing" / "file", "")


def test_the_server_says_so(home, monkeypatch):
    refuse_next_write(home.folder / "server.json")
    monkeypatch.setattr(sys, "argv", ["becki-server", "serve", "--local"])
    with pytest.raises(SystemExit, match="UNAVAILABLE: The disk is full"):
        server_main()


def test_a_command_says_so(home, monkeypatch, capfd):
    monkeypatch.setattr("becki_tui.commands.running.stop_all", lambda _: write_private(file, "x"))
    refuse_next_write(file := home.rules)
    monkeypatch.setattr(sys, "argv", ["becki", "stop", "--json"])
    with pytest.raises(SystemExit, match="1"):
        becki_main()
    assert "UNAVAILABLE: The disk is full" in capfd.readouterr().out


@pytest.mark.usefixtures("_no_room")
def test_a_server_that_could_not_even_log_is_explained(home, monkeypatch):
    monkeypatch.setattr(local_server, "start_server", lambda _: None)
    with pytest.raises(UnavailableError, match=r"The disk that holds .* is full"):
        local_server.ensure_running(Settings.load(), lambda _: None)


@pytest.mark.usefixtures("_no_room")
def test_nobody_is_told_to_move_the_outbox_away(home):
    with open_state(home):
        pass
    with pytest.raises(UnavailableError) as raised, open_state(home) as state:  # noqa: PT012
        state.execute("pragma max_page_count = 1")
        state.execute("create table large as select zeroblob(1000000)")
    assert raised.value.next_step.startswith("Free some space, then try again.")
