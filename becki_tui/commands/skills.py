"""`becki skills`: the workflows that Becki teaches agents, and the user's own."""

from typing import Annotated

import typer
from rich.text import Text

from becki_core.client.api import Api, Json
from becki_core.connect.own_skills.offers import WAITING, install_all, own_skills
from becki_core.connect.skills import skill_states, uninstall_skills
from becki_tui.commands import options
from becki_tui.commands import own_skills as own
from becki_tui.commands.clients import exit_on_problem, show_problem, this_machine
from becki_tui.commands.options import can_ask, connect, report, wants_json
from becki_tui.phrases import plural
from becki_tui.printing.skills import show_own, show_shipped, show_what_waits
from becki_tui.printing.terminal import inert, out

app = typer.Typer(help="List Becki's skills and your own, and install them for your AI tools.")

_STATES = {
    "outdated": ("outdated", "yellow"),
    "edited": ("edited by you", "yellow"),
    "missing": ("missing", "red"),
}


@app.callback(invoke_without_command=True)
def list_skills(context: typer.Context, as_json: options.AsJson = False) -> None:
    if context.invoked_subcommand is None:
        report(skill_states(this_machine()) | own_skills(_connect()), as_json, _show_states)


@app.command()
def install(
    context: typer.Context,
    force: Annotated[
        bool, typer.Option("--force", help="Also replace those that you edited, with a backup.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Copy the skills to each tool's folder, or bring them up to date. Others' are shown first."""
    api, as_json = _connect(), wants_json(context, as_json)
    if not as_json and can_ask():
        for listed in own_skills(api)["own"]:
            if listed["state"] in WAITING:
                own.ask_to_accept(api, listed)
    reply = install_all(api, force=force)
    report(reply, as_json, _show_folders)
    exit_on_problem(reply["folders"])


@app.command()
def uninstall(context: typer.Context, as_json: options.AsJson = False) -> None:
    """Remove Becki's copies. Those that you edited stay."""
    reply = uninstall_skills(this_machine())
    report(reply, wants_json(context, as_json), _show_removed)
    exit_on_problem(reply["folders"])


for command in (own.add, own.show, own.accept, own.remove):
    app.command()(command)


def _connect() -> Api:
    return connect(in_project=False, wakes_agent=False)


def _show_folders(reply: Json) -> None:
    seen = set()
    for folder in reply["folders"]:
        states = folder["skills"]
        seen |= set(states.values())
        current = f"{list(states.values()).count('current')} of {len(states)} current"
        written = f", {len(folder['changed'])} just written" if folder.get("changed") else ""
        readers = Text(f"(for {', '.join(folder['clients'])})", "dim")
        out.print(inert(f"{folder['folder']}: {current}{written}"), readers, soft_wrap=True)
        for state, (label, colour) in _STATES.items():
            if names := [name for name in states if states[name] == state]:
                listed = "all" if len(names) == len(states) > 1 else ", ".join(names)
                out.print(Text(f"  {label}: {listed}", colour))
        if "removed" in folder:
            out.print(inert(f"  taken out: {', '.join(folder['removed'])}"))
        if "kept" in folder:
            kept = ", ".join(folder["kept"])
            out.print(inert(f"  no longer offered, and kept as edited by you: {kept}", "yellow"))
        show_problem(folder)
    if seen & {"outdated", "missing"}:
        out.print("`becki skills install` writes those that are missing or outdated.", style="dim")
    if "edited" in seen:
        out.print("`becki skills install --force` replaces those that you edited.", style="dim")
    show_what_waits(reply)


def _show_states(reply: Json) -> None:
    show_shipped(reply["shipped"])
    show_own(reply["own"])
    _show_folders(reply)


def _show_removed(reply: Json) -> None:
    for folder in reply["folders"]:
        removed = plural(len(folder["changed"]), "skill")
        out.print(inert(f"{folder['folder']}: {removed} removed"), soft_wrap=True)
        if folder["kept"]:
            out.print(inert(f"  kept, as edited by you: {', '.join(folder['kept'])}", "yellow"))
        show_problem(folder)
    if not reply["folders"]:
        out.print("No skills of Becki's were found.")
