"""Where a call takes place by the routing rules that this machine knows, without the server."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from becki_core.model import headers
from becki_core.model.kinds import Kind
from becki_core.model.projects import ProjectIdentity
from becki_core.model.routes import Route, route_for
from becki_core.model.rules import Rules


class Whereabouts(NamedTuple):
    project: ProjectIdentity | None
    folder: str | None = None

    @classmethod
    def of(cls, labels: Mapping[str, str]) -> "Whereabouts":
        project = ProjectIdentity.from_header(labels.get(headers.PROJECT, ""))
        folder = unquote(labels.get(headers.FOLDER, ""))
        return cls(project if project.name else None, folder or None)

    def route(self, rules: Rules) -> Route | None:
        """A second clone goes where the first one's folder does."""
        own = self.project
        names, remotes = [own.name] if own else [], [own.remote] if own and own.remote else []
        folders = [self.folder] if self.folder else []
        for known in (known for known in rules.routed if own and known.has_identity(own)):
            names, remotes = [*names, known.name], [*remotes, *known.remotes]
            folders += known.folders
        return route_for(rules.routes, names, remotes, folders)

    def seal(self, rules: Rules) -> str | None:
        """The sealed vault that it lies in."""
        route = self.route(rules)
        return route.vault if route and route.sealed else None


def route_of_entry(rules: Rules, labels: Mapping[str, str], said: dict[str, Any]) -> Route | None:
    """The rule that places what `becki_ingest` was given, if one does."""
    if said.get("vault") or said["kind"] == Kind.PREFERENCE:
        return None
    here, named = Whereabouts.of(labels), said.get("project")
    if not named or (here.seal(rules) and not labels.get(headers.SEALS)):
        return here.route(rules)
    is_here = here.project is None or here.project.name.casefold() == named.casefold()
    return Whereabouts(ProjectIdentity(named)).route(rules) or (
        here.route(rules) if is_here else None
    )
