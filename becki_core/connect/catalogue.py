"""The AI tools that Becki can connect, as `clients.toml` describes them."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from becki_core.model.errors import InvalidInputError

Json = dict[str, Any]


class Rules(NamedTuple):
    # The global rules file; or, for a tool that has none, where the user can paste them.
    file: str = ""
    paste: str = ""
    # Read instead of `file` when it has text.
    hidden_by: str = ""
    # Read only while there is no `file`.
    falls_back_to: str = ""
    # In characters.
    limit: int | None = None


class Hook(NamedTuple):
    file: str
    # The name in this tool's MCP handshake.
    agent: str
    syntax: str = "json"
    # What a new file needs apart from the hook.
    beside: Mapping[str, Any] = {}
    event: str = "SessionStart"
    # Whether the event lists groups of hooks, or hooks.
    grouped: bool = True
    item: Mapping[str, Any] = {"type": "command", "command": "{hook}"}
    output: Mapping[str, Any] = {
        "hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "{text}"}
    }
    windows_shell: str = "powershell"
    # A field that only this tool sends, by which it is known when it runs another tool's hooks.
    signature: str = ""
    note: str = ""


class Permission(NamedTuple):
    file: str
    route: Sequence[str]
    item: str


class Client(NamedTuple):
    name: str
    title: str
    # One for each edition of the tool. Every one that exists is set up, or else the first.
    folders: Sequence[str]
    # The tool merges these. Becki uses the one that has its entry, the first there is, or the last.
    files: Sequence[str]
    rules: Rules
    # Beside its folders and files, what shows that the tool is installed, and what does not.
    programs: Sequence[str] = ()
    signs: Sequence[str] = ()
    not_signs: Sequence[str] = ()
    syntax: str = "json"
    key: str = "mcpServers"
    stdio: Mapping[str, Any] = {"command": "{program}", "args": []}
    # The key of the variables in a stdio entry.
    environment: str = "env"
    remote: Mapping[str, Any] = {}
    # Written once, and the user's to change.
    defaults: Mapping[str, Any] = {}
    note: str = ""
    permission: Permission | None = None
    hook: Hook | None = None
    # The folders that it loads skills from, its own first.
    skills: Sequence[str] = ()
    # That of a second edition, which loads none of those.
    other_skills: str = ""
    always_gets_skills: bool = False
    lists_copies_twice: bool = False


@cache
def all_clients() -> tuple[Client, ...]:
    table = tomllib.loads(Path(__file__).with_name("clients.toml").read_text(encoding="utf-8"))
    for fields in table.values():
        for name, part in (("rules", Rules), ("hook", Hook), ("permission", Permission)):
            if name in fields:
                fields[name] = part(**fields[name])
    return tuple(Client(name, **fields) for name, fields in table.items())


def clients_named(names: Sequence[str]) -> list[Client]:
    """By name or title, however it is spaced or capitalised."""
    known = {_fold(name): c for c in all_clients() for name in (c.name, c.title)}
    for name in names:
        if _fold(name) not in known:
            raise InvalidInputError(
                f"`{name[:100]}` is not a tool that Becki can connect.",
                f"Use one of: {', '.join(client.name for client in all_clients())}.",
            )
    return list({known[_fold(name)].name: known[_fold(name)] for name in names}.values())


def fill(template: Any, **values: str) -> Any:
    """A copy in which each string that is a `{name}` has that value."""
    if isinstance(template, Mapping):
        return {key: fill(item, **values) for key, item in template.items()}
    if isinstance(template, list):
        return [fill(item, **values) for item in template]
    return {f"{{{name}}}": value for name, value in values.items()}.get(template, template)


def _fold(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
