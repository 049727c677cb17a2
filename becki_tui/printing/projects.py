"""Watched folders as they are printed."""

from pathlib import Path
from typing import Any

from rich.text import Text

from becki_tui.printing.terminal import inert, one_line, out, plural

_SKIPPED_SHOWN = 5
_INDENT = Text("  ")
_NOUNS = {
    "code": ("code file", "code files"),
    "stated": ("stated entry", "stated entries"),
    "inferred": ("inferred entry", "inferred entries"),
}


def show_projects(reply: dict[str, Any]) -> None:
    if reply["paused"]:
        out.print("Becki is paused, and reads nothing until `becki resume`.", style="yellow")
    for folder in reply["projects"]:
        parts = [
            one_line(folder["project"], "bold"),
            None if folder["on"] else Text("off", "yellow"),
            Text(_amounts(folder)),
            one_line(_short(folder["path"]), "dim"),
        ]
        out.print(Text("  ").join(filter(None, parts)), soft_wrap=True)
        for path, project in folder.get("mapped", {}).items():
            out.print(_INDENT + one_line(f"{path}/ belongs to {project}", "dim"), soft_wrap=True)
        show_problems(folder)
    for root in sorted(set(reply["watched"]) - {folder["path"] for folder in reply["projects"]}):
        out.print(
            one_line(f"Watching {_short(root)} for repositories and notes", "dim"), soft_wrap=True
        )
    if not (reply["projects"] or reply["watched"]):
        out.print("No folders yet. Add some with `becki projects add FOLDER`.")
    show_model_problem(reply)


def show_model_problem(reply: dict[str, Any]) -> None:
    if problem := reply.get("models", {}).get("problem"):
        out.print(inert(f"For now Becki searches by words alone. {problem}", "yellow"))


def show_problems(folder: dict[str, Any]) -> None:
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


def describe_contents(counts: dict[str, int]) -> str:
    named = (plural(count, *_NOUNS.get(kind, (kind,))) for kind, count in counts.items() if count)
    return ", ".join(named) or "nothing"


def _short(path: str) -> str:
    place, home = Path(path), Path.home()
    return str("~" / place.relative_to(home)) if place.is_relative_to(home) else path


def _amounts(folder: dict[str, Any]) -> str:
    if folder["commits_read"] < folder["commits"]:
        return f"{folder['commits_read']:,} of {plural(folder['commits'], 'commit')} read so far"
    counts = {"commit": folder["commits"], "note": folder["notes"], "code": folder["code_files"]}
    if any(counts.values()):
        return describe_contents(counts)
    is_read = folder["kind"] == "repository" and folder["on"] and "problem" not in folder
    return "no commits yet" if is_read else "nothing yet"
