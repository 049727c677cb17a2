"""`becki page`, against a server that is already running."""

import json
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from becki_core.model.errors import ConflictError, InvalidInputError
from becki_tui.commands import pages
from tests.rig.exports import api_of
from tests.rig.pages import read, write


def test_a_page_is_written_from_a_file_and_a_stale_write_prints_what_stands(becki, alice, say):
    becki.env |= {"BECKI_URL": alice.server.url, "BECKI_TOKEN": alice.token}
    text = "# Café\n\n\t[bold]" + "A long line. " * 200 + "End."
    (becki.user_home / "my page.md").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert "version 1" in say("write", "Café", str(becki.user_home / "my page.md"))
    assert say("show", "café") == f"{text}\n"

    write(alice, "Café", f"{text} More.", base_version=1)
    stale = ("page", "write", "Café", "-", "--base-version", "1")
    done = becki.run(*stale, stdin=b"Mine.")
    assert (done.returncode, done.stdout) == (1, f"{text} More.\n")
    assert "--base-version 2" in done.stderr
    error = json.loads(becki.run(*stale, "--json", stdin=b"Mine.").stdout)["error"]
    assert (error["code"], error["row"]) == ("CONFLICT", read(alice, "Café"))


@pytest.fixture
def say(alice, monkeypatch):
    """In this process."""
    with api_of(alice) as api:
        monkeypatch.setattr(pages, "connect_here", lambda _: api)
        yield (
            lambda *words, **how: (
                CliRunner().invoke(pages.app, words, catch_exceptions=False, **how).stdout
            )
        )


def test_every_version_is_listed_and_can_be_printed(say, alice, monkeypatch):
    monkeypatch.setattr("becki_server.operations.recalling.why._VERSIONS_CHARACTERS", 700)
    for number in range(6):
        write(alice, "Log", f"Text {number + 1}.", base_version=number)
    listed = [own.split()[1] for own in say("history", "Log").splitlines() if " · " in own]
    assert listed == [*"123456"]
    assert say("show", "Log", "--version", "2") == "Text 2.\n"


def test_what_is_no_text_is_no_page(say):
    for content, cause in ((bytes(range(256)), "is not text"), (b" \n", "is empty")):
        with pytest.raises(InvalidInputError, match=cause):
            say("write", "Log", "-", input=content)


def test_a_refused_edit_is_kept_only_if_something_was_typed(say, alice, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    terminal = SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(pages, "sys", terminal)
    monkeypatch.setattr(pages, "_open_editor", lambda _: None)
    with pytest.raises(InvalidInputError, match="is empty"):
        say("edit", "Log")
    assert list(tmp_path.glob("becki-page-*")) == []

    def overtaken(file):
        write(alice, "Log", "Theirs.")
        Path(file).write_text("Mine.")

    monkeypatch.setattr(pages, "_open_editor", overtaken)
    with pytest.raises(ConflictError) as refusal:
        say("edit", "Log")
    (draft,) = tmp_path.glob("becki-page-*")
    assert (draft.read_text(), str(draft) in refusal.value.next_step) == ("Mine.", True)
