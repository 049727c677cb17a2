"""`becki init`: from nothing to a briefing."""

import json
import os
import sys
import sysconfig
from pathlib import Path
from typing import Annotated

import typer

from becki_core.agent import projects
from becki_core.agent.sync import introduce_user
from becki_core.agent.watched import pass_over
from becki_core.client.api import Json
from becki_core.model.settings import Settings
from becki_core.sources.discovery import Place
from becki_core.sources.repositories import enclosing_repository
from becki_tui.commands import options
from becki_tui.commands.options import connect, report
from becki_tui.commands.progress import (
    finishing_in_background,
    read_folders,
    wait_until_idle,
)
from becki_tui.commands.reading import show_briefing
from becki_tui.widgets.projects import show_projects
from becki_tui.widgets.rows import show_heading
from becki_tui.widgets.terminal import inert, one_line, out

# "Recent history": shared among the repositories, so that the briefing comes within a minute or so.
_RECENT_COMMITS = 600
_RECENT_AT_LEAST = 25
# About one screen.
_BRIEFING_TOKENS = 650
_LONGEST_WAIT_SECONDS = 300


def init(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FOLDER]...", help="Default: the current repository, ~/Repos and ~/repos."
        ),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Take all that is found.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Start Becki, read your repositories and notes, and show how to connect an AI tool."""
    meant = projects.find(folders or _usual_folders())
    found = list(dict.fromkeys(place for own in meant.values() for place in own))
    is_asked = not (yes or as_json) and sys.stdin.isatty() and out.is_terminal
    settings = Settings.load()
    if len(found) > 1 and is_asked:
        chosen = _pick(found)
        pass_over(settings.home, set(found) - set(chosen))
        meant = {root: [own for own in places if own in chosen] for root, places in meant.items()}
    api = connect()
    introduce_user(api, Path())
    added = projects.add(api, meant)
    with finishing_in_background(api):
        read_folders(api, added, max(_RECENT_COMMITS // max(len(added), 1), _RECENT_AT_LEAST))
        status = wait_until_idle(api, _LONGEST_WAIT_SECONDS, for_code=False)
    reply = {
        "user": status["memory"]["user"],
        **projects.describe(settings.home, added),
        "models": status["models"],
        "briefing": api.tool("becki_briefing", max_tokens=_BRIEFING_TOKENS),
        "mcp": _mcp_snippet(settings),
    }
    projects.hand_to_agent(api)
    report(reply, as_json, _show_welcome)


def _usual_folders() -> list[Path]:
    current = enclosing_repository(Path())
    usual = [current, Path.home() / "Repos", Path.home() / "repos"]
    found = [own for own in usual if own and own.is_dir() and own != Path.home().resolve()]
    # On a disk that ignores case, two of them are one folder.
    return list({(path.stat().st_dev, path.stat().st_ino): path for path in found[::-1]}.values())


def _pick(places: list[Place]) -> list[Place]:
    from becki_tui.widgets.picker import RepositoryPicker

    chosen = RepositoryPicker([place.path for place in places]).run(inline=True)
    if chosen is None:
        raise typer.Abort
    return [place for place in places if place.path in chosen]


def _mcp_snippet(settings: Settings) -> Json:
    beside_becki = Path(sys.argv[0]).absolute().with_name("becki-mcp")
    installed = Path(sysconfig.get_path("scripts"), "becki-mcp")
    entry: Json = {"command": str(beside_becki if beside_becki.exists() else installed), "args": []}
    # Some AI tools start a server with an empty environment.
    places = {"BECKI_HOME": settings.home.folder, "BECKI_CACHE": settings.cache}
    if moved := {name: str(path) for name, path in places.items() if os.environ.get(name)}:
        entry["env"] = moved
    return {"mcpServers": {"becki": entry}}


def _show_welcome(reply: Json) -> None:
    greeting = "Hello." if reply["user"] == "me" else f"Hello, {reply['user']}."
    out.print(one_line(f"{greeting} Becki is running.", "bold"), end="\n\n")
    show_projects(reply)
    if reply["projects"]:
        out.print("Becki reads the rest, and all that is new, in the background.", style="dim")
    out.print()
    show_heading("Connect an AI tool")
    out.print("Add this to its MCP settings:")
    out.print(inert(json.dumps(reply["mcp"], indent=2, ensure_ascii=False), "cyan"), soft_wrap=True)
    if reply["briefing"]["sections"]:
        out.print("\nYour briefing\n", style="bold")
        show_briefing(reply["briefing"])
        out.print("The snippet for your AI tool's MCP settings is above the briefing.", style="dim")
    out.print('Now try: becki ask "What does Becki know about me?"', style="dim")
