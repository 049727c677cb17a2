"""What `becki restore` and `becki review` say about how they ended."""

import pytest
from typer.testing import CliRunner

from becki_core.backups import restoring
from becki_tui.commands.program import app
from tests.rig.laptop import open_laptop


@pytest.fixture(autouse=True)
def _laptop(alice, tmp_path, monkeypatch):
    # This process holds the agent's lock, and so would be the one to be stopped.
    monkeypatch.setattr(restoring, "stop_agent", lambda _: None)
    with open_laptop(alice, tmp_path, monkeypatch):
        yield


def run(*words):
    return " ".join(CliRunner().invoke(app, [*map(str, words)]).output.split())


def test_ctrl_c_says_once_that_the_restore_is_unfinished(alice, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    alice.remember("Sessions live in Postgres.")
    run("backup", file := tmp_path / "own")
    again = ("restore", file, "--yes")
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "send_export", interrupt)
        for words in (again, ("list",), again):
            assert run(*words).count("is not finished") == 1
    assert "is not finished" not in run(*again)


def test_a_scan_that_finds_nothing_does_not_advise_a_scan():
    assert "--scan" in run("review")
    assert run("review", "--scan").endswith("Nothing to review. Becki has just looked.")
