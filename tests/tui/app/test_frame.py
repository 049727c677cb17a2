"""What holds on every page."""

import threading

import pytest

from becki_server.accounts.tokens import install_tokens, revoke_token
from becki_server.vault.ledger import writing
from becki_tui.app import pulse
from tests.rig.app import using_app

pytestmark = pytest.mark.anyio


async def start_a_draft(user, words):
    await user.settle()
    await user.press("3")
    await user.settle()
    await user.press("a")
    await user.sees("One thing, written")
    await user.paste(words)
    await user.sees(words)


async def test_a_draft_is_not_lost_to_quitting_nor_added_to_while_it_is_saved(app, alice):
    async with app() as user:
        await start_a_draft(user, "Invoices are kept for ten years.")
        await user.press("ctrl+k", "ctrl+q")
        await user.sees("What you typed in a form is not saved.")
        await user.press("n", "escape")
        await user.sees("Invoices are kept")
        with writing(alice.server.database, alice.vault):
            await user.press("ctrl+s")
            await user.sees("Saving")
            await user.type("zz")
            assert "zz" not in user.screen()
        await user.sees("Remembered")
        assert [row["content"] for row in alice.listed()] == ["Invoices are kept for ten years."]
        await user.pilot.resize_terminal(40, 12)
        await user.sees("Becki needs 80 by 24")


async def test_a_refused_token_is_replaced_over_the_form_which_then_saves(app, alice):
    async with app() as user:
        await start_a_draft(user, "A first wording.")
        await user.press("ctrl+s")
        await user.sees("Remembered")
        await user.settle()
        await user.press("e")
        await user.sees("Correct this entry")
        await user.paste("Mended. ")
        with alice.server.database.service() as connection:
            (token,) = install_tokens(connection, alice.user)
            revoke_token(connection, alice.user, token.id)
        again = alice.with_headers()
        await user.press("ctrl+s")
        await user.sees("Token")
        await user.paste(again.token)
        await user.press("enter")
        await user.sees("Now save it again.")
        await user.press("ctrl+s")
        await user.until(lambda: "Mended." in again.listed()[0]["content"])


async def test_a_server_that_hangs_is_told_of(app, alice, monkeypatch):
    async with app() as user:
        await user.settle()
        monkeypatch.setattr(pulse, "_PATIENCE_SECONDS", 0.5)
        with alice.server.engine.begin() as connection:
            connection.exec_driver_sql("lock table becki.pending")
            await user.press("ctrl+r")
            await user.sees("OFFLINE", "The server does not answer.")
        await user.no_longer_sees("OFFLINE")


async def test_a_reply_that_comes_as_the_app_ends_is_dropped(app, alice):
    may_answer, heard = threading.Event(), []
    async with app() as user:
        await user.settle()
        user.app.write(lambda _: may_answer.wait(60), heard.append)
        (write,) = (own for own in user.app.workers if own.group == "write")
        close_screens = user.app._close_all

        async def answer_first():
            may_answer.set()
            await write.wait()
            await close_screens()

        user.app._close_all = answer_first
    assert (may_answer.is_set(), heard) == (True, [])


async def test_a_long_notice_is_shown_to_its_end(home):
    async with using_app() as user:
        for length in range(34, 40):
            user.app.say(f"{'x' * (length - 4)} end{length % 10}")
            await user.sees(f"end{length % 10}")
            user.app.clear_notifications()


async def test_a_click_on_a_box_switches_it(app, alice):
    async with app() as user:
        await user.settle()
        await user.press("8")
        await user.click("[ ] Pause")
        await user.until(lambda: alice.get("rules")["paused"])
