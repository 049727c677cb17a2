"""Commands that meet a recording under way."""

import json

import pytest
from structlog.testing import capture_logs
from typer.testing import CliRunner

from becki_core.client.background import stop_all
from becki_core.meetings.folder import Details
from becki_core.meetings.recording.control import record_here
from becki_core.model.errors import ConflictError
from becki_tui.commands.program import app
from tests.rig.laptop import open_laptop


@pytest.fixture
def laptop(sound, alice, tmp_path, monkeypatch):
    monkeypatch.setenv("BECKI_SPEECH_MODEL", "tiny")
    # The server in this process would log to the same stdout.
    with capture_logs(), open_laptop(alice, tmp_path, monkeypatch) as laptop:
        yield laptop
    stop_all(laptop.home)


def run(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False).stdout


def test_a_second_record_changes_nothing_and_a_pause_ends_it(laptop):
    changes = ["--title=Second", "--project=shop", "--speakers=3", "--in-person", "--language=de"]

    def meanwhile(folder):
        before = folder.details()
        for option in changes:
            with pytest.raises(ConflictError, match=f"{option.partition('=')[0]} would change"):
                run("meeting", "record", "--background", option)
        for same in ([], ["--title=First"]):
            attached = json.loads(run("meeting", "record", "--background", "--json", *same))
            assert attached["meeting_id"] == folder.id
        assert folder.details() == before

        assert "The recording has been stopped" in " ".join(run("pause").split())
        assert not folder.is_recording()

    folder = record_here(laptop.settings, Details("", title="First"), meanwhile)
    assert folder.details().warnings[-1] == "The recording ended because Becki was paused."
    assert "recording" not in run("pause")
