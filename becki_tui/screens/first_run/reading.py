"""The fourth step: watching the backfill, for as long as one cares to."""

from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from becki_tui.screens.first_run.step import Step
from becki_tui.widgets.backfill import BackfillMeter, Surveyed, standing
from becki_tui.widgets.lists import ItemList
from becki_tui.widgets.text import column, empty_state, line

_NO_FOLDERS = empty_state(
    "No folder was chosen, so there is nothing to read.",
    "Press [b]esc[/] to go back, or add some later in Projects.",
)


class ReadingStep(Step):
    TITLE = "Backfill"
    HEADING = "Becki reads your history, newest first."
    INTRODUCTION = "There is no need to wait: it goes on, even after you close the app."

    def compose_step(self) -> ComposeResult:
        self._meter, self._width = BackfillMeter(), 0
        self._folders: ItemList[dict[str, Any]] = ItemList(lambda own: own["path"], self._draw)
        self._folders.can_focus = False
        yield self._meter
        yield self._folders

    def arrive(self) -> None:
        self._meter.reload()

    def reload(self) -> None:
        self._meter.reload()

    def on_surveyed(self, event: Surveyed) -> None:
        folders = event.survey["projects"]
        self._width = max((line(own["project"]).cell_length for own in folders), default=0)
        self._folders.show(folders, _NO_FOLDERS)

    def _draw(self, folder: dict[str, Any]) -> Content:
        return column(folder["project"], self._width) + standing(folder)
