"""Signing in from the app."""

import httpx2
import pytest

from becki_core.client.credentials import PRIVATE_KINDS, saved_login
from tests.rig.app import using_app
from tests.rig.oauth import signed_in


@pytest.mark.anyio
async def test_after_a_token_is_revoked_one_signs_in_again(app, home, alice):
    async with app() as user:
        await user.settle()
        (first,) = alice.get("tokens")["tokens"]
        again = alice.with_headers()
        again.post("tokens/revoke", id=first["id"])
        await user.press("ctrl+r")
        await user.sees("SIGNED OUT")
        await user.press("ctrl+p")
        await user.sees("Go to Home")
        await user.paste("Set up again")
        await user.no_longer_sees("Go to Home")
        await user.sees("Folders and AI tools")
        await user.press("enter")
        await user.sees("As it is now.")
        await user.press("enter")
        await user.sees("unknown, expired or revoked")
        await user.press("G", "enter")
        await user.sees("This goes to the server", alice.server.url, "[✓] code")
        await user.paste(again.token)
        await user.press("enter")
        await user.no_longer_sees("This goes to the server")
        await user.no_longer_sees("SIGNED OUT")
        assert saved_login(home)[1:3] == (PRIVATE_KINDS, again.token)


@pytest.mark.anyio
async def test_by_browser_after_giving_up_once(home, carol, tmp_path, monkeypatch):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    async with using_app() as user:
        await user.sees("On a server")
        await user.press("down", "enter")
        await user.sees("This goes to the server")
        await user.press("ctrl+o")
        await user.sees("That is not a server's address.")
        await user.paste(carol.server.url)
        await user.press("ctrl+o")
        await user.sees("Waiting for the browser", "/oauth/authorize")
        await user.press("escape")
        await user.sees("This goes to the server", carol.server.url)
        await user.press("enter")
        await user.sees("Waiting for the browser")
        await user.press("ctrl+y")
        page = await user.until(lambda: user.app.clipboard)
        await user.until(lambda: opened.exists() and page in opened.read_text())
        back = signed_in(carol).post(page, decision="allow").headers["location"]
        httpx2.get(back, trust_env=False).raise_for_status()
        await user.sees("step 2 of 5")
    assert saved_login(home)[:2] == (carol.server.url, ())
    assert len(carol.get("tokens")["tokens"]) == 2
