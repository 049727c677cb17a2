"""The first step: where memory is kept. No server is started before it has been chosen."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from becki_core.model.errors import BeckiError
from becki_tui.screens.first_run.step import Step
from becki_tui.widgets.dialogs import Confirm
from becki_tui.widgets.lists import ItemList
from becki_tui.widgets.text import MUTED, failure, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api
    from becki_core.client.credentials import Login


class _Place(NamedTuple):
    key: Literal["signed in", "here", "server"]
    name: str
    about: str


_HERE = _Place("here", "On this machine", "It needs no account, and Becki uploads nothing.")
_SERVER = _Place("server", "On a server", "For several machines and web tools. You sign in to it.")
_STEPS_SHOWN = 4


class PlaceStep(Step):
    TITLE = "Memory"
    HEADING = "Welcome to Becki, one memory for all your AI tools."
    INTRODUCTION = (
        "It keeps what you decided, tried and promised, from your commits, notes and"
        " conversations, and hands that to whichever tool you are working with.\n\n"
        "Where should it be kept? You can change this later."
    )

    def compose_step(self) -> ComposeResult:
        self._places: ItemList[_Place] = ItemList(lambda place: place.key, _draw)
        self._hosted_at: str | None = None
        # What the server has been busy with, while it is waited for.
        self._steps: list[str] = []
        yield self._places

    def on_mount(self) -> None:
        self._places.show([_HERE, Content(), _SERVER])
        self.watch(self.app, "step", self._note_step, init=False)

    def arrive(self) -> None:
        self._places.focus()
        self.app.read(self, lambda api: api.connection.login, self._offer, self.remark)

    def on_chosen(self) -> None:
        self.proceed()

    def proceed(self) -> None:
        chosen = self._places.current
        if chosen == _SERVER:
            from becki_tui.widgets.sign_in import SignInDialog

            self.app.push_screen(SignInDialog(), lambda reply: self._reach() if reply else None)
        elif chosen == _HERE and self._hosted_at:
            detail = f"What you stored at {self._hosted_at} stays there."
            self.app.push_screen(Confirm("Sign out?", detail, "Sign out"), self._sign_out)
        else:
            self._start()

    def _offer(self, login: "Login | None") -> None:
        self._hosted_at = login.url if login else None
        places: list[_Place | Content] = [_HERE, Content(), _SERVER]
        if login:
            places[:0] = [_Place("signed in", f"On {login.url}", "As it is now."), Content()]
        self._places.show(places, from_top=login is not None)

    def _sign_out(self, is_sure: bool | None) -> None:
        def work(api: "Api") -> None:
            from becki_core.client.switching import sign_out

            sign_out(api.connection.settings)

        if is_sure:
            self.app.write(work, lambda _: self._start(), self.remark)

    def _start(self) -> None:
        self.app.begin()
        self._reach()

    def _reach(self) -> None:
        self._steps = ["Reaching the server"] if self._hosted_at else ["Starting Becki"]
        self._show_steps()
        self.app.read(self, _greet, self._end, self._end, group="start")

    def _end(self, error: BeckiError | None) -> None:
        self._steps = []
        if error:
            self.remark(failure(error) + " Enter tries again.")
        else:
            self.finish()

    def _note_step(self, step: str) -> None:
        if self._steps and step and step not in self._steps:
            self._steps.append(step)
            self._show_steps()

    def _show_steps(self) -> None:
        *done, now = self._steps[-_STEPS_SHOWN:]
        before = (text("✓ ", "$success") + line(own, MUTED) for own in done)
        self.remark(lines([*before, text("… ", "$primary") + line(now)]))


def _draw(place: _Place) -> Content:
    return lines(
        [text("▸ ", "$primary") + line(place.name, "bold"), text(f"  {place.about}", MUTED)]
    )


def _greet(api: "Api") -> None:
    from becki_core.agent.sync import introduce_user

    api.status()
    # Each repository that is added tries again.
    with suppress(BeckiError):
        introduce_user(api, Path())
