"""The standing authorization, which is read to its end before it is given."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from becki_core.client.api import Json
from becki_tui.phrases import short_path
from becki_tui.screens.board import fact, paragraphs
from becki_tui.screens.connections.teaching import STATEMENT
from becki_tui.widgets.dialogs import Confirm
from becki_tui.widgets.text import text


class ReadToEnd(Confirm):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "read_on(1)", show=False),
        Binding("up,k", "read_on(-1)", show=False),
        Binding("pagedown,space", "turn_page(1)", show=False),
        Binding("pageup", "turn_page(-1)", show=False),
    ]

    def action_turn_page(self, count: int) -> None:
        self.action_read_on(count * max(self.query_one(VerticalScroll).size.height - 1, 1))

    def action_accept(self) -> None:
        page = self.query_one(VerticalScroll)
        if page.is_vertical_scroll_end and page.size.height:
            self.dismiss(True)
        else:
            self.remark(text("Read to the end first.", "$warning"))
            page.scroll_page_down(animate=False)


class Authorization(ReadToEnd):
    def __init__(self, files: list[Json]) -> None:
        places = ", ".join(short_path(own["file"]) for own in files)
        detail = paragraphs([text(STATEMENT), fact("It goes, with Becki's rules, into", places)])
        super().__init__("Write this in your name?", detail, "Write it", is_grave=False)
