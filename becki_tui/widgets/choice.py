"""Picking one of many, and a field that shows what was picked."""

from collections.abc import Mapping
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from becki_tui.widgets.dialogs import Dialog
from becki_tui.widgets.lists import Chosen, ItemList
from becki_tui.widgets.text import MUTED, line, text

T = TypeVar("T")

# For a screen whose list is steered while its input keeps the focus.
STEERING: list[BindingType] = [
    Binding("down", "steer('cursor_down')", show=False),
    Binding("up", "steer('cursor_up')", show=False),
    Binding("pagedown", "steer('page_down')", show=False),
    Binding("pageup", "steer('page_up')", show=False),
]
# The same on every page, and no letter, as Ask's input would take that.
PROJECT_KEY = "ctrl+o"


class _Option(NamedTuple):
    value: object
    name: str


class Choice(Dialog[T]):
    """Gives the value. None means that the user backed out, so it is no value to offer."""

    ACCEPT_KEY = "enter"
    BINDINGS: ClassVar[list[BindingType]] = STEERING

    def __init__(self, title: str, options: Mapping[T, str], current: T | None = None) -> None:
        super().__init__(title, "Choose")
        self._options = [_Option(*pair) for pair in options.items()]
        self._current = current
        self._input = Input(placeholder="Type to narrow the list")
        self._list: ItemList[_Option] = ItemList(lambda own: own.value, self._draw)
        self._list.can_focus = False

    def compose_fields(self) -> ComposeResult:
        yield self._input
        yield self._list

    def on_mount(self) -> None:
        self._list.show(self._options)
        self._list.go_to(self._current)

    def on_input_changed(self, event: Input.Changed) -> None:
        typed = event.value.strip().casefold()
        matching = [own for own in self._options if typed in own.name.casefold()]
        matching.sort(key=lambda own: not own.name.casefold().startswith(typed))
        self._list.show(matching, text("Nothing has that name.", MUTED), from_top=bool(typed))

    def on_chosen(self, _: Chosen) -> None:
        self.action_accept()

    async def action_steer(self, action: str) -> None:
        await self._list.run_action(action)

    def action_accept(self) -> None:
        if self._list.current:
            self.dismiss(self._list.current.value)  # type: ignore[arg-type]

    def _draw(self, option: _Option) -> Content:
        return text("✓ " if option.value == self._current else "  ", "$primary") + line(option.name)


class Chip(Static, Generic[T], can_focus=True):
    """A value among `options`, which a click, enter or space lets the user change."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "choose", "Change", tooltip="Choose another value")
    ]

    class Changed(Message):
        pass

    def __init__(
        self,
        title: str,
        options: Mapping[T, str],
        value: T,
        *,
        key: str = "",
        id: str | None = None,
        widest: int = 24,
    ) -> None:
        super().__init__(id=id)
        self.options, self.value = options, value
        self._title, self._key, self._usual = title, key.replace("ctrl+", "^"), value
        self._widest = widest
        self.set(value)

    @property
    def is_set(self) -> bool:
        return self.value != self._usual

    def set(self, value: T) -> None:
        self.value = value
        name = line(self.options.get(value, value)).truncate(self._widest, ellipsis=True)
        key = text(f"{self._key} " * bool(self._key), "bold $primary")
        self.update(key + name + text(" ▾", MUTED))
        self.set_class(self.is_set and bool(self._key), "-set")

    def reset(self) -> None:
        self.set(self._usual)

    def on_click(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        self.app.push_screen(Choice(self._title, self.options, self.value), self.chosen)

    def chosen(self, value: T | None) -> None:
        if value is not None and value != self.value:
            self.set(value)
            self.post_message(self.Changed())
