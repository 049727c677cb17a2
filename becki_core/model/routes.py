"""A user's routing rules: which vault takes a project's memory."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import TypeVar

from becki_core.model.errors import InvalidInputError, NotFoundError
from becki_core.model.projects import ProjectIdentity
from becki_core.model.remotes import normalise_remote
from becki_core.model.text import normalise

V = TypeVar("V")

PERSONAL = "personal"
_DRIVE = re.compile(r"[A-Za-z]:[\\/]")
_BARE_REMOTE = re.compile(r"\w[^\s:@*?\\/]*(?:/[^:*?\\]+)?")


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


def vault_called(name: str, by_name: Mapping[str, V]) -> V:
    for own, vault in by_name.items():
        if normalise(own) == normalise(name):
            return vault
    raise NotFoundError("There is no such vault.", f"Name one of: {', '.join(by_name) or 'none'}.")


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
            pattern = normalise(route.value)
            # A name may hold brackets, which a pattern reads as a set.
            return pattern in names or any(fnmatchcase(own, pattern) for own in (*names, *remotes))
        places = remotes if route.kind == RouteKind.REMOTE else folders
        return any(f"{own}/".startswith(f"{route.value.rstrip('/')}/") for own in places)

    def narrowness(route: Route) -> tuple[bool, int, int, str]:
        is_name = route.kind == RouteKind.PATTERN and normalise(route.value) in names
        return is_name, -list(RouteKind).index(route.kind), len(route.value), route.value

    return max(filter(matches, routes), key=narrowness, default=None)


def route_value(kind: RouteKind, given: str) -> str:
    """As a rule keeps it, so that two spellings of one place are one rule."""
    if given.isprintable():
        if kind == RouteKind.FOLDER and (given.startswith("/") or _DRIVE.match(given)):
            return posixpath.normpath(given.replace("\\", "/") if _DRIVE.match(given) else given)
        if kind == RouteKind.REMOTE and _BARE_REMOTE.fullmatch(remote := _remote(given)):
            return remote
        if kind == RouteKind.PATTERN and not given.startswith(("/", "~")):
            is_address = "://" in given or re.match(r"[^/]+@[^/]+:", given)
            return normalise(_remote(given) if is_address else given)
    forms = {
        RouteKind.REMOTE: "Write it as git does, or as host/owner; for `*`, use a pattern.",
        RouteKind.FOLDER: "Give its absolute path.",
        RouteKind.PATTERN: "Give a project's name or remote, with `*` and `?`: acme-*.",
    }
    raise InvalidInputError(f"That is not a {kind} that a rule can name.", forms[kind])


def _remote(given: str) -> str:
    """Also a host alone, or an address that has been shortened already."""
    if given.startswith("file:") or _DRIVE.match(given):
        return given
    return (normalise_remote(f"{given}/") or given.lower()).rstrip("/").removesuffix(".git")
