"""The page of vaults, and vaults on the other pages."""

import re

import pytest

from tests.rig import teams
from tests.rig.server import ids
from tests.tui.app.board import move_to, reads

pytestmark = pytest.mark.anyio


def vaults_of(person):
    return {own["name"]: own for own in teams.in_person(person).get("vaults")["vaults"]}


async def test_a_vault_is_made_shared_routed_and_deleted(app, alice, bob, snapshot):
    row = alice.remember("Sessions live in Postgres.", project="shop")
    alice.post("profile", names=["Alice"])
    async with app() as user:
        await user.settle()
        await user.press("8")
        await move_to(user, "Vaults…")
        await user.press("enter")
        await user.sees("Make a vault")
        await user.press("a")
        await user.paste("[b]team")
        await user.press("enter")
        await reads(user, "takes none of your projects")

        await user.press("i")
        await user.sees("Invite as")
        await user.press("enter")
        await user.sees("joins as writer")
        link = str(user.app.screen.query_one(".apart").content)
        await user.press("escape")
        teams.in_person(bob).post("vaults/join", link=link)

        await user.press("r")
        await user.paste("shop")
        await user.press("enter")
        await user.sees("shop moves: 1 stated entry.", bob.user.login)
        assert bob.listed() == []
        await user.press("y")
        await user.until(lambda: ids(bob.listed()) == [row])
        await user.press("s", "y")
        await reads(user, "Sealed.", "owner · sealed · 2 members")

        await move_to(user, bob.user.login)
        await user.press("e", "up", "enter")
        await user.until(lambda: vaults_of(bob)["[b]team"]["role"] == "reader")
        await move_to(user, "[b]team")
        user.app.clear_notifications()
        await user.sees("reader")
        await user.no_longer_sees("▌")
        assert re.sub(r"[0-9a-f#]{12}@", "bob.........@", await user.picture()) == snapshot

        await move_to(user, bob.user.login)
        await user.press("d", "y")
        await user.until(lambda: "[b]team" not in vaults_of(bob))
        await user.no_longer_sees("reader")
        await move_to(user, "[b]team")
        await user.press("D")
        await user.sees("holds 1 stated entry")
        await user.press("y")
        await user.no_longer_sees("Vault [b]team")
        assert list(vaults_of(alice)) == ["personal"]
        await user.press("escape")
        await user.sees("personal only")


async def test_a_reader_joins_sees_whose_rows_they_are_and_leaves(app, alice, bob):
    teams.new_vault(bob, "acme", sealed=True)
    bob = teams.in_person(bob)
    link = bob.post("vaults/invite", vault="acme", role="reader")["url"]
    alice.remember("My own thought.")
    async with app() as user:
        await user.settle()
        await user.press("8", "v")
        await user.sees("Join a vault")
        await user.press("J")
        await user.paste(link)
        await user.press("enter")
        await reads(user, "reader · sealed")

        await user.press("3")
        await user.sees("My own thought.", "V all vaults")
        await user.settle()
        bob.remember("Deploys are on Mondays.", vault="acme")
        await user.sees(f"in acme · by {bob.user.login}")
        await user.press("V", "a", "c", "enter")
        await user.no_longer_sees("My own thought.")
        await user.press("x")
        await user.sees('You may only read the vault "acme"')

        await user.press("8", "v")
        await user.sees("Vault acme")
        await move_to(user, "acme")
        await user.press("L", "y")
        await user.no_longer_sees("Vault acme")
        await user.press("3")
        await user.sees("My own thought.")
        assert "all vaults" not in user.screen()


async def test_entries_projects_and_tokens_take_a_vault(app, alice):
    teams.new_vault(alice, "team")
    row = alice.remember("Sessions live in Redis.", project="shop")
    other = alice.remember("The site is static.", project="site", occurred_at="2026-01-01")
    async with app() as user:
        await user.settle()
        await user.press("3")
        await user.sees("Sessions live in Redis.")
        await user.press("M", "enter")
        await user.sees("Move this to team?")
        await user.press("y")
        await user.sees("shop · in team")

        async def supersede(older):
            await user.press("s")
            await user.sees("Write what holds now")
            await user.press("enter")
            await user.sees("What holds now")
            await user.paste(" No more.")
            await user.press("ctrl+s")
            await user.until(lambda: alice.row(older)["status"] == "superseded")
            await user.settle()
            return alice.row(older)["superseded_by"]

        # What replaces an entry follows it: where no rule leads, and where one will.
        await supersede(row)
        await user.press("end")
        other = await supersede(other)

        await user.press("5")
        await user.sees("shop  in team", "site")
        await user.press("down", "v", "down", "enter")
        await user.sees("site moves")
        await user.press("y")
        await user.until(lambda: other in ids(alice.listed(vault="team")))

        await user.press("8")
        await move_to(user, "Make a token")
        await user.press("enter")
        await user.paste("CI")
        await user.click("[ ] team")
        await user.press("ctrl+s")
        await user.sees("Your new token")
        assert {own["name"]: own.get("vaults") for own in alice.get("tokens")["tokens"]} == {
            "test": None,
            "CI": ["team"],
        }
