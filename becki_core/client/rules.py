"""This machine's copy of the vault's rules, which holds while the server is away."""

from dataclasses import asdict, fields, replace
from typing import Any

from becki_core.client.connection import PAST_SEALS, Connection
from becki_core.model.home import Home
from becki_core.model.projects import ProjectIdentity
from becki_core.model.routes import Route, RoutedProject
from becki_core.model.rules import Rules, compile_paths, compile_pattern
from becki_core.model.stored import read_stored, write_stored

_VERSION = 1


def known_rules(home: Home) -> Rules:
    try:
        return rules_from(read_stored(home.rules, _VERSION))
    except (OSError, ValueError, TypeError):
        # The server applies them again.
        return Rules()


def rules_from(reply: dict[str, Any]) -> Rules:
    def known(shape: type, given: dict[str, Any]) -> dict[str, Any]:
        return {own.name: given[own.name] for own in fields(shape) if own.name in given}

    routes = [Route(**known(Route, route)) for route in reply.get("routes", [])]
    routed = [RoutedProject(**known(RoutedProject, own)) for own in reply.get("routed", [])]
    return Rules(**known(Rules, reply | {"routes": routes, "routed": routed}))


def keep_rules(home: Home, rules: Rules) -> Rules:
    if asdict(rules) != asdict(known_rules(home)):
        home.create()
        write_stored(home.rules, _VERSION, asdict(rules))
    return rules


def fetch_rules(connection: Connection, *, has_fallback: bool = False) -> Rules:
    """Whole, also in the proxy: they go to the home's one copy, and never to an agent."""
    reply = connection.send("GET", "/api/v1/rules", extra=PAST_SEALS, has_fallback=has_fallback)
    return rules_from(reply.body)


def refresh_rules(connection: Connection, home: Home) -> Rules:
    return keep_rules(home, fetch_rules(connection))


def with_rule(rules: Rules, kind: str, value: str, project: str, *, on: bool) -> Rules:
    """The rules as the server will have them. A path or pattern that it would refuse is refused."""

    def switched(present: list[str], own: str) -> list[str]:
        return sorted([other for other in present if other != own] + [own] * on)

    match kind:
        case "pause":
            return replace(rules, paused=on)
        case "path":
            compile_paths([value] * on)
            # An exception counts only after the rule that it is one to.
            lines = sorted(switched(rules.paths, value), key=lambda line: line.startswith("!"))
            return replace(rules, paths=lines)
        case "pattern":
            compile_pattern(value * on)
            return replace(rules, patterns=switched(rules.patterns, value))
        case "project":
            # Which keys were that project's is not known here. The server holds the others off.
            keys = rules.project_keys if on else []
            return replace(rules, projects=switched(rules.projects, project), project_keys=keys)
        case "keep":
            return replace(rules, keep_days=int(value) if on else Rules.keep_days)
        case "code":
            return replace(rules, code=switched(rules.code, project))
        case _:
            others = {path: name for path, name in rules.mappings.items() if path != value}
            return replace(rules, mappings=others | {value: project} if on else others)


def refusal_of_entry(rules: Rules, connection: Connection, arguments: dict[str, Any]) -> str | None:
    """Why `becki_ingest` with these prepared arguments would store nothing, if so."""
    workplace, named = connection.workplace, arguments.get("project")
    is_global = str(arguments.get("kind")).casefold().startswith("preference")
    own = workplace.project if workplace and not is_global else None
    top = workplace.top if workplace else None
    given = arguments.get("paths") or []
    paths = [str(path) for path in (given if isinstance(given, list) else [given])]
    texts = (str(arguments.get(name) or "") for name in ("content", "why", "title", "tags"))
    return rules.stops(ProjectIdentity(str(named)) if named else own) or rules.refuses(
        texts, [*paths, *([top.as_posix()] if top else [])], top
    )
