"""A recording's levels and warnings, as they are at this moment."""

from typing import TYPE_CHECKING

from textual import getters
from textual.content import Content
from textual.widgets import Static

from becki_tui.app.becki import BeckiApp
from becki_tui.phrases import TRACK_NAMES
from becki_tui.widgets.text import MUTED, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api
    from becki_core.meetings.recording.control import Recording

_TICK_SECONDS = 0.1
_LABEL_CELLS = 14
_MOST_CELLS = 50


class Meters(Static):
    app = getters.app(BeckiApp)

    def on_mount(self) -> None:
        self._is_looking = False
        self._timer = self.set_interval(_TICK_SECONDS, self._look, pause=True)
        self.watch(self.app, "microphone", self._switch)

    def _switch(self) -> None:
        self.display = is_on = self.app.microphone.meeting_id is not None
        (self._timer.resume if is_on else self._timer.pause)()

    def _look(self) -> None:
        if not self._is_looking and self.screen.is_current:
            self._is_looking = True
            self.app.read(self, _now, self._show, lambda _: self._show((None, None)))

    def _show(self, seen: "tuple[Recording | None, str | None]") -> None:
        self._is_looking, (recording, step) = False, seen
        if recording:
            cells = min(max(self.content_size.width - _LABEL_CELLS, 1), _MOST_CELLS)
            bars = (_bar(TRACK_NAMES[own], at, cells) for own, at in recording.levels.items())
            warnings = (text(own, "$warning") for own in recording.warnings)
            self.update(lines([*bars, *warnings, text(f"{step}…", MUTED) if step else None]))


def _now(api: "Api") -> "tuple[Recording | None, str | None]":
    from becki_core.meetings.recording.control import recording_now

    recording = recording_now(api.home)
    return recording, recording.folder.transcriber.read().get("step") if recording else None


def _bar(name: str, level: float, cells: int) -> Content:
    lit = round(min(level, 1) * cells)
    return name.ljust(_LABEL_CELLS) + text("■" * lit, "$success") + text("·" * (cells - lit), MUTED)
