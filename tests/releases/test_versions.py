"""Two releases side by side: on one machine, and as a client and its server."""

import json

import pytest
from typer.testing import CliRunner

from becki_core.client import versions
from becki_core.client.connection import Connection
from becki_core.model.errors import InvalidInputError, NotFoundError
from becki_core.model.installation import THIS, Installation
from becki_core.model.version import VERSION
from becki_tui.commands.program import app
from tests.rig.laptop import open_laptop


@pytest.fixture
def laptop(alice, tmp_path, monkeypatch):
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        laptop.sign_in(alice, alice.server.url)
        yield laptop


def installed(version, *, is_gone=False):
    return THIS._replace(version=version, installed_at=THIS.installed_at + is_gone)


@pytest.mark.parametrize(
    ("client", "running", "is_replaced"),
    [
        (installed("0.10.0"), installed("0.9.0"), True),
        (installed("0.1.0"), installed("0.1.0", is_gone=True), True),
        (installed("0.1.0"), Installation("0.1.0", "/removed/RECORD"), True),
        (installed("0.1.0"), Installation("0.1.0"), False),
        (installed("0.1.0"), installed("0.2.0", is_gone=True), False),
        (installed("0.2.0", is_gone=True), installed("0.1.0"), False),
    ],
)
def test_only_a_present_installation_replaces_and_never_a_newer(client, running, is_replaced):
    assert client.supersedes(running) == is_replaced
    assert not running.supersedes(client)


def test_an_outdated_client_is_served_and_told_once(laptop, monkeypatch):
    monkeypatch.setattr(versions, "VERSION", "0.0.9")
    # A command leaves its connection for its exit to close.
    monkeypatch.setattr(Connection, "_release", lambda _, link: link.connection.close())
    note = f"The server runs Becki {VERSION}, and this is 0.0.9."
    first, second, status = (
        CliRunner().invoke(app, [word, "--json"]) for word in ("list", "list", "status")
    )
    assert (json.loads(first.stdout)["total"], first.stderr.count(note)) == (0, 1)
    assert (second.exit_code, second.stderr) == (0, "")
    assert note in json.loads(status.stdout)["upgrade"]


@pytest.mark.parametrize(
    ("route", "error"), [("dreams", NotFoundError), ("tools/becki_list", InvalidInputError)]
)
def test_what_an_older_server_lacks_is_put_down_to_its_age(laptop, monkeypatch, route, error):
    def refusal():
        with pytest.raises(error) as raised:
            laptop.connection.send("POST", f"/api/v1/{route}", {"mood": "good"})
        return str(raised.value)

    assert "older" not in refusal()
    monkeypatch.setattr(versions, "VERSION", "99.0.0")
    assert f"runs Becki {VERSION}, which is older than this 99.0.0" in refusal()
