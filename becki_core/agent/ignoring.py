"""Keeping things out of the vault: the pause, and ignore rules."""

from pathlib import Path

from becki_core.agent.pauses import note_pause
from becki_core.agent.projects import hand_to_agent
from becki_core.client.api import Api, Json
from becki_core.client.offline.outbox import outbox_status
from becki_core.model.errors import UnavailableError
from becki_core.model.paths import exists, expanded, real
from becki_core.model.routes import PERSONAL
from becki_core.model.rules import Rules
from becki_core.model.text import normalise


def set_paused(api: Api, *, on: bool) -> Json:
    """`queued` means that only this machine knows of it yet."""
    api.set_rule("pause", on=on)
    if not on:
        hand_to_agent(api)
    note_pause(api.home)
    return {"paused": api.known_rules().paused, "queued": bool(outbox_status(api.home)["waiting"])}


def present_rules(api: Api) -> Rules:
    try:
        return api.refresh_rules()
    except UnavailableError:
        return api.known_rules()


def set_ignored(api: Api, kind: str, value: str, vault: str | None = None, *, on: bool) -> Rules:
    """`kind` is path, project or pattern. Only the personal vault's rules are kept here."""
    if vault and normalise(vault) != PERSONAL:
        return api.set_rule_of(vault, kind, value, on=on)
    return api.set_rule(kind, *(("", value) if kind == "project" else (value, "")), on=on)


def as_rule(kind: str, typed: str) -> str:
    """Folders are watched under their real paths."""
    if kind != "path":
        return typed
    place = expanded(typed) if typed.startswith("~/") else Path(typed)
    is_whole = typed.startswith(("~/", "./", "../")) or (
        len(place.parts) > 2 and place.is_absolute()
    )
    return real(place).as_posix() if is_whole and (typed[0] == "~" or exists(place)) else typed
