"""Parts of forms."""

from collections.abc import Iterable

from textual.containers import HorizontalGroup
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Static

from becki_tui.phrases import harmless


def labelled(fields: dict[str, Widget], id: str | None = None) -> HorizontalGroup:
    pairs = ((Static(name, classes="label"), field) for name, field in fields.items())
    return HorizontalGroup(*(own for pair in pairs for own in pair), id=id, classes="labelled")


def suggesting(names: Iterable[str]) -> SuggestFromList:
    return SuggestFromList(map(harmless, names), case_sensitive=False)
