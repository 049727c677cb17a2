"""Guard on the user's machine. Rules are checked here, and only an outline goes to the server."""

import glob
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from becki_core.client.connection import Connection
from becki_core.client.local_server import never_starting
from becki_core.client.offline.outbox import catch_up
from becki_core.client.rules import known_rules
from becki_core.model import limits
from becki_core.model.errors import BeckiError, InvalidInputError, NotFoundError, unreadable, where
from becki_core.model.guard.changes import Change
from becki_core.model.guard.diffs import read_diff
from becki_core.model.guard.outline import outline
from becki_core.model.guard.rule_file import RULE_FILE, Check, Rule, read_rules
from becki_core.model.guard.verdicts import (
    MOST_VIOLATIONS,
    GuardReply,
    Reminders,
    cited_by,
    guard_reply,
)
from becki_core.model.guard.violations import find_violations
from becki_core.model.headers import AGENT_NAME
from becki_core.model.kinds import Kind
from becki_core.model.rows import Row
from becki_core.model.settings import Settings
from becki_core.model.text import clean_text, decode_text

if TYPE_CHECKING:
    from becki_core.client.api import Api

Json = dict[str, Any]

_SECONDS = 3
_PAGE = 200


def rules_in(path: Path) -> list[Rule]:
    try:
        with path.open("rb") as file:
            raw = file.read(4 * limits.RULE_FILE_CHARACTERS + 8)
    except OSError as error:
        raise unreadable(path, error) from None
    return read_rules(decode_text(raw), path.name)


def repository_rules(top: Path) -> list[Rule] | None:
    path = top / RULE_FILE
    return rules_in(path) if path.exists() or path.is_symlink() else None


def missing_layers(rules: Sequence[Rule], top: Path) -> list[str]:
    """A layer that is misspelt, or has moved, would let everything through in silence."""
    layers = (own for rule in rules if rule.check == Check.LAYERS for own in rule.items)
    return [
        own
        for own in dict.fromkeys(layers)
        if not (os.path.lexists(top / own) or any(top.glob(f"{glob.escape(own)}.*")))
    ]


def guard_tool(connection: Connection, arguments: Json) -> Json:
    """`becki_guard`. With the server away it still checks the rules."""
    given = {name: value for name, value in arguments.items() if value is not None}
    diff, text = given.pop("diff", None), given.pop("rules", "")
    if unknown := given.keys() - {"project", "vault"}:
        connection.prepare(dict.fromkeys(unknown))
        raise InvalidInputError(
            f"There is no argument `{min(unknown)[:60]}`.", "Use only: diff, rules, project, vault."
        )
    if diff is None:
        raise InvalidInputError("`diff` is missing.", "Add it.")
    if not (isinstance(diff, str) and isinstance(text, str)):
        raise InvalidInputError("`diff` and `rules` must be text.", "Give each as one string.")
    limits.require_length("diff", diff, limits.DIFF_CHARACTERS)
    rules = read_rules(clean_text(text), "rules")
    if not text and connection.workplace:
        rules = repository_rules(connection.workplace.top) or []
    changes, scope = read_diff(clean_text(diff)), connection.prepare(given)
    violations = find_violations(rules, changes)
    try:
        recalled = recall(connection, changes, cited_by(violations), scope)
    except (InvalidInputError, NotFoundError):
        raise
    except BeckiError as error:
        reply = guard_reply(violations, _nothing(), MOST_VIOLATIONS)
        return {**reply, "note": f"No reminders: {error.cause}"}
    return dict(guard_reply(violations, recalled, MOST_VIOLATIONS))


def check(rules: Sequence[Rule], changes: Sequence[Change], *, waits: bool) -> GuardReply:
    """For a commit, which memory never fails. Unless it `waits`, it starts no server either."""
    violations = find_violations(rules, changes)
    outcomes: list[Reminders | str] = [f"The server did not answer in {_SECONDS} seconds."]

    def attempt() -> None:
        try:
            with nullcontext() if waits else never_starting(), closing(_connect()) as connection:
                outcomes.append(recall(connection, changes, cited_by(violations), {}))
        except BeckiError as error:
            outcomes.append(error.cause)
        except Exception as error:
            outcomes.append(f"Becki failed ({where(error)}).")

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(None if waits else _SECONDS)
    if isinstance(outcome := outcomes[-1], str):
        return {**guard_reply(violations, _nothing()), "note": f"No reminders: {outcome}"}
    return guard_reply(violations, outcome)


def recall(
    connection: Connection, changes: Sequence[Change], cites: list[str], scope: Json
) -> Reminders:
    rules, workplace = known_rules(connection.settings.home), connection.workplace
    if reason := rules.stops(workplace.project if workplace else None):
        raise BeckiError(reason, "")
    if not changes:
        return _nothing()
    # So that a dead end that was queued is met. The request itself meets any failure.
    with suppress(BeckiError):
        catch_up(connection)
    outlined = outline(changes, rules, workplace.top if workplace else None)
    body = {**outlined._asdict(), "cites": cites, **scope}
    return cast(
        Reminders, connection.send("POST", "/api/v1/reminders", body, has_fallback=True).body
    )


def live_entries(api: "Api") -> Iterator[Row]:
    """The decisions and dead ends of the project that is worked in."""
    if not (workplace := api.connection.workplace):
        return
    project, cursor = api.register_project(workplace.project, api.connection.folder), None
    while True:
        kinds = [Kind.DECISION, Kind.DEAD_END]
        page = api.tool("becki_list", kinds=kinds, project=project, limit=_PAGE, cursor=cursor)
        yield from page["rows"]
        if not (cursor := page.get("next_cursor")):
            return


def _connect() -> Connection:
    connection = Connection(Settings.load())
    connection.agent = AGENT_NAME
    connection.work_in(Path())
    return connection


def _nothing() -> Reminders:
    return Reminders(reminders=[], superseded={})
