"""A page of things to switch and change: a list, and beside it what the one in hand means."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from becki_core.model.errors import BeckiError
from becki_tui.screens.page import Page
from becki_tui.widgets.dialogs import Confirm
from becki_tui.widgets.lists import ItemList
from becki_tui.widgets.text import MUTED, failure, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

T = TypeVar("T")

NO_MARK = Content("   ")
FAULT = text(" ✗ ", "bold $error")
DOUBT = text(" ! ", "bold $warning")
_NAME_WIDTHS = {"-narrow": 20, "-wide": 30}


class Item(NamedTuple):
    key: str
    # Three cells wide.
    mark: Content
    name: str
    state: Content
    # Paragraphs.
    details: Sequence[Content | None]
    # The page's actions that apply to it, and the one of them that enter takes.
    actions: Sequence[str] = ()
    opens: str = ""
    facts: Mapping[str, Any] = {}
    width: int = 0


Sections = Mapping[str, Iterable[Item]]


def item_key(key: str, action: str, word: str, meaning: str) -> Binding:
    """For those items that list `action`."""
    return Binding(key, f"with_item('{action}')", word, tooltip=meaning)


def fact(name: str, value: object) -> Content:
    return lines([text(name, MUTED), line(value)])


def done(words: str) -> Content:
    return text(f"✓ {words}", "$success")


def paragraphs(parts: Iterable[Content | None]) -> Content:
    return Content("\n\n").join(part for part in parts if part)


def unreadable(key: str, error: BeckiError) -> Item:
    return Item(key, FAULT, "Cannot be read", Content(), [failure(error)])


def part_of(
    survey: Mapping[str, Any], name: str, items: Callable[[Any], Iterable[Item]]
) -> Iterable[Item]:
    found = survey[name]
    return [unreadable(name, found)] if isinstance(found, BeckiError) else items(found)


class Board(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "focus('ItemList')", show=False)]

    def compose_body(self) -> ComposeResult:
        self._list: ItemList[Item] = ItemList(lambda item: item.key, _draw)
        self._list.add_class("pane").border_title = (self.name or "").title()
        self._details = Static()
        self._pane = VerticalScroll(self._details, id="details", classes="pane")
        self._busy: set[str] = set()
        self._outcomes: dict[str, Content] = {}
        self._shown = ""
        yield Horizontal(self._list, self._pane)

    def sections(self) -> Sections:
        """From what has been read so far. It must not wait."""
        raise NotImplementedError

    @property
    def item(self) -> Item:
        assert self._list.current, "`check_action` has seen to that."
        return self._list.current

    def redraw(self) -> None:
        width = _NAME_WIDTHS["-wide" if self.has_class("-wide") else "-narrow"]
        entries: list[Item | Content] = []
        for heading, items in self.sections().items():
            if sized := [own._replace(width=width) for own in items]:
                entries += [text("\n" * bool(entries) + heading, f"bold {MUTED}"), *sized]
        self._list.show(entries)

    def change(
        self,
        work: Callable[["Api"], T],
        tell: Callable[[T], Content],
        question: Confirm | None = None,
        key: str | None = None,
    ) -> None:
        """The outcome is shown with the item, or as a notice if the user has moved on."""
        own = key or self.item.key

        def ended(outcome: Content, error: BeckiError | None = None) -> None:
            self._busy.discard(own)
            if own == self._shown and self.is_current:
                self.show_outcome(outcome)
            elif error:
                self.app.complain(error)
            else:
                self.app.say(outcome.plain)

        def begin(is_sure: bool | None) -> None:
            if is_sure and own not in self._busy:
                self._busy.add(own)
                self.on_moved()
                # Most are changes to files, which must not wait behind a server that hangs.
                self.app.write(
                    work,
                    lambda result: ended(tell(result)),
                    lambda error: ended(failure(error), error),
                    in_order=False,
                )

        if question:
            self.app.push_screen(question, begin)
        else:
            begin(True)

    def remove_item(self, question: Confirm, work: Callable[["Api"], object], said: str) -> None:
        """Told by a notice, since the item goes."""

        def begin(is_sure: bool | None) -> None:
            if is_sure:
                self.app.write(work, lambda _: self.app.say(said), in_order=False)

        self.app.push_screen(question, begin)

    def show_outcome(self, outcome: Content) -> None:
        self._outcomes = {self._shown: outcome}
        self._pane.scroll_home(animate=False)
        self.on_moved()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_moved(self) -> None:
        if not (item := self._list.current):
            return
        if item.key != self._shown:
            self._shown, self._outcomes = item.key, {}
            self._pane.scroll_home(animate=False)
        news = text("Working…", MUTED) if item.key in self._busy else self._outcomes.get(item.key)
        self._pane.border_title = line(item.name)
        # A failure may be the very problem that the item tells of.
        rest = (own for own in item.details if own and not (news and own.plain in news.plain))
        self._details.update(paragraphs([news, *rest]))

    async def on_chosen(self) -> None:
        if self.item.opens:
            await self.run_action(self.item.opens)
        else:
            self._pane.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        item = self._list.current
        return action != "with_item" or bool(item and parameters[0] in item.actions)

    async def action_with_item(self, action: str) -> None:
        await self.run_action(action)


def _draw(item: Item) -> Content:
    name = line(item.name)
    if item.state:
        name = name.truncate(item.width, ellipsis=True, pad=True)
    return Content.assemble(item.mark, " ", name, " ", item.state)
