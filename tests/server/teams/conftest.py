import pytest

from tests.rig import teams
from tests.rig.moving import REMOTE
from tests.rig.server import Server, new_database


@pytest.fixture
def team(alice, bob):
    """Their agents, at work in one repository whose memory goes to the vault `acme`."""
    teams.new_vault(alice, "acme")
    teams.join(alice, "acme", bob)
    for person in (alice, bob):
        teams.route(person, "acme", "remote", "git.example.com/acme")
    return teams.working_in(alice, "shop", REMOTE), teams.working_in(bob, "store", REMOTE)


@pytest.fixture(scope="module")
def still(postgres_url, models):
    """With no worker, so that a move goes only as far as a test takes it."""
    with Server(new_database(postgres_url), models, worker=False) as server:
        yield server


@pytest.fixture
def pair(still):
    """Two members of `acme`, each with the project `shop` in their personal vault."""
    people = [teams.in_person(still.new_user()) for _ in range(2)]
    teams.new_vault(people[0], "acme")
    teams.join(people[0], "acme", people[1])
    for person in people:
        person.post("projects", name="shop", remote=REMOTE)
    return people
