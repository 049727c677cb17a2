"""Browse, review and signing in, in a Chromium that has no WebGL."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from becki_server.accounts.caller import Scope
from tests.rig import teams
from tests.rig.neuravault import MARKUP
from tests.rig.oauth import PASSWORD
from tests.rig.server import file
from tests.rig.waiting import eventually

pytestmark = pytest.mark.anyio

WEBGL = False
OLD = "Payment requests time out after 30 seconds."
NEW = "Payment requests now time out after 60 seconds."
# What a page of another site can try. Each attempt gives what it learned, or "refused".
TRESPASS = """async ([becki, code]) => {
    const post = (route, body, more) =>
        fetch(`${becki}/api/v1/${route}`, {method: "POST", body: JSON.stringify(body), ...more})
            .then((reply) => reply.text(), () => "refused");
    const blind = {mode: "no-cors", credentials: "include"};
    const frame = Object.assign(document.createElement("iframe"), {src: `${becki}/graph`});
    await new Promise((onload) => document.body.append(Object.assign(frame, {onload})));
    return [
        await post("graph", {}, {credentials: "include"}),
        await post("graph/session", {code}),
        await post("graph/session", {code}, blind),
        await post("tools/becki_ingest", {content: "Planted by another site."}, blind),
        sessionStorage.length + localStorage.length + document.cookie,
    ];
}"""


def propose(person):
    older = person.remember(OLD, project="shop", occurred_at="2025-01-10")
    person.remember(NEW, project="shop", occurred_at="2025-06-10")
    person.settle()
    person.post("review/scan")
    eventually(lambda: person.get("status")["review"]["pending"])
    return older


@contextmanager
def another_site():
    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<body>Another site</body>")

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()


async def test_without_webgl_there_are_counts_pages_and_search(open_viewer, alice):
    for number in range(26):
        alice.remember(f"Shelf {number} holds spare parts.", "fact", project="store")
    alice.remember("Sessions live in Postgres.", project="shop", why="One store fewer to run.")
    alice.settle()
    viewer = await open_viewer(viewport={"width": 360, "height": 640})
    await viewer.enter(alice)
    await viewer.sees("The graph needs WebGL")
    await viewer.expect("#counts li").to_have_text(["1 decision", "26 facts", "2 projects"])

    await viewer.sees("1–25 of 27")
    await viewer.press("Older")
    await viewer.expect("#entries .words").to_contain_text(["Shelf 1 ", "Shelf 0 "])
    await viewer.page.get_by_label("Kind").select_option("decision")
    await viewer.sees("1–1 of 1")
    await viewer.page.locator("#entries button").press("Enter")
    await viewer.sees("One store fewer to run.", "#detail")
    assert await viewer.page.evaluate("document.documentElement.scrollWidth") == 360
    await viewer.page.keyboard.press("Escape")
    await viewer.expect("#entries button").to_be_focused()

    await viewer.search("Where do sessions live?")
    await viewer.sees("Found.")
    await viewer.expect("#browse-search .words").to_contain_text(["Sessions live in Postgres."])
    await viewer.search("What do giraffes eat?")
    await viewer.sees("Nothing found.")


async def test_a_proposal_is_approved_undone_and_rejected(open_viewer, alice):
    older = propose(alice)
    reader, viewer = await open_viewer(), await open_viewer()
    await reader.enter(alice.with_scopes(Scope.READ))
    await reader.press("Review", "link")
    await reader.sees("This sign-in can only read.")
    await reader.expect(".proposal button .words").to_have_text([OLD, NEW])
    await reader.expect(".proposal .buttons").to_have_count(0)

    await viewer.enter(alice)
    await viewer.press("Review 1", "link")
    await viewer.press("Approve")
    await viewer.sees("Approved.")
    assert alice.row(older)["status"] == "superseded"
    await viewer.expect("#pending").to_be_empty()
    await viewer.page.keyboard.press("Enter")
    await viewer.expect("#pending").to_have_text("1")
    assert alice.row(older)["status"] == "current"
    await viewer.press("Reject")
    await viewer.sees("Rejected.")
    await viewer.page.reload()
    await viewer.sees("Nothing to review")


async def test_what_is_forgotten_leaves_the_list_the_answer_and_the_panel(viewer, alice):
    rows = [alice.remember(f"The {name} sleeps at noon.") for name in ("walrus", "otter")]
    alice.remember("Sessions live in Postgres.")
    alice.settle()
    await viewer.enter(alice)
    await viewer.press("walrus")
    await viewer.sees("walrus", "#detail")
    alice.call("forget", row_ids=rows[:1])
    await viewer.sees("This is no longer in memory.", "#detail")
    assert "404" in viewer.faults.pop()
    await viewer.sees("1–2 of 2")

    await viewer.search("When does the otter sleep?")
    await viewer.sees("otter sleeps", "#browse-search")
    alice.call("forget", row_ids=rows[1:])
    await viewer.expect("#browse-search").not_to_contain_text("otter sleeps")


async def test_an_empty_review_fills_by_itself(viewer, alice):
    await viewer.enter(alice)
    await viewer.press("Review", "link")
    await viewer.sees("Nothing to review")
    propose(alice)
    await viewer.expect(".proposal button .words").to_have_text([OLD, NEW])


async def test_a_right_to_left_name_stands_apart_from_its_neighbours(viewer, alice):
    alice.remember("Send the report.", "commitment", owner="דנה", project="متجر")
    await viewer.enter(alice)
    await viewer.sees("דנה")
    gaps = await viewer.page.locator("#entries bdi").evaluate_all(
        """(facts) => facts.map((fact) => {
            const words = new Range();
            words.selectNodeContents(fact.firstChild);
            return words.getBoundingClientRect();
        }).map((box, at, all) => at && box.left - all[at - 1].right).slice(1)"""
    )
    assert gaps == pytest.approx([gaps[0]] * 3, abs=1)


async def test_markup_from_a_speaker_or_a_project_stays_text(viewer, alice):
    turn = {"text": f"The launch moves to March. {MARKUP}", "speaker": MARKUP, "ref": "1"}
    meeting = file("meeting", "launch", turn, title=MARKUP, paths=[])
    alice.post("sources", project=MARKUP, sources=[meeting])
    alice.settle()
    await viewer.enter(alice)
    await viewer.expect("#browse-project option").to_have_text(["All projects", MARKUP])
    await viewer.search("When is the launch?")
    await viewer.page.locator("#browse-search .row", has_text="Meeting").click()
    await viewer.expect("#detail dd").to_have_text(MARKUP)
    await viewer.expect("#detail blockquote").to_have_text(turn["text"])
    await viewer.holds_no_markup()


async def test_a_link_works_once_and_signing_out_ends_it(open_viewer, alice):
    link = alice.post("graph/link")["url"]
    first, second = await open_viewer(), await open_viewer()
    await first.page.goto(link)
    await first.sees("Nothing is remembered yet")
    assert "code" not in first.page.url

    await second.page.goto("/graph")
    await second.sees("You are signed out")
    await second.page.goto(link)
    await second.sees("This link no longer works")
    await second.sees("becki graph")
    assert "401" in second.faults.pop()

    kept = await first.page.evaluate("sessionStorage['becki.session']")
    await first.press("Sign out")
    await first.sees("You are signed out")
    await first.page.evaluate("kept => { sessionStorage['becki.session'] = kept }", kept)
    await first.page.reload()
    await first.sees("Your sign-in has ended")
    assert all("401" in fault for fault in first.faults)
    first.faults.clear()


async def test_the_account_page_leads_in(viewer, carol):
    carol.remember("Sessions live in Postgres.")
    await viewer.page.goto("/account#graph")
    await viewer.page.get_by_label("E-mail").fill(carol.user.login)
    await viewer.page.get_by_label("Password").fill(PASSWORD)
    await viewer.press("Sign in")
    await viewer.press("Open NeuraVault")
    await viewer.sees("Sessions live in Postgres.")
    await viewer.expect("#user").to_have_text(carol.user.login)


async def test_a_server_that_is_away_is_named_and_tried_again(viewer, alice):
    alice.remember("Sessions live in Postgres.", project="shop")
    await viewer.enter(alice)
    await viewer.sees("1 decision")
    await viewer.page.route("**/becki_why", lambda route: route.abort(), times=1)
    await viewer.press("Sessions live")
    await viewer.sees("Becki's server does not answer.")
    assert "ERR_FAILED" in viewer.faults.pop()
    await viewer.press("Try again")
    await viewer.sees("Sessions live", "#detail")
    await viewer.expect("#trouble").to_be_empty()


async def test_another_site_can_neither_read_nor_change_the_vault(browser, server, alice):
    alice.remember("Sessions live in Postgres.", project="shop")
    link = alice.post("graph/link")["url"]
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(alice.post("graph/link")["url"])
        await page.get_by_text("Sessions live in Postgres.").wait_for()
        with another_site() as site:
            await page.goto(site)
            learned = await page.evaluate(TRESPASS, [server.url, link.partition("code=")[2]])
        assert learned == ["refused", "refused", "", "", "0"]
        assert not page.frames[1].url.startswith(server.url)
        assert len(alice.listed()) == 1

        # Nor has it used the code up.
        await page.goto(link)
        await page.get_by_text("Sessions live in Postgres.").wait_for()


async def test_one_vault_is_shown_at_a_time_and_goes_with_its_membership(open_viewer, alice, bob):
    name = MARKUP[:28]
    teams.new_vault(bob, name)
    teams.join(bob, name, alice, "reader")
    bob.remember("Jobs go through SQS.", vault=name)
    viewer = await open_viewer(viewport={"width": 360, "height": 740})
    await viewer.enter(alice)
    await viewer.sees(f"{bob.user.login} in {name}", "#entries")
    await viewer.sees("read-only")
    await viewer.holds_no_markup()
    assert await viewer.page.evaluate("document.documentElement.scrollWidth") == 360

    alice.remember("Sessions live in Postgres.")
    picker = viewer.page.get_by_label("Vault", exact=True)
    await picker.select_option("personal")
    await viewer.expect("#entries .words").to_have_text(["Sessions live in Postgres."])
    await viewer.expect("#read-only").to_be_hidden()
    await picker.select_option(name)
    await viewer.expect("#entries .words").to_have_text(["Jobs go through SQS."])

    teams.remove(bob, name, alice)
    await viewer.expect("#entries .words").to_have_text(["Sessions live in Postgres."])
    await viewer.expect("#vault").to_be_hidden()
    # The request by which the page finds out.
    viewer.faults.clear()
