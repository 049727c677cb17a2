"""How a row looks in a list."""

from textual.content import Content

from becki_core.model.kinds import LIVE
from becki_core.model.rows import Row
from becki_tui.phrases import ago, days_until, describe_member, in_vault, label, when_due
from becki_tui.widgets.text import MUTED, dotted, line, lines, text

# Kinds differ in shape as well as in colour.
_LOOKS = {
    "decision": ("◆", "$success"),
    "dead_end": ("✗", "$error"),
    "commitment": ("□", "$warning"),
    "open_loop": ("○", "$warning"),
    "preference": ("♥", "$accent"),
    "message": ("»", "$accent"),
    "passage": ("¶", "$secondary"),
    "code": ("§", "$secondary"),
}


def colour_of(row: Row) -> str:
    return _LOOKS.get(row["kind"], ("", "$primary"))[1] if row["status"] in LIVE else MUTED


def mark_of(row: Row) -> Content:
    shape = "✓" if row["status"] == "resolved" else _LOOKS.get(row["kind"], ("•", ""))[0]
    return text(shape, colour_of(row))


def kind_of(row: Row) -> str:
    return row["source"]["kind"] if row["kind"] == "passage" else label(row["kind"])


def due_of(row: Row) -> Content | None:
    if "due" not in row or row["status"] not in LIVE:
        return None
    days = days_until(row["due"])
    return text(when_due(row["due"]), "bold $error" if days < 0 else "$warning" * (days < 3))


def gist_of(row: Row) -> Row:
    """A commit by its subject alone, where no search has picked other words of it."""
    if kind_of(row) != "commit":
        return row
    gist = row.copy()
    gist["content"] = row["content"].partition("\n")[0]
    return gist


def headline(row: Row) -> Content:
    words = f"{row['title']}: {row['content']}" if "title" in row else row["content"]
    # A commit's subject has no full stop to end it.
    first, _, rest = words.partition("\n\n")
    shown = line(first, "" if row["status"] in LIVE else MUTED)
    return mark_of(row) + " " + dotted([shown, line(rest, MUTED)])


def facts(row: Row) -> Content:
    """The most telling first, as a narrow list cuts the end off."""
    return dotted(
        [
            text(kind_of(row), colour_of(row)),
            None if row["status"] in LIVE else text(row["status"], "bold"),
            text("disputed", "$warning") if "disputed_by" in row else None,
            text("out of date", "$warning") if "outdated_cites" in row else None,
            due_of(row),
            text("pinned", "$accent") if row.get("pinned") else None,
            line(row.get("owner") or row.get("speaker", ""), MUTED),
            line(row.get("project", ""), MUTED),
            line(in_vault(row), "$secondary"),
            line(describe_member(row), MUTED),
            text(ago(row["occurred_at"]), MUTED),
            text("inferred", f"italic {MUTED}") if row.get("inferred") else None,
            line(f"on {row['branch']}", "$warning") if "branch" in row else None,
        ]
    )


def two_lines(row: Row) -> Content:
    return lines([headline(row), Content("  ") + facts(row)])
