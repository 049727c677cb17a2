"""How things stand on this machine. No server is asked, so it works while that is away."""

from collections.abc import Callable
from typing import Any

from becki_core.agent.service import service_state, supervisor_of
from becki_core.client.api import Api, Json
from becki_core.client.offline.outbox_listing import list_outbox
from becki_core.model.settings import Settings
from becki_tui.app.threads import attempt

_QUEUED_SHOWN = 20


def survey(api: Api) -> Json:
    """A part that cannot be read is its error, so that the others are still shown."""
    parts: dict[str, Callable[[], Any]] = {
        "login": lambda: api.connection.login,
        "rules": api.known_rules,
        "service": lambda: service_state(supervisor_of(api.home)),
        "settings": Settings.load,
        "outbox": lambda: list_outbox(api.connection, _QUEUED_SHOWN),
    }
    return {name: attempt(look) for name, look in parts.items()}
