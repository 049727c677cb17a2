import pytest

from tests.rig import teams

REMOTE = "git.example.com/acme/shop"


@pytest.fixture
def team(alice, bob):
    """Their agents, at work in one repository whose memory goes to the vault `acme`."""
    teams.new_vault(alice, "acme")
    teams.join(alice, "acme", bob)
    for person in (alice, bob):
        teams.route(person, "acme", "remote", "git.example.com/acme")
    return teams.working_in(alice, "shop", REMOTE), teams.working_in(bob, "store", REMOTE)
