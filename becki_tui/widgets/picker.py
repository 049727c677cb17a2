"""Choosing which of the repositories that were found to read."""

from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Label, OptionList

from becki_tui.printing.terminal import one_line


class RepositoryPicker(App[list[Path]]):
    """Returns the chosen ones, or None if the user backs out.

    Not a SelectionList, whose two states differ in colour alone.
    """

    CSS_PATH = "picker.tcss"
    ENABLE_COMMAND_PALETTE = False
    INLINE_PADDING = 0
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", priority=True),
        Binding("space", "switch"),
        Binding("a", "switch_all"),
        Binding("escape,ctrl+c,q", "quit", priority=True),
    ]

    def __init__(self, repositories: list[Path]) -> None:
        super().__init__(ansi_color=True)
        self._repositories = repositories
        self._chosen = set(repositories)
        self._lines = OptionList(*map(self._line, repositories))

    def compose(self) -> ComposeResult:
        yield Label("Which of these should Becki read?", id="question")
        yield self._lines
        yield Label("↑↓ move · space switches one · a all · enter goes on · esc stops", id="keys")

    def on_option_list_option_selected(self) -> None:
        self.action_switch()

    def action_switch(self) -> None:
        self._choose(self._chosen ^ {self._repositories[self._lines.highlighted or 0]})

    def action_switch_all(self) -> None:
        self._choose(set() if self._chosen else set(self._repositories))

    def action_accept(self) -> None:
        self.exit([path for path in self._repositories if path in self._chosen])

    def _choose(self, chosen: set[Path]) -> None:
        self._chosen = chosen
        for place, path in enumerate(self._repositories):
            self._lines.replace_option_prompt_at_index(place, self._line(path))

    def _line(self, path: Path) -> Text:
        mark = "[x] " if path in self._chosen else "[ ] "
        return Text.assemble(mark, one_line(path.name, "bold"), "  ", one_line(path.parent, "dim"))
