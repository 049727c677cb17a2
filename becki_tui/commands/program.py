"""Every command of `becki`."""

from collections.abc import Callable
from typing import Annotated

import typer

from becki_core.model.version import VERSION
from becki_tui.commands import (
    backups,
    changing,
    clients,
    conversations,
    doctor,
    first_run,
    graph,
    guard,
    ignoring,
    login,
    outbox,
    pages,
    projects,
    reading,
    review,
    rules,
    running,
    service,
    skills,
    transfer,
    uninstall,
    vaults,
)
from becki_tui.commands.meeting import library as meeting

app = typer.Typer(
    name="becki",
    help="One memory for every AI tool you use. Start with `becki init`, or run `becki` alone"
    " in a terminal for the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)

_PANELS: dict[str, tuple[Callable[..., None], ...]] = {
    "Set up": (first_run.init, login.login, login.logout, doctor.doctor, uninstall.uninstall),
    "Recall": (
        reading.ask,
        reading.briefing,
        reading.list_,
        reading.why,
        reading.read,
        graph.graph,
    ),
    "Change": (changing.remember, changing.update, changing.resolve, changing.forget),
    "Move": (transfer.export, transfer.import_, backups.backup, backups.restore),
    "Run": (
        running.start,
        running.stop,
        running.status,
        running.token,
        ignoring.pause,
        ignoring.resume,
    ),
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(command.__name__.rstrip("_"), rich_help_panel=panel)(command)
_GROUPS = {
    "Set up": {
        "projects": projects.app,
        "vaults": vaults.app,
        "ignore": ignoring.app,
        "clients": clients.app,
        "skills": skills.app,
        "rules": rules.app,
        "conversations": conversations.app,
    },
    "Recall": {"page": pages.app, "meeting": meeting.app, "guard": guard.app},
    "Change": {"review": review.app},
    "Run": {"outbox": outbox.app, "service": service.app},
}
for panel, groups in _GROUPS.items():
    for name, group in groups.items():
        app.add_typer(group, name=name, rich_help_panel=panel)


@app.callback(invoke_without_command=True)
def becki(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        print(VERSION)
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())
    elif context.invoked_subcommand not in ("stop", "uninstall"):
        running.finish_upgrade()
