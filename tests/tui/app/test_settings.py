"""The Settings page, with a server that answers, one that refuses, and one that is away."""

import json
import socket
import sys
from pathlib import Path

import pytest

from becki_core.agent.service import supervisor_of
from becki_core.backups.contents import contents_of
from becki_core.backups.restoring import opened
from becki_core.client import credentials
from becki_core.client.connection import destination_of
from becki_core.client.credentials import Login, save_login
from becki_core.client.offline import outbox_items
from becki_core.client.offline.outbox_items import INGEST, Item
from becki_core.client.outage import Outage
from becki_core.model.errors import InvalidInputError
from becki_core.model.settings import Settings
from becki_tui.app.palette import act_on
from becki_tui.screens.settings.tokens import may_be_own
from tests.rig.app import using_app
from tests.tui.app.board import move_to, reads

pytestmark = pytest.mark.usefixtures("programs")

ODD = "[b]日本 🙂 laptop"


@pytest.fixture
def closed_port():
    """Held, so that no other program answers on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def answer_to(server, token):
    headers = {"Authorization": f"Bearer {token}"}
    return server.http.post("/api/v1/tools/becki_ingest", json={"content": "Hi."}, headers=headers)


def ingest(person, content, **more):
    return person.call("ingest", content=content, **more)["status"]


@pytest.mark.anyio
async def test_a_token_is_made_and_revoked_and_things_are_kept_out(app, alice, snapshot):
    async with app() as user:
        await user.settle()
        await user.press("8")
        await reads(user, alice.get("status")["memory"]["user"], alice.server.url)
        await move_to(user, "Code")
        assert await user.picture() == snapshot

        await move_to(user, "Make a token")
        await user.press("enter")
        await user.paste(ODD)
        await user.click("admin: also")
        await user.press("ctrl+s")
        await user.sees("never shown again")
        await user.press("enter", "c")
        token = user.app.clipboard
        await user.sees(token)
        assert answer_to(alice.server, token).status_code == 200
        made = alice.get("tokens")["tokens"][0]
        assert (made["name"], made["scopes"]) == (ODD, ["read", "write"])
        await user.press("escape")
        await move_to(user, "test")
        assert token not in user.screen()
        await user.press("d")
        await user.sees("It may be this machine's own.")
        await user.press("n", "up", "d")
        await user.sees(f"{ODD} stops working")
        assert "machine's own" not in user.screen()
        await user.press("y")
        await user.sees("The token is revoked.")
        assert answer_to(alice.server, token).status_code == 401

        await move_to(user, "Add a rule")
        await user.press("a", "tab", "space")
        await user.paste("[red]|(acme")
        await user.press("enter")
        await user.sees("That is not a regular expression", "[red]|(acme")
        await user.press("home", "x", "end", ")", "enter")
        await user.sees("x[red]|(acme)        pattern")
        await user.press("a")
        await user.paste("private/")
        await user.press("enter")
        await user.sees("private/             path")
        assert ingest(alice, "ACME pays late.") == "ignored"
        assert ingest(alice, "A plan.", paths=["private/plan.md"]) == "ignored"
        await move_to(user, "x[red]|(acme)")
        await user.press("d", "y")
        await user.sees("The rule is removed.")
        assert ingest(alice, "ACME pays late.") == "stored"

        await user.press("p")
        await user.sees("PAUSED")
        assert ingest(alice, "Not now.") == "ignored"
        await move_to(user, "Pause")
        await user.press("space")
        await reads(user, "Storing again.")
        assert ingest(alice, "Now.") == "stored"


@pytest.mark.anyio
async def test_export_the_doctor_and_this_machines_settings(app, alice, home, monkeypatch):
    alice.remember("Sessions live in Postgres.")
    file = Path.home() / "my vault.json"
    file.write_text("mine")
    home.config.write_text("colour = 1  # mine\n")
    monkeypatch.setenv("BECKI_DETECT_CALLS", "off")
    async with app((100, 60)) as user:
        await user.settle()
        await act_on(user.app, "settings", "export")
        await user.sees("Export the vault")
        await user.paste("~/my vault.json")
        await user.press("enter")
        await user.sees("~/my vault.json is there.")
        assert file.read_text() == "mine"
        await user.press("tab", "space", "ctrl+s")
        await user.sees("Saved 1 entry")
        assert json.loads(file.read_text())["entries"][0]["content"] == "Sessions live in Postgres."

        await user.press("c")
        await user.sees("! settings", "Correct or delete them.")
        home.config.write_text("# mine\n")
        await user.press("r")
        await user.no_longer_sees("! settings")
        await user.sees("✓ database")
        await user.press("escape")

        await move_to(user, "Speech model")
        await user.press("e")
        await user.paste("huge")
        await user.press("enter")
        await user.sees("'huge' is no speech model.")
        await user.press("ctrl+u")
        await user.paste("small")
        await user.press("enter")
        await user.sees("Speech model         small")
        await user.press("down", "down", "enter", "0", "enter")
        await user.sees("Days to keep audio   0")
        await user.press("down", "space")
        await reads(user, "Saved.", "BECKI_DETECT_CALLS is set")
        await user.press("down", "space")
        await user.sees("Theme                light")
        await user.settle()
    saved = 'theme = "light"\ndetect_calls = "on"\nkeep_audio_days = "0"\nspeech_model = "small"\n'
    assert home.config.read_text() == f"{saved}# mine\n"


@pytest.mark.anyio
async def test_a_backup_is_encrypted_if_asked_and_told_of_after_its_form_is_closed(
    app, alice, home
):
    alice.remember("Sessions live in Postgres.")
    file = Path.home() / "~$mine"
    async with app() as user:
        await user.settle()
        await user.press("8")
        await move_to(user, "Back up…")
        await user.press("enter")
        await user.sees("Back up your vaults", "Nobody can recover one.")
        await user.paste(file.name)
        await user.press("tab", "tab")
        await user.paste("horse")
        await user.press("enter")
        await user.sees("The two passphrases differ.")
        await user.press("tab")
        await user.paste("horse")
        await user.press("enter")
        await user.sees("at least 8 characters")
        assert not file.exists()
        for key in ("shift+tab", "tab"):
            await user.press(key)
            await user.paste("horse battery")
        assert "horse" not in user.screen()
        await user.press("enter")
        await user.sees("Backed up 1 entry")
        with opened(home, file, lambda: "horse battery") as backup:
            assert [own.name for own in contents_of(backup).vaults] == ["personal"]
        with pytest.raises(InvalidInputError, match="passphrase"), opened(home, file, str):
            pass

        await user.settle()
        user.app.clear_notifications()
        await user.no_longer_sees("Backed up")
        with alice.server.engine.begin() as connection:
            connection.exec_driver_sql("lock table becki.pending")
            await user.press("b", "enter")
            await user.sees("Saving…")
            await user.press("escape")
        await user.sees("Backed up 1 entry")
        (plain,) = Path.home().glob("becki-*.backup")
        with opened(home, plain, pytest.fail) as backup:
            assert contents_of(backup).vaults


@pytest.mark.anyio
async def test_a_refused_token_leads_to_signing_in_and_what_may_be_sent(home, alice, monkeypatch):
    save_login(home, Login(alice.server.url, token="becki_it_revoked"))
    async with using_app() as user:
        await user.settle()
        await user.press("8")
        await user.sees("Sign in              token refused")
        await user.press("G", "1", "8", "enter")
        await user.sees("Sign in to a server", alice.server.url)
        await user.paste(alice.with_scopes("read", "write").token)
        await user.press("enter")
        await user.sees("✓ Signed in as")
        await user.sees("need admin")
        await move_to(user, "Tokens")
        await reads(user, "made without `admin`")

        await move_to(user, "Conversations")
        await user.press("space")
        await user.sees("Send conversations?")
        await user.press("y")
        await user.sees("[✓] Conversations")
        assert credentials.saved_login(home).sends == ("conversation",)

        # Else the test would wait for a server and a database of this home's own.
        begun = []
        monkeypatch.setattr(user.app, "begin", lambda: begun.append(True))
        monkeypatch.setattr(
            "becki_core.client.connection.ensure_running", lambda *_: alice.server.url
        )
        await user.press("g", "o", "y")
        await user.until(lambda: begun)
        assert credentials.current_login(Settings.load()) is None


@pytest.mark.anyio
@pytest.mark.skipif(sys.platform == "win32", reason="It has no service.")
async def test_it_works_while_the_server_is_away(home, programs, closed_port):
    login = Login(f"http://127.0.0.1:{closed_port}", token="becki_it_any")
    save_login(home, login)
    # As if an earlier call had waited for it already.
    Outage(home, destination_of(login)).note()
    async with using_app() as user:
        await user.settle()
        await user.press("8")
        await user.sees("Sign in              server away")
        await user.press("p")
        await user.sees("[✓] Pause", "Outbox (1)", "waiting")

        await move_to(user, "Start at login")
        await user.press("space")
        await reads(user, "No service can be run here")
        for name in ("systemctl", "launchctl"):
            (programs / name).write_text("#!/bin/sh\necho 'state = running'\n")
            (programs / name).chmod(0o755)
        await user.press("space")
        await user.sees("[✓] Start at login")
        assert supervisor_of(home).file.exists()
        await user.press("space")
        await user.sees("[ ] Start at login")
        assert not supervisor_of(home).file.exists()


@pytest.mark.anyio
async def test_what_was_refused_is_retried_or_dropped(app, alice, home):
    here = destination_of(credentials.saved_login(home))
    for content in ("Retry me.", f"{ODD}\x1b[2J"):
        outbox_items.add(home, Item(here, INGEST, {}, 1e9, {"content": content}))
    for item in outbox_items.all_items(home):
        outbox_items.save(home, item._replace(problem="[i]The vault was full."))
    async with app() as user:
        await user.settle()
        await user.press("8")
        await move_to(user, "Retry me.")
        await user.sees("[i]The vault was full.", ODD)
        assert "\x1b" not in user.screen()
        await user.press("r")
        await user.no_longer_sees("Retry me.")
        await user.press("d", "y")
        await user.sees("It is dropped.")
        await user.no_longer_sees("Outbox")
    assert [row["content"] for row in alice.listed()] == ["Retry me."]
    assert not list(outbox_items.all_items(home))


def test_only_a_lately_used_admin_token_may_be_this_machines():
    tokens = [
        {"id": "own", "scopes": ["admin"], "used_at": "2026-03-02T10:01:00Z"},
        {"id": "script", "scopes": ["read"], "used_at": "2026-03-02T11:00:00Z"},
        {"id": "old", "scopes": ["admin"], "used_at": "2026-03-01T11:00:00Z"},
        {"id": "unused", "scopes": ["admin"]},
    ]
    assert [own["id"] for own in tokens if may_be_own(own, tokens)] == ["own"]
