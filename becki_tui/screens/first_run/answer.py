"""The last step: a first answer from the vault."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from becki_tui.phrases import describe_memory
from becki_tui.screens.first_run.step import Step
from becki_tui.widgets.rows import two_lines
from becki_tui.widgets.text import MUTED, empty_state, line, lines, text

_FIRST_QUESTION = "What does Becki know about me?"
_ROWS = 6
_NOTHING = empty_state(
    "Becki knows nothing about that yet.",
    "It fills as your folders are read, and as you and your AI tools tell it things.",
)


class AnswerStep(Step):
    TITLE = "First answer"
    HEADING = "You are set up. Here is a first answer."
    INTRODUCTION = "Type a question of your own. Later, [b]ctrl+k[/] asks from anywhere."

    def compose_step(self) -> ComposeResult:
        self._asked = _FIRST_QUESTION
        self._question = Input(placeholder=_FIRST_QUESTION)
        self._verdict, self._rows = Static(text("Asking…", MUTED)), Static(classes="rows")
        self._answer = VerticalScroll(self._verdict, self._rows)
        yield self._question
        yield self._answer

    def arrive(self) -> None:
        self._question.focus()
        self._ask()

    def reload(self) -> None:
        # Not a question of the user's, since each asking counts as a use of its rows.
        if self._asked == _FIRST_QUESTION:
            self._ask()

    def _ask(self) -> None:
        asked = self._asked
        self.app.read(
            self,
            lambda api: api.tool("becki_context", query=asked, limit=_ROWS),
            self._show,
            self.remark,
        )

    def on_input_submitted(self) -> None:
        asked = self._question.value.strip()
        if asked in ("", self._asked):
            self.proceed()
            return
        self._asked = asked
        self.remark(text("Asking…", MUTED))
        self._ask()

    def _show(self, reply: dict[str, Any]) -> None:
        self.remark(text(reply["note"], MUTED) if "note" in reply else None)
        verdict = _verdict(reply)
        self._verdict.display = verdict is not None
        self._verdict.update(verdict or "")
        self._rows.update(lines(map(two_lines, reply["results"])))


def _verdict(reply: dict[str, Any]) -> Content | None:
    overview = reply.get("overview")
    if overview and (overview["entries"] or overview["sources"]):
        who = "" if overview["user"] == "me" else f"You are {overview['user']}. "
        return line(f"{who}Becki holds {describe_memory(overview)}.")
    if reply["status"] == "unsure":
        return text("Becki is not sure. These are only the nearest:", "$warning")
    return _NOTHING if reply["status"] == "nothing" else None
