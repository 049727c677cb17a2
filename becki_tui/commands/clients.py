"""`becki clients`: the AI tools that use Becki."""

from typing import Annotated

import typer
from rich.text import Text

from becki_core.client.api import Json
from becki_core.connect.clients import client_states, install_clients, uninstall_clients
from becki_core.connect.machine import Machine
from becki_core.model.settings import Settings
from becki_tui.commands import options
from becki_tui.commands.options import report, wants_json
from becki_tui.printing.terminal import inert, one_line, out

app = typer.Typer(help="See which AI tools are connected, and connect them.")

Names = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="NAME...", help="Tools as `becki clients` lists them, or else all that are found."
    ),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and stop.")]

_STATES = {
    "not_found": ("not found", "dim"),
    "found": ("found", ""),
    "connected": ("connected", "green"),
    "outdated": ("outdated", "yellow"),
    "broken": ("broken file", "red"),
}
_DIFF_COLOURS = {"+": "green", "-": "red"}


@app.callback(invoke_without_command=True)
def list_clients(context: typer.Context, as_json: options.AsJson = False) -> None:
    if context.invoked_subcommand is None:
        report({"clients": client_states(this_machine())}, as_json, _show_states)


@app.command()
def install(
    context: typer.Context,
    names: Names = None,
    hosted: Annotated[
        bool, typer.Option("--hosted", help="Have each tool sign in to your hosted server itself.")
    ] = False,
    no_hooks: Annotated[
        bool, typer.Option("--no-hooks", help="Go without the hook that gives the briefing.")
    ] = False,
    dry_run: DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Add Becki to these tools' settings, and change nothing else in them."""
    results = install_clients(
        this_machine(), names or [], remote=hosted, hooks=not no_hooks, dry_run=dry_run
    )
    reply = {"clients": results, "dry_run": dry_run}
    report(reply, wants_json(context, as_json), _show_installed)
    exit_on_problem(results)


@app.command()
def uninstall(
    context: typer.Context,
    names: Names = None,
    dry_run: DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Take Becki out of these tools' settings. Your memory stays."""
    results = uninstall_clients(this_machine(), names or [], dry_run=dry_run)
    reply = {"clients": results, "dry_run": dry_run}
    report(reply, wants_json(context, as_json), _show_uninstalled)
    exit_on_problem(results)


def this_machine() -> Machine:
    return Machine.here(Settings.load())


def exit_on_problem(results: list[Json]) -> None:
    if any("problem" in result for result in results):
        raise typer.Exit(1)


def show_problem(result: Json) -> None:
    if problem := result.get("problem"):
        out.print(inert(f"  {problem['cause']} {problem['next_step']}", "red"), soft_wrap=True)


def _show_installed(reply: Json) -> None:
    _show_results(reply, "connected", "already connected")
    if not reply["clients"]:
        out.print("No AI tool was found. Name one: `becki clients` lists them.")
    elif not reply["dry_run"] and any(result["changes"] for result in reply["clients"]):
        out.print("Restart any of them that is running.", style="dim")


def _show_uninstalled(reply: Json) -> None:
    _show_results(reply, "disconnected", "was not connected")
    if not reply["clients"]:
        out.print("No AI tool is connected.")


def _show_results(reply: Json, done: str, needless: str) -> None:
    for result in reply["clients"]:
        if "problem" in result or "skipped" in result:
            outcome = Text(f"{'partly' if result['changes'] else 'not'} {done}", "red")
        elif result["changes"]:
            outcome = Text(f"would be {done}" if reply["dry_run"] else done, "green")
        else:
            outcome = Text(needless)
        out.print(Text(f"{result['title']}:", "bold"), outcome)
        for change in result["changes"]:
            out.print(inert(f"  {change['part']} in {change['file']}", "dim"), soft_wrap=True)
            for line in change["diff"].split("\n") if reply["dry_run"] else []:
                out.print(inert(f"  {line}", _DIFF_COLOURS.get(line[:1], "")), soft_wrap=True)
        for note in result["notes"]:
            out.print(inert(f"  {note}", "yellow"), soft_wrap=True)
        show_problem(result)
        if "snippet" in result:
            out.print("  By hand, add this to it:")
            out.print(inert(result["snippet"], "cyan"), soft_wrap=True)


def _show_states(reply: Json) -> None:
    width = max(len(client["name"]) for client in reply["clients"])
    for client in reply["clients"]:
        label, colour = _STATES[client["state"]]
        parts = [Text(client["name"].ljust(width), "bold"), Text(label, colour)]
        if client["state"] != "not_found":
            parts[-1].align("left", len("broken file"))
            parts.append(one_line(client.get("url") or client["file"], "dim"))
        out.print(Text("  ").join(parts), soft_wrap=True)
        show_problem(client)
    if any(client["state"] in ("found", "outdated") for client in reply["clients"]):
        out.print("`becki clients install` connects those that are found or outdated.", style="dim")
