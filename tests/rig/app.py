"""The Textual app with a user at its keys, against a real server."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from textual import events

from becki_core.client.background import stop_all
from becki_core.model.settings import Settings
from becki_tui.app.becki import BeckiApp
from tests.rig.waiting import pause_after

_PATIENCE_SECONDS = 90
_MOST_LOOKS = 100
# What differs from run to run, each hidden behind as many characters.
_CHANGING = re.compile(
    r"\b[a-z]_[0-9a-z]{13,16}\b|\d{4}-\d\d-\d\d|\b\d\d:\d\d\b|(?<=127\.0\.0\.1:)\d+"
    r"|\b[0-9a-f]{12}(?=@)"
)


class AppUser:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def screen(self):
        """What the terminal shows, line by line."""
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)

    async def picture(self):
        """For a snapshot, once it stands still: layout and the footer follow a change later."""
        seen = []
        while len(seen) < _MOST_LOOKS and (len(seen) < 4 or len(set(seen[-4:])) > 1):
            await self.pilot.pause(0.05)
            await self.catch_up()
            seen.append(_CHANGING.sub(lambda found: "#" * len(found[0]), self.screen()))
        return seen[-1]

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.catch_up()

    async def type(self, words):
        await self.press(*words)

    async def paste(self, words):
        """As a terminal sends it. It is much quicker than typing."""
        self.app.post_message(events.Paste(words))
        await self.catch_up()

    async def click(self, words):
        """On the first place that shows them."""
        await self.until(lambda: self._is_idle() and words in self.screen(), f"see {words!r}")
        lines = enumerate(self.screen().splitlines())
        place = next((line.index(words), number) for number, line in lines if words in line)
        await self.pilot.click(offset=place)
        await self.catch_up()

    async def sees(self, *phrases):
        await self.until(lambda: all(own in self.screen() for own in phrases), f"see {phrases}")

    async def no_longer_sees(self, phrase):
        await self.until(lambda: phrase not in self.screen(), f"lose sight of {phrase!r}")

    async def until(self, holds, what="see it come true"):
        deadline = (began := time.monotonic()) + _PATIENCE_SECONDS
        while not (outcome := holds()):
            assert self.app.is_running, self.app._exception
            assert time.monotonic() < deadline, f"Did not {what} on:\n{self.screen()}"
            await asyncio.sleep(pause_after(began))
        return outcome

    async def settle(self):
        """Until the server has been heard, and no request is under way."""
        await self.until(lambda: self.app.health.status or self.app.health.problem)
        await self.pilot.pause()
        await self.until(
            lambda: self._is_idle() and all(own.is_finished for own in self.app.workers),
            "come to rest",
        )
        await self.pilot.pause()

    async def catch_up(self):
        """The pilot waits for a lull in the use of the processor, which a busy machine feigns."""
        await self.until(lambda: not self.app.is_running or self._is_idle(), "catch up")

    def _is_idle(self):
        """Every widget is mounted, and has handled what it was sent."""
        return not self.app.message_queue_size and all(
            own._closing or (own.is_mounted and not own.message_queue_size)
            for own in self.app._registry
        )


@asynccontextmanager
async def using_app(size=(80, 24)):
    """With the settings of this process's environment."""
    settings = Settings.load()
    app = BeckiApp(settings)
    app.animation_level = "none"
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            yield AppUser(pilot)
    finally:
        # A request may still be under way.
        app.api.connection._release = lambda link: link.connection.close()
        app.api.connection.close()
        stop_all(settings.home)
