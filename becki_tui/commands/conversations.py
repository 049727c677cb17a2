"""`becki conversations`: which tools' conversations are followed, and how long they are kept."""

from typing import Annotated

import typer

from becki_core.agent.conversations import transcripts
from becki_core.agent.conversations.transcripts import RECENT_DAYS, TOOLS
from becki_core.client.api import Api, Json
from becki_core.client.background import start_agent
from becki_core.client.credentials import not_sent
from becki_core.model.errors import InvalidInputError
from becki_core.model.kinds import SourceKind
from becki_core.model.rules import PAUSED
from becki_tui.commands import options
from becki_tui.commands.options import connect_in_person, report, wants_json
from becki_tui.phrases import plural
from becki_tui.printing.terminal import inert, one_line, out

app = typer.Typer(help="Choose the tools whose conversations Becki follows on this machine.")

Tools = Annotated[list[str], typer.Argument(metavar="TOOL...", help=f"{', '.join(TOOLS)}.")]

_PROBLEMS_SHOWN = 3


@app.callback(invoke_without_command=True)
def conversations(context: typer.Context, as_json: options.AsJson = False) -> None:
    if context.invoked_subcommand is None:
        _report(connect_in_person(), as_json)


@app.command()
def on(
    context: typer.Context,
    tools: Tools,
    everything: Annotated[
        bool,
        typer.Option("--all", help=f"Also those that ended over {RECENT_DAYS} days ago."),
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Follow these tools from now on, beginning with the last few days."""
    api = connect_in_person()
    settings = api.connection.settings
    transcripts.switch_on(settings, transcripts.tools_named(tools), everything=everything)
    start_agent(settings)
    _report(api, wants_json(context, as_json))


@app.command()
def off(context: typer.Context, tools: Tools, as_json: options.AsJson = False) -> None:
    """Stop following these tools. What is stored stays for its time."""
    api = connect_in_person()
    transcripts.switch_off(api.home, transcripts.tools_named(tools))
    _report(api, wants_json(context, as_json))


@app.command()
def keep(
    context: typer.Context,
    days: Annotated[str, typer.Argument(metavar="DAYS|forever", help="How long a turn is kept.")],
    as_json: options.AsJson = False,
) -> None:
    """Delete followed turns once they are this old. Imported ones are kept."""
    try:
        count = transcripts.days_to_keep(days)
    except InvalidInputError as error:
        raise typer.BadParameter(error.next_step) from None
    api = connect_in_person()
    api.set_rule("keep", str(count), on=True)
    _report(api, wants_json(context, as_json))


def _report(api: Api, as_json: bool) -> None:
    report(transcripts.describe(api), as_json, _show)


def _show(reply: Json) -> None:
    for own in reply["tools"]:
        state, found = "on" if own["on"] else "off", plural(own["transcripts"], "transcript")
        place = own.get("folder", "your watched repositories")
        line = f"{own['tool']:<12} {state:<4} {found} in {place}"
        out.print(inert(line, "" if own["on"] else "dim"), soft_wrap=True)
        problems = own.get("problems", [])
        for fault in problems[:_PROBLEMS_SHOWN]:
            out.print(one_line(f"  {fault['path']}: {fault['problem']}", "yellow"), soft_wrap=True)
        if more := problems[_PROBLEMS_SHOWN:]:
            out.print(f"  And {len(more):,} more; --json lists them.")
    kept = plural(reply["keep_days"], "day") if reply["keep_days"] else "good"
    out.print(f'Followed turns are kept for {kept}. Say "off the record" to keep the rest out.')
    if not any(own["on"] for own in reply["tools"]):
        out.print("Nothing is followed. Start with `becki conversations on TOOL`.")
    elif not reply["sends"]:
        refusal = not_sent(SourceKind.CONVERSATION)
        out.print(f"{refusal.cause} {refusal.next_step}", style="yellow")
    elif reply["paused"]:
        out.print(PAUSED, style="yellow")
