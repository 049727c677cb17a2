"""`becki init`: from nothing to a briefing."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from becki_core.agent import projects
from becki_core.agent.sync import introduce_user
from becki_core.client.api import Json
from becki_core.connect.first_run import (
    add_lacking_rules,
    connect_found,
    found_clients,
    lacking_rules,
)
from becki_core.connect.machine import Machine
from becki_core.connect.own_skills.offers import install_all
from becki_core.connect.parts import mcp_snippet
from becki_core.connect.skills import skill_states
from becki_core.model.settings import Settings
from becki_core.sources.discovery import Place
from becki_tui.commands import options
from becki_tui.commands.clients import show_problem
from becki_tui.commands.options import connect, report
from becki_tui.commands.progress import (
    finishing_in_background,
    read_folders,
    wait_until_idle,
)
from becki_tui.commands.reading import show_briefing
from becki_tui.phrases import plural
from becki_tui.printing.projects import show_projects
from becki_tui.printing.rows import show_heading
from becki_tui.printing.terminal import inert, one_line, out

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
            metavar="FOLDER...", help="Default: the current repository, ~/Repos and ~/repos."
        ),
    ] = None,
    yes: Annotated[
        bool,
        typer.Option("--yes", "-y", help="Read every folder and connect every tool that is found."),
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Start Becki, read your repositories and notes, and connect your AI tools."""
    meant = projects.find(folders or projects.usual_folders())
    found = list(dict.fromkeys(place for own in meant.values() for place in own))
    is_asked = not (yes or as_json) and sys.stdin.isatty() and out.is_terminal
    settings = Settings.load()
    if len(found) > 1 and is_asked:
        meant = projects.narrow(settings.home, meant, _pick(found))
    machine = Machine.here(settings)
    # Asked now, so that nobody has to wait for the reading to end.
    wants_clients, wants_rules = _offer(machine) if is_asked else (yes, yes)
    api = connect(opens_seals=True)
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
        "mcp": mcp_snippet(machine),
    }
    projects.hand_to_agent(api)
    reply["connected"] = {
        "clients": connect_found(machine) if wants_clients else [],
        "skills": install_all(api)["folders"] if wants_clients else [],
        "rules": add_lacking_rules(machine) if wants_rules else [],
    }
    reply["clients"] = found_clients(machine)
    report(reply, as_json, _show_welcome)


def _pick(places: list[Place]) -> list[Place]:
    from becki_tui.widgets.picker import RepositoryPicker

    chosen = RepositoryPicker([place.path for place in places]).run(inline=True)
    if chosen is None:
        raise typer.Abort
    return [place for place in places if place.path in chosen]


def _offer(machine: Machine) -> tuple[bool, bool]:
    """Whether to connect the tools with their skills, and whether to add the rules."""
    found = found_clients(machine)
    if not found:
        return False, False
    new = [own["title"] for own in found if own["state"] != "connected" and "url" not in own]
    skills = {
        own for folder in skill_states(machine)["folders"] for own in folder["skills"].values()
    }
    wants_clients = False
    if new:
        question = f"Connect {', '.join(new)} to Becki, with its start-up hook and skills?"
        if not (wants_clients := typer.confirm(question, default=True)):
            return False, False
    elif skills & {"missing", "outdated"}:
        wants_clients = typer.confirm("Install Becki's skills for your AI tools?", default=True)
    question = "Add a block to their rules files that tells them when to use Becki?"
    return wants_clients, bool(lacking_rules(machine)) and typer.confirm(question, default=True)


def _show_welcome(reply: Json) -> None:
    greeting = "Hello." if reply["user"] == "me" else f"Hello, {reply['user']}."
    out.print(one_line(f"{greeting} Becki is running.", "bold"), end="\n\n")
    show_projects(reply)
    if reply["projects"]:
        out.print("Becki reads the rest, and all that is new, in the background.", style="dim")
    out.print()
    _show_clients(reply)
    if reply["briefing"]["sections"]:
        out.print("\nYour briefing\n", style="bold")
        show_briefing(reply["briefing"])
        out.print("Your AI tools and the MCP snippet are above the briefing.", style="dim")
    out.print('Now try: becki ask "What does Becki know about me?"', style="dim")


def _show_clients(reply: Json) -> None:
    done, found = reply["connected"], reply["clients"]
    connected = [own["title"] for own in found if own["state"] == "connected"]
    others = [own["title"] for own in found if own["state"] != "connected"]
    show_heading("Your AI tools")
    if connected:
        restart = " Restart any that is running." * any(own["changes"] for own in done["clients"])
        out.print(f"Connected: {', '.join(connected)}.{restart}", style="green")
    skills, rules = (sum(bool(own["changed"]) for own in done[of]) for of in ("skills", "rules"))
    if skills or rules:
        out.print(
            f"Skills went to {plural(skills, 'folder')}, and rules to {plural(rules, 'file')}."
        )
    for result in (*done["clients"], *done["skills"], *done["rules"]):
        for note in result.get("notes", []):
            out.print(inert(f"  {note}", "yellow"))
        show_problem(result)
    if others:
        how = "`becki doctor` says why" if done["clients"] else "`becki init --yes` connects them"
        out.print(f"Not connected: {', '.join(others)}. {how}.", style="yellow")
    out.print(f"For {'any other tool' if connected else 'a tool'}, add this to its MCP settings:")
    # On one line where it is only an aside.
    snippet = json.dumps(reply["mcp"], indent=None if connected else 2, ensure_ascii=False)
    out.print(inert(snippet, "cyan"), soft_wrap=True)
