"""The tools whose conversations can be followed: where their transcripts lie, and which are on."""

import glob
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from becki_core.agent.folders import all_folders
from becki_core.client.api import Api, Json
from becki_core.client.state import open_state
from becki_core.connect.catalogue import clients_named
from becki_core.connect.machine import Machine
from becki_core.model.errors import InvalidInputError
from becki_core.model.home import Home
from becki_core.model.kinds import SourceKind
from becki_core.model.settings import Settings

RECENT_DAYS = 3
_MOST_DAYS = 36_500


class Tool(NamedTuple):
    # Its name in `becki clients`. Without one, its files lie in each watched repository.
    client: str | None
    patterns: tuple[str, ...]
    # Where that is not the folder of its settings.
    folder: str = "."


TOOLS = {
    "claude-code": Tool("claude-code", ("projects/*/*.jsonl",)),
    "codex": Tool("codex", ("sessions/*/*/*/rollout-*", "archived_sessions/rollout-*")),
    "gemini-cli": Tool("gemini", ("tmp/*/chats/session-*.json*",)),
    "copilot-cli": Tool("copilot", ("session-state/*/events.jsonl", "session-state/*.jsonl")),
    "opencode": Tool(
        "opencode", ("opencode*.db",), "$XDG_DATA_HOME/opencode | ~/.local/share/opencode"
    ),
    "aider": Tool(None, (".aider.chat.history.md",)),
    "cursor": Tool(
        "cursor",
        ("projects/*/agent-transcripts/*.jsonl", "projects/*/agent-transcripts/*/*.jsonl"),
    ),
}


class Followed(NamedTuple):
    tool: str
    folder: str
    since: float
    switched_at: float


class Read(NamedTuple):
    """A transcript as it was last read."""

    stamp: str
    read_at: float
    problem: str | None = None


def tools_named(names: Sequence[str]) -> list[str]:
    """A tool is also known by its name in `becki clients`."""
    known = {own: name for name, tool in TOOLS.items() for own in (name, tool.client)}
    folded = ["-".join(name.casefold().replace("_", " ").split()) for name in names]
    for given, name in zip(names, folded, strict=True):
        if name not in known:
            raise InvalidInputError(
                f"Becki cannot follow `{given}`.",
                f"Name one of {', '.join(TOOLS)}. Exports of web chats go to `becki import`.",
            )
    return list(dict.fromkeys(known[name] for name in folded))


def days_to_keep(given: str) -> int:
    """0 is for good."""
    if given.casefold() == "forever":
        return 0
    if given.isdecimal() and len(given) < 10 and 0 < int(given) <= _MOST_DAYS:
        return int(given)
    raise InvalidInputError(
        "Turns cannot be kept for that long.",
        f"Give a number of days from 1 to {_MOST_DAYS:,}, or `forever`.",
    )


def switch_on(settings: Settings, tools: Iterable[str], *, everything: bool = False) -> None:
    now = time.time()
    since = 0 if everything else now - RECENT_DAYS * 86_400
    with open_state(settings.home) as state:
        for tool in tools:
            state.execute("delete from transcripts where tool = ?", [tool])
            state.execute(
                "insert into followed_tools values (?, ?, ?, ?) on conflict do update set"
                " folder = excluded.folder, since = min(since, excluded.since),"
                " switched_at = excluded.switched_at",
                [tool, os.fsencode(_folder_of(settings, tool)), since, now],
            )


def switch_off(home: Home, tools: Iterable[str]) -> None:
    with open_state(home) as state:
        state.executemany("delete from followed_tools where tool = ?", ([own] for own in tools))


def followed_tools(home: Home) -> list[Followed]:
    if not home.state.exists():
        return []
    with open_state(home) as state:
        rows = state.execute("select * from followed_tools order by tool").fetchall()
    return [Followed(tool, os.fsdecode(folder), *times) for tool, folder, *times in rows]


def find_transcripts(home: Home, tool: str, folder: str) -> Iterator[str]:
    """As strings: there may be many thousands, listed every few seconds."""
    if TOOLS[tool].client:
        folders = [folder]
    else:
        folders = [str(own.path) for own in all_folders(home) if own.kind == "repository"]
    for top in folders:
        for pattern in TOOLS[tool].patterns:
            yield from glob.iglob(f"{glob.escape(top)}/{pattern}")  # noqa: PTH207


def last_read(home: Home, tool: str) -> dict[str, Read]:
    with open_state(home) as state:
        rows = state.execute("select * from transcripts where tool = ?", [tool]).fetchall()
    return {os.fsdecode(path): Read(*rest) for _, path, *rest in rows}


def record_read(home: Home, tool: str, path: str, read: Read | None) -> None:
    """None for one that is gone."""
    key = [tool, os.fsencode(path)]
    with open_state(home) as state:
        state.execute("delete from transcripts where tool = ? and path = ?", key)
        if read:
            state.execute(
                "insert into transcripts select tool, ?2, ?3, ?4, ?5 from followed_tools"
                " where tool = ?1",
                [*key, *read],
            )


def describe(api: Api) -> Json:
    """As it stands, without asking the server."""
    home, rules = api.home, api.known_rules()
    on = {own.tool: own for own in followed_tools(home)}
    tools = []
    for tool in TOOLS:
        folder = on[tool].folder if tool in on else _folder_of(api.connection.settings, tool)
        read = last_read(home, tool) if tool in on else {}
        problems = [{"path": path, "problem": own.problem} for path, own in read.items()]
        optional = {"folder": folder, "problems": [own for own in problems if own["problem"]]}
        count = sum(1 for _ in find_transcripts(home, tool, folder))
        tools.append(
            {"tool": tool, "on": tool in on, "transcripts": count}
            | {name: value for name, value in optional.items() if value}
        )
    return {
        "tools": tools,
        "keep_days": rules.keep_days,
        "paused": rules.paused,
        "sends": api.may_send(SourceKind.CONVERSATION, ""),
    }


def _folder_of(settings: Settings, tool: str) -> str:
    client, _, folder = TOOLS[tool]
    return str(Machine.here(settings).place(clients_named([client])[0], folder)) if client else ""
