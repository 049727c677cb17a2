"""Connecting AI tools, disconnecting them, and telling which is which."""

import difflib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from becki_core.client.credentials import current_login
from becki_core.connect.catalogue import Client, Json, all_clients, clients_named
from becki_core.connect.editing.document import Document, syntax_named
from becki_core.connect.editing.files import mentions_becki, read_text, refusal, revise
from becki_core.connect.editing.journal import Journal, Trace, open_journal
from becki_core.connect.editing.syntax import Route
from becki_core.connect.machine import Machine
from becki_core.connect.parts import ADDRESSES, VARIABLES, Part, address_in, parts_of
from becki_core.model.errors import BeckiError, InvalidInputError
from becki_core.model.home import write_private
from becki_core.model.secrets import blank_secrets

_SHOWN_KEYS = {*ADDRESSES, *VARIABLES, "command", "cmd", "args", "type", "transport", "bash"}
_TOKEN_NOTE = (
    "BECKI_TOKEN is never written to a tool's settings. Run `becki login URL`, so that a tool"
    " started without it reaches the same server."
)


class ConfiguredCommand(NamedTuple):
    client: str
    file: str
    # The program and its arguments.
    command: list[str]
    env: dict[str, str]
    # The user has switched the entry off.
    is_off: bool = False


_NO_HOOKS = "no-hooks"


def client_states(machine: Machine) -> list[Json]:
    """Each tool's `state` is not_found, found, connected, outdated or broken."""
    journal = Journal(machine.home)
    return [_state(machine, journal, client) for client in all_clients()]


def configured_commands(machine: Machine) -> list[ConfiguredCommand]:
    """How each tool starts Becki, as its file has it now. A remote entry starts nothing."""
    commands = []
    for client in all_clients():
        for part in parts_of(machine, client):
            try:
                entry = _current(part) if part.kind == "entry" else None
            except BeckiError:
                continue
            if isinstance(entry, dict) and (program := entry.get("command") or entry.get("cmd")):
                words = [*_as_list(program), *_as_list(entry.get("args") or [])]
                given = entry.get(client.environment)
                env = {str(k): str(v) for k, v in given.items()} if isinstance(given, dict) else {}
                is_off = entry.get("enabled") is False or entry.get("disabled") is True
                commands.append(ConfiguredCommand(client.name, str(part.file), words, env, is_off))
    return commands


def install_clients(
    machine: Machine,
    names: Sequence[str] = (),
    *,
    remote: bool = False,
    hooks: bool = True,
    dry_run: bool = False,
) -> list[Json]:
    """The tools named, or else all that are present. One that fails has a `problem`."""
    named = clients_named(names)
    url = _server_url(machine) if remote else None
    if remote and not url:
        raise InvalidInputError(
            "--hosted needs a hosted server, and this home is signed in to none.",
            "Run `becki login URL` first, or leave --hosted out.",
        )
    with open_journal(machine.home, dry_run=dry_run) as journal:
        chosen = named or present_clients(machine, journal)
        if not dry_run:
            _note_hooks(machine, {client.name for client in chosen}, hooks)
        return [_install(machine, journal, client, url, hooks) for client in chosen]


def without_hooks(machine: Machine) -> set[str]:
    """The tools for which the user said so."""
    with suppress(OSError, ValueError):
        return set((machine.home.folder / _NO_HOOKS).read_text(encoding="utf-8").split())
    return set()


def _note_hooks(machine: Machine, names: set[str], hooks: bool) -> None:
    before = without_hooks(machine)
    if (now := before - names if hooks else before | names) != before:
        write_private(machine.home.folder / _NO_HOOKS, "\n".join(sorted(now)))


def uninstall_clients(
    machine: Machine, names: Sequence[str] = (), *, dry_run: bool = False
) -> list[Json]:
    """The tools named, or else all that have anything of Becki's."""
    named, results = clients_named(names), []
    with open_journal(machine.home, dry_run=dry_run) as journal:
        for client in named or all_clients():
            result = _result(client)
            for part in reversed(parts_of(machine, client)):
                _apply(journal, client, part, result, keep=False)
            if named or result["changes"] or "problem" in result:
                results.append(result)
    return results


def present_clients(machine: Machine, journal: Journal) -> list[Client]:
    return [c for c in all_clients() if _state(machine, journal, c)["state"] != "not_found"]


def _state(machine: Machine, journal: Journal, client: Client) -> Json:
    parts = parts_of(machine, client)
    state: Json = {"name": client.name, "title": client.title, "file": str(parts[0].file)}
    try:
        found = [_current(part) for part in parts]
    except BeckiError as error:
        return state | {"state": "broken", "problem": error.to_json()}
    entries = [old for part, old in zip(parts, found, strict=True) if part.kind == "entry"]
    if all(entry is None for entry in entries):
        return state | {"state": "found" if machine.has(client, journal) else "not_found"}
    if url := next(filter(None, (address_in(e) for e in entries if isinstance(e, dict))), None):
        state["url"] = blank_secrets(url)
        parts = parts_of(machine, client, _server_url(machine) or url)
    if client.hook:
        state["hook"] = found[-1] is not None
    is_current = all(
        old == part.wanted(old) or (part.kind == "hook" and old is None)
        for part, old in zip(parts, found, strict=True)
    )
    return state | {"state": "connected" if is_current else "outdated"}


def _current(part: Part) -> Any:
    try:
        document = Document(part.syntax, read_text(part.file), Trace())
    except (OSError, ValueError, RecursionError) as error:
        raise refusal(part.file, error) from None
    return document.get(part.locate(document))


def _server_url(machine: Machine) -> str | None:
    login = current_login(machine.settings)
    return f"{login.url}/mcp" if login else None


def _result(client: Client) -> Json:
    return {"name": client.name, "title": client.title, "changes": [], "notes": []}


def _install(
    machine: Machine, journal: Journal, client: Client, url: str | None, hooks: bool
) -> Json:
    result = _result(client)
    if url and not client.remote:
        note = f"{client.title} takes a remote server only in its settings. Add {url} there."
        return result | {"notes": [note], "skipped": True}
    for part in parts_of(machine, client, url):
        # A hook would speak of tools that are not there.
        if part.kind == "entry" or "problem" not in result:
            _apply(journal, client, part, result, keep=hooks or part.kind != "hook")
    changed = {change["part"] for change in result["changes"]}
    notes = [
        "entry" in changed and client.note,
        "entry" in changed and not url and machine.environment.get("BECKI_TOKEN") and _TOKEN_NOTE,
        "hook" in changed and hooks and client.hook and client.hook.note,
    ]
    return result | {"notes": list(filter(None, notes))}


def _apply(journal: Journal, client: Client, part: Part, result: Json, *, keep: bool) -> None:
    """Adds the change, or the problem, to `result`."""
    diff = ""

    def change(text: str, trace: Trace) -> str:
        nonlocal diff
        # A file that never had anything of Becki's is none of its business, parse or not.
        if not keep and not mentions_becki(text):
            return text
        document = Document(part.syntax, text, trace)
        route = part.locate(document)
        old = document.get(route)
        new = part.wanted(old) if keep else None
        diff = _diff(client, part, route, old, new)
        if keep:
            _put(document, trace, part, route, new)
        elif old is not None:
            _remove(document, trace, part)
        return document.text

    try:
        revision = revise(journal, part.file, change)
    except BeckiError as error:
        result.setdefault("problem", error.to_json())
        if keep:
            route = part.locate(Document(part.syntax, "", Trace()))
            result.setdefault("snippet", _render(part, route, part.wanted(None), part.beside))
        return
    if revision.changed:
        backup = {"backup": str(revision.backup)} if revision.backup else {}
        result["changes"].append({"part": part.kind, "file": str(part.file), "diff": diff} | backup)


def _put(document: Document, trace: Trace, part: Part, route: Route, value: Any) -> None:
    for key, needed in ({} if document.data else part.beside).items():
        document.put((key,), needed)
        trace.made.add(key)
    document.put(route, value)


def _remove(document: Document, trace: Trace, part: Part) -> None:
    while document.get(route := part.locate(document)) is not None:
        document.remove(route)
    for key in part.beside.keys() & trace.made if document.data == part.beside else ():
        trace.made.remove(key)
        document.remove((key,))


def _diff(client: Client, part: Part, route: Route, old: Any, new: Any) -> str:
    """Of Becki's part alone: any line of the file itself may hold another server's secret."""
    shown = _SHOWN_KEYS | {"powershell", *client.stdio, *client.defaults}
    before, after = (
        [] if value is None else _render(part, route, _masked(value, shown), {}).split("\n")
        for value in (old, new)
    )
    lines = difflib.unified_diff(before, after, n=len(before), lineterm="")
    return blank_secrets("\n".join(list(lines)[3:]))


def _masked(value: Any, shown: set[str]) -> Any:
    if not isinstance(value, dict):
        return value
    return {
        key: _masked(item, shown) if key in shown or isinstance(item, dict | bool) else "…"
        for key, item in value.items()
    }


def _render(part: Part, route: Route, value: Any, beside: Json) -> str:
    for step in reversed(route):
        value = [value] if isinstance(step, int) else {step: value}
    return syntax_named(part.syntax).render(beside | value)


def _as_list(given: Any) -> list[str]:
    return list(map(str, given)) if isinstance(given, list) else [str(given)]
