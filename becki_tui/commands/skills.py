"""`becki skills`: the workflows that Becki teaches agents."""

from textwrap import shorten
from typing import Annotated

import typer
from rich.text import Text

from becki_core.client.api import Json
from becki_core.connect.skills import install_skills, skill_states, uninstall_skills
from becki_tui.commands import options
from becki_tui.commands.clients import exit_on_problem, show_problem, this_machine, wants_json
from becki_tui.commands.options import report
from becki_tui.phrases import plural
from becki_tui.printing.terminal import inert, out

app = typer.Typer(help="List Becki's skills, and install them for your AI tools.")

_STATES = {
    "outdated": ("outdated", "yellow"),
    "edited": ("edited by you", "yellow"),
    "missing": ("missing", "red"),
}


@app.callback(invoke_without_command=True)
def list_skills(context: typer.Context, as_json: options.AsJson = False) -> None:
    if context.invoked_subcommand is None:
        report(skill_states(this_machine()), as_json, _show_states)


@app.command()
def install(
    context: typer.Context,
    force: Annotated[
        bool, typer.Option("--force", help="Also replace those that you edited, with a backup.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Copy the skills to each tool's folder, or bring them up to date."""
    reply = install_skills(this_machine(), force=force)
    report(reply, wants_json(context, as_json), show_folders)
    exit_on_problem(reply["folders"])


@app.command()
def uninstall(context: typer.Context, as_json: options.AsJson = False) -> None:
    """Remove Becki's copies. Those that you edited stay."""
    reply = uninstall_skills(this_machine())
    report(reply, wants_json(context, as_json), _show_removed)
    exit_on_problem(reply["folders"])


def show_folders(reply: Json) -> None:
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
        show_problem(folder)
    if seen & {"outdated", "missing"}:
        out.print("`becki skills install` writes those that are missing or outdated.", style="dim")
    if "edited" in seen:
        out.print("`becki skills install --force` replaces those that you edited.", style="dim")


def _show_states(reply: Json) -> None:
    width = max((len(skill["name"]) for skill in reply["shipped"]), default=0)
    for skill in reply["shipped"]:
        summary = shorten(skill["description"], max(out.width - width - 2, 20), placeholder="…")
        out.print(Text(skill["name"].ljust(width + 1), "bold"), summary)
    out.print()
    show_folders(reply)


def _show_removed(reply: Json) -> None:
    for folder in reply["folders"]:
        removed = plural(len(folder["changed"]), "skill")
        out.print(inert(f"{folder['folder']}: {removed} removed"), soft_wrap=True)
        if folder["kept"]:
            out.print(inert(f"  kept, as edited by you: {', '.join(folder['kept'])}", "yellow"))
        show_problem(folder)
    if not reply["folders"]:
        out.print("No skills of Becki's were found.")
