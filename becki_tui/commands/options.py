"""Options that several commands take, and how every command reaches the server and reports."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from becki_core.client.api import Api, Json
from becki_core.client.background import start_agent
from becki_core.model.settings import Settings
from becki_tui.printing.terminal import err, inert
from becki_tui.reaching import open_api

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Project = Annotated[str | None, typer.Option("--project", "-p", help="Only this project.")]
Kinds = Annotated[
    list[str] | None, typer.Option("--kind", "-k", help="Only this kind; repeatable.")
]
Tags = Annotated[list[str] | None, typer.Option("--tag", "-t", help="A tag; repeatable.")]
Paths = Annotated[list[str] | None, typer.Option("--path", help="A file or folder; repeatable.")]
Since = Annotated[str | None, typer.Option(help="From this date or time on.")]
Until = Annotated[str | None, typer.Option(help="Up to this date (included) or time.")]
Limit = Annotated[int | None, typer.Option("--limit", "-n", help="At most so many rows.")]
MaxTokens = Annotated[int | None, typer.Option(help="The reply's budget.")]
Cursor = Annotated[str | None, typer.Option(help="Go on from an earlier page.")]
RowId = Annotated[str, typer.Argument(metavar="ROW_ID", help="For example e_7k2m9x4q1f6za.")]


def connect(*, in_project: bool = True, wakes_agent: bool = True, opens_seals: bool = False) -> Api:
    """Starts the local server if need be, and says so; and the agent, once it has work."""
    said: set[str] = set()

    def report(step: str) -> None:
        if step not in said:
            said.add(step)
            err.print(f"{step}…", style="dim")

    settings = Settings.load()
    for name in settings.unknown_names():
        err.print(inert(f"{settings.home.config} has `{name}`, which is no setting.", "yellow"))
    if wakes_agent and settings.home.state.exists():
        start_agent(settings)
    return open_api(settings, report, Path() if in_project else None, opens_seals=opens_seals)


def wants_json(context: typer.Context, as_json: bool) -> bool:
    """In a group of commands, `--json` may stand before the subcommand too."""
    return as_json or bool(context.parent and context.parent.params.get("as_json"))


def report(reply: Json, as_json: bool, show: Callable[[Json], None]) -> None:
    if as_json:
        print(json.dumps(reply))
    else:
        show(reply)
