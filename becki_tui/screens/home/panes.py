"""All of Home below the greeting."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import getters
from textual.app import ComposeResult
from textual.containers import Container, HorizontalGroup, Vertical
from textual.content import Content

from becki_core.model.errors import BeckiError
from becki_tui.app.becki import BeckiApp
from becki_tui.phrases import plural
from becki_tui.screens.home.activity import ActivityPane
from becki_tui.screens.home.briefing import Briefing
from becki_tui.screens.home.health import HealthPane
from becki_tui.widgets.frame import Link
from becki_tui.widgets.text import MUTED, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

# An agent's reading changes nothing in the vault, so nothing tells of it.
_ACTIVITY_SECONDS = 4


class Panes(Vertical):
    app = getters.app(BeckiApp)

    def __init__(self, complain: Callable[[BeckiError], None]) -> None:
        super().__init__()
        self._complain = complain
        self._proposals = Link(Content(), "go('review')", "waits")
        self._items = Link(Content(), "go('meetings')", "waits")
        self._briefing, self._activity = Briefing(complain), ActivityPane(complain)
        self._health = HealthPane()

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self._proposals, self._items)
        with Container(id="columns"):
            yield self._briefing
            yield Vertical(self._activity, self._health, id="aside")

    def on_mount(self) -> None:
        self.watch(self.app, "health", self._show_proposals)
        self.set_interval(_ACTIVITY_SECONDS, self._look_again)
        self._briefing.focus()
        self.reload()

    def reload(self) -> None:
        self._briefing.reload()
        self._activity.reload()
        self._health.reload()
        self.app.read(self, _items_to_review, self._show_items, self._complain)

    def _look_again(self) -> None:
        if self.screen.is_active and self.app.health.status and not self.app.health.problem:
            self._activity.look_again()
            self._health.reload()

    def _show_proposals(self) -> None:
        count = self.app.health.status.get("review", {}).get("pending", 0)
        _invite(self._proposals, count, "proposal", "in Review (key 4)")

    def _show_items(self, count: int) -> None:
        _invite(self._items, count, "meeting item", "to check in Meetings (key 6)")


def _items_to_review(api: "Api") -> int:
    """Of the latest meetings."""
    return sum(meeting["to_review"] for meeting in api.meetings("list")["meetings"])


def _invite(link: Link, count: int, noun: str, where: str) -> None:
    link.set_class(bool(count), "-any")
    link.update(text(f"▸ {plural(count, noun)}", "bold $accent") + text(f" {where}", MUTED))
