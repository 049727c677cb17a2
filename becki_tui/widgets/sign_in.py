"""Signing in to a hosted server, with an install token or through the browser."""

import threading
from functools import partial
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Input, Static

from becki_core.client import credentials, switching
from becki_core.client.browser import open_in_browser
from becki_core.client.credentials import PRIVATE_KINDS, Login
from becki_core.client.sign_in import sign_in_by_browser
from becki_core.model.errors import BeckiError
from becki_tui.phrases import ALWAYS_SENT, PRIVATE_NAMES, WHO_CAN_READ
from becki_tui.widgets.dialogs import Dialog, button
from becki_tui.widgets.text import MUTED, line, text
from becki_tui.widgets.tick import Tick

_TYPING_SECONDS = 0.3


class SignInDialog(Dialog[dict[str, Any]]):
    """Gives what `becki login --json` prints."""

    AUTO_FOCUS = "#address"
    BINDINGS: ClassVar[list[BindingType]] = [
        # Before any later key, so that a token never lands in the address, unmasked.
        Binding("enter", "go_to_token", show=False, priority=True),
        Binding("ctrl+o", "use_browser", "Use the browser"),
        Binding("ctrl+y", "copy_page", "Copy the address"),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def __init__(self) -> None:
        super().__init__("Sign in to a server", "Sign in")
        self._address = Input(placeholder="https://becki.example.com", id="address")
        self._token = Input(
            placeholder="Paste an install token, or use the browser", password=True, id="token"
        )
        self._sends = {kind: Tick(PRIVATE_NAMES[kind]) for kind in PRIVATE_KINDS}
        self._carry = Tick("Copy this machine's vault up. It also stays here.", id="carry")
        self._page = ""
        # Set while no browser is awaited.
        self._given_up = threading.Event()
        self._given_up.set()

    def compose_fields(self) -> ComposeResult:
        with VerticalGroup(classes="form"):
            yield Static(text("This goes to the server: ", "bold") + f"{ALWAYS_SENT}.")
            yield Static(WHO_CAN_READ, classes="label")
            for name, field in (("Server", self._address), ("Token", self._token)):
                yield HorizontalGroup(Static(name, classes="label"), field, classes="field")
            also = Static("Also send", classes="label")
            yield HorizontalGroup(also, *self._sends.values(), classes="field")
            yield self._carry
        with VerticalGroup(classes="browser"):
            yield Static("Sign in at this address, with a browser on this machine:")
            yield Static(id="page")

    def compose_buttons(self) -> ComposeResult:
        yield button("Cancel", "cancel", "esc")
        yield button("Use the browser", "use_browser", "^o", "form")
        yield button("Sign in", "accept", "^s", "form -main")
        yield button("Copy the address", "copy_page", "^y", "browser -main")

    def on_mount(self) -> None:
        settings = self.app.settings
        self.app.read(
            self,
            lambda _: (switching.changeable_login(settings), settings.home.token.exists()),
            lambda found: self._fill_in(*found),
            self.remark,
            group="earlier",
        )

    def on_unmount(self) -> None:
        self._given_up.set()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_to_token" or self.focused is self._address

    def action_go_to_token(self) -> None:
        self.set_focus(self._token)

    @on(Input.Changed, "#address")
    def _forget_check(self) -> None:
        self.workers.cancel_group(self, "check")
        self.remark(None)

    @on(Input.Changed, "#token")
    def _check(self) -> None:
        """Never as the address is typed: half of one may be another host's."""
        self._forget_check()
        settings, address, token = self.app.settings, self._address.value, self._token.value
        if not (address.strip() and token.strip()) or self._is_saving:
            return
        self.remark(text("Checking…", MUTED))
        self.app.read(
            self,
            lambda _: switching.owner_of_token(
                settings, credentials.server_address(address), token
            ),
            lambda user: self.remark(line(f"✓ The token of {user}. Enter signs in.", "$success")),
            self._refuse,
            group="check",
            delay=_TYPING_SECONDS,
        )

    def action_accept(self) -> None:
        if not self._token.value.strip():
            self.action_use_browser()
        elif login := self._login():
            self._sign_in(login, self._token.value)

    def action_use_browser(self) -> None:
        if not (login := self._login()):
            return
        given_up = self._given_up = threading.Event()

        def open_page(page: str) -> None:
            if not given_up.is_set():
                self.call_later(self._show_page, page)
                open_in_browser(page, patience=0)

        self.remark(text("Asking the server…", MUTED))
        self.app.read(
            self,
            lambda _: sign_in_by_browser(login.url, open_page, given_up.is_set),
            partial(self._sign_in, login),
            self._leave_browser,
            group="browser",
        )

    def action_copy_page(self) -> None:
        if self._page:
            self.app.copy_to_clipboard(self._page)
            self.remark(text("Copied. Waiting for the browser…", MUTED))

    def action_cancel(self) -> None:
        if self._given_up.is_set():
            self.dismiss(None)
        else:
            self._leave_browser()

    def _fill_in(self, earlier: Login | None, has_vault: bool) -> None:
        self._carry.display, self._carry.value = has_vault, has_vault and not earlier
        if earlier and not self._address.value:
            self._address.value = earlier.url
            for kind, tick in self._sends.items():
                tick.value = kind in earlier.sends
            self._token.focus()

    def _login(self) -> Login | None:
        """None if it cannot be tried now."""
        if self._is_saving or not self._given_up.is_set():
            return None
        self._forget_check()
        try:
            address = credentials.server_address(self._address.value)
        except BeckiError as error:
            self.remark(error)
            self._address.focus()
            return None
        return Login(address, tuple(kind for kind, tick in self._sends.items() if tick.value))

    def _refuse(self, error: BeckiError) -> None:
        if error.http_status == 401:
            error.next_step = "Paste another from its account page, or use the browser."
        self.remark(error)

    def _show_page(self, page: str) -> None:
        if not self._given_up.is_set():
            self._page = page
            self.add_class("-waiting")
            self.query_one("#page", Static).update(text(page, "$secondary"))
            self.set_focus(None)
            self.remark(text("Waiting for the browser…", MUTED))

    def _leave_browser(self, error: BeckiError | None = None) -> None:
        self._given_up.set()
        self.workers.cancel_group(self, "browser")
        self._page = ""
        self.remove_class("-waiting")
        self._token.focus()
        self.remark(error)

    def _sign_in(self, login: Login, token: str) -> None:
        self._leave_browser()
        app, carries = self.app, self._carry.value

        def carry() -> dict[str, Any]:
            try:
                return switching.carry_up(app.settings) if carries else {}
            except BeckiError as error:
                app.call_later(app.complain, error)
                return {}

        def work(_: object) -> dict[str, Any]:
            switching.owner_of_token(app.settings, login.url, token)
            reply = switching.sign_in(app.settings, login._replace(token=token.strip()), carry)
            # From here, since the user may have closed the window meanwhile.
            app.call_later(app.begin)
            return reply

        doing = "Signing in, and copying the vault" if carries else "Signing in"
        self.save(work, doing)
