"""`becki doctor`: what is wrong, and how to mend it."""

import typer
from rich.text import Text

from becki_core.client.api import Json
from becki_tui.commands import options
from becki_tui.commands.options import report
from becki_tui.phrases import describe_checks
from becki_tui.printing.terminal import err, one_line, out

_COLOURS = {"ok": "green", "warning": "yellow", "fault": "bold red", "skipped": "dim"}


def doctor(as_json: options.AsJson = False) -> None:
    """Check every part of Becki and each AI tool, and say how to mend what is wrong."""
    from becki_core.doctor.examination import examine

    with err.status("Checking…"):
        reply = examine()
    report(reply, as_json, _show_checks)
    if not reply["ok"]:
        raise typer.Exit(1)


def _show_checks(reply: Json) -> None:
    width = max(len(check["name"]) for check in reply["checks"])
    for check in reply["checks"]:
        status = Text(check["status"].ljust(8), _COLOURS[check["status"]])
        name = Text(check["name"].ljust(width + 1), "bold")
        # Not folded, so that a path or a command can be copied.
        out.print(status, name, one_line(check["detail"]), soft_wrap=True)
        if "fix" in check:
            out.print(" " * (width + 10), one_line(check["fix"], "cyan"), soft_wrap=True)
    out.print(f"\n{describe_checks(reply['checks'])}")
