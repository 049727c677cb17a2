"""Options that several commands take, and how every command reaches the server and reports."""

import json
import shlex
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated

import typer

from becki_core.agent.vaults import find_vault
from becki_core.client.api import Api, Json
from becki_core.client.background import wake_agent
from becki_core.client.versions import UPGRADE, is_news
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_core.model.unfinished import unfinished_restore
from becki_tui.printing.terminal import err, inert
from becki_tui.reaching import open_api

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Project = Annotated[str | None, typer.Option("--project", "-p", help="Only this project.")]
Vault = Annotated[str | None, typer.Option("--vault", help="Only this vault, even a sealed one.")]
Holder = Annotated[
    str | None, typer.Option("--vault", help="Its vault, if a seal hides that from here.")
]
VaultName = Annotated[
    str, typer.Argument(metavar="VAULT", help="A vault, as `becki vaults` lists it.")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead without asking.")]
Kinds = Annotated[
    list[str] | None, typer.Option("--kind", "-k", help="Only this kind; repeatable.")
]
Tags = Annotated[list[str] | None, typer.Option("--tag", "-t", help="A tag; repeatable.")]
Paths = Annotated[list[str] | None, typer.Option("--path", help="A file or folder; repeatable.")]
Since = Annotated[str | None, typer.Option(help="From this date or time on.")]
Until = Annotated[str | None, typer.Option(help="Up to this date (included) or time.")]
Limit = Annotated[int | None, typer.Option("--limit", "-n", help="At most so many rows.")]
MaxTokens = Annotated[int | None, typer.Option(help="About how many tokens the reply may take.")]
ProjectHere = Annotated[
    str | None, typer.Option("--project", "-p", help="Its project, if not the one you are in.")
]
Cursor = Annotated[str | None, typer.Option(help="Go on where an earlier reply ended.")]
RowId = Annotated[
    str, typer.Argument(metavar="ROW_ID", help="A row's id, such as e_7k2m9x4q1f6za.")
]


def connect(
    *,
    in_project: bool = True,
    wakes_agent: bool = True,
    opens_seals: bool = False,
    restores: bool = False,
) -> Api:
    """Starts the local server if need be, and says so; and the agent, once it has work."""
    said: set[str] = set()

    def report(step: str) -> None:
        if step not in said:
            said.add(step)
            err.print(f"{step}…", style="dim")

    def tell_once(note: str) -> None:
        if is_news(settings.home, note):
            err.print(f"{note} {UPGRADE}", style="yellow", soft_wrap=True)

    settings = Settings.load()
    for name in settings.unknown_names():
        err.print(inert(f"{settings.home.config} has `{name}`, which is no setting.", "yellow"))
    if not restores:
        warn_of_unfinished_restore(settings.home)
    if wakes_agent:
        wake_agent(settings)
    api = open_api(settings, report, Path() if in_project else None, opens_seals=opens_seals)
    api.connection.on_outdated = tell_once
    return api


def warn_of_unfinished_restore(home: Home) -> None:
    if problem := unfinished_restore(home):
        err.print(inert(f"{problem.cause} {problem.next_step}", "yellow"), soft_wrap=True)


def connect_here(vault: str | None) -> Api:
    """For what agents run too. It keeps to this folder's side of a seal, unless given a vault."""
    return connect(opens_seals=bool(vault))


def connect_to_holder(vault: str | None) -> Api:
    """The same, for a tool that finds a row by its id alone."""
    api = connect_here(vault)
    if vault:
        find_vault(api, vault)
    return api


def connect_in_person(vault: str | None = None) -> Api:
    """For managing Becki, which is the same in every folder."""
    return Api(connect(in_project=False, opens_seals=True).connection, vault)


def vault_flag(held: Mapping[str, object]) -> str:
    """For a command that is suggested for a row or a project."""
    return f" --vault {shlex.quote(str(held['vault']))}" if "vault" in held else ""


def wants_json(context: typer.Context, as_json: bool) -> bool:
    """In a group of commands, `--json` may stand before the subcommand too."""
    return as_json or bool(context.parent and context.parent.params.get("as_json"))


def inherited(context: typer.Context, name: str, given: str | None) -> str | None:
    """The same for an option with a value."""
    return given or (context.parent.params[name] if context.parent else None)


def can_ask() -> bool:
    """With its output in a pipe, nobody would see what a question is about."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def is_agreed(question: str, yes: bool, as_json: bool) -> bool:
    """False where nobody can be asked. A no ends the command."""
    return yes or (not as_json and can_ask() and typer.confirm(question, abort=True))


def agree_to_preview(
    preview: Json, show: Callable[[Json], None], question: str, yes: bool, as_json: bool
) -> None:
    """Without a yes the preview is the command's report, and it fails, as its job is not done."""
    if not (yes and as_json):
        report(preview, as_json, show)
    if not is_agreed(question, yes, as_json):
        err.print("Nothing was changed. To go ahead, add --yes.")
        raise typer.Exit(1)


def report(reply: Json, as_json: bool, show: Callable[[Json], None]) -> None:
    if as_json:
        print(json.dumps(reply))
    else:
        show(reply)
