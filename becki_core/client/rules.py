"""This machine's copy of the vault's rules, which holds while the server is away."""

import json
from dataclasses import asdict, fields
from typing import Any

from becki_core.client.connection import Connection
from becki_core.model.home import Home, write_private
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rules import Rules


def known_rules(home: Home) -> Rules:
    try:
        return rules_from(json.loads(home.rules.read_bytes()))
    except (OSError, ValueError, TypeError):
        # The server applies them again.
        return Rules()


def rules_from(reply: dict[str, Any]) -> Rules:
    return Rules(**{own.name: reply[own.name] for own in fields(Rules) if own.name in reply})


def keep_rules(home: Home, rules: Rules) -> Rules:
    if rules != known_rules(home):
        home.create()
        write_private(home.rules, json.dumps(asdict(rules)))
    return rules


def refresh_rules(connection: Connection, home: Home) -> Rules:
    return keep_rules(home, rules_from(connection.send("GET", "/api/v1/rules").body))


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
