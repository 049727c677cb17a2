"""A list of things, which keeps the user's place when it is filled anew."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from textual import getters
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import MouseDown
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from becki_tui.app.becki import BeckiApp
from becki_tui.widgets.text import MUTED, text

T = TypeVar("T")

_NEAR_THE_END = 10
# A click on one does what space does.
_TICKS = ("[✓]", "[ ]")


class _AboutItem(Message):
    def __init__(self, sender: "ItemList[Any]") -> None:
        super().__init__()
        self.list, self.item = sender, sender.current

    @property
    def control(self) -> "ItemList[Any]":
        return self.list


class Moved(_AboutItem):
    """Another item is under the cursor, or that one has changed. None in an empty list."""


class Chosen(_AboutItem):
    """With enter, or a click on the item that the cursor is on."""


class NearEnd(Message):
    """Time to fetch the next page."""


class ItemList(OptionList, Generic[T]):
    app = getters.app(BeckiApp)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
        Binding("g", "first", show=False),
        Binding("G", "last", show=False),
    ]

    def __init__(self, key: Callable[[T], object], draw: Callable[[T], Content]) -> None:
        super().__init__(markup=False)
        self._key, self._draw = key, draw
        # A heading is Content, and no item is.
        self._entries: list[T | Content] = []
        self._empty = text("Loading…", MUTED)
        self._told: T | None = None
        self._was_on: int | None = None
        self._was_at_edge = False

    @property
    def items(self) -> list[T]:
        return [own for own in self._entries if not isinstance(own, Content)]

    @property
    def current(self) -> T | None:
        place = self.highlighted
        own = self._entries[place] if place is not None and place < len(self._entries) else None
        return None if isinstance(own, Content) else own

    def on_mount(self) -> None:
        if not self.option_count:
            self.show([], self._empty)

    def show(
        self,
        entries: Sequence[T | Content],
        empty: Content | None = None,
        *,
        from_top: bool = False,
    ) -> None:
        """Items, with headings between them. `empty` says what to do when there are none."""
        if entries and list(entries) == self._entries and not from_top:
            return
        current, place, scrolled = self.current, self.highlighted or 0, self.scroll_y
        self._entries, self._empty = list(entries), empty or self._empty
        self.set_class(not entries, "-empty")
        self.set_options(map(self._option, entries or [self._empty]))
        places = {
            self._key(own): at for at, own in enumerate(entries) if not isinstance(own, Content)
        }
        if from_top or current is None:
            place = scrolled = 0
        else:
            place = places.get(self._key(current), place)
        self.scroll_to(y=scrolled, animate=False, immediate=True, force=True)
        # If it has gone, on to the one that moved up.
        self.highlighted = min(
            places.values(), key=lambda at: (at < place, abs(at - place)), default=None
        )
        self._tell()

    def go_to(self, key: object) -> None:
        for place, own in enumerate(self._entries):
            if not isinstance(own, Content) and self._key(own) == key:
                self.highlighted = place

    def action_cursor_down(self) -> None:
        # Not round to the top: more may be on its way.
        if self.items and self.current is not self.items[-1]:
            super().action_cursor_down()

    def action_cursor_up(self) -> None:
        if self.items and self.current is not self.items[0]:
            super().action_cursor_up()
        else:
            self.scroll_home(animate=False)

    def action_first(self) -> None:
        super().action_first()
        # Also to the heading above it.
        self.scroll_home(animate=False)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if new_value > old_value and new_value >= self.max_scroll_y - _NEAR_THE_END:
            self.post_message(NearEnd())

    def on_mouse_down(self, event: MouseDown) -> None:
        self._was_on = self.highlighted
        self._was_at_edge = 0 <= event.x - self.gutter.left < len(_TICKS[0])

    def on_key(self) -> None:
        self._was_on, self._was_at_edge = None, False

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        self._tell()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self._was_at_edge and str(event.option.prompt).startswith(_TICKS):
            self.app.simulate_key("space")
        elif self._was_on in (None, event.option_index) and self.current is not None:
            self.post_message(Chosen(self))

    def _tell(self) -> None:
        if self.current != self._told:
            self._told = self.current
            self.post_message(Moved(self))
            self.refresh_bindings()

    def _option(self, entry: T | Content) -> Option:
        if isinstance(entry, Content):
            return Option(entry, disabled=True)
        return Option(self._draw(entry))
