"""Tokens, consents and graph pages that are limited to some vaults."""

import re
from copy import copy

import pytest

from becki_core.model.errors import (
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    UnauthorizedError,
)
from tests.rig import teams
from tests.rig.oauth import Connector, returned, signed_in
from tests.rig.server import file


@pytest.fixture
def user(carol, bob):
    """In person. She has an entry in her own vault, in Bob's `acme` and in his sealed `bank`."""
    for name in ("acme", "bank"):
        teams.new_vault(bob, name, sealed=name == "bank")
        teams.join(bob, name, carol)
    carol = teams.in_person(carol)
    for name in ("personal", "acme", "bank"):
        carol.remember(name, vault=name)
    carol.remember("brief", "preference")
    return carol


def holding(person, token, **headers):
    other = copy(person)
    other.headers = {"Authorization": f"Bearer {token}", **headers}
    return other


def limited(person, *vaults):
    token = person.post("tokens/create", name="limited", vaults=vaults)["token"]
    return holding(person, token, **{"Becki-Seals": "open"})


def page_of(person):
    code = person.post("graph/link")["url"].partition("#code=")[2]
    session = person.server.http.post("/api/v1/graph/session", json={"code": code})
    return holding(person, session.json()["token"])


def connect(person, **choice):
    app = Connector.register(person.server.http)
    answer = signed_in(person).post(app.request(), decision="allow", **choice)
    return app, app.redeem(returned(answer)["code"]).json()


def seen(person):
    return {row["content"] for row in person.listed()}


def test_a_token_reaches_and_makes_nothing_beyond_its_vaults(server, user, bob):
    token = limited(user, "acme")
    assert seen(token) == seen(page_of(token)) == seen(limited(token)) == {"acme"}
    assert [own["vaults"] for own in token.get("tokens")["tokens"]] == [["acme"]] * 2
    unlimited = user.get("tokens")["tokens"][-1]
    assert "vaults" not in unlimited
    teams.new_vault(bob, "beta")
    for route, arguments, refusal in (
        ("tokens/create", {"name": "more", "vaults": "acme,personal"}, NotFoundError),
        ("tokens/revoke", {"id": unlimited["id"]}, NotFoundError),
        ("vaults/invite", {"vault": "bank"}, NotFoundError),
        ("vaults/create", {"name": "more"}, ForbiddenError),
        ("vaults/join", {"link": bob.post("vaults/invite", vault="beta")["url"]}, ForbiddenError),
    ):
        with pytest.raises(refusal):
            token.post(route, **arguments)


def test_a_sealed_vaults_token_gets_only_the_preferences_of_the_personal_one(user):
    with pytest.raises(InvalidInputError, match="cannot be chosen beside"):
        limited(user, "bank", "acme")
    token = limited(user, "bank", "personal")
    assert seen(token) == seen(page_of(token)) == {"bank", "brief"}
    with pytest.raises(ForbiddenError):
        limited(token, "personal")
    with pytest.raises(ForbiddenError):
        token.get("export", vault="personal")


def test_a_sealed_vaults_token_cannot_route_the_personal_vault_to_itself(alice):
    teams.new_vault(alice, "bank", sealed=True)
    token = limited(teams.in_person(alice), "bank", "personal")
    with pytest.raises(ForbiddenError):
        token.post("routes/add", vault="bank", kind="pattern", value="*", confirmed=True)


def test_one_clients_token_sees_nothing_in_anothers_project(user):
    teams.new_vault(user, "rival", sealed=True)
    teams.route(user, "rival", "pattern", "shop")
    inside = teams.working_in(user, "shop")
    inside.post("sources", project="shop", sources=[file("conversation", "c1", "The merger.")])
    token = limited(user, "bank", "personal")
    token.headers["Becki-Project"] = inside.headers["Becki-Project"]
    with pytest.raises(ForbiddenError):
        token.call("read")


@pytest.mark.parametrize(
    ("choice", "reached"),
    [
        ({}, {"personal", "brief", "acme"}),
        ({"vaults": "acme"}, {"personal", "brief", "acme"}),
        ({"reach": "ticked", "vaults": "acme"}, {"acme"}),
        ({"reach": "sealed:bank", "vaults": "acme"}, {"bank", "brief"}),
    ],
)
def test_a_consent_holds_to_its_vaults_through_a_refresh(user, choice, reached):
    app, tokens = connect(user, **choice)
    for issued in (tokens, app.refresh(tokens).json()):
        assert seen(holding(user, issued["access_token"])) == reached


def test_a_choice_that_cannot_be_granted_shows_the_page_again(server, user):
    app, browser = Connector.register(server.http), signed_in(user)
    for choice, said in (
        ({"reach": "ticked"}, "No vault is ticked"),
        ({"reach": "ticked", "vaults": ["acme", "bank"]}, "cannot be chosen beside"),
        ({"reach": "sealed:acme"}, "no longer sealed"),
        ({"reach": "ticked", "vaults": "another"}, "no such vault"),
    ):
        page = browser.post(app.request(), decision="allow", **choice)
        assert (said in page.text, "Allow" in page.text) == (True, True)
        assert not re.search(r'(value=""|name="write") checked', page.text)
    assert returned(browser.post(app.request(), decision="deny", reach="ticked"))["error"]
    assert not server.sql(f"select from oauth_consents where user_id = {user.user.id}")


def test_removal_holds_at_once_and_joining_again_revives_nothing(user, bob):
    app, tokens = connect(user, reach="ticked", vaults="acme")
    alone, both = limited(user, "acme"), limited(user, "acme", "personal")
    ended = [alone, page_of(alone), holding(user, tokens["access_token"])]
    narrowed, unlimited = [both, page_of(both)], page_of(user)
    teams.remove(bob, "acme", user)
    assert "acme" not in seen(unlimited)
    teams.join(bob, "acme", user)
    assert [seen(own) for own in narrowed] == [{"personal", "brief"}] * 2
    assert app.refresh(tokens).status_code == 400
    for own in ended:
        with pytest.raises(UnauthorizedError):
            own.listed()


@pytest.mark.parametrize("change", ["unsealed", "removed", "deleted"])
def test_a_sealed_vaults_consent_never_grows_to_the_personal_vault(user, bob, change):
    app, tokens = connect(user, reach="sealed:bank")
    holders = [holding(user, tokens["access_token"]), limited(user, "bank", "personal")]
    route, arguments = {
        "unsealed": ("update", {"sealed": False}),
        "removed": ("remove", {"user": user.user.login}),
        "deleted": ("delete", {"confirmed": True}),
    }[change]
    teams.in_person(bob).post(f"vaults/{route}", vault="bank", **arguments)
    refreshed = app.refresh(tokens)
    if change == "unsealed":
        holders.append(holding(user, refreshed.json()["access_token"]))
        assert [seen(own) for own in holders] == [{"bank"}] * 3
        return
    assert refreshed.status_code == 400
    for own in holders:
        with pytest.raises(UnauthorizedError):
            own.listed()
