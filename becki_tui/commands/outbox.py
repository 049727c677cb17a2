"""`becki outbox`: what waits for the server, and what it refused."""

from contextlib import closing
from typing import Annotated

import typer
from rich.text import Text

from becki_core.client.api import Json
from becki_core.client.connection import Connection
from becki_core.client.offline import outbox_items
from becki_core.client.offline.outbox import drain, unpark
from becki_core.client.offline.outbox_listing import list_outbox
from becki_tui.commands import options
from becki_tui.commands.options import connect, connect_in_person, report, wants_json
from becki_tui.phrases import day, describe_queued, plural
from becki_tui.printing.terminal import inert, one_line, out

app = typer.Typer(help="Show, retry or drop what waits for the server.")

_SUMMARY_CHARACTERS = 200
_WITHHELD = "across a seal: see it from its own folder, or in the app"
_ADVICE = {
    "waiting": "What waits is sent when the server answers.",
    "parked": "Run `becki outbox retry ID` once the cause is mended, or `becki outbox drop ID`.",
    "elsewhere": "Switch back to that server, or bring entries to this one with"
    " `becki outbox retry --here`.",
}


@app.callback(invoke_without_command=True)
def outbox(context: typer.Context, as_json: options.AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_items(context, as_json)


@app.command("list")
def list_items(context: typer.Context, as_json: options.AsJson = False) -> None:
    """Show every item, and why a parked one was refused."""
    report(_listing(connect().connection), wants_json(context, as_json), _show_items)


@app.command()
def retry(
    context: typer.Context,
    ids: Annotated[
        list[int] | None, typer.Argument(metavar="ID...", help="Only these items.")
    ] = None,
    here: Annotated[
        bool,
        typer.Option("--here", help="Also entries for another server, or, by ID, another vault."),
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Send now what waits and what is parked."""
    connection = connect().connection
    unpark(connection, ids or [], here)
    with closing(connection):
        drain(connection)
    reply = _listing(connection)
    report(reply, wants_json(context, as_json), _show_items)
    if any(own["state"] == "parked" and (not ids or own["id"] in ids) for own in reply["items"]):
        raise typer.Exit(1)


@app.command()
def drop(
    context: typer.Context,
    ids: Annotated[
        list[int], typer.Argument(metavar="ID...", help="Items, as `becki outbox` lists them.")
    ],
    as_json: options.AsJson = False,
) -> None:
    """Delete items without sending them."""
    home = connect_in_person().connection.settings.home
    dropped = [item.id for item in outbox_items.named_items(home, ids)]
    outbox_items.remove(home, dropped)
    said = f"Dropped {plural(len(dropped), 'item')}."
    report({"dropped": dropped}, wants_json(context, as_json), lambda _: out.print(said))


def _listing(connection: Connection) -> Json:
    items = list_outbox(connection)
    return {state: sum(own["state"] == state for own in items) for state in _ADVICE} | {
        "items": items
    }


def _show_items(reply: Json) -> None:
    for item in reply["items"]:
        parts = [
            Text(str(item["id"]), "bold"),
            Text(f"waits for {item['server']}" if item["state"] == "elsewhere" else item["state"]),
            Text(day(item["queued_at"]), "dim"),
            one_line(item.get("project", ""), "bold"),
            Text(_WITHHELD, "dim")
            if "withheld" in item
            else one_line(describe_queued(item)[:_SUMMARY_CHARACTERS]),
        ]
        out.print(Text("  ").join(part for part in parts if part), soft_wrap=True)
        if "problem" in item:
            out.print(inert(f"  {item['problem']}", "red"))
    for state, advice in _ADVICE.items():
        if reply[state]:
            out.print(advice, style="dim")
    if not reply["items"]:
        out.print("The outbox is empty.")
