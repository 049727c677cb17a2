"""Connecting all that is found, without undoing what the user chose at an earlier time."""

from collections.abc import Collection

from becki_core.connect.catalogue import Json
from becki_core.connect.clients import client_states, install_clients, without_hooks
from becki_core.connect.machine import Machine
from becki_core.connect.rules import add_rules, rules_states


def found_clients(machine: Machine) -> list[Json]:
    return [state for state in client_states(machine) if state["state"] != "not_found"]


def connect_found(machine: Machine, but: Collection[str] = ()) -> list[Json]:
    """A remote entry stays one, and a tool whose hook the user declined gets none."""
    results = []
    for state in found_clients(machine):
        is_due = state["state"] != "connected" or lacks_hook(machine, state)
        if is_due and "url" not in state and state["name"] not in but:
            hooks = state["name"] not in without_hooks(machine)
            results += install_clients(machine, [state["name"]], hooks=hooks)
    return results


def lacks_hook(machine: Machine, state: Json) -> bool:
    return state.get("hook") is False and state["name"] not in without_hooks(machine)


def lacking_rules(machine: Machine) -> list[str]:
    """The tools whose rules file has no block, or an outdated one."""
    files = (own for own in rules_states(machine) if own["rules"] in ("missing", "outdated"))
    return [name for file in files for name in file["clients"]]


def add_lacking_rules(machine: Machine, but: Collection[str] = ()) -> list[Json]:
    """Never the standing authorization."""
    names = [name for name in lacking_rules(machine) if name not in but]
    return list(add_rules(machine, names)["files"]) if names else []
