"""`becki vaults`: which vault takes which memory."""

from pathlib import Path
from typing import Annotated

import typer

from becki_core.agent import vaults
from becki_core.client.waiting import until_moved
from becki_core.model.routes import RouteKind
from becki_tui.commands import options
from becki_tui.commands.options import (
    VaultName,
    agree_to_preview,
    connect_in_person,
    report,
    wants_json,
)
from becki_tui.commands.progress import finishing_in_background, showing_work
from becki_tui.phrases import UNROUTING_MEANS, describe_readers, plural
from becki_tui.printing.vaults import say, show_route_preview, show_routed

Remote = Annotated[
    str | None, typer.Option(help="A repository's remote, or its start: github.com/acme.")
]
Folder = Annotated[str | None, typer.Option(help="Every project in or below this folder.")]
Match = Annotated[str | None, typer.Option(help="Names or remotes, with ? and * as in a shell.")]
Project = Annotated[str | None, typer.Option("--project", "-p", help="One project, by its name.")]


def route(
    context: typer.Context,
    vault: VaultName,
    remote: Remote = None,
    folder: Folder = None,
    match: Match = None,
    project: Project = None,
    yes: options.Yes = False,
    background: Annotated[
        bool, typer.Option("--background", help="Do not wait for the move.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Send projects' memory to a vault, after a preview. Default: the repository you are in."""
    kind, value = _rule(remote, folder, match, project)
    api, as_json = connect_in_person(), wants_json(context, as_json)
    if project:
        value = api.find_project(project)
    preview = vaults.route(api, vault, kind, value, confirmed=False)
    name = preview["vault"]

    def show_preview(_: object) -> None:
        show_route_preview(preview, describe_readers(vaults.audience(api, name)))

    agree_to_preview(preview, show_preview, "Go on?", yes, as_json)
    reply = vaults.route(api, vault, kind, value, confirmed=True)
    said, moving = "The rule is added.", sum(bool(own["contents"]) for own in reply["projects"])
    if moving and background:
        said += " The move goes on in the background; `becki status` shows it."
    elif moving:
        with finishing_in_background(api), showing_work() as show:
            until_moved(api, show)
        again = vaults.route(api, vault, kind, value, confirmed=False)["projects"]
        if left := [own for own in again if own["contents"]]:
            reply["left_behind"] = left
        if moved := moving - sum(own in reply["projects"] for own in left):
            said += f" Moved {plural(moved, 'project')} to {name}{', in part' * bool(left)}."
    report(reply, as_json, lambda _: show_routed(said, reply.get("left_behind", [])))


def unroute(
    context: typer.Context,
    remote: Remote = None,
    folder: Folder = None,
    match: Match = None,
    project: Project = None,
    as_json: options.AsJson = False,
) -> None:
    """Remove a routing rule. What has gone to its vault stays there."""
    rule = _rule(remote, folder, match, project)
    reply = vaults.unroute(connect_in_person(), *rule)
    said = f"The rule is removed. {UNROUTING_MEANS}"
    report(reply, wants_json(context, as_json), lambda _: say(said))


def move(
    context: typer.Context,
    ids: Annotated[
        list[str],
        typer.Argument(metavar="ID...", help="The ids of entries, meetings or conversations."),
    ],
    vault: Annotated[
        str, typer.Option("--to", metavar="VAULT", help="The vault, whose members will see them.")
    ],
    as_json: options.AsJson = False,
) -> None:
    """Move single entries, meetings or conversations to a vault."""
    reply = vaults.move(connect_in_person(), ids, vault)
    said = f"Moved {plural(len(reply['moved']), 'item')} to {vault}."
    report(reply, wants_json(context, as_json), lambda _: say(said))


def _rule(*values: str | None) -> tuple[str, str]:
    kinds = (RouteKind.REMOTE, RouteKind.FOLDER, RouteKind.PATTERN, RouteKind.PATTERN)
    given = [
        (kind, own.strip()) for kind, own in zip(kinds, values, strict=True) if own is not None
    ]
    if not given and (here := vaults.route_of_repository(Path())):
        return here
    if len(given) != 1 or not given[0][1]:
        raise typer.BadParameter(
            "Give one of --remote, --folder, --match and --project, or run it in a repository."
        )
    kind, typed = given[0]
    return kind, vaults.as_route(kind, typed)


COMMANDS = (route, unroute, move)
