"""What the page lists of each vault: itself, its rules, its members and its invitations."""

from collections.abc import Iterator
from contextlib import suppress

from textual.content import Content

from becki_core.agent.vaults import ROLES
from becki_core.client.api import Api, Json
from becki_core.model.errors import ForbiddenError
from becki_tui.phrases import (
    SEAL_MEANS,
    day,
    describe_route,
    describe_standing,
    names_project,
    short_path,
)
from becki_tui.screens.board import NO_MARK, Item, fact
from becki_tui.widgets.text import MUTED, line, lines, text

_PLUS = text(" + ", "$primary")
_PERSONAL_IS = (
    "Only you see it. It takes whatever no rule sends elsewhere, and keeps your preferences,"
    " conversations and meetings."
)
_CREATING = (
    "A vault keeps a team's or a client's memory apart from your own."
    " It takes the projects that you route to it, and you can invite others."
)
_JOINING = "With a link from one of its owners. Nothing of yours goes to it until you say so."
# Those that the footer has no room for.
_MORE_KEYS = {
    "ignore": ("I", "adds an ignore rule"),
    "export": ("x", "exports it"),
    "leave": ("L", "leaves it"),
    "delete": ("D", "deletes it"),
}

ADDING = [
    Item("create", _PLUS, "Make a vault", Content(), [text(_CREATING)], [], "create"),
    Item("join", _PLUS, "Join a vault", Content(), [text(_JOINING)], [], "join"),
]


def survey(api: Api) -> list[Json]:
    """Each vault, and of a shared one its `team` and its ignore rules."""
    vaults, user = api.list_vaults(), api.status()["user"]
    for vault in (own for own in vaults if not own.get("personal")):
        vault["user"], vault["rules"] = user, api.rules_of(vault["name"])
        with suppress(ForbiddenError):  # The token lacks `admin`.
            vault["team"] = api.vaults("members", vault=vault["name"])
    return vaults


def vault_items(vault: Json) -> Iterator[Item]:
    """Each has its `vault` among its facts."""
    for item in (_itself(vault), *_routes(vault), *_ignored(vault), *_team(vault)):
        key, facts = f"{vault['name']}\n{item.key}", {**item.facts, "vault": vault}
        yield item._replace(key=key, facts=facts)


def key_of(name: str) -> str:
    return f"{name}\n"


def _itself(vault: Json) -> Item:
    name, mark = vault["name"], text(" ◆ ", "$primary")
    if vault.get("personal"):
        state = text(describe_standing(vault), MUTED)
        return Item("", mark, name, state, [text(_PERSONAL_IS)], ["route", "export"])
    actions = ["route", "rename"] + ["leave"] * (vault["members"] > 1)
    if vault["role"] == "owner":
        actions += ["invite", "unseal" if vault.get("sealed") else "seal"]
        actions += ["ignore", "export", "delete"]
    keys = (
        text(key, "bold") + text(f" {does}", MUTED)
        for action, (key, does) in _MORE_KEYS.items()
        if action in actions
    )
    details = [
        text(describe_standing(vault)),
        text(SEAL_MEANS) if vault.get("sealed") else None,
        text("What you store yourself stays personal.") if vault["role"] == "reader" else None,
        None if vault["routes"] else text("It takes none of your projects yet; r routes one."),
        lines(keys),
    ]
    state = text(vault["role"], MUTED) + text(" · sealed" * bool(vault.get("sealed")), "$accent")
    return Item("", mark, name, state, details, actions)


def _routes(vault: Json) -> Iterator[Item]:
    for route in vault["routes"]:
        kind, value = route["kind"], route["value"]
        details = [line(f"{vault['name']} takes the memory of {describe_route(route)}.")]
        name = short_path(value) if kind == "folder" else value
        state = text("project" if names_project(route) else kind, MUTED)
        mark, actions = text(" ← ", "$secondary"), ["route", "unroute"]
        yield Item(f"{kind} {value}", mark, name, state, details, actions, "", route)


def _ignored(vault: Json) -> Iterator[Item]:
    rules, actions = vault.get("rules"), ["unignore"] * (vault["role"] == "owner")
    kinds = {"path": rules.paths, "pattern": rules.patterns} if rules else {}
    for kind, values in kinds.items():
        for value in values:
            details = [text(value, "bold"), text(f"No member stores what matches this {kind}.")]
            key, state = f"ignored {kind} {value}", text("ignored", MUTED)
            facts = {"kind": kind, "value": value}
            yield Item(key, text(" ✗ ", MUTED), value, state, details, actions, "", facts)


def _team(vault: Json) -> Iterator[Item]:
    team, is_owner = vault.get("team", {}), vault["role"] == "owner"
    for member in team.get("members", []):
        user, role = member["user"], member["role"]
        is_me = user == vault["user"]
        actions = ["invite", "role", "leave" if is_me else "remove"] if is_owner else []
        details = [line(user, "bold"), fact(role.capitalize(), ROLES[role].capitalize() + ".")]
        name, opens = "you" if is_me else user, "role" * is_owner
        yield Item(
            f"member {user}", NO_MARK, name, text(role, MUTED), details, actions, opens, member
        )
    for own in team.get("invitations", []):
        details = [text(f"Its link has not been used, and ends on {day(own['expires_at'])}.")]
        state, actions = text(own["role"], MUTED), ["invite", "uninvite"]
        yield Item(own["id"], text(" … ", MUTED), "Invitation", state, details, actions, "", own)
