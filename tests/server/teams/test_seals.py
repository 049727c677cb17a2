"""A consultant with two sealed clients."""

import pytest
from sqlalchemy import text

from becki_core.model.errors import ForbiddenError, NotFoundError
from tests.rig import teams
from tests.rig.server import file, ids


@pytest.fixture
def clients(alice):
    for name in ("acme", "globex"):
        teams.new_vault(alice, name, sealed=True)
        teams.route(alice, name, "folder", f"/clients/{name}")
    return [
        teams.working_in(alice, f"{own}-app", folder=f"/clients/{own}/app")
        for own in ("acme", "globex")
    ]


def test_inside_are_only_the_vault_and_the_preferences(clients, alice):
    acme, globex = (own.remember("Prices are stored in cents.") for own in clients)
    private = alice.remember("My prices are too low.", project="business")
    style = clients[0].remember("Write prices with a currency sign.", kind="preference")
    for person, seen in (
        (clients[0], {acme, style}),
        (clients[1], {globex, style}),
        (alice, {private, style}),
        (teams.in_person(alice), {acme, globex, private, style}),
    ):
        assert set(ids(person.listed())) == set(person.ask("prices")) == seen


def test_projects_of_one_name_are_kept_apart(clients, alice):
    places = {"acme": "/clients/acme/api", "globex": "/clients/globex/api", None: "/home/api"}
    for vault, folder in places.items():
        person = teams.working_in(alice, "api", f"example.com/{vault or 'me'}/api", folder)
        said = {person.remember("Named.", project="api"), person.remember("Not named.")}
        said.add(person.remember(f"Tabs in {folder}.", kind="preference", project="api"))
        assert set(ids(person.listed(project="api"))) == set(ids(person.listed())) == said
    clients[1].remember("Acme has one too.", project="api-3")
    for vault in ("acme", "globex"):
        remotes = "select value from project_aliases where kind = 'remote' and vault = :vault"
        with alice.server.services.database.vault(teams.vault_number(alice, vault)) as own:
            known = own.execute(text(remotes), {"vault": own.vault}).scalars().all()
        assert known == [f"example.com/{vault}/api"]


def test_a_preference_from_inside_names_no_project_that_is_seen_outside(clients, alice):
    alice.remember("Water the tulips.", project="garden")
    for project in ("garden", "acme-merger"):
        with pytest.raises(ForbiddenError, match="leave `project` out"):
            clients[0].remember("Use tabs.", kind="preference", project=project)
    assert alice.post("projects/list")["projects"] == ["garden"]


def test_a_clients_token_reads_no_personal_folder_into_its_vault(clients, alice):
    me = teams.in_person(alice)
    me.post("projects", name="garden", folder="/home/garden")
    token = me.post("tokens/create", name="a", scopes=["write"], vaults=["acme"])["token"]
    agent = alice.with_headers(Authorization=f"Bearer {token}", Becki_Seals="open")
    with pytest.raises(ForbiddenError, match="no rule names"):
        agent.post("projects", name="garden", folder="/home/garden")
    for name, folder in (("app", "/clients/acme/app"), ("new", "/container/new")):
        assert agent.post("projects", name=name, folder=folder)["vault"] == "acme"


def test_a_question_is_embedded_once_for_all_vaults(clients, alice, monkeypatch):
    embedder, asked = alice.server.services.models.embedder, []
    embed = embedder.embed_query
    monkeypatch.setattr(embedder, "embed_query", lambda query: asked.append(query) or embed(query))
    for tool in ("context", "code", "forget"):
        teams.in_person(alice).call(tool, query="marzipan prices")
    assert asked.count("marzipan prices") == 3


def test_a_clients_conversations_lie_behind_its_seal(clients, alice):
    clients[0].remember("Prices are stored in cents.")
    talk = file("conversation", "talk", "Acme will raise its prices in May.")
    clients[0].post("sources", project="acme-app", sources=[talk])
    (turn,) = clients[0].ask("raise in May", kinds=["passage"])
    assert "vault" not in clients[0].row(turn)
    for outsider in (alice, clients[1]):
        assert outsider.ask("Will Acme raise its prices?") == []
        assert "acme" not in str(outsider.post("projects/list")) + str(outsider.get("status"))
        with pytest.raises(NotFoundError):
            outsider.row(turn)


def test_a_write_from_outside_is_refused_and_goes_nowhere_else(clients, alice):
    clients[0].remember("Prices are stored in cents.")
    with pytest.raises(ForbiddenError):
        alice.remember("Prices are floats.", project="acme-app")
    with pytest.raises(NotFoundError) as refusal:
        alice.remember("Prices are floats.", vault="acme")
    assert "globex" not in str(refusal.value)
    assert len(teams.in_person(alice).listed()) == 1


def test_a_folder_that_is_no_repository_is_inside_too(clients, alice):
    there = alice.with_headers(Becki_Folder="/clients/acme/contracts")
    assert there.call("ingest", content="The contract ends in May.")["vault"] == "acme"


def test_what_a_reader_says_inside_stays_behind_the_seal(clients, alice, bob):
    teams.join(alice, "acme", bob, "reader")
    teams.route(bob, "acme", "folder", "/acme")
    inside = teams.working_in(bob, "app", folder="/acme/app")
    row = inside.remember("Acme will raise its prices.")
    assert ids(inside.listed()) == [row]
    with pytest.raises(ForbiddenError, match="must be in a project"):
        bob.with_headers(Becki_Folder="/acme/contracts").remember("Acme's contract ends in May.")
    assert bob.listed() == []


def test_only_the_user_is_told_the_routing_rules(clients, alice):
    assert alice.get("rules")["routes"] == []
    assert [own["vault"] for own in teams.in_person(alice).get("rules")["routes"]] == [
        "acme",
        "globex",
    ]
