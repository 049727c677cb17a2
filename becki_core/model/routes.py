"""A user's routing rules: which vault takes a project's memory."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from fnmatch import fnmatchcase

from becki_core.model.projects import ProjectIdentity
from becki_core.model.text import normalise

PERSONAL = "personal"


class RouteKind(StrEnum):
    # `host/owner/name`, or any first parts of that.
    REMOTE = "remote"
    # An absolute path with forward slashes, and all below it.
    FOLDER = "folder"
    # A project's name or remote, with `*` and `?`.
    PATTERN = "pattern"


@dataclass(frozen=True)
class Route:
    kind: RouteKind
    value: str
    # The user's name for it.
    vault: str
    sealed: bool = False


@dataclass(frozen=True)
class RoutedProject:
    """All that a project which a rule takes is known by."""

    name: str
    remotes: list[str]
    roots: list[str]
    folders: list[str]

    def has_identity(self, own: ProjectIdentity) -> bool:
        if own.aliases() and (self.remotes or self.roots):
            return own.remote in self.remotes or own.root in self.roots
        return normalise(own.name) == normalise(self.name)


def route_for(
    routes: Iterable[Route],
    names: Collection[str] = (),
    remotes: Collection[str] = (),
    folders: Collection[str] = (),
) -> Route | None:
    """The narrowest that matches: a whole name, then a remote, a folder, and a pattern."""
    names = [normalise(name) for name in names]

    def matches(route: Route) -> bool:
        if route.kind == RouteKind.PATTERN:
            return any(fnmatchcase(own, normalise(route.value)) for own in (*names, *remotes))
        places = remotes if route.kind == RouteKind.REMOTE else folders
        return any(f"{own}/".startswith(f"{route.value.rstrip('/')}/") for own in places)

    def narrowness(route: Route) -> tuple[bool, int, int, str]:
        is_name = route.kind == RouteKind.PATTERN and normalise(route.value) in names
        return is_name, -list(RouteKind).index(route.kind), len(route.value), route.value

    return max(filter(matches, routes), key=narrowness, default=None)
