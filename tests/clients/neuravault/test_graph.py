"""The graph, in Chromium with software WebGL."""

import io
import json

import pytest
from PIL import Image

from tests.rig.neuravault import MARKUP, connected

pytestmark = pytest.mark.anyio

WEBGL = True
REDIS, POSTGRES = "Sessions live in Redis.", "Sessions live in Postgres."
AUDIT, CHAIRS = "Send the audit report to the bank.", "Order chairs for the new office."
COUNT_DRAWS = """
    const draw = WebGL2RenderingContext.prototype.drawElements;
    window.draws = 0;
    WebGL2RenderingContext.prototype.drawElements = function (...given) {
        window.draws += 1;
        return draw.apply(this, given);
    };
"""
DRAWS_IN_TEN_FRAMES = """async () => {
    window.draws = 0;
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    return window.draws;
}"""


@pytest.fixture(scope="module")
def shop(server):
    person = server.new_user()

    def remember(content, kind, month, project="shop", **more):
        time = f"2025-{month:02}-10T12:00:00Z"
        return person.remember(content, kind, project=project, occurred_at=time, **more)

    older = remember(REDIS, "decision", 1)
    newer = remember(POSTGRES, "decision", 6, why="One store fewer to run.")
    person.call("resolve", row_id=older, superseded_by=newer)
    remember("Jobs are queued in Postgres.", "decision", 7)
    edge = remember("Caching prices at the edge.", "dead_end", 3)
    remember("Caching prices in the browser.", "dead_end", 4, related_to=[edge])
    remember(AUDIT, "commitment", 8, "books")
    remember(CHAIRS, "open_loop", 9, "books")
    connected(person)
    return person


@pytest.fixture
async def graph(viewer, shop):
    await viewer.page.add_init_script(COUNT_DRAWS)
    await viewer.enter(shop)
    await viewer.expect("#shown").to_have_text("7 entries")
    return viewer


async def colour_at(viewer, x, y):
    clip = {"x": x, "y": y, "width": 1, "height": 1}
    return Image.open(io.BytesIO(await viewer.page.screenshot(clip=clip))).getpixel((0, 0))[:3]


async def test_a_node_is_drawn_and_a_click_on_it_explains_it(graph):
    assert {"shop", "books"} <= await graph.labels()
    await graph.search("Where do sessions live?")
    await graph.sees("Found.")
    await graph.expect(".label.chosen").to_have_text(POSTGRES)
    await graph.sees("One store fewer to run.", "#detail")
    x, y = await graph.place_of(POSTGRES)
    stage = await graph.page.locator("#stage").bounding_box()
    assert abs(x - stage["x"] - stage["width"] / 2) < 2
    assert abs(y - stage["y"] - stage["height"] / 2) < 2
    red, green, blue = await colour_at(graph, x + 3, y)
    assert green > max(red, blue, 180)

    await graph.page.mouse.click(*await graph.place_of(REDIS))
    await graph.expect("#detail .lead").to_have_text(REDIS)
    await graph.expect("#detail .history .words").to_have_text([REDIS, POSTGRES])
    await graph.page.keyboard.press("Escape")
    await graph.expect("#detail").to_be_hidden()
    await graph.expect(".label.chosen").to_have_count(0)


async def test_filters_hide_nodes_and_a_search_lifts_them(graph):
    await graph.page.get_by_label("Superseded").uncheck()
    await graph.expect("#shown").to_have_text("6 of 7 entries")
    await graph.page.get_by_label("Project").first.select_option("books")
    await graph.expect("#shown").to_have_text("2 of 7 entries")
    assert await graph.labels() == {"books", AUDIT, CHAIRS}
    await graph.page.get_by_label("Commitments").uncheck()
    assert await graph.labels() == {"books", CHAIRS}
    await graph.page.get_by_label("Open loops").uncheck()
    await graph.sees("No entry fits")

    await graph.search("audit report")
    await graph.expect(".label.chosen").to_have_text(AUDIT)
    await graph.expect("#shown").to_have_text("1 of 7 entries")


async def test_the_slider_goes_back_and_plays_the_growth(graph):
    slider = graph.page.get_by_role("slider")
    await slider.press("Home")
    await graph.expect("#shown").to_have_text("1 of 7 entries")
    assert await slider.get_attribute("aria-valuetext") == "Until 10 Jan 2025"
    assert await graph.labels() == {"shop", REDIS}
    await slider.click()
    await graph.expect("#shown").to_have_text("3 of 7 entries")

    await slider.fill("950")
    await graph.expect("#shown").to_have_text("6 of 7 entries")
    await graph.press("Play")
    await graph.expect("#shown").to_have_text("7 entries")
    await graph.expect("#play").to_have_attribute("aria-pressed", "false")


async def test_clusters_orphans_and_entities_are_pointed_out(graph):
    await graph.press("2 dead ends")
    await graph.expect("#detail .words").to_contain_text(["Caching prices"] * 2)
    await graph.press("Orphans")
    await graph.sees(CHAIRS, "#detail")
    assert POSTGRES not in await graph.text("#detail")

    await graph.page.get_by_role("switch", name="Entities").check()
    await graph.search("Where do sessions live?")
    await graph.page.locator(".label").get_by_text("Postgres", exact=True).wait_for()
    await graph.page.mouse.click(*await graph.place_of("Postgres"))
    await graph.sees("Named by 2 loaded entries.", "#detail")


async def test_keys_turn_it_and_nothing_is_drawn_once_it_is_still(graph):
    before = await graph.place_of("books")
    await graph.page.evaluate("window.draws = 0")
    await graph.page.get_by_role("application").press("ArrowLeft")
    assert await graph.place_of("books") != before
    assert await graph.page.evaluate("window.draws") > 0
    assert await graph.page.evaluate(DRAWS_IN_TEN_FRAMES) == 0


async def test_what_is_not_loaded_comes_by_search_and_on_demand(viewer, shop):
    async def two_at_a_time(route):
        await route.continue_(post_data=json.dumps(route.request.post_data_json | {"limit": 2}))

    assert REDIS not in [node["label"] for node in shop.post("graph", limit=2)["nodes"]]
    await viewer.page.route("**/api/v1/graph", two_at_a_time)
    await viewer.enter(shop)
    await viewer.expect("#shown").to_have_text("2 of 7 entries")
    await viewer.search("Where do sessions live?")
    await viewer.press(REDIS)
    await viewer.expect(".label.chosen").to_have_text(REDIS)
    assert {REDIS, POSTGRES} <= await viewer.labels()
    async with viewer.page.expect_response("**/api/v1/graph") as answer:
        await viewer.press("Load its neighbours")
    assert REDIS in [node["label"] for node in (await (await answer.value).json())["nodes"]]

    for _ in range(3):
        async with viewer.page.expect_response("**/api/v1/graph"):
            await viewer.press("Load more")
    await viewer.expect("#shown").to_have_text("7 entries")
    await viewer.expect("#more").to_be_hidden()


async def test_an_empty_vault_fills_and_markup_stays_text_on_a_phone(open_viewer, alice):
    viewer = await open_viewer(viewport={"width": 360, "height": 640}, reduced_motion=None)
    await viewer.enter(alice)
    await viewer.sees("becki init")

    alice.remember(f"Escape titles {MARKUP}", project=MARKUP, why=MARKUP)
    await viewer.expect(".label.project").to_have_text(MARKUP)
    await viewer.search("escape titles")
    await viewer.expect(".label.chosen").to_have_text(f"Escape titles {MARKUP}")
    await viewer.expect("#detail .said").to_have_text([f"Escape titles {MARKUP}", MARKUP])
    await viewer.holds_no_markup()
    assert await viewer.page.evaluate("document.documentElement.scrollWidth") == 360


async def test_a_graph_that_is_being_built_says_so(open_viewer, cold_server):
    person = cold_server.new_user()
    person.send_commits("Move sessions to Postgres")
    viewer = await open_viewer(cold_server.url)
    await viewer.enter(person)
    await viewer.sees("Becki is reading your sources")
    await viewer.page.close()
