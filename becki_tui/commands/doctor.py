"""`becki doctor`: what is wrong, and how to mend it."""

from itertools import groupby
from typing import Annotated

import typer
from rich.text import Text

from becki_core.client.api import Json
from becki_tui.commands import options
from becki_tui.commands.options import report
from becki_tui.commands.progress import showing_work
from becki_tui.phrases import describe_checks
from becki_tui.printing.terminal import err, one_line, out

_COLOURS = {
    "ok": "green",
    "warning": "yellow",
    "fault": "bold red",
    "skipped": "dim",
    "mended": "cyan",
}


def doctor(
    repair: Annotated[
        bool,
        typer.Option(
            "--repair", help="First check and rebuild the word index, vectors, graph and mirror."
        ),
    ] = False,
    background: Annotated[
        bool, typer.Option("--background", help="With --repair: do not wait for the embedding.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Check every part of Becki and each AI tool, and say how to mend what is wrong."""
    from becki_core.doctor.examination import examine
    from becki_core.doctor.repair import repair_and_examine

    if background and not repair:
        raise typer.BadParameter("It goes with --repair.", param_hint="--background")
    if repair:
        api = options.connect(in_project=False, wakes_agent=False, opens_seals=True)
        with showing_work() as show:
            reply = repair_and_examine(api, show, wait=not background)
    else:
        with err.status("Checking…"):
            reply = examine()
    report(reply, as_json, _show_checks)
    if not reply["ok"]:
        raise typer.Exit(1)


def _show_repairs(repairs: list[Json]) -> None:
    for vault, parts in groupby(repairs, lambda part: part.get("vault")):
        out.print(one_line(f"Vault {vault}" if vault else "This machine", "bold"))
        for part in parts:
            status = "skipped" if "skipped" in part else "mended" if part["mended"] else "ok"
            counts = f"{part['checked']:,} checked, {part['mended']:,} mended."
            said = one_line(part.get("skipped") or f"{counts} {part.get('note', '')}")
            name = part["name"].replace("_", " ").ljust(11)
            out.print(Text(status.ljust(8), _COLOURS[status]), name, said, soft_wrap=True)
        out.print()


def _show_checks(reply: Json) -> None:
    _show_repairs(reply.get("repairs", []))
    width = max(len(check["name"]) for check in reply["checks"])
    for check in reply["checks"]:
        status = Text(check["status"].ljust(8), _COLOURS[check["status"]])
        name = Text(check["name"].ljust(width + 1), "bold")
        # Not folded, so that a path or a command can be copied.
        out.print(status, name, one_line(check["detail"]), soft_wrap=True)
        if "fix" in check:
            out.print(" " * (width + 10), one_line(check["fix"], "cyan"), soft_wrap=True)
    out.print(f"\n{describe_checks(reply['checks'])}")
