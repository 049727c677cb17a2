"""The extension and a hosted server. `.ci/check-editor` runs this."""

import pytest
from playwright.async_api import expect

from tests.rig.front import Front
from tests.rig.oauth import PASSWORD
from tests.rig.server import file, ids
from tests.rig.waiting import eventually

pytestmark = pytest.mark.anyio

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"
EDITORS_OWN = "$(trash) [Allow](command:workbench.action.quit) **bold**"


@pytest.fixture
def variables():
    """The servers here are on loopback, and stand for ones that need no proxy of code-server's."""
    return {"VSCODE_PROXY_URI": ""}


async def connect(editor, way, url):
    await editor.view("Briefing").get_by_text("Connect", exact=True).click()
    await editor.pick(way)
    await editor.answer("The server's address", url)


async def test_by_the_browser(becki, editor, carol, server):
    carol.remember("Use SQS for the job queue.")
    task = carol.remember("Send the audit report.", "commitment")
    await editor.open(becki.repository("shop").path)

    await connect(editor, "Sign in with the browser", server.url)
    tab = await editor.follow_link()
    await tab.get_by_label("E-mail").fill(carol.user.login)
    await tab.get_by_label("Password").fill(PASSWORD)
    await tab.get_by_role("button", name="Sign in", exact=True).click()
    await tab.get_by_role("button", name="Allow").click()
    await expect(editor.notification(f"as {carol.user.login}")).to_be_visible()
    await expect(editor.row("Briefing", "Use SQS")).to_be_visible()

    own, by_consent = {"id": carol.user.id}, "user_id = :id and consent is not null"
    server.sql(f"update tokens set expires_at = now() where {by_consent}", **own)
    await editor.page.reload()
    await editor.row("Commitments", "audit report").click()
    await editor.detail.get_by_text("Resolve", exact=True).click()
    await expect(editor.detail.get_by_text("Reopen")).to_be_visible()
    events = [event for event in carol.get("activity")["events"] if "agent" in event]
    assert {event["action"] for event in events} == {"read", "changed"}
    assert ids(carol.listed(status="resolved")) == [task]

    await editor.command("Becki: Sign out")
    await editor.expect_everywhere("You are signed out.")
    await expect(editor.detail.locator("body")).not_to_contain_text("audit report")
    await editor.picture("signed-out")
    eventually(lambda: not server.sql(f"select id from tokens where {by_consent}", **own))


async def test_by_a_token_with_markup_in_every_name(becki, editor, alice, server):
    shop, project = becki.repository("shop"), f"{EDITORS_OWN} {MARKUP}"
    alice.post("projects", name=project, root=shop.commit("Start"))
    for kind in ("decision", "commitment"):
        alice.remember(f"{EDITORS_OWN} {MARKUP} Pay in euros.", kind, why=MARKUP, project=project)
    turn = {"text": "The walrus migration ended on a Tuesday.", "speaker": MARKUP}
    alice.post("sources", project=project, sources=[file("meeting", "1", turn, title=MARKUP)])
    alice.settle()
    await editor.open(shop.path)

    await connect(editor, "Use an install token", server.url)
    await editor.answer("An install token", "becki_wrong")
    await expect(editor.notification("The token is unknown")).to_be_visible()
    await connect(editor, "Use an install token", server.url)
    await editor.answer("An install token", alice.token)

    for title in ("Briefing", "This Project", "Commitments"):
        row = editor.row(title, "Pay in euros.").first
        await expect(row).to_contain_text(MARKUP)
        await expect(editor.view(title).locator("img, script, .codicon-trash")).to_have_count(0)
    await row.locator(".label-name").hover(position={"x": 5, "y": 5})
    hover = editor.page.locator(".monaco-hover").filter(has_text="Pay in euros.")
    await expect(hover).to_contain_text(f"**bold** {MARKUP}")
    await expect(hover.locator("a, img, strong, .codicon-trash")).to_have_count(0)
    await editor.picture("hover")

    await editor.put("When did the walrus migration end?")
    await editor.ask.get_by_text(f"{MARKUP}: The walrus").first.click()
    await expect(editor.detail.locator("header")).to_contain_text(f"{MARKUP}: The walrus")
    await expect(editor.detail.locator("header")).to_contain_text(project)
    for page in (editor.ask.locator("#answer"), editor.detail.locator("article")):
        await expect(page.locator("img, script")).to_have_count(0)

    await editor.command("Becki: Remember this")
    await editor.answer("One thing", "Prices include tax.")
    await editor.pick("Fact")
    await editor.answer("Why?")
    told = editor.notification("Remembered in").locator(".notification-list-item-message")
    await expect(told).to_contain_text("command:workbench.action.quit")
    await expect(told.locator("a, img, .codicon-trash")).to_have_count(0)
    await editor.picture("markup")

    alice.post("tokens/revoke", id=alice.get("tokens")["tokens"][0]["id"])
    await editor.expect_everywhere("You are signed out.")


async def test_a_server_that_goes_away_and_comes_back(becki, editor, alice, server):
    alice.remember("Use SQS for the job queue.")
    await editor.open(becki.repository("shop").path)
    with Front(server) as front:
        await connect(editor, "Use an install token", front.url)
        await editor.answer("An install token", alice.token)
        await expect(editor.row("Briefing", "Use SQS")).to_be_visible()

        front.fault = "down"
        await editor.expect_everywhere("Becki cannot be reached.", "did not answer")
        await editor.picture("unreachable")
        front.fault = None
        await expect(editor.row("Briefing", "Use SQS")).to_be_visible()
