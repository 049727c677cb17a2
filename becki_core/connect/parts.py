"""What Becki puts in a tool's settings: its MCP entry, its hook and its permission."""

import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from becki_core.connect.catalogue import Client, Hook, Json, Permission, fill
from becki_core.connect.editing.document import Document
from becki_core.connect.editing.files import read_text
from becki_core.connect.editing.journal import Trace
from becki_core.connect.editing.syntax import Route
from becki_core.connect.machine import Machine
from becki_core.model.paths import same_file

SERVER = "becki"
VARIABLES = ("BECKI_HOME", "BECKI_CACHE")
ADDRESSES = ("url", "httpUrl", "serverUrl", "uri")
# Tools refuse an entry that mixes the keys of a command with those of an address.
_TRANSPORT_KEYS = (
    *ADDRESSES,
    *("type", "transport", "command", "cmd", "args", "cwd", "env", "envs", "environment"),
    *("env_vars", "headers", "http_headers", "env_http_headers", "bearer_token_env_var", "oauth"),
)
_HOOK_COMMAND = re.compile(r"""becki-mcp(?:\.exe)?['"]? hook """)
_PLAIN_WORD = re.compile(r"[\w/:.-]+")


class Part(NamedTuple):
    kind: Literal["entry", "hook", "permission"]
    file: Path
    syntax: str
    # Where it is, or else where it would go.
    locate: Callable[[Document], Route]
    # What it should be, given what it is.
    wanted: Callable[[Any], Any]
    # What a file made for it holds as well.
    beside: Json


def mcp_snippet(machine: Machine) -> Json:
    """The entry that most tools take, for one that Becki does not know."""
    entry: Json = {"command": str(machine.program), "args": []}
    return {"mcpServers": {SERVER: entry | ({"env": v} if (v := machine.variables) else {})}}


def parts_of(machine: Machine, client: Client, url: str | None = None) -> list[Part]:
    """With the `url` of a server, the entry has the tool connect to that by itself."""
    files: list[Path] = []
    for folder in machine.folders(client):
        for file in _settings_files(machine, client, folder):
            files += [] if any(same_file(file, other) for other in files) else [file]
    route = (client.key, SERVER)
    parts = [
        Part(
            "entry",
            f,
            client.syntax,
            lambda _: route,
            lambda o: _entry(machine, client, url, o),
            {},
        )
        for f in files
    ]
    if client.permission:
        parts.append(_permission_part(machine, client, client.permission))
    if client.hook:
        parts.append(_hook_part(machine, client, client.hook))
    return parts


def address_in(entry: Json) -> str | None:
    return next((str(entry[key]) for key in ADDRESSES if key in entry), None)


def _settings_files(machine: Machine, client: Client, folder: Path) -> list[Path]:
    files = [machine.place(client, place, folder) for place in client.files]
    there, holding = [], []
    for file in files if len(files) > 1 else []:
        with suppress(OSError, ValueError, RecursionError):
            there += [file] if file.exists() else []
            document = Document(client.syntax, read_text(file), Trace())
            holding += [file] if document.get((client.key, SERVER)) is not None else []
    return holding or there[:1] or files[-1:]


def _entry(machine: Machine, client: Client, url: str | None, old: Any) -> Json:
    """What the user added to the entry stays in it."""
    old = old if isinstance(old, dict) else {}
    own: Json = (
        fill(client.remote, url=url) if url else fill(client.stdio, program=str(machine.program))
    )
    stale = ADDRESSES if bool(url) == bool(address_in(old)) else _TRANSPORT_KEYS
    # Headers written for one server must not be sent to another.
    if url and address_in(old) != url:
        stale = _TRANSPORT_KEYS
    entry = {key: value for key, value in old.items() if key not in stale} | own
    if not url:
        given = entry.get(client.environment)
        given = given if isinstance(given, dict) else {}
        variables = {k: v for k, v in given.items() if k not in VARIABLES} | machine.variables
        if variables:
            entry[client.environment] = variables
        elif given:
            del entry[client.environment]
    return entry | {key: value for key, value in client.defaults.items() if key not in entry}


def _permission_part(machine: Machine, client: Client, permission: Permission) -> Part:
    def locate(document: Document) -> Route:
        items = _items(document.get(tuple(permission.route)))
        place = items.index(permission.item) if permission.item in items else len(items)
        return (*permission.route, place)

    file = machine.place(client, permission.file)
    return Part("permission", file, "json", locate, lambda _: permission.item, {})


def _hook_part(machine: Machine, client: Client, hook: Hook) -> Part:
    def locate(document: Document) -> Route:
        event = ("hooks", hook.event)
        count = len(_items(document.get(event)))
        lists: list[Route] = (
            [(*event, n, "hooks") for n in range(count)] if hook.grouped else [event]
        )
        for route in lists:
            for place, item in enumerate(_items(document.get(route))):
                values = item.values() if isinstance(item, dict) else ()
                if any(_HOOK_COMMAND.search(str(value)) for value in values):
                    return (*route, place)
        return (*event, count, "hooks", 0) if hook.grouped else (*event, count)

    words = [str(machine.program), "hook", client.name]
    for name, value in machine.variables.items():
        words += [f"--{name.removeprefix('BECKI_').lower()}", value]
    if machine.platform == "win32":
        words = [word.replace("\\", "/") for word in words]
    commands = {"bash": shlex.join(words), "powershell": _for_powershell(words)}
    shell = hook.windows_shell if machine.platform == "win32" else "bash"
    item = fill(hook.item, hook=commands[shell], **commands)
    file = machine.place(client, hook.file)
    return Part(
        "hook", file, hook.syntax, locate, lambda old: (old or {}) | item, dict(hook.beside)
    )


def _for_powershell(words: list[str]) -> str:
    """Plain where it can be, since then every shell on Windows takes it."""
    if all(map(_PLAIN_WORD.fullmatch, words)):
        return " ".join(words)
    # PowerShell takes curly quotes for straight ones.
    quoted = (
        word if _PLAIN_WORD.fullmatch(word) else "'" + re.sub("(['‘’‚‛])", r"\1\1", word) + "'"
        for word in words
    )
    return " ".join(["&", *quoted])


def _items(found: Any) -> list[Any]:
    return found if isinstance(found, list) else []
