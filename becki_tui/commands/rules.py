"""`becki rules`: telling agents when to use Becki."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from becki_core.client.api import Json
from becki_core.connect.catalogue import clients_named
from becki_core.connect.rules import (
    AUTHORIZATION_BLOCK,
    add_rules,
    remove_rules,
    rules_block,
    rules_states,
)
from becki_core.model.paths import expanded
from becki_tui.commands import options
from becki_tui.commands.clients import (
    DryRun,
    Names,
    exit_on_problem,
    show_problem,
    this_machine,
)
from becki_tui.commands.options import report, wants_json
from becki_tui.printing.terminal import err, inert, out

app = typer.Typer(help="Print the rules that tell agents when to use Becki, or add them.")

Short = Annotated[bool, typer.Option("--short", help="Use the short wording.")]
File = Annotated[Path | None, typer.Option(help="This rules file, such as a project's AGENTS.md.")]


@app.callback(invoke_without_command=True)
def print_rules(
    context: typer.Context, short: Short = False, as_json: options.AsJson = False
) -> None:
    if context.invoked_subcommand is None:
        reply = {"text": rules_block(short=short), "files": rules_states(this_machine())}
        report(reply, as_json, lambda reply: print(reply["text"]))


@app.command()
def add(
    context: typer.Context,
    names: Names = None,
    file: File = None,
    short: Short = False,
    authorize: Annotated[
        bool,
        typer.Option("--authorize", help="Also state that your tools may store without asking."),
    ] = False,
    dry_run: DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Put the rules in these tools' global rules files, as a marked block."""
    clients_named(names or [])
    if authorize and not dry_run:
        _confirm_authorization()
    reply = add_rules(
        this_machine(),
        names or [],
        file=file and expanded(file),
        short=short or bool(context.parent and context.parent.params["short"]),
        authorize=authorize,
        dry_run=dry_run,
    )
    report(reply | {"dry_run": dry_run}, wants_json(context, as_json), _show_added)
    exit_on_problem(reply["files"])


@app.command()
def remove(
    context: typer.Context,
    names: Names = None,
    file: File = None,
    dry_run: DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Take the rules and the standing authorization out again."""
    reply = remove_rules(this_machine(), names or [], file=file and expanded(file), dry_run=dry_run)
    report(reply | {"dry_run": dry_run}, wants_json(context, as_json), _show_removed)
    exit_on_problem(reply["files"])


def _show_added(reply: Json) -> None:
    _show_files(reply, "written")
    for client in reply["paste"]:
        out.print(f"{client['title']} has no global rules file. Paste them in {client['where']}.")
    if reply["paste"] or reply["dry_run"] or any("problem" in file for file in reply["files"]):
        out.print(Text(f"\n{reply['text']}", "cyan"), soft_wrap=True)
    elif not reply["files"]:
        out.print("No AI tool was found. Name one, or give --file.")


def _confirm_authorization() -> None:
    err.print("This statement will be written in your name:\n", style="bold")
    err.print(AUTHORIZATION_BLOCK, end="\n\n", soft_wrap=True)
    if sys.stdin and sys.stdin.isatty():
        typer.confirm("Write it?", abort=True, err=True)


def _show_removed(reply: Json) -> None:
    _show_files(reply, "removed")
    if not reply["files"]:
        out.print("No rules of Becki's were found.")


def _show_files(reply: Json, done: str) -> None:
    for file in reply["files"]:
        if "problem" in file:
            outcome = Text(f"not {done}", "red")
        elif file["changed"]:
            outcome = Text(f"would be {done}" if reply["dry_run"] else done, "green")
        else:
            outcome = Text("up to date")
        readers = Text(", ".join(file["clients"]), "dim")
        out.print(inert(f"{file['file']}:"), outcome, readers, soft_wrap=True)
        show_problem(file)
