"""The app itself: it holds the pages together, and is their one way to the server."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.events import Resize
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen

from becki_core.model.errors import BeckiError
from becki_core.model.settings import Settings
from becki_tui.app.pages import FIRST_RUN, PAGES, VAULTS, make_page, tab_of
from becki_tui.app.pulse import Health, Microphone, Pulse
from becki_tui.app.styles import KeptStylesheet
from becki_tui.app.themes import DARK, LIGHT, THEMES
from becki_tui.app.threads import as_fault, in_thread
from becki_tui.phrases import harmless

if TYPE_CHECKING:
    from becki_core.client.api import Api

T = TypeVar("T")
OnFailure = Callable[[BeckiError], object]

# From this many columns on, panes stand side by side.
WIDE = 110
_WRITING_SECONDS = 0.02
_QUITTING_SECONDS = 0.5
_LEAST_COLUMNS, _LEAST_ROWS = 70, 18


class Sensed(Message):
    def __init__(self, seen: Health | Microphone | str) -> None:
        super().__init__()
        self.seen = seen


class BeckiApp(App[None]):
    TITLE = "Becki"
    CSS_PATH = "becki.tcss"
    MODES: ClassVar = {name: partial(make_page, name) for name in (*PAGES, VAULTS, FIRST_RUN)}
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "Help", key_display="?", show=False),
        Binding("f1", "help", "Help, also while typing", show=False),
        Binding("ctrl+k", "go('ask')", "Ask", priority=True, show=False),
        *(
            Binding(f"{number}", f"go('{name}')", name.title(), show=False)
            for number, name in enumerate(PAGES, 1)
        ),
        Binding("left_square_bracket", "turn(-1)", "Previous page", show=False),
        Binding("right_square_bracket", "turn(1)", "Next page", show=False),
        Binding("ctrl+n", "graph", "NeuraVault", show=False),
        Binding("ctrl+r", "reload", "Reload", show=False),
        Binding("ctrl+t", "switch_theme", "Light or dark", show=False),
        Binding("q", "quit", "Quit", show=False),
    ]

    health = var(Health())
    microphone = var(Microphone())
    # What the local server is busy with while it starts.
    step = var("")
    is_cramped = var(False)
    # Goes up whenever the vault may have changed, by whoever's hand.
    revision = var(0)

    def __init__(self, settings: Settings) -> None:
        home = settings.home
        self._is_used = bool(settings.get("url")) or home.login.exists() or home.token.exists()
        # Opened on that page, rather than switched to it, which would lay out two screens.
        is_set_up = self._is_used and not home.first_run.exists()
        self.DEFAULT_MODE = "home" if is_set_up else FIRST_RUN  # type: ignore[misc]
        super().__init__()
        self.settings = settings
        self.previous_page = "home"
        # For changes that are held back a moment, so that they can be undone.
        self.before_quitting: list[Callable[[], None]] = []
        self.fault: BeckiError | None = None
        self._api: Api | None = None
        self._connecting = threading.Lock()
        self._writing = asyncio.Lock()
        self._unsaved = 0
        self._pulse: Pulse | None = None
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = THEMES.get(settings.get("theme") or "", DARK).name
        self.stylesheet = KeptStylesheet(self.get_css_variables())

    @property
    def api(self) -> "Api":
        """Every call on it waits, so it is for `read` and `write` to use."""
        with self._connecting:
            if self._api is None:
                from becki_tui.reaching import open_api

                self._api = open_api(self.settings, self._sense, Path(), opens_seals=True)
            return self._api

    @property
    def vaults(self) -> list[str]:
        """Their names. None at all while the user has only the personal one."""
        return list(self.health.status.get("cursors", ()))

    def read(
        self,
        asker: DOMNode,
        work: Callable[["Api"], T],
        then: Callable[[T], object],
        failed: OnFailure | None = None,
        *,
        group: str = "read",
        delay: float = 0,
    ) -> None:
        """Run `work` in a thread, and `then` here, unless the asker has gone or asked anew."""

        async def run() -> None:
            await asyncio.sleep(delay)
            outcome = await in_thread(lambda: work(self.api))
            # Textual removes a widget's children some time before it cancels its workers.
            if not (asker._pruning or self._is_ending):
                self._hand_over(outcome, then, failed)

        asker.run_worker(run, group=group, exclusive=True)  # type: ignore[arg-type]

    def write(
        self,
        work: Callable[["Api"], T],
        then: Callable[[T], object] = lambda _: None,
        failed: OnFailure | None = None,
        *,
        in_order: bool = True,
    ) -> None:
        """As `read`, but never dropped. Long work is not to be `in_order`: others would wait."""

        async def run() -> None:
            async with self._writing if in_order else asyncio.Lock():
                outcome = await in_thread(lambda: work(self.api))
            self._unsaved -= 1
            if self._is_ending:
                return
            self._hand_over(outcome, then, failed)
            self.revision += 1
            if self._pulse:
                self._pulse.wake()

        self._unsaved += 1
        self.run_worker(run, group="write")  # type: ignore[arg-type]

    def say(self, sentence: str) -> None:
        self.notify(harmless(sentence), markup=False, timeout=4)

    def complain(self, error: BeckiError) -> None:
        message = harmless(f"{error.cause} {error.next_step}")
        if all(shown.message != message for shown in self._notifications):
            self.notify(message, severity="error", markup=False, timeout=10)

    def begin(self) -> None:
        """Once it is settled where memory is kept. Until then no server is started."""
        if self._pulse:
            self._pulse.stop()
        self._pulse = Pulse(lambda: self.api, self._sense)
        self._pulse.start()
        self.revision += 1

    async def go(self, name: str) -> Screen[Any]:
        if name != self.current_mode:
            self.previous_page = "home" if self.current_mode == FIRST_RUN else self.current_mode
            await self.switch_mode(name)
        return self.screen_stack[0]

    def on_mount(self) -> None:
        if self._is_used:
            self.call_after_refresh(self._begin_when_seen)

    async def _begin_when_seen(self) -> None:
        """A thread writes the first frame out, and would get no turn among the imports to come."""
        await asyncio.sleep(_WRITING_SECONDS)
        self.begin()

    def on_resize(self, event: Resize) -> None:
        self.is_cramped = event.size.width < _LEAST_COLUMNS or event.size.height < _LEAST_ROWS

    def on_unmount(self) -> None:
        if self._pulse:
            self._pulse.stop()

    def on_sensed(self, message: Sensed) -> None:
        if self._is_ending:
            return
        seen, before = message.seen, self.health
        if isinstance(seen, str):
            self.step = seen
        elif isinstance(seen, Microphone):
            self.microphone = seen
        else:
            self.health, self.step = seen, ""
            has_moved = before.status and _marks(seen) != _marks(before)
            if not seen.problem and (has_moved or before.problem):
                self.revision += 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("go", "turn", "reload", "graph") or self._pulse is not None

    async def action_go(self, name: str) -> None:
        page = await self.go(name)
        if name == "ask":
            await page.run_action("question")

    async def action_turn(self, step: int) -> None:
        names, tab = list(PAGES), tab_of(self.current_mode)
        place = names.index(tab) if tab in names else 0
        await self.go(names[(place + step) % len(names)])

    def action_reload(self) -> None:
        self.revision += 1
        if self._pulse:
            self._pulse.wake(may_start_server=True)

    def action_graph(self) -> None:
        def work(api: "Api") -> str | None:
            from becki_core.client.graph_page import open_graph

            return open_graph(api)

        self.read(self, work, self._tell_of_graph, group="graph")

    def _tell_of_graph(self, link: str | None) -> None:
        if link is None:
            self.say("NeuraVault is opening in your browser.")
            return
        self.copy_to_clipboard(link)
        message = f"No browser was found. This link works once, within a minute:\n{link}"
        self.notify(message, markup=False, timeout=30)

    def action_help(self) -> None:
        from becki_tui.screens.help import HelpScreen

        if not isinstance(self.screen, HelpScreen):
            self.push_screen(HelpScreen(self.screen))

    def action_switch_theme(self) -> None:
        from becki_core.connect.own_settings import save_setting

        name, theme = ("light", LIGHT) if self.current_theme.dark else ("dark", DARK)
        self.theme = theme.name
        self.read(self, lambda _: save_setting(self.settings, "theme", name), bool, group="theme")

    async def action_quit(self) -> None:
        from becki_tui.widgets.dialogs import Confirm, Dialog

        for finish in self.before_quitting:
            finish()
        deadline = time.monotonic() + _QUITTING_SECONDS
        while self._unsaved and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        screens = (own for stack in self._screen_stacks.values() for own in stack)
        if self._unsaved:
            risk = "A change is still on its way, and may be lost."
        elif any(isinstance(own, Dialog) and own.has_draft for own in screens):
            risk = "What you typed in a form is not saved."
        else:
            self.exit()
            return
        question = Confirm("Quit now?", risk, "Quit")
        self.push_screen(question, lambda is_sure: self.exit() if is_sure else None)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from becki_tui.app.palette import commands_for

        return commands_for(self, screen)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own report prints every local variable, and one may hold a token."""
        self.fault = self.fault or as_fault(getattr(error, "error", error))
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        if self.fault is None or self.is_headless:
            super()._print_error_renderables()

    @property
    def _is_ending(self) -> bool:
        """Screens are taken down one by one, while replies still come for those that are left."""
        return self._exit or not self.is_running

    def _sense(self, seen: Health | Microphone | str) -> None:
        self.post_message(Sensed(seen))

    def _hand_over(
        self, outcome: T | BeckiError, then: Callable[[T], object], failed: OnFailure | None
    ) -> None:
        if not isinstance(outcome, BeckiError):
            then(outcome)
            return
        (failed or self.complain)(outcome)
        if self._pulse and not self.health.problem:
            self._pulse.wake()


def _marks(health: Health) -> tuple[object, ...]:
    status = health.status
    ends = status.get("cursor"), status.get("cursors")
    return health.hosted_at, *ends, status.get("review", {}).get("pending")


def run_app() -> None:
    settings = Settings.load()
    app = BeckiApp(settings)
    app.run()
    if settings.home.recorder.is_running():
        print("The recording goes on. `becki meeting stop` ends it.")
    if app.fault:
        raise app.fault
