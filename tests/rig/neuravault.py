"""Someone who looks at NeuraVault in Chromium."""

from playwright.async_api import expect

from tests.rig.waiting import eventually

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script><b>&amp;"

_PATIENCE_MS = 120_000
# Software WebGL pays for each pixel of each frame, so the window is small and nothing glides.
_WINDOW = {"viewport": {"width": 1_000, "height": 640}, "reduced_motion": "reduce"}

expect.set_options(timeout=_PATIENCE_MS)


def connected(person):
    """Waits until the graph has all its edges."""
    person.settle()
    eventually(lambda: "building" not in person.post("graph", limit=1))


class Viewer:
    """Keeps in `faults` each console error, breach of the policy, exception and outside request."""

    def __init__(self, page, origin):
        self.page, self.faults = page, []
        page.set_default_timeout(_PATIENCE_MS)
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", lambda own: own.url.startswith(f"{origin}/") or self.faults.append(own))

    @classmethod
    async def open(cls, browser, origin, **window):
        settings = _WINDOW | {"locale": "en-GB", "timezone_id": "UTC"} | window
        return cls(await browser.new_page(base_url=origin, **settings), origin)

    async def enter(self, person):
        await self.page.goto(person.post("graph/link")["url"])

    def expect(self, selector):
        return expect(self.page.locator(selector))

    async def sees(self, text, within="body"):
        await self.page.locator(within).get_by_text(text).filter(visible=True).first.wait_for()

    async def text(self, selector):
        return await self.page.inner_text(selector)

    async def holds_no_markup(self):
        assert await self.page.locator("main :is(img, script, b)").count() == 0

    async def press(self, name, role="button"):
        await self.page.get_by_role(role, name=name).first.click()

    async def search(self, query):
        box = self.page.get_by_role("searchbox")
        await box.fill(query)
        await box.press("Enter")

    async def still(self):
        """Waits until the graph has stopped drawing."""
        await self.page.wait_for_selector("#sky[aria-busy=false]", state="attached")

    async def labels(self):
        await self.still()
        return set(await self.page.locator(".label").all_text_contents())

    async def place_of(self, label):
        """Where the node itself is, which its label lies beside."""
        await self.still()
        words = self.page.locator(".label").get_by_text(label, exact=True)
        box = await words.evaluate("words => words.parentNode.getBoundingClientRect()")
        return box["x"], box["y"]
