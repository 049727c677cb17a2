"""What Guard found."""

from rich.text import Text

from becki_core.model.guard.verdicts import GuardReply
from becki_tui.phrases import plural
from becki_tui.printing.rows import show_heading, show_rows
from becki_tui.printing.terminal import err, inert, one_line, out


def show_guard(reply: GuardReply, files: int) -> None:
    for own in reply["violations"]:
        colour = "red" if own["severity"] == "error" else "yellow"
        place = one_line(f"{own['path']}:{own['line']}:", "bold")
        parts = (place, Text(own["severity"], f"bold {colour}"), one_line(f"[{own['rule']}]"))
        out.print(*parts, one_line(own["message"]), soft_wrap=True)
        if "superseded_by" in own:
            outdated = f"Its decision was superseded by {own['superseded_by']}: review the rule."
            out.print(inert(f"  {outdated}", "yellow"), soft_wrap=True)
        elif "decision" in own:
            out.print(inert(f"  More: becki why {own['decision']}", "dim"))
    if reply["reminders"]:
        if reply["violations"]:
            out.print()
        show_heading("Becki remembers")
        show_rows(reply["reminders"])
    errors = sum(own["severity"] == "error" for own in reply["violations"])
    counts = f"{plural(errors, 'error')}, {plural(len(reply['violations']) - errors, 'warning')}"
    out.print(f"Guard checked {plural(files, 'file')}: {counts}.", style="bold" if errors else "")
    if "note" in reply:
        err.print(inert(reply["note"], "dim"), soft_wrap=True)
