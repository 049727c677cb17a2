"""The lines around every page: tabs above, a banner when there is news, keys below."""

from textual import getters
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Footer, Static

from becki_tui.app.becki import BeckiApp
from becki_tui.app.pages import PAGES
from becki_tui.phrases import stopwatch
from becki_tui.widgets.text import MUTED, line, text


class Link(Static):
    """A word that runs one of the app's actions when it is clicked."""

    ALLOW_SELECT = False

    def __init__(self, words: Content, action: str, classes: str = "") -> None:
        super().__init__(words, classes=classes)
        self.action = action

    async def on_click(self) -> None:
        await self.app.run_action(self.action)


class TopBar(HorizontalGroup):
    app = getters.app(BeckiApp)

    def __init__(self, current: str) -> None:
        super().__init__()
        self._has_tabs = current in PAGES
        self._tabs = {
            name: Link(Content(), f"go('{name}')", "tab -current" if name == current else "tab")
            for name in PAGES
        }
        self._light = Static(classes="light")

    def compose(self) -> ComposeResult:
        yield Static("◆ becki", classes="brand" if self._has_tabs else "brand -alone")
        if self._has_tabs:
            yield from self._tabs.values()
            yield self._light

    def on_mount(self) -> None:
        self.watch(self.app, "health", self._show)

    def on_resize(self) -> None:
        self._show()

    def _show(self) -> None:
        health, is_wide = self.app.health, self.screen.has_class("-wide")
        proposed = health.status.get("review", {}).get("pending", 0)
        for number, (name, tab) in enumerate(self._tabs.items(), 1):
            count = f" {min(proposed, 99)}{'+' * (proposed > 99)}" * (name == "review")
            key = text(f"{number} " * is_wide, MUTED)
            tab.update(key + name.title() + text(count * bool(proposed), "bold $accent"))
        colour = "$error" if health.problem else "$success" if health.status else MUTED
        place = (health.hosted_at or "this machine").split("://")[-1]
        self._light.update(line(place * is_wide, MUTED) + text(" ●", colour))


class Banner(Static):
    """A recording first: nothing may hide that."""

    app = getters.app(BeckiApp)

    def on_mount(self) -> None:
        for news in ("health", "microphone", "step", "is_cramped"):
            self.watch(self.app, news, self._show)

    async def on_click(self) -> None:
        microphone = self.app.microphone
        is_meeting = microphone.meeting_id or microphone.call
        await self.app.run_action("go('meetings')" if is_meeting else "go('settings')")

    def _show(self) -> None:
        news = [own for own in (self._meeting(), self._server()) if own]
        self.display = bool(news)
        self.update(Content("\n").join(news))

    def _meeting(self) -> Content | None:
        own, is_there = self.app.microphone, self.screen.name == "meetings"
        if own.meeting_id:
            way = "r stops it" if is_there else "Meetings (key 6) shows it"
            warning = None if is_there else own.warning
            rest = line(warning, "$warning") if warning else text(way, MUTED)
            return _flag(f"● REC {stopwatch(own.seconds)}", "$error") + rest
        if own.call:
            way = "r records it, esc says no" if is_there else "Record it in Meetings (key 6)"
            return _flag("CALL", "$secondary") + line(f"{own.call} has the microphone. {way}.")
        return None

    def _server(self) -> Content | None:
        health = self.app.health
        if self.app.is_cramped:
            return _flag("SMALL", "$warning") + "Becki needs 80 by 24."
        if self.app.step:
            return _flag("WAIT", "$secondary") + line(f"{self.app.step}…")
        if (problem := health.problem) and problem.http_status == 401:
            return _flag("SIGNED OUT", "$error") + "Sign in again, in Settings (key 8)."
        if problem:
            return _flag("OFFLINE", "$error") + "ctrl+r tries again. " + line(problem.cause, MUTED)
        if health.is_paused:
            return _flag("PAUSED", "$warning") + "Nothing is stored. Resume in Settings (key 8)."
        return None


class KeyBar(HorizontalGroup):
    """The help stays in sight, however many keys there are."""

    def compose(self) -> ComposeResult:
        yield Footer(show_command_palette=False)
        yield Link(_key("^k", "Ask"), "go('ask')", "roomy")
        yield Link(_key("^p", "Commands"), "command_palette", "roomy")
        yield Link(_key("?", "Help"), "help")


def _key(key: str, meaning: str) -> Content:
    return text(key, "bold $primary") + text(f" {meaning}", MUTED)


def _flag(word: str, colour: str) -> Content:
    return text(f" {word} ", f"bold $background on {colour}") + " "
