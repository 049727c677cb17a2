"""Copying all of a user's vaults to another server, with their seals and routing rules."""

from collections import Counter
from collections.abc import Collection, Iterable

from becki_core.client.api import Api, Json
from becki_core.client.rules import fetch_rules
from becki_core.client.transfer import carry_vault
from becki_core.model.errors import ConflictError
from becki_core.model.kinds import SourceKind
from becki_core.model.projects import ProjectIdentity
from becki_core.model.routes import RoutedProject
from becki_core.model.text import normalise


def carry_vaults(source: Api, target: Api, without: Collection[SourceKind]) -> dict[str, int]:
    """The counts of all together. Seals and rules go first, so that nothing arrives in the open."""
    others = [vault for vault in source.list_vaults() if not vault.get("personal")]
    if others:
        require_no_clash(target, others)
        lay_out(target, others, fetch_rules(source.connection).routed)
    counts: Counter[str] = Counter()
    for name in [*(vault["name"] for vault in others), None]:
        here, there = Api(source.connection, name), Api(target.connection, name)
        counts.update(carry_vault(here, there, without))
    return dict(counts)


def require_no_clash(target: Api, vaults: list[Json]) -> None:
    """`vaults` are as `list_vaults` has them, less the personal one."""
    present = _by_name(target)
    for vault in vaults:
        _require_no_clash(vault, present)


def lay_out(target: Api, vaults: list[Json], routed: Iterable[RoutedProject]) -> None:
    """Make these vaults, their seals and rules, and the projects that the rules take."""
    present = _by_name(target)
    for vault in vaults:
        name, is_sealed = vault["name"], bool(vault.get("sealed"))
        there = present.get(normalise(name))
        if there is None:
            target.vaults("create", name=name, sealed=is_sealed)
        elif is_sealed and not there.get("sealed"):
            target.vaults("update", vault=name, sealed=True)
        for rule in vault["routes"]:
            if not (there and rule in there["routes"]):
                target.routes("add", vault=name, confirmed=True, **rule)
    for project in routed:
        keys = (min(own, default=None) for own in (project.remotes, project.roots))
        identity = ProjectIdentity(project.name, *keys)
        # An export holds no path of this machine, and a rule for a folder needs them.
        for folder in project.folders or [""]:
            target.register_project(identity, folder or None)


def _by_name(target: Api) -> dict[str, Json]:
    return {normalise(vault["name"]): vault for vault in target.list_vaults()}


def _require_no_clash(vault: Json, present: dict[str, Json]) -> None:
    name = vault["name"]
    for key, there in present.items():
        if key == normalise(name) and there["members"] > 1:
            raise ConflictError(
                f'The server has a vault "{name}" too, which others share. Nothing was copied.',
                "Give that one another name with `becki vaults rename`.",
            )
        for rule in vault["routes"]:
            if key != normalise(name) and rule in there["routes"]:
                raise ConflictError(
                    f'{rule["value"]} goes to "{name}" on this machine, and to "{there["name"]}"'
                    " on the server. Nothing was copied.",
                    "Remove one of the two routing rules.",
                )
