"""After an entry is stored: the older ones that it may replace or finish, one at a time."""

from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from becki_core.model.errors import BeckiError
from becki_core.model.rows import Row
from becki_tui.widgets.dialogs import Dialog, button
from becki_tui.widgets.rows import facts, headline
from becki_tui.widgets.text import MUTED, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_QUESTIONS = {"may_replace": "Does it replace this?", "may_close": "Does it finish this?"}

Hint = tuple[str, Row]


def hints_in(reply: dict[str, Any]) -> list[Hint]:
    found = {row["row_id"]: (name, row) for name in _QUESTIONS for row in reply.get(name, [])}
    return list(found.values())


class Hints(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "accept", "Yes"),
        Binding("n", "skip", "No"),
    ]

    def __init__(self, new: Row, hints: list[Hint]) -> None:
        super().__init__("Remembered", "Yes")
        self._new, self._hints, self._place = new, hints, 0
        self._question = Static()

    def compose_fields(self) -> ComposeResult:
        yield self._question

    def compose_buttons(self) -> ComposeResult:
        yield button("Close", "cancel", "esc")
        yield button("No", "skip", "n")
        yield button("Yes", "accept", "y", "-main")

    def on_mount(self) -> None:
        self._show()

    def action_skip(self) -> None:
        if self._is_saving:
            return
        if self._place + 1 == len(self._hints):
            self._close_when_seen(None)
        else:
            self._place += 1
            self._show()

    def action_accept(self) -> None:
        if self._is_saving:
            return
        name, older = self._hints[self._place]
        newer = self._new["row_id"] if name == "may_replace" else None

        def resolve(api: "Api") -> None:
            api.tool("becki_resolve", row_id=older["row_id"], superseded_by=newer)

        def ended(error: BeckiError | None) -> None:
            self._is_saving = False
            if error:
                (self.remark if self._is_open else self.app.complain)(error)
            elif self._is_open:
                self.action_skip()

        self._is_saving = True
        self.remark(text("Saving…", MUTED))
        self.app.write(resolve, ended, ended)

    def _show(self) -> None:
        name, older = self._hints[self._place]
        count = f"  {self._place + 1} of {len(self._hints)}" * (len(self._hints) > 1)
        question = text(_QUESTIONS[name], "bold $warning") + text(count, MUTED)
        older_lines = [headline(older), Content("  ") + facts(older)]
        self._question.update(lines([headline(self._new), Content(), question, *older_lines]))
        self.remark(None)
