"""`becki projects`: the folders that fill the vault."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from becki_core.agent import projects
from becki_core.agent.folders import Folder, all_folders
from becki_core.agent.vaults import vaults_beside_default
from becki_core.agent.watched import discover, folders_named, unwatch
from becki_core.client.api import Api, Json
from becki_core.client.background import start_agent
from becki_core.model.settings import Settings
from becki_tui.commands import options
from becki_tui.commands.options import agree_to_preview, connect_in_person, report, wants_json
from becki_tui.commands.progress import finishing_in_background, read_folders, wait_until_idle
from becki_tui.phrases import describe_contents
from becki_tui.printing.projects import show_projects
from becki_tui.printing.terminal import one_line, out

app = typer.Typer(help="List, add and switch the repositories and notes that Becki reads.")

Named = Annotated[str, typer.Argument(metavar="PROJECT", help="Its name, or its folder.")]
Background = Annotated[
    bool, typer.Option("--background", help="Return at once, and read in the background.")
]


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


@app.callback(invoke_without_command=True)
def list_projects(context: typer.Context, as_json: options.AsJson = False) -> None:
    if context.invoked_subcommand is None:
        home = Settings.load().home
        report(projects.describe(home), as_json, show_projects)
        if not (as_json or home.agent.is_running()) and all_folders(home):
            out.print("The agent is stopped; `becki start` starts it.", style="yellow")


@app.command()
def add(
    context: typer.Context,
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="FOLDER...", help="A repository, notes, or a folder of them."),
    ],
    background: Background = False,
    as_json: options.AsJson = False,
) -> None:
    """Read and watch these folders, and whatever is cloned or made in them later."""
    meant = projects.find(folders)
    api = connect_in_person()
    _read(api, projects.add(api, meant), background, wants_json(context, as_json))


@app.command()
def sync(
    context: typer.Context,
    named: Annotated[
        str | None,
        typer.Argument(metavar="PROJECT", help="Only this one, by its name or folder."),
    ] = None,
    background: Background = False,
    as_json: options.AsJson = False,
) -> None:
    """Compare a project's folders with the vault afresh, and store what is missing."""
    api = connect_in_person()
    discover(api.home)
    folders = folders_named(api.home, named) if named else all_folders(api.home)
    for folder in folders:
        projects.read_afresh(api.home, folder)
    _read(api, folders, background, wants_json(context, as_json))


@app.command()
def on(context: typer.Context, named: Named, as_json: options.AsJson = False) -> None:
    """Store things in a project again, and catch up on its folders."""
    api = connect_in_person()
    names = projects.switch(api, named, on=True)
    start_agent(api.connection.settings)
    _report_switch({"on": names}, wants_json(context, as_json), "is on.")


@app.command()
def off(context: typer.Context, named: Named, as_json: options.AsJson = False) -> None:
    """Store nothing more in a project, from any machine or tool. What it holds stays."""
    names = projects.switch(connect_in_person(), named, on=False)
    said = "is off: nothing more is stored in it."
    _report_switch({"off": names}, wants_json(context, as_json), said)


@app.command()
def code(
    context: typer.Context,
    named: Named,
    switch: Annotated[
        Switch, typer.Argument(metavar="on|off", help="Whether its code goes there.")
    ],
    as_json: options.AsJson = False,
) -> None:
    """Let a project's code go to the hosted server, or delete it there."""
    api = connect_in_person()
    names = projects.share_code(api, named, on=switch == Switch.ON)
    start_agent(api.connection.settings)
    none = "has no code on the server, unless in a vault that others share."
    said = "sends its code to the server." if switch == Switch.ON else none
    _report_switch({switch.value: names}, wants_json(context, as_json), said)


@app.command("map")
def map_(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="A subfolder of watched notes.")],
    project: Annotated[
        str | None, typer.Argument(metavar="PROJECT", help="Without it, the mapping ends.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Give the notes in a subfolder to another project."""
    api = connect_in_person()
    notes = [projects.map_notes(api, folder, project)]
    read_folders(api, notes)
    report(projects.describe(api.home, notes), wants_json(context, as_json), show_projects)


@app.command()
def remove(
    context: typer.Context,
    named: Named,
    purge: Annotated[
        bool,
        typer.Option("--purge", help="Also delete all that the project holds, after a preview."),
    ] = False,
    vault: Annotated[
        str | None, typer.Option("--vault", help="Purge it there, and not in the personal vault.")
    ] = None,
    yes: options.Yes = False,
    as_json: options.AsJson = False,
) -> None:
    """Stop watching a project's folders. Your files are never touched."""
    if vault and not purge:
        raise typer.BadParameter("It goes with --purge.", param_hint="--vault")
    as_json, api = wants_json(context, as_json), connect_in_person(vault)
    if not purge:
        removed = [str(folder.path) for folder in unwatch(api.home, named)]
        report({"removed": removed}, as_json, _show_removed)
        return
    preview: Json = {"would_purge": projects.purge(api, named, confirmed=False)}
    names = [own["project"] for own in preview["would_purge"]]
    if not vault and (others := vaults_beside_default(api, *names)):
        preview["other_vaults"] = others
    agree_to_preview(preview, _show_preview, "Delete this for good?", yes, as_json)
    purged = {"purged": projects.purge(api, named, confirmed=True)}
    said = "Deleted. The project is off, so that no other machine fills it again."
    report(purged, as_json, lambda _: out.print(said))


def _read(api: Api, folders: list[Folder], background: bool, as_json: bool) -> None:
    more: Json = {}
    if not background:
        with finishing_in_background(api):
            read_folders(api, folders)
            more["models"] = wait_until_idle(api)["models"]
    projects.hand_to_agent(api)
    reply = projects.describe(api.home, folders) | more
    report(reply, as_json, show_projects)
    # One folder's fault stops nothing else, and fails the command only if nothing else was read.
    if reply["projects"] and all("problem" in folder for folder in reply["projects"]):
        raise typer.Exit(1)


def _report_switch(reply: Json, as_json: bool, said: str) -> None:
    (names,) = reply.values()
    report(reply, as_json, lambda _: out.print(*(one_line(f"{n} {said}") for n in names), sep="\n"))


def _show_removed(reply: Json) -> None:
    for path in reply["removed"]:
        out.print(one_line(f"{path} is no longer watched."), soft_wrap=True)
    out.print("What was read stays in the vault; --purge deletes it.", style="dim")


def _show_preview(reply: Json) -> None:
    for own in reply["would_purge"]:
        out.print(one_line(f"{own['project']} holds {describe_contents(own['contents'])}."))
    if others := reply.get("other_vaults"):
        stays = f"What it has in {', '.join(others)} stays; --vault purges it there."
        out.print(one_line(stays, "yellow"))
