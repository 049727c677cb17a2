"""What a user does and sees in the editor."""

import os
from pathlib import Path
from urllib.parse import urlencode

from playwright.async_api import expect

TREES = ("Briefing", "This Project", "Commitments")
expect.set_options(timeout=120_000)


class Workbench:
    def __init__(self, page, server):
        self.page, self._server = page, server

    async def open(self, folder):
        await self.page.goto(f"{self._server.url}/?{urlencode({'folder': folder})}")
        await self.page.locator("input[name=password]").fill(self._server.password)
        await self.page.keyboard.press("Enter")
        await self.page.get_by_role("tab", name="Becki").click()
        await expect(self.view("Briefing")).to_be_visible()

    def view(self, title):
        header = self.page.locator(f'.pane-header h3:text-is("{title}")')
        return self.page.locator(".sidebar .pane").filter(has=header)

    def rows(self, title):
        return self.view(title).get_by_role("treeitem")

    def row(self, title, words):
        return self.rows(title).filter(has_text=words)

    @property
    def ask(self):
        return self._webview('[src*="purpose=webviewView"]')

    @property
    def detail(self):
        return self._webview(':not([src*="purpose=webviewView"])')

    def notification(self, words):
        return self.page.locator(".notification-list-item").filter(has_text=words)

    async def command(self, title):
        await self.page.locator(".statusbar").click(position={"x": 600, "y": 5})
        await self.page.keyboard.press("F1")
        await self._box.fill(f">{title}")
        await self.pick(title)

    async def open_file(self, path, line=1):
        await self.command("View: Focus First Editor Group")
        await self.command("Go to File...")
        await self._box.fill(f"{path}:{line}")
        await self.pick(Path(path).name)
        await expect(self.page.locator(".tab.active").first).to_contain_text(Path(path).name)

    async def pick(self, label):
        await self.page.locator(".quick-input-list").get_by_text(label, exact=True).first.click()

    async def answer(self, prompt, text=None):
        await expect(self.page.locator(".quick-input-message")).to_contain_text(prompt)
        if text is not None:
            await self._box.fill(text)
        await self._box.press("Enter")

    async def put(self, question):
        await self.ask.get_by_label("Question").fill(question)
        await self.ask.get_by_label("Question").press("Enter")

    async def follow_link(self):
        """The tab that the editor opens."""
        context = self.page.context
        return context.pages[1] if context.pages[1:] else await context.wait_for_event("page")

    async def paste_link(self):
        await self.page.get_by_role("button", name="Copy the link").click()
        while not (link := await self.page.evaluate("navigator.clipboard.readText()")):
            await self.page.wait_for_timeout(100)
        tab = await self.page.context.new_page()
        await tab.goto(link)
        return tab

    async def expect_everywhere(self, *words):
        """Every view has one of these words and a Connect button, and no rows."""
        for place in (*map(self.view, TREES), self.ask.locator("body")):
            await expect(
                place.get_by_text(words[0]).or_(place.get_by_text(words[-1]))
            ).to_be_visible()
            await expect(place.get_by_text("Connect", exact=True)).to_be_visible()
            await expect(place.get_by_role("treeitem")).to_have_count(0)
        await expect(self.ask.get_by_label("Question")).to_be_hidden()

    async def picture(self, name):
        if folder := os.environ.get("PICTURES"):
            await self.page.screenshot(path=Path(folder, f"{name}.png"))

    @property
    def _box(self):
        return self.page.locator(".quick-input-box input")

    def _webview(self, which):
        return self.page.frame_locator(f"iframe.webview{which}").frame_locator("#active-frame")
