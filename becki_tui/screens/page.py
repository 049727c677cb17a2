"""What every page has: the tabs, the banner, the footer, and a reload when the vault changes."""

from textual import getters
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen

from becki_core.model.errors import BeckiError
from becki_tui.app.becki import BeckiApp
from becki_tui.app.pages import tab_of
from becki_tui.widgets.frame import Banner, KeyBar, TopBar


class Page(Screen[None]):
    app = getters.app(BeckiApp)

    def compose(self) -> ComposeResult:
        yield TopBar(tab_of(self.name or ""))
        yield Banner()
        with Container(id="body"):
            yield from self.compose_body()
        yield KeyBar()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def reload(self) -> None:
        """Ask again for what is shown, and keep the user's place and what they have typed."""

    def on_mount(self) -> None:
        self.watch(self.app, "revision", self._reload_if_seen, init=False)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.reload)

    def complain_if_news(self, error: BeckiError) -> None:
        """For a failed reload. The banner already tells of a server that is away."""
        if error.http_status not in (401, 503):
            self.app.complain(error)

    def _reload_if_seen(self) -> None:
        if self.is_active:
            self.reload()
