"""Becki's own work follows the routing rules, and no seal holds it up."""

import pytest

from becki_core.agent.importing import import_paths
from becki_core.agent.projects import share_code
from becki_core.client.carrying import carry_vaults
from becki_core.client.waiting import until_idle
from becki_core.model.errors import ConflictError
from tests.rig import teams
from tests.rig.machine import held
from tests.rig.transcripts import claude, write

KINDS = ("commit", "note", "code")


def vaults_of(person, *kinds):
    me = teams.in_person(person)
    return {kind: [own.get("vault") for own in held(me, kind)] for kind in kinds}


@pytest.fixture
def shop(repository):
    repository.write("Start", {"a.py": "def total():\n    return 1\n", "README.md": "A shop."})
    return repository


def test_a_sealed_folder_is_read_into_its_vault(new_machine, alice, shop, tmp_path):
    teams.new_vault(alice, "acme", sealed=True)
    teams.route(alice, "acme", "folder", tmp_path.resolve().as_posix())
    write(tmp_path / "papers" / "Plan.md", "Ship in May.")
    machine = new_machine(send="code")
    for folder in (shop.path, tmp_path / "papers"):
        assert machine.add(folder).problem is None
    assert vaults_of(alice, *KINDS) == {"commit": ["acme"], "note": ["acme"] * 2, "code": ["acme"]}
    assert alice.call("read")["sources"] == []
    machine.api.connection.opens_seals = True
    assert until_idle(machine.api, lambda _: None, 60, for_graph=True)["graph"]["left"] == 0


def test_code_that_is_switched_off_leaves_the_vault_that_took_it(new_machine, alice, shop):
    teams.new_vault(alice, "acme", sealed=True)
    teams.route(alice, "acme", "pattern", "shop")
    machine = new_machine()
    machine.api.connection.opens_seals = True
    machine.add(shop.path)
    for on in (True, False):
        share_code(machine.api, "shop", on=on)
        machine.sync()
        assert len(teams.in_person(alice).call("read", source_kind="code")["sources"]) == on


def test_a_new_destination_is_compared_afresh(new_machine, alice, bob, shop, tmp_path):
    teams.new_vault(bob, "team")
    teams.join(bob, "team", alice)
    teams.route(alice, "team", "remote", "example.com/acme")
    teams.route(alice, "team", "pattern", "papers")
    write(tmp_path / "papers" / "Plan.md", "Ship in May.")
    shop.git("remote", "add", "origin", "https://example.com/acme/shop")
    machine = new_machine(send="code")
    machine.add(shop.path)
    machine.add(tmp_path / "papers")
    assert vaults_of(bob, *KINDS) == {"commit": ["team"], "note": ["team"] * 2, "code": ["team"]}
    teams.remove(bob, "team", alice)
    machine.sync()
    assert vaults_of(alice, *KINDS) == {"commit": [None], "note": [None] * 2, "code": [None]}
    assert [own.get("problem") for own in machine.described()] == [None, None]


def test_a_new_remote_leads_to_its_vault_under_the_same_rules(new_machine, alice, bob, shop):
    teams.new_vault(bob, "team")
    teams.join(bob, "team", alice)
    teams.route(alice, "team", "remote", "example.com/acme")
    machine = new_machine(send="code")
    machine.add(shop.path)
    shop.git("remote", "add", "origin", "https://example.com/acme/shop")
    machine.sync()
    alice.settle()
    assert vaults_of(bob, *KINDS) == {kind: ["team"] for kind in KINDS}


@pytest.fixture
def talks(alice, shop, tmp_path, tmp_path_factory):
    """In a client's repository, in their other folder, going there from outside, and outside."""
    teams.new_vault(alice, "acme", sealed=True)
    teams.route(alice, "acme", "folder", tmp_path.resolve().as_posix())
    sessions = (
        [claude("u1", "Cache prices.", session="A", cwd=shop.path)],
        [claude("u2", "Cache contracts.", session="B", cwd=tmp_path / "papers")],
        [claude("u3", "Hello.", session="C"), claude("u4", "Bill.", session="C", cwd=tmp_path)],
        [claude("u5", "Cache my diary.", session="D")],
    )
    return [write(tmp_path_factory.mktemp("talks") / "a.jsonl", *own) for own in sessions]


def refs(person):
    return sorted(own["ref"][-1] for own in held(person, "conversation"))


def test_conversations_in_a_sealed_folder_stay_behind_its_seal(new_machine, alice, talks, tmp_path):
    assert "problems" not in import_paths(new_machine(send="conversations").api, talks)
    inside = alice.with_headers(Becki_Folder=tmp_path.resolve().as_posix())
    assert (refs(inside), refs(alice)) == (["A", "B", "C"], ["D"])


def carry(new_machine, source, target):
    ends = [new_machine(person).api for person in (source, target)]
    for api in ends:
        api.connection.opens_seals = True
    return carry_vaults(*ends, without=())


def test_carrying_keeps_vaults_seals_and_rules(new_machine, own_server, alice, talks):
    import_paths(new_machine(send="conversations").api, talks)
    teams.in_person(alice).remember("Bill monthly.", project="shop")
    alice.remember("Water the plants.")
    hosted = own_server(worker=False).new_user()
    for _ in range(2):
        carry(new_machine, alice, hosted)
        me = teams.in_person(hosted)
        assert me.get("vaults") == teams.in_person(alice).get("vaults")
        stated = {row["content"]: row.get("vault") for row in me.listed() if "source" not in row}
        assert stated == {"Bill monthly.": "acme", "Water the plants.": None}
        assert (refs(hosted), len(refs(me))) == (["D"], 4)


def test_nothing_is_carried_into_a_teams_vault_of_the_same_name(new_machine, server, alice, bob):
    teams.new_vault(alice, "acme", sealed=True)
    alice.remember("Water the plants.")
    teams.new_vault(bob, "Acme")
    teams.join(bob, "Acme", server.new_user())
    with pytest.raises(ConflictError, match="others share"):
        carry(new_machine, alice, bob)
    assert teams.in_person(bob).listed() == []


@pytest.mark.parametrize(
    ("is_sealed", "vaults"), [(False, ["acme"]), (True, ["acme"]), (True, ["acme", "personal"])]
)
def test_one_programs_token_draws_only_routed_folders(
    new_machine, alice, shop, monkeypatch, is_sealed, vaults
):
    me = teams.in_person(alice)
    teams.new_vault(alice, "acme", sealed=is_sealed)
    limited = me.post("tokens/create", name="a", scopes=["read", "write"], vaults=vaults)["token"]
    monkeypatch.setenv("BECKI_TOKEN", limited)
    guest = new_machine(token=limited)
    guest.home.create()
    guest.home.token.write_text("The home has a vault of its own.")

    assert "no rule names" in guest.add(shop.path).problem
    assert me.post("projects/list", vault="acme")["projects"] == []
    teams.route(alice, "acme", "pattern", "shop")
    guest.sync()
    assert vaults_of(alice, "commit") == {"commit": ["acme"]}
