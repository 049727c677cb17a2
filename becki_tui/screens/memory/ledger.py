"""How commitments and open loops look: one line each, under when they are due."""

from itertools import groupby

from textual.content import Content

from becki_core.model.rows import Row
from becki_tui.phrases import days_until, in_vault
from becki_tui.widgets.rows import due_of, headline
from becki_tui.widgets.text import MUTED, dotted, line, text

_DUE_WIDTH, _NAME_WIDTH = 17, 10
_WEEK = 7


def under_headings(rows: list[Row]) -> list[Row | Content]:
    entries: list[Row | Content] = []
    for (title, colour), alike in groupby(rows, _heading):
        entries.append(text("\n" * bool(entries) + title, f"bold {colour}"))
        entries += alike
    return entries


def ledger_line(row: Row, *, has_owner: bool, has_project: bool) -> Content:
    due = due_of(row) or text("·", MUTED)
    names = [row.get("project", "")] * has_project + [row.get("owner", "")] * has_owner
    columns = [_column(due, _DUE_WIDTH), *(_column(line(own, MUTED), _NAME_WIDTH) for own in names)]
    return Content(" ").join([*columns, dotted([headline(row), line(in_vault(row), "$secondary")])])


def _column(words: Content, width: int) -> Content:
    cut = words.truncate(width, ellipsis=True)
    return cut + " " * (width - cut.cell_length)


def _heading(row: Row) -> tuple[str, str]:
    if "due" not in row:
        return "No date", MUTED
    days = days_until(row["due"])
    if days < 0:
        return "Overdue", "$error"
    return ("Within a week", "$warning") if days <= _WEEK else ("Later", "$primary")
