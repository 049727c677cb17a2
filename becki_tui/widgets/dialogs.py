"""Windows over a page."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual import getters
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from becki_core.model.errors import BeckiError
from becki_tui.app.becki import BeckiApp
from becki_tui.widgets.fields import suggesting
from becki_tui.widgets.frame import Banner
from becki_tui.widgets.text import MUTED, failure, line, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """Gives None if the user backs out. It stays open until what was typed has been saved."""

    app = getters.app(BeckiApp)
    # As the main button names it.
    ACCEPT_KEY: ClassVar[str] = "^s"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", "Cancel"),
        Binding("ctrl+s", "accept", "Save"),
    ]

    def __init__(self, title: str, verb: str | None = "Save", *, is_grave: bool = False) -> None:
        """Without a `verb` there is nothing to accept, only to close."""
        super().__init__()
        self._heading, self._verb, self._is_grave = title, verb, is_grave
        self._note = Static(classes="note")
        self._is_saving = False
        # Textual still counts a window as attached while it takes it apart.
        self._is_open = True

    @property
    def has_draft(self) -> bool:
        """Whether closing it would lose words that are worth a question."""
        return False

    def compose(self) -> ComposeResult:
        yield Banner()
        with VerticalGroup(classes="dialog -grave" if self._is_grave else "dialog") as window:
            window.border_title = line(self._heading)
            with VerticalScroll(classes="fields", can_focus=False):
                yield from self.compose_fields()
            with VerticalGroup(classes="foot"):
                yield self._note
                with HorizontalGroup(classes="buttons"):
                    yield from self.compose_buttons()

    def compose_fields(self) -> ComposeResult:
        raise NotImplementedError

    def compose_buttons(self) -> ComposeResult:
        yield button("Cancel" if self._verb else "Close", "cancel", "esc")
        if self._verb:
            look = "-grave" if self._is_grave else "-main"
            yield button(self._verb, "accept", self.ACCEPT_KEY, look)

    def action_accept(self) -> None:
        """Check the fields, then `save` or `dismiss`."""

    def action_cancel(self) -> None:
        self.dismiss(None)

    def action_read_on(self, count: int) -> None:
        self.query_one(".fields").scroll_relative(y=count, animate=False)

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """A key pressed twice must not close the screen below as well."""
        if not self.is_active:
            return AwaitComplete()
        self._is_open = False
        return super().dismiss(result)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def remark(self, words: Content | BeckiError | None) -> None:
        self._note.display = words is not None
        self._note.update(failure(words) if isinstance(words, BeckiError) else words or "")

    def save(
        self, work: Callable[["Api"], T], doing: str = "Saving", *, in_order: bool = True
    ) -> None:
        """Close with the result, or stay and show why it failed."""
        if self._is_saving:
            return

        def saved(result: T) -> None:
            self._is_saving = False
            self.tell_saved(result)
            if self._is_open:
                self._close_when_seen(result)

        def failed(error: BeckiError) -> None:
            self._is_saving = fields.disabled = False
            if not self._is_open:
                self.app.complain(error)
                return
            self.set_focus(focused)
            self.remark(error)
            if error.http_status == 401 and self.is_active:
                self._offer_sign_in()

        fields, focused = self.query_one(".fields"), self.focused
        # What was typed from now on would not be saved.
        self.set_focus(None)
        self._is_saving = fields.disabled = True
        self.remark(text(f"{doing}…", MUTED))
        self.app.write(work, saved, failed, in_order=in_order)

    def tell_saved(self, result: T) -> None:
        """Also if the user has closed the window meanwhile."""

    def _offer_sign_in(self) -> None:
        """Over the form, which is as it was afterwards."""
        from becki_tui.widgets.sign_in import SignInDialog

        def signed_in(reply: object) -> None:
            if reply:
                self.remark(text("You are signed in. Now save it again.", "$success"))

        if not isinstance(self, SignInDialog):
            self.app.push_screen(SignInDialog(), signed_in)

    def _close_when_seen(self, result: T) -> None:
        """The user may have gone to another page meanwhile, and only the top screen can close."""
        self._is_saving = True
        if self.is_active:
            self.dismiss(result)
        elif self._is_open:
            self.set_timer(0.1, lambda: self._close_when_seen(result))


class Confirm(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "accept", "Yes"),
        Binding("n", "cancel", "No"),
        Binding("down", "read_on(1)", show=False),
        Binding("up", "read_on(-1)", show=False),
    ]

    def __init__(self, question: str, detail: str | Content, verb: str, *, is_grave: bool = True):
        super().__init__(question, verb, is_grave=is_grave)
        self._detail = text(detail) if isinstance(detail, str) else detail

    def compose_fields(self) -> ComposeResult:
        yield Static(self._detail)

    def compose_buttons(self) -> ComposeResult:
        yield button("Cancel", "cancel", "n")
        yield button(self._verb or "", "accept", "y", "-grave" if self._is_grave else "-main")

    def action_accept(self) -> None:
        self.dismiss(True)


class Prompt(Dialog[T]):
    """Asks for one line, and saves it with `work`."""

    def __init__(
        self,
        title: str,
        work: Callable[["Api", str], T],
        *,
        hint: str = "",
        value: str = "",
        verb: str = "Save",
        suggestions: list[str] | None = None,
    ) -> None:
        super().__init__(title, verb)
        self._work, self._hint = work, hint
        self._input = Input(line(value).plain, suggester=suggesting(suggestions or []))

    def compose_fields(self) -> ComposeResult:
        if self._hint:
            yield Static(text(self._hint), classes="label")
        yield self._input

    def action_accept(self) -> None:
        if value := self._input.value.strip():
            self.save(lambda api: self._work(api, value))
        else:
            self.remark(text("Type something first, or press esc.", "$warning"))


def button(verb: str, action: str, key: str = "", classes: str = "") -> Button:
    """`action` is the screen's."""
    words = line(verb) + text(f"  {key}" * bool(key), "not bold italic")
    return Button(words, action=f"screen.{action}", compact=True, classes=classes)
