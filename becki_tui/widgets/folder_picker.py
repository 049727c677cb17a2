"""Choosing a folder: type or paste its path, or walk there."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from becki_tui.phrases import harmless, plural, short_path
from becki_tui.widgets.choice import STEERING
from becki_tui.widgets.dialogs import Dialog, button
from becki_tui.widgets.folder_listing import Listing, list_folders, pasted_path
from becki_tui.widgets.lists import Chosen, ItemList
from becki_tui.widgets.text import MUTED, failure, line, text

_TYPING_SECONDS = 0.03
_SLOW_SECONDS = 0.4
_MARKS = {"repository": "$success", "notes": "$secondary", "unreadable": "$error"}


class _Way(NamedTuple):
    leads: Literal["here", "up", "in"]
    path: Path
    mark: str = ""


class _PathInput(Input):
    def on_paste(self, event: events.Paste) -> None:
        """A whole path replaces what is there."""
        path = pasted_path(event.text)
        if path.startswith(("/", "~")):
            self.value = ""
        event.prevent_default().stop()
        self.insert_text_at_cursor(_typeable(path))


class FolderPicker(Dialog[Path]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *STEERING,
        Binding("tab", "complete", show=False),
        Binding("shift+tab", "go_up", show=False),
    ]

    def __init__(
        self, title: str = "Choose a folder", verb: str = "Choose", start: Path | None = None
    ) -> None:
        super().__init__(title, verb)
        self._path = _PathInput(select_on_focus=False)
        self._ways: ItemList[_Way] = ItemList(lambda way: way[:2], self._draw)
        self._ways.can_focus = False
        self._listing, self._listed = Listing(None, []), ""
        # A name may hold characters that cannot be shown, let alone typed.
        self._opened: dict[str, Path] = {}
        # What a key asked for before the disk had answered.
        self._waiting: Callable[[], None] | None = None
        self._start = start

    def compose_fields(self) -> ComposeResult:
        yield self._path
        yield self._ways
        yield Static("↑↓ move · enter opens · tab completes · shift+tab goes up", classes="label")

    def compose_buttons(self) -> ComposeResult:
        for own in (
            button("Cancel", "cancel", "esc"),
            button(self._verb or "", "accept", "^s", "-main"),
        ):
            own.can_focus = False
            yield own

    def on_mount(self) -> None:
        self._open(self._start or Path.home())

    def on_input_changed(self) -> None:
        typed = self._path.value
        # As in a shell, a second start drops what came before it.
        for start in ("//", "/~/"):
            if start in typed:
                self._type(start[1:] + typed.rpartition(start)[2])
                return
        above, slash, name = (typed if typed.strip("~") else "~/").rpartition("/")
        base = self._opened.get(above + slash) or Path(above + slash)
        show = partial(self._show, typed)
        self.app.read(
            self, lambda _: list_folders(base, name), show, self.remark, delay=_TYPING_SECONDS
        )
        self.set_timer(_SLOW_SECONDS, partial(self._tell_if_slow, typed))

    def on_input_submitted(self, event: Input.Submitted) -> None:  # type: ignore[override]
        event.prevent_default()
        self._once_listed(self._follow)

    def on_chosen(self, _: Chosen) -> None:
        self._follow()

    def action_accept(self) -> None:
        self._once_listed(self._choose)

    def action_complete(self) -> None:
        self._once_listed(self._complete)

    def action_go_up(self) -> None:
        if folder := self._listing.folder:
            self._open(folder.path.parent)
        else:
            self._type("".join(self._path.value.rstrip("/").rpartition("/")[:2]))

    async def action_steer(self, action: str) -> None:
        await self._ways.run_action(action)

    def _once_listed(self, act: Callable[[], None]) -> None:
        if self._listed == self._path.value:
            act()
        else:
            self._waiting = act

    def _follow(self) -> None:
        if (way := self._ways.current) and way.leads == "here":
            self.dismiss(way.path)
        elif way:
            self._open(way.path)

    def _choose(self) -> None:
        way, folder = self._ways.current, self._listing.folder
        if way and way.leads == "in" and way.mark == "unreadable":
            self._open(way.path)
        elif way and way.leads == "in":
            self.dismiss(way.path)
        elif folder:
            self.dismiss(folder.path)

    def _complete(self) -> None:
        if way := self._ways.current:
            self._open(way.path)

    def _open(self, folder: Path) -> None:
        typed = _typeable(short_path(folder)).rstrip("/") + "/"
        self._opened[typed] = folder
        self._type(typed)

    def _type(self, typed: str) -> None:
        self._path.value = typed
        self._path.cursor_position = len(typed)

    def _tell_if_slow(self, typed: str) -> None:
        if typed == self._path.value != self._listed:
            self._ways.show([], text("The disk is slow to answer…", MUTED))

    def _show(self, typed: str, listing: Listing) -> None:
        self._listing, self._listed = listing, typed
        ways: list[_Way | Content] = []
        if folder := listing.folder:
            ways.append(_Way("here", *folder))
            ways += [_Way("up", folder.path.parent)] * (folder.path != folder.path.parent)
        ways += [_Way("in", *own) for own in listing.inside]
        if listing.left_out:
            more = plural(listing.left_out, "more folder")
            ways.append(text(f"  {more}: type the start of a name.", MUTED))
        self._ways.show(ways, failure(listing.problem) if listing.problem else None, from_top=True)
        act, self._waiting = self._waiting, None
        if act:
            self._once_listed(act)

    def _draw(self, way: _Way) -> Content:
        mark = text(f"  {way.mark}", _MARKS[way.mark]) if way.mark else Content()
        if way.leads == "here":
            return text(f"✓ {self._verb} this folder", "bold $primary") + mark
        if way.leads == "up":
            return text("↑ ..", MUTED)
        shape = text("◆ ", _MARKS[way.mark]) if way.mark == "repository" else text("▸ ", MUTED)
        return shape + line(way.path.name) + mark


def _typeable(path: str) -> str:
    return harmless(path).replace("\n", "\ufffd")
