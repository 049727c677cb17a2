"""Users' text on its way to a widget. A plain `str` would be read as markup, so none is passed."""

from collections.abc import Iterable

from textual.content import Content

from becki_core.model.errors import BeckiError
from becki_tui.phrases import harmless

MUTED = "$muted"
# No terminal is wider, and a list is spared measuring the rest.
_LONGEST_LINE = 400
_LONGEST_NAME = 24


def text(words: object, style: str = "") -> Content:
    return Content.styled(harmless(words), style)


def line(words: object, style: str = "") -> Content:
    return text(" ".join(str(words)[: 4 * _LONGEST_LINE].split())[:_LONGEST_LINE], style)


def column(words: object, width: int, style: str = "") -> Content:
    """A name and the gap after it, in a list whose longest name has this width."""
    width = min(width, _LONGEST_NAME)
    name = line(words, style).truncate(width, ellipsis=True)
    return name + " " * (width - name.cell_length + 2)


def dotted(parts: Iterable[Content | None]) -> Content:
    return text(" · ", MUTED).join(part for part in parts if part)


def lines(parts: Iterable[Content | None]) -> Content:
    return Content("\n").join(part for part in parts if part is not None)


def failure(error: BeckiError) -> Content:
    return Content.assemble(text(error.cause, "$error"), " ", text(error.next_step, MUTED))


def empty_state(what: str, next_step: str) -> Content:
    """Our own words alone: `next_step` is markup, so that it can name a key as [b]a[/]."""
    return lines([text(what, "bold"), Content.from_markup(f"[{MUTED}]{next_step}[/]")])
