"""Real Chromium, which can reach only loopback, and what a user does in it."""

import asyncio
import os
import shlex
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.rig.oauth import PASSWORD
from tests.rig.tools import require_tool
from tests.rig.waiting import eventually

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    # The rule holds for numeric addresses too.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
_SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
_NARROW_PHONE = {"width": 360, "height": 740}


@asynccontextmanager
async def open_chromium(*, webgl=False):
    flags = [*_FLAGS, *(_SOFTWARE_WEBGL if webgl else ["--disable-3d-apis"])]
    program = require_tool("chromium")
    # Without the desktop's variables, so that it finds no session bus and no keyring.
    env = {name: os.environ[name] for name in ("HOME", "PATH")}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=flags, env=env)
        try:
            yield browser
        finally:
            await browser.close()


class Tab:
    """On a narrow phone. Every page of the server's that it acts on must fit, and log no error."""

    def __init__(self, page, origin):
        self.page, self._origin = page, origin
        # Chromium reports a CSP violation, and a reply of 400 or more, as a console error.
        self.errors = []
        page.on("console", self._note)

    @classmethod
    async def open(cls, browser, origin):
        page = await browser.new_page(viewport=_NARROW_PHONE, base_url=origin)
        page.set_default_timeout(120_000)
        return cls(page, origin)

    async def go(self, address):
        await self.page.goto(address)
        await self._check_width()

    async def press(self, name):
        """A button that leads to another page."""
        await self._check_width()
        async with self.page.expect_navigation():
            await self.page.get_by_role("button", name=name, exact=True).click()
        await self._check_width()

    async def fill(self, label, value):
        await self.page.get_by_label(label).filter(visible=True).fill(value)

    async def text(self, selector="body"):
        return await self.page.inner_text(selector)

    async def sign_in(self, person, password=PASSWORD):
        await self.fill("E-mail", person.user.login)
        await self.fill("Password", password)
        await self.press("Sign in")

    async def consent(self, address, person, decision="Allow"):
        """Signs in and decides. Returns what the consent page said."""
        await self.go(address)
        await self.sign_in(person)
        asked = await self.text()
        assert decision in asked, asked
        await self.press(decision)
        return asked

    def _is_ours(self, address):
        return address.startswith(f"{self._origin}/")

    def _note(self, message):
        if message.type == "error" and self._is_ours(message.location["url"] or self.page.url):
            self.errors.append(message.text)

    async def _check_width(self):
        if self._is_ours(self.page.url):
            width = await self.page.evaluate("document.documentElement.scrollWidth")
            assert width <= _NARROW_PHONE["width"], f"{self.page.url} scrolls sideways"


class DefaultBrowser:
    """What `BROWSER` names: a script that hands the address to the test."""

    def __init__(self, folder):
        self._opened = folder / "opened"
        self.program = folder / "browser"
        opened = shlex.quote(str(self._opened))
        self.program.write_text(f'#!/bin/sh\nprintf %s "$1" >{opened}~ && mv {opened}~ {opened}\n')
        self.program.chmod(0o755)

    async def address(self):
        await asyncio.to_thread(eventually, self._opened.exists)
        return self._opened.read_text()
