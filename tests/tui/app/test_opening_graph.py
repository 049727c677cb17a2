"""Opening NeuraVault: from the app, and by `becki graph`."""

import json
import re
import stat
import sys

import pytest
from typer.testing import CliRunner

from becki_core.client import graph_page
from becki_tui.commands import program
from tests.rig.chromium import DefaultBrowser


@pytest.fixture
def browser(tmp_path, monkeypatch):
    browser = DefaultBrowser(tmp_path)
    monkeypatch.setenv("BROWSER", str(browser.program))
    monkeypatch.setattr(graph_page, "others_see_commands", lambda: False)
    return browser


@pytest.fixture
def no_browser(programs, monkeypatch):
    for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def signs_in(person, said):
    (code,) = re.findall(re.escape(person.server.url) + r"/graph#code=(\w+)", said)
    session = person.server.http.post("/api/v1/graph/session", json={"code": code})
    return session.json()["user"] == person.user.login


def becki_graph(*words):
    done = CliRunner().invoke(program.app, ["graph", *words], catch_exceptions=False)
    assert done.exit_code == 0
    return done.stdout


@pytest.mark.anyio
async def test_the_key_opens_it_and_with_no_browser_the_palette_gives_the_link(
    app, alice, browser, monkeypatch
):
    async with app() as user:
        await user.settle()
        await user.press("ctrl+n")
        await user.sees("NeuraVault is opening")
        assert signs_in(alice, await browser.address())
        monkeypatch.setattr(graph_page, "open_in_browser", lambda _: False)
        await user.press("ctrl+p")
        await user.type("neura")
        await user.sees("Open NeuraVault")
        await user.press("enter")
        await user.sees("No browser was found")
        assert signs_in(alice, user.app.clipboard)


@pytest.mark.anyio
@pytest.mark.usefixtures("app")
async def test_the_command_opens_the_browser_unless_it_is_asked_for_json(alice, browser, tmp_path):
    assert signs_in(alice, json.loads(becki_graph("--json"))["url"])
    assert not (tmp_path / "opened").exists()
    assert "code=" not in becki_graph()
    assert signs_in(alice, await browser.address())


@pytest.mark.anyio
@pytest.mark.usefixtures("app")
async def test_among_other_users_the_browser_is_given_a_private_file(
    alice, browser, home, monkeypatch
):
    monkeypatch.setattr(graph_page, "others_see_commands", lambda: True)
    becki_graph()
    forwarding = home.folder / "graph.html"
    assert await browser.address() == forwarding.as_uri()
    assert stat.S_IMODE(forwarding.stat().st_mode) == 0o600
    assert signs_in(alice, forwarding.read_text())


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere there always is a browser.")
@pytest.mark.usefixtures("app", "no_browser")
def test_with_no_browser_the_command_prints_the_link(alice):
    assert signs_in(alice, becki_graph())
