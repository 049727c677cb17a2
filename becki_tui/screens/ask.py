"""Ask: results while the question is typed, and beside them the row in full."""

from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Input, Static

from becki_core.model.errors import BeckiError
from becki_core.model.rows import Row
from becki_tui.phrases import describe_memory, plural
from becki_tui.screens.page import Page
from becki_tui.widgets.choice import PROJECT_KEY, STEERING, Chip
from becki_tui.widgets.lists import Moved
from becki_tui.widgets.row_detail import RowDetail, is_queued
from becki_tui.widgets.row_list import RowList
from becki_tui.widgets.rows import facts, headline
from becki_tui.widgets.text import MUTED, empty_state, failure, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

_TYPING_SECONDS = 0.2
_ROWS, _TOKENS = 12, 8_000
_VERDICTS = {
    "found": ("✓ Found", "$success", "The first rows answer it."),
    "unsure": ("? Not sure", "$warning", "These are only the nearest."),
    "nothing": ("✗ Nothing", MUTED, ""),
}


class _Question(NamedTuple):
    words: str
    project: str
    is_code: bool

    def put(self, api: "Api", *, is_final: bool) -> dict[str, Any]:
        asked = {"query": self.words, "project": self.project or None, "limit": _ROWS}
        if self.is_code:
            return api.tool("becki_code", **asked)
        if is_final:
            return api.tool("becki_context", **asked, max_tokens=_TOKENS)
        return api.peek(**asked, max_tokens=_TOKENS)


class _QuestionInput(Input):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Whoever only leafs through the pages, or wants help, is not caught in it."""
        is_blank = self.selected_text == self.value
        return super().check_consume_key(key, character) and not (
            is_blank and character in ("[", "]", "?")
        )

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and not self.check_consume_key(event.key, event.character):
            event.prevent_default()


class AskScreen(Page):
    CSS_PATH = "ask.tcss"
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(PROJECT_KEY, "project", show=False, tooltip="Ask one project, or the whole vault"),
        Binding("ctrl+l", "switch", show=False, tooltip="Switch between memory and code"),
        Binding("ctrl+g", "write", "Answer", tooltip="Have the server's LLM write an answer"),
        Binding("enter", "open", "Open", priority=True, tooltip="Go to the row under the cursor"),
        Binding("slash", "question", show=False, tooltip="Change the question"),
        Binding("escape", "back", "Back", tooltip="Go back to the page before"),
        *STEERING,
    ]

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._input = _QuestionInput(placeholder="Why did we…", select_on_focus=False)
        self._project = Chip("Project", {"": "whole vault"}, "", key=PROJECT_KEY)
        self._where = Chip("Search", {False: "memory", True: "code"}, False, key="^l")
        self._project.can_focus = self._where.can_focus = False
        self._verdict, self._written = Static(id="verdict"), Static(id="written")
        self._list = RowList(self._draw)
        self._detail = RowDetail(classes="pane")
        self._timer: Timer | None = None
        # The one whose results are shown, the one that enter was pressed on, and counted as asked.
        self._answered: _Question | None = None
        self._final: _Question | None = None
        self._counted: _Question | None = None
        self._cited: list[str] = []
        self._is_searching = self._is_outdated = False

    @property
    def _question(self) -> _Question:
        return _Question(self._input.value.strip(), self._project.value, self._where.value)

    def compose_body(self) -> ComposeResult:
        with HorizontalGroup(id="question"):
            yield from (self._input, self._project, self._where)
        yield self._verdict
        yield self._written
        with Container(id="panes"):
            yield self._list.add_class("pane")
            yield self._detail

    def on_mount(self) -> None:
        self._detail.border_title = text("In full")
        self._clear(self._invitation())
        self.watch(self.app, "health", self.refresh_bindings, init=False)

    def reload(self) -> None:
        def offer(names: list[str]) -> None:
            self._project.options = {"": "whole vault"} | {name: name for name in names}

        self.app.read(self, lambda api: api.list_projects(), offer, bool, group="projects")
        if self._timer is None:
            self._search()

    def on_input_changed(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_TYPING_SECONDS, self._search)

    def on_chip_changed(self) -> None:
        self._input.placeholder = "A name, or what it does" if self._where.value else "Why did we…"
        self._search()

    def on_moved(self, event: Moved) -> None:
        self._detail.show(event.item)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "write":
            is_answered = self._answered == self._question and bool(self._list.items)
            return is_answered and "llm" in self.app.health.status
        return action != "open" or self.focused is self._input

    def action_question(self) -> None:
        self.set_focus(self._input)
        self._input.select_all()

    def action_project(self) -> None:
        self._project.action_choose()

    def action_switch(self) -> None:
        self._where.chosen(not self._where.value)

    async def action_steer(self, action: str) -> None:
        await self._list.run_action(action)

    def action_open(self) -> None:
        self._final = self._question
        if self._answered == self._final and self._list.current:
            if self._detail.display:
                self.set_focus(self._list)
            else:
                self._list.action_select()
        if self._final != self._counted or self._final != self._answered:
            self._search()

    async def action_back(self) -> None:
        if self.focused is self._detail:
            self.set_focus(self._list)
        else:
            await self.app.go(self.app.previous_page)

    def action_write(self) -> None:
        words = self._question.words
        ids = [row["row_id"] for row in self._list.items if not is_queued(row)]
        self._show_written(text("Writing…", MUTED))
        self.app.read(
            self,
            lambda api: api.write_answer(words, ids),
            self._wrote,
            lambda error: self._show_written(failure(error)),
            group="answer",
        )

    def _search(self) -> None:
        """One at a time: a search that nobody waits for any more still keeps the server busy."""
        if self._timer:
            self._timer.stop()
        self._timer, question = None, self._question
        self._is_outdated = self._is_searching
        if not question.words:
            self._clear(self._invitation())
        elif not self._is_searching:
            is_final = question == self._final != self._counted
            self._is_searching = True
            self._counted = question if is_final else self._counted
            if question != self._answered:
                self._list.border_subtitle = text("Searching…")
            self.app.read(
                self,
                lambda api: question.put(api, is_final=is_final),
                lambda reply: self._searched(question, reply),
                lambda error: self._searched(question, error),
            )

    def _searched(self, question: _Question, outcome: dict[str, Any] | BeckiError) -> None:
        self._is_searching, self._list.border_subtitle = False, None
        if question == self._question:
            if not isinstance(outcome, BeckiError):
                self._show(question, outcome)
            elif question == self._answered:
                self.complain_if_news(outcome)
            else:
                way_on = empty_state("", "[b]enter[/] tries again.")
                self._clear(lines([failure(outcome), way_on]))
        if self._is_outdated:
            self._search()

    def _show(self, question: _Question, reply: dict[str, Any]) -> None:
        is_new, rows = question != self._answered, reply["results"]
        word, colour, meaning = _VERDICTS[reply["status"]]
        if overview := reply.get("overview"):
            meaning = f"Becki holds {describe_memory(overview)}."
        verdict = text(word, f"bold {colour}") + "  " + line(meaning, MUTED)
        note = line(reply["note"], "$warning") if "note" in reply else None
        if is_new:
            self._drop_written()
        self._answered = question
        self._verdict.update(lines([verdict, note]))
        self._list.set_class(reply["status"] == "unsure", "-unsure")
        count = plural(len(rows), "row") + " near it" * (reply["status"] == "unsure")
        self._list.border_title = text(count if rows else "Results")
        wider = " [b]^o[/] asks the whole vault." * bool(question.project)
        other = "memory" if question.is_code else "code"
        way_on = f"Try other words.{wider} [b]^l[/] searches {other}."
        # A note tells why less than everything was searched.
        none = "Nothing in what was searched." if note else "Becki knows nothing about that."
        self._list.show(rows, empty_state(none, way_on), from_top=is_new)
        self.refresh_bindings()

    def _clear(self, instead: Content) -> None:
        self._answered = None
        self._drop_written()
        self._verdict.update()
        self._list.remove_class("-unsure").border_title = text("Results")
        self._list.show([], instead)

    def _wrote(self, reply: dict[str, Any]) -> None:
        if not (answer := reply.get("answer")):
            self._show_written(line(reply.get("note", "These rows do not answer it."), "$warning"))
            return
        self._cited = answer["cites"]
        self._list.redraw()
        credit = line(f"Written by the model {answer['model']} from the rows marked cited.", MUTED)
        self._show_written(lines([text(answer["text"], "italic"), credit]))

    def _show_written(self, words: Content) -> None:
        self._written.update(words)
        self._written.display = bool(words)

    def _drop_written(self) -> None:
        self.workers.cancel_group(self, "answer")
        self._cited = []
        self._show_written(Content())

    def _draw(self, row: Row) -> Content:
        cited = text("cited · " * (row["row_id"] in self._cited), "bold $accent")
        return lines([headline(row), Content("  ") + cited + facts(row)])

    def _invitation(self) -> Content:
        if self._where.value:
            return empty_state("Find a function or class.", "Type its name, or what it does.")
        return empty_state(
            "Ask in plain words.",
            "Why do sessions live in Postgres?\nWhat did I promise last week?\n\n"
            "Results come as you type. [b]↑[/] [b]↓[/] move through them, [b]enter[/] opens one.",
        )
