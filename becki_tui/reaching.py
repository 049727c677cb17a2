"""How the commands and the app reach the server."""

from collections.abc import Callable
from pathlib import Path

from becki_core.client.api import Api
from becki_core.client.connection import Connection
from becki_core.model.headers import AGENT_NAME
from becki_core.model.settings import Settings


def open_api(
    settings: Settings,
    report: Callable[[str], None],
    folder: Path | None,
    *,
    opens_seals: bool = False,
) -> Api:
    """`report` hears what a starting server does. The project is that of `folder`."""
    connection = Connection(settings, report)
    connection.agent = AGENT_NAME
    connection.waits_its_turn = True
    connection.opens_seals = opens_seals
    if folder:
        connection.work_in(folder)
    return Api(connection)
