"""How things stand on this machine. No server is asked."""

import json
from collections.abc import Callable
from typing import Any

from becki_core.agent.conversations import transcripts
from becki_core.client.api import Api, Json
from becki_core.connect.catalogue import all_clients
from becki_core.connect.clients import client_states
from becki_core.connect.machine import Machine
from becki_core.connect.parts import mcp_snippet
from becki_core.connect.rules import rules_states
from becki_core.connect.skills import skill_states
from becki_tui.app.threads import attempt


def machine_of(api: Api) -> Machine:
    return Machine.here(api.connection.settings)


def survey(api: Api) -> Json:
    """A part that cannot be read is its error, so that the others are still shown."""
    machine = machine_of(api)
    parts: dict[str, Callable[[], Any]] = {
        "clients": lambda: _clients(machine),
        "others": lambda: _for_other_tools(api, machine),
        "skills": lambda: skill_states(machine)["folders"],
        "rules": lambda: rules_states(machine),
        "capture": lambda: transcripts.describe(api),
    }
    return {name: attempt(look) for name, look in parts.items()}


def _clients(machine: Machine) -> list[Json]:
    pairs = zip(client_states(machine), all_clients(), strict=True)
    return [state | {"paste": client.rules.paste} for state, client in pairs]


def _for_other_tools(api: Api, machine: Machine) -> Json:
    login = api.connection.login
    public = login.url if login else machine.settings.get("public_url")
    return {
        "snippet": json.dumps(mcp_snippet(machine), indent=2, ensure_ascii=False),
        "address": public and f"{public.rstrip('/')}/mcp",
    }
