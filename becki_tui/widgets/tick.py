"""On or off, told by shape. Textual's own checkbox tells it by colour alone."""

from textual.content import Content
from textual.widgets import Checkbox

from becki_tui.widgets.text import MUTED, text


def tick(is_on: bool) -> Content:
    return text("[✓]", "$success") if is_on else text("[ ]", MUTED)


class Tick(Checkbox):
    @property
    def _button(self) -> Content:
        return tick(self.value)
