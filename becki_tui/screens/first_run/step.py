"""What the steps have in common."""

from typing import ClassVar, NamedTuple

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from becki_core.model.errors import BeckiError
from becki_tui.app.becki import BeckiApp
from becki_tui.widgets.lists import ItemList
from becki_tui.widgets.text import MUTED, column, failure, line
from becki_tui.widgets.tick import tick


class StepDone(Message):
    def __init__(self, step: "Step") -> None:
        super().__init__()
        self.step = step


class Step(Vertical):
    app = getters.app(BeckiApp)
    # In the row of steps, above the step, and below that.
    TITLE: ClassVar[str]
    HEADING: ClassVar[str]
    INTRODUCTION: ClassVar[str]

    def compose(self) -> ComposeResult:
        yield Static(self.HEADING, classes="heading")
        yield Static(self.INTRODUCTION, classes="label introduction")
        yield from self.compose_step()
        yield Static(classes="note")

    def compose_step(self) -> ComposeResult:
        raise NotImplementedError

    def arrive(self) -> None:
        """It has just been shown."""

    def reload(self) -> None:
        """The vault has changed."""

    def proceed(self) -> None:
        """Do what was chosen, and then `finish`."""
        self.finish()

    def finish(self) -> None:
        self.remark(None)
        self.post_message(StepDone(self))

    def remark(self, words: Content | BeckiError | None) -> None:
        note = self.query_one(".note", Static)
        note.display = words is not None
        note.update(failure(words) if isinstance(words, BeckiError) else words or "")


class Offer(NamedTuple):
    key: object
    name: str
    about: str
    is_on: bool = True


class Offers(ItemList[Offer]):
    """Things to tick."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "screen.next", show=False),
        Binding("space", "switch", "Tick", tooltip="Tick this one, or untick it"),
        Binding("A", "switch_all", "All or none", tooltip="Tick all of them, or none"),
    ]

    def __init__(self) -> None:
        super().__init__(lambda offer: offer.key, self._draw_offer)
        self._width = 0

    def offer(self, entries: list[Offer | Content], empty: Content | None = None) -> None:
        names = (line(own.name).cell_length for own in entries if isinstance(own, Offer))
        self._width = max(names, default=0)
        self.show(entries, empty)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default().stop()
        self.action_switch()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not action.startswith("switch") or self.current is not None

    def action_switch(self) -> None:
        if offer := self.current:
            self._set([offer], is_on=not offer.is_on)

    def action_switch_all(self) -> None:
        self._set(self.items, is_on=not all(own.is_on for own in self.items))

    def _set(self, offers: list[Offer], *, is_on: bool) -> None:
        changed = {own.key: own._replace(is_on=is_on) for own in offers}
        self.show(
            [changed.get(own.key, own) if isinstance(own, Offer) else own for own in self._entries]
        )

    def _draw_offer(self, offer: Offer) -> Content:
        name = column(offer.name, self._width, "bold" * offer.is_on)
        return tick(offer.is_on) + " " + name + line(offer.about, MUTED)
