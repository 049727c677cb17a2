"""Watched folders as they are printed."""

from typing import Any

from rich.text import Text

from becki_tui.phrases import describe_amounts, in_vault, plural, short_path
from becki_tui.printing.terminal import inert, one_line, out

_SKIPPED_SHOWN = 5
_INDENT = Text("  ")


def show_projects(reply: dict[str, Any]) -> None:
    if reply["paused"]:
        out.print("Becki is paused, and reads nothing until `becki resume`.", style="yellow")
    for folder in reply["projects"]:
        parts = [
            one_line(folder["project"], "bold"),
            one_line(in_vault(folder), "cyan"),
            None if folder["on"] else Text("off", "yellow"),
            Text("cancelled until `becki projects sync`", "yellow")
            if "cancelled" in folder
            else None,
            Text(describe_amounts(folder)),
            one_line(short_path(folder["path"]), "dim"),
        ]
        out.print(Text("  ").join(filter(None, parts)), soft_wrap=True)
        for path, project in folder.get("mapped", {}).items():
            out.print(_INDENT + one_line(f"{path}/ belongs to {project}", "dim"), soft_wrap=True)
        _show_problems(folder)
    for root in sorted(set(reply["watched"]) - {folder["path"] for folder in reply["projects"]}):
        out.print(
            one_line(f"Watching {short_path(root)} for repositories and notes", "dim"),
            soft_wrap=True,
        )
    if not (reply["projects"] or reply["watched"]):
        out.print("No folders yet. Add some with `becki projects add FOLDER`.")
    show_model_problem(reply)


def show_model_problem(reply: dict[str, Any]) -> None:
    if problem := reply.get("models", {}).get("problem"):
        out.print(inert(f"For now Becki searches by words alone. {problem}", "yellow"))


def _show_problems(folder: dict[str, Any]) -> None:
    if "problem" in folder:
        out.print(inert(f"  {folder['problem']}", "red"))
    skipped = folder.get("skipped", [])
    for file in skipped[:_SKIPPED_SHOWN]:
        out.print(
            _INDENT + one_line(f"Skipped {file['path']}: {file['problem']}", "yellow"),
            soft_wrap=True,
        )
    if len(skipped) > _SKIPPED_SHOWN:
        more = plural(len(skipped) - _SKIPPED_SHOWN, "more file")
        out.print(f"  Skipped {more}; --json lists them.", style="yellow")
