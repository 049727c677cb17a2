"""A request that nobody asked for leaves a stopped server stopped."""

from contextlib import closing

import pytest

from becki_core.client.connection import Connection
from becki_core.client.local_server import never_starting
from becki_core.model.errors import UnavailableError
from becki_core.model.settings import Settings


def test_it_is_told_that_the_server_has_stopped(tmp_path, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(tmp_path / "becki"))
    settings = Settings.load()
    with (
        closing(Connection(settings)) as connection,
        never_starting(),
        pytest.raises(UnavailableError, match="has stopped"),
    ):
        connection.send("GET", "/api/v1/status")
    assert not settings.home.server.log.exists()
