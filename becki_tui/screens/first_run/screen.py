"""The frame around the steps: where one is, and the ways on and back."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Static

from becki_core.model.home import write_private
from becki_tui.screens.first_run.answer import AnswerStep
from becki_tui.screens.first_run.folders import FoldersStep
from becki_tui.screens.first_run.place import PlaceStep
from becki_tui.screens.first_run.reading import ReadingStep
from becki_tui.screens.first_run.step import StepDone
from becki_tui.screens.first_run.tools import ToolsStep
from becki_tui.screens.page import Page
from becki_tui.widgets.dialogs import button
from becki_tui.widgets.text import MUTED, text

if TYPE_CHECKING:
    from becki_core.client.api import Api


class FirstRunScreen(Page):
    CSS_PATH = "first_run.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next", "Continue", show=False, tooltip="Do this step, and go on"),
        Binding("escape", "back", "Back", show=False, tooltip="Go back a step"),
        Binding("s", "skip", "Skip", show=False, tooltip="Go on without doing this step"),
        Binding("q", "app.quit", "Quit", tooltip="Quit; setting up goes on from here next time"),
    ]

    def compose_body(self) -> ComposeResult:
        self._steps = [PlaceStep(), FoldersStep(), ToolsStep(), ReadingStep(), AnswerStep()]
        # None while the user is on another page.
        self._at: int | None = None
        self._trail = Static(id="trail")
        self._buttons = {
            "back": button("Back", "back", "esc"),
            "skip": button("Skip", "skip", "s"),
            "next": button("Continue", "next", "enter", "-main"),
            "end": button("Open Home", "next", "enter", "-main"),
        }
        for own in self._buttons.values():
            own.can_focus = False
        with Vertical(id="card", classes="pane"):
            yield self._trail
            yield from self._steps
            yield HorizontalGroup(*self._buttons.values(), id="ways")

    def on_screen_resume(self) -> None:
        if self._at is None:
            self._show(0)
            self.app.read(self, _step_reached, self._take_up)

    def on_screen_suspend(self) -> None:
        if self.app.current_mode != self.name:
            self._leave()

    def reload(self) -> None:
        if self._at is not None:
            self._steps[self._at].reload()
            self._show_buttons()

    def on_step_done(self, event: StepDone) -> None:
        if self._steps.index(event.step) == self._at:
            self._move(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_last, has_begun = self._at == len(self._steps) - 1, self.app.check_action("go", ())
        allowed = {"back": bool(self._at), "skip": has_begun and not is_last}
        return allowed.get(action, True)

    def action_next(self) -> None:
        self._steps[self._at or 0].proceed()

    def action_back(self) -> None:
        self._move(-1)

    def action_skip(self) -> None:
        self._move(1)

    def _move(self, by: int) -> None:
        to = (self._at or 0) + by
        if to == len(self._steps):
            self.app.call_later(self.app.go, "home")
            return
        self._show(to)
        self.app.write(partial(_note_step, to))

    def _take_up(self, reached: int) -> None:
        if self._at == 0 and 0 < reached < len(self._steps):
            self._show(reached)

    def _leave(self) -> None:
        self._at = None
        self.app.write(lambda api: api.home.first_run.unlink(missing_ok=True))

    def _show(self, at: int) -> None:
        self._at, names = at, []
        self.set_focus(None)
        for place, step in enumerate(self._steps):
            step.display = place == at
            if place == at:
                names.append(text(f"● {step.TITLE}", "bold $primary"))
            else:
                names.append(text(f"{'•' if place < at else '○'} {step.TITLE}", MUTED))
        self._trail.update(text(" ── ", "$line").join(names))
        self.query_one("#card").border_title = f"Set up: step {at + 1} of {len(self._steps)}"
        self._show_buttons()
        self._steps[at].arrive()

    def _show_buttons(self) -> None:
        is_last = self._at == len(self._steps) - 1
        for name, own in self._buttons.items():
            own.display = name != ("next" if is_last else "end") and self.check_action(name, ())


def _step_reached(api: "Api") -> int:
    home = api.home
    with suppress(OSError, ValueError):
        if api.connection.login or home.token.exists():
            return int(home.first_run.read_bytes())
    return 0


def _note_step(step: int, api: "Api") -> None:
    api.home.create()
    write_private(api.home.first_run, str(step))
