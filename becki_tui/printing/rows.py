"""Rows and sources as they are printed.

`becki_core.model.own_output` recognises this layout, so that it is never stored again.
"""

from collections.abc import Iterable, Iterator

from rich.text import Text

from becki_core.model.kinds import LIVE
from becki_core.model.rows import Row
from becki_tui.phrases import day, describe_member, describe_source, in_vault, label, unwrapped
from becki_tui.printing.terminal import inert, one_line, out

_COLOURS = {
    "decision": "green",
    "dead_end": "red",
    "commitment": "yellow",
    "open_loop": "yellow",
    "preference": "magenta",
    "message": "magenta",
    "passage": "blue",
    "code": "blue",
}
_WIDEST = 100


def show_heading(title: str) -> None:
    out.print(one_line(title, "bold underline"))


def show_rows(rows: Iterable[Row]) -> None:
    for row in rows:
        show_row(row)
        out.print()


def show_row(row: Row) -> None:
    is_live = row["status"] in LIVE
    colour = _COLOURS.get(row["kind"], "cyan") if is_live else "bright_black"
    kind = row["source"]["kind"] if row["kind"] == "passage" else label(row["kind"])
    facts = [
        Text(f"● {kind}", f"bold {colour}"),
        None if is_live else Text(row["status"], "bold red"),
        one_line(f"on {row['branch']}", "yellow") if "branch" in row else None,
        Text("pinned", "bold") if row.get("pinned") else None,
        one_line(row["project"]) if "project" in row else None,
        one_line(in_vault(row), "cyan"),
        one_line(describe_member(row)),
        Text(day(row["occurred_at"]), "dim"),
        Text(row["row_id"], "dim"),
    ]
    out.print(Text(" · ", "dim").join(fact for fact in facts if fact), soft_wrap=True)
    show_behind_bar(_body(row), colour)


def show_behind_bar(paragraphs: Iterable[Text], colour: str) -> None:
    for paragraph in paragraphs:
        for line in paragraph.wrap(out, min(out.width, _WIDEST) - 2):
            line.rstrip()
            out.print(Text("│ ", colour) + line, soft_wrap=True)


def _body(row: Row) -> Iterator[Text]:
    if "title" in row:
        yield inert(row["title"], "bold")
    is_commit = row["kind"] == "passage" and row["source"]["kind"] == "commit"
    content = unwrapped(row["content"]) if is_commit else row["content"]
    yield inert(f"{row['speaker']}: {content}" if "speaker" in row else content)
    for name, text in (("Why", row.get("why")), ("Note", row.get("note"))):
        if text and text not in row["content"]:
            yield Text.assemble((f"{name}: ", "bold"), inert(text))
    if "excerpt" in row:
        yield inert(f"\n{unwrapped(row['excerpt'])}\n", "dim")
    if outdated := row.get("outdated_cites"):
        yield one_line(f"Out of date: {', '.join(outdated)} no longer stands.", "yellow")
    details = {
        "owner": row.get("owner"),
        "due": row.get("due"),
        "to": row.get("to"),
        "tags": ", ".join(row.get("tags", [])),
        "paths": ", ".join(row.get("paths", [])) if "source" not in row else None,
        "replaces": ", ".join(row.get("replaces", [])),
        "superseded by": row.get("superseded_by"),
        "disputed by": row.get("disputed_by"),
        "cites": ", ".join(row.get("cites", [])),
        "version": row.get("version"),
    }
    if shown := [f"{name} {value}" for name, value in details.items() if value]:
        yield one_line(" · ".join(shown), "italic")
    if "source" in row:
        prefix = "inferred from " if row.get("inferred") else ""
        yield one_line(prefix + describe_source(row["source"]), "dim")
    elif (agent := row["origin"].get("agent")) and agent != "becki":
        yield one_line(f"stated through {agent}", "dim")
