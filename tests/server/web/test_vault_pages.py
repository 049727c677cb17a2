"""A vault's page, and joining one."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.rig import teams
from tests.rig.oauth import PASSWORD, Browser, signed_in

NAME = '<i>R&D "1"/?'
ESCAPED = "&lt;i&gt;R&amp;D &#34;1&#34;/?"


@pytest.fixture
def browser(carol):
    browser = signed_in(carol)
    assert browser.post("/account/vaults", name=NAME).status_code == 303
    return browser


def act(browser, action, **fields):
    """The page that the user ends on."""
    response = browser.post(f"/account/vault/{action}", vault=NAME, **fields)
    return browser.get(response.headers["location"]) if response.is_redirect else response


def new_link(browser):
    return re.search(r"/join\?invitation=\w+", act(browser, "invite", role="reader").text)[0]


def test_a_link_leads_through_signing_in_and_only_a_press_uses_it(server, browser):
    link, guest, visitor = new_link(browser), server.new_user(PASSWORD), Browser(server.http)
    sign_in = visitor.get(link).headers["location"]
    assert "You are invited" in visitor.get(sign_in).text
    after = parse_qs(urlsplit(sign_in).query)["next"][0]
    assert visitor.sign_in(guest.user.login, next=after).headers["location"] == link
    offer = visitor.get(link).text
    assert (ESCAPED in offer, NAME in offer, len(guest.get("vaults")["vaults"])) == (True, False, 1)

    page = visitor.get(visitor.post(link).headers["location"]).text
    assert ("You are a reader." in page, "Make a link" in page) == (True, False)
    assert "said=member" in visitor.get(link).headers["location"]
    assert "Only an owner" in act(visitor, "invite").text
    assert "used, expired or withdrawn" in signed_in(server.new_user(PASSWORD)).get(link).text
    assert "You have left" in act(visitor, "remove", user=guest.user.login).text
    assert act(visitor, "export").status_code == 404


def test_an_owner_withdraws_seals_exports_and_renames(browser, carol):
    row, link = carol.remember("Use SQS.", vault=NAME), new_link(browser)
    waiting = carol.post("vaults/members", vault=NAME)["invitations"][0]["id"]
    assert "is withdrawn" in act(browser, "uninvite", id=waiting).text
    assert browser.get(link).status_code == 404
    assert "only owner" in act(browser, "remove", user=carol.user.login).text

    assert (ESCAPED in act(browser, "seal", sealed="true").text, carol.listed()) == (True, [])
    assert row in str(json.loads(act(browser, "export").text))
    for path in ("/account", f"/rows/{row}"):
        page = browser.get(path).text
        assert (ESCAPED in page, NAME in page) == (True, False)
    act(browser, "seal")
    assert "is renamed" in act(browser, "rename", name="acme").text
    assert carol.row(row)["vault"] == "acme"


def test_deleting_shows_what_would_go_and_needs_the_name(browser, carol):
    carol.remember("Use SQS.", vault=NAME)
    assert "It holds 1 stated entry." in act(browser, "delete").text
    assert (act(browser, "delete", typed="another").status_code, len(carol.listed())) == (400, 1)
    assert "The vault is deleted." in act(browser, "delete", typed=NAME).text
    assert carol.listed() == []


def test_the_only_owner_of_a_teams_vault_cannot_delete_their_account(browser, carol, bob):
    teams.join(carol, NAME, bob)
    assert "only owner" in browser.post("/account/delete", password=PASSWORD).text
    act(browser, "role", user=bob.user.login, role="owner")
    assert browser.post("/account/delete", password=PASSWORD).status_code == 303
    assert bob.get("vaults")["vaults"][1]["members"] == 1
