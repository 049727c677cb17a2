"""The mirror, offline answers and the outbox of a user who has more than one vault."""

import json
import sqlite3
from contextlib import closing

import pytest

from becki_core.client import background, state
from becki_core.client.offline.outbox import drain, unpark
from becki_core.client.offline.outbox_listing import list_outbox
from becki_core.client.rules import known_rules, refresh_rules
from becki_core.model.errors import UnavailableError
from becki_core.model.projects import ProjectIdentity
from becki_core.model.settings import Settings
from becki_core.sources.repositories import Workplace
from tests.rig import teams
from tests.rig.laptop import mirrored_text, open_laptop

SHOP = ProjectIdentity("shop", "example.com/acme/shop")
ACME = "/clients/acme/shop"


@pytest.fixture
def laptop(alice, tmp_path, monkeypatch):
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        yield laptop


@pytest.fixture
def team(alice, bob):
    teams.new_vault(bob, "team")
    teams.join(bob, "team", alice)


@pytest.fixture
def sealed(alice, laptop):
    teams.new_vault(alice, "acme", sealed=True)
    teams.route(alice, "acme", "folder", "/clients/acme")
    teams.in_person(alice).post("projects", **SHOP._replace(root="")._asdict(), folder=ACME)
    refresh_rules(laptop.connection, laptop.home)


def go_to(laptop, folder, project=None):
    laptop.connection.folder = folder
    laptop.connection.workplace = project and Workplace(laptop.home.folder, project)


def queue(laptop, content, **arguments):
    with laptop.offline():
        assert laptop.call("ingest", content=content, **arguments)["status"] == "queued"


def ask(laptop, query, **arguments):
    with laptop.offline():
        return laptop.call("context", query=query, **arguments)


def found(laptop, query, **arguments):
    return {row["content"] for row in ask(laptop, query, **arguments)["results"]}


def kept(laptop):
    """Everything on the disk, free pages too."""
    return f"{mirrored_text(laptop.home)} {laptop.home.state.read_bytes()}".lower()


def folders(laptop):
    return sorted(file.parent.name for file in laptop.home.mirror.glob("*/*.md"))


def test_each_vault_is_mirrored_and_answers_as_the_server_does(laptop, alice, bob, team):
    own = alice.remember("Cache prices.", project="shop")
    shared = bob.remember("Cache stock.", project="shop", vault="team")
    bob.remember("Cache my diary.")
    laptop.sync()
    assert folders(laptop) == ["shop", "shop (team)"]
    rows = {row["row_id"]: row for row in ask(laptop, "cache")["results"]}
    assert rows == {row: alice.row(row) for row in (own, shared)}
    assert found(laptop, "cache", vault="Team") == {"Cache stock."}
    assert found(laptop, "cache", vault="personal") == {"Cache prices."}
    with pytest.raises(UnavailableError):
        ask(laptop, "cache", vault="another")


@pytest.mark.parametrize(
    ("route", "arguments"),
    [("remove", {}), ("delete", {"confirmed": True}), ("update", {"sealed": True})],
)
def test_a_vault_that_is_lost_or_sealed_leaves_no_text(laptop, alice, bob, team, route, arguments):
    alice.remember("Meet online.")
    bob.remember("Meet in Lisbon. " + "Then in Porto. " * 1_000, project="trip", vault="team")
    laptop.sync()
    assert "lisbon" in kept(laptop)
    arguments = arguments or {"user": alice.user.login}
    teams.in_person(bob).post(f"vaults/{route}", vault="team", **arguments)
    laptop.sync()
    assert [own for own in ("lisbon", "porto", "trip") if own in kept(laptop)] == []
    assert found(laptop, "meet") == {"Meet online."}


def test_renaming_and_moving_leave_no_twins(laptop, alice, team):
    row = alice.remember("Cache prices.", project="shop")
    laptop.sync()
    (row,) = alice.post("vaults/move", row_ids=[row], vault="team")["moved"]
    laptop.sync()
    assert folders(laptop) == ["shop (team)"]
    alice.post("vaults/update", vault="team", name="a/b")
    laptop.sync()
    assert folders(laptop) == ["shop (a b)"]
    assert [own["vault"] for own in ask(laptop, "cache")["results"]] == ["a/b"]
    alice.post("vaults/move", row_ids=[row], vault="personal")
    laptop.sync()
    assert folders(laptop) == ["shop"]


def test_a_meeting_that_moves_keeps_its_audio_until_it_is_forgotten(laptop, alice, team):
    folder = laptop.home.meetings / "m_0123456789abcdef"
    alice.send_commits("We met.", kind="meeting", ref=folder.name)
    (source,) = alice.call("read")["sources"]
    folder.mkdir(parents=True)
    (folder / "meeting.json").write_text(json.dumps({"source_id": source["id"]}))
    laptop.sync()
    alice.post("vaults/move", row_ids=[source["id"]], vault="team")
    laptop.sync()
    assert folder.exists()
    alice.call("forget", row_ids=source["id"])
    laptop.sync()
    assert not folder.exists()


def test_personal_rows_leave_behind_a_seal_and_come_back(laptop, alice):
    teams.new_vault(alice, "acme")
    teams.route(alice, "acme", "pattern", "shop")
    alice.remember("Meet in Lisbon.", project="shop", vault="personal")
    alice.remember("Meet online.")
    # The agent's own connection opens seals.
    laptop.connection.opens_seals = True
    for is_sealed in (False, True, False):
        teams.in_person(alice).post("vaults/update", vault="acme", sealed=is_sealed)
        laptop.sync()
        assert ("lisbon" in kept(laptop), "online" in kept(laptop)) == (not is_sealed, True)


def test_a_token_that_is_limited_to_a_sealed_vault_mirrors_nothing(laptop, alice, sealed):
    me = teams.in_person(alice)
    me.remember("Meet in Lisbon.", vault="acme")
    alice.token = me.post("tokens/create", name="a", scopes=["read"], vaults=["acme"])["token"]
    laptop.sign_in(alice)
    laptop.sync()
    assert "lisbon" not in kept(laptop)


def test_offline_a_seal_holds_in_both_directions(laptop, alice, bob, team, sealed):
    alice.remember("Cache nothing twice.", "preference")
    alice.remember("Cache my diary.")
    bob.remember("Cache stock.", vault="team")
    laptop.sync()
    go_to(laptop, "/home/blog", ProjectIdentity("blog"))
    queue(laptop, "Cache posts.")
    queue(laptop, "Cache invoices.", project="shop")
    go_to(laptop, "/clients/acme/papers")
    queue(laptop, "Cache contracts.")
    # A second clone, outside the folder that the rule names.
    go_to(laptop, "/elsewhere/copy", SHOP._replace(name="copy"))
    queue(laptop, "Cache prices.")
    assert found(laptop, "cache") == {"Cache nothing twice.", "Cache prices."}
    assert "sealed vault has no local copy" in ask(laptop, "cache")["note"]
    with pytest.raises(UnavailableError):
        ask(laptop, "cache", vault="team")

    go_to(laptop, "/home")
    outside = {"Cache nothing twice.", "Cache my diary.", "Cache stock.", "Cache posts."}
    assert found(laptop, "cache") == outside
    assert "seal" not in json.dumps(ask(laptop, "cache")).lower()
    laptop.connection.opens_seals = True
    queue(laptop, "Cache receipts.", vault="acme")
    assert len(found(laptop, "cache", limit=20)) == len(outside) + 4
    laptop.connection.opens_seals = False
    assert found(laptop, "cache") == outside


def test_the_outbox_withholds_what_lies_across_a_seal(laptop, sealed):
    def shown():
        items = list_outbox(laptop.connection)
        assert len(items) == 3
        return [own["arguments"]["content"] for own in items if "withheld" not in own]

    go_to(laptop, "/home")
    queue(laptop, "Cache posts.")
    queue(laptop, "Cache invoices.", project="shop")
    go_to(laptop, "/clients/acme/papers")
    queue(laptop, "Cache contracts.")
    go_to(laptop, ACME, SHOP)
    assert shown() == ["Cache invoices.", "Cache contracts."]
    go_to(laptop, "/elsewhere")
    assert shown() == ["Cache posts."]
    assert "shop" not in str(list_outbox(laptop.connection))
    laptop.connection.opens_seals = True
    assert len(shown()) == 3


def test_one_programs_token_takes_over_nothing_of_the_home(laptop, alice, sealed, monkeypatch):
    alice.remember("Cache my diary.")
    alice.post("rules/set", kind="pattern", value="salary")
    refresh_rules(laptop.connection, laptop.home)
    laptop.sync()
    queue(laptop, "Cache posts.")
    made = teams.in_person(alice).post(
        "tokens/create", name="a", scopes=["read", "write"], vaults=["acme"]
    )
    with monkeypatch.context() as patched:
        patched.setenv("BECKI_URL", laptop.front.url)
        patched.setenv("BECKI_TOKEN", made["token"])
        patched.setattr(background, "start_agent", lambda _: pytest.fail("It would send all."))
        patched.setattr(laptop.connection, "settings", Settings.load())
        assert laptop.call("list")["rows"] == []
        assert laptop.call("ingest", content="My salary.")["status"] == "ignored"
        queue(laptop, "Cache prices.")
        assert found(laptop, "cache") == {"Cache prices."}
    assert known_rules(laptop.home).routes
    drain(laptop.connection)
    assert [row["content"] for row in alice.listed()] == ["Cache posts.", "Cache my diary."]
    assert laptop.counts() == {"elsewhere": 1}


def test_without_the_rules_a_queued_entry_is_shown_only_where_it_was_said(laptop):
    go_to(laptop, ACME, SHOP)
    queue(laptop, "Cache prices.")
    assert found(laptop, "cache") == {"Cache prices."}
    go_to(laptop, "/home")
    with pytest.raises(UnavailableError):
        ask(laptop, "cache")


def test_a_queued_entry_lands_where_it_would_have_whoever_sends_it(laptop, alice, sealed):
    go_to(laptop, "/clients/acme/papers")
    queue(laptop, "Cache contracts.")
    go_to(laptop, "/home")
    queue(laptop, "Cache posts.")
    queue(laptop, "Cache invoices.", vault="acme")
    go_to(laptop, ACME, SHOP)
    laptop.connection.opens_seals = True
    drain(laptop.connection)
    placed = {row["content"]: row.get("vault") for row in teams.in_person(alice).listed()}
    assert placed == {"Cache contracts.": "acme", "Cache posts.": None}
    assert laptop.counts() == {"parked": 1}


def test_a_removed_members_queued_entry_is_kept_and_not_diverted(laptop, alice, bob, team):
    teams.route(alice, "team", "remote", "example.com/acme")
    refresh_rules(laptop.connection, laptop.home)
    go_to(laptop, "/work/shop", SHOP)
    queue(laptop, "Cache prices.")
    queue(laptop, "Answer briefly.", kind="preference")
    teams.remove(bob, "team", alice)
    for here in (False, True):
        unpark(laptop.connection, [], here)
        drain(laptop.connection)
        assert [row["content"] for row in alice.listed()] == ["Answer briefly."]
    (item,) = list_outbox(laptop.connection)
    assert (item["state"], item["arguments"]["content"]) == ("parked", "Cache prices.")
    assert 'the vault "team"' in item["problem"]
    unpark(laptop.connection, [item["id"]], here=True)
    drain(laptop.connection)
    assert (len(alice.listed()), laptop.counts()) == (2, {})


def test_an_agents_refused_write_does_not_cost_the_home_its_routing_rules(laptop, alice, sealed):
    alice.post("rules/set", kind="pattern", value="salary")
    refresh_rules(laptop.connection, laptop.home)
    go_to(laptop, ACME, SHOP)
    assert laptop.call("ingest", content="My salary.")["status"] == "ignored"
    assert [route.vault for route in known_rules(laptop.home).routes] == ["acme"]


def test_a_mirror_from_before_there_were_vaults_is_kept(laptop):
    with closing(sqlite3.connect(laptop.home.state)) as old, old:
        for step in state._upgrades()[:3]:
            old.executescript(step.read_text(encoding="utf-8"))
        row = {"row_id": "e_1", "kind": "fact", "content": "Old.", "status": "current"}
        row["occurred_at"] = "2026-03-02T10:15:00Z"
        held = "insert into mirrored values ('e_1', null, null, null, 'a/b.md', 1, ' old ', ?)"
        old.execute(held, (json.dumps(row),))
        old.execute("insert into mirror values (?, 'a.1', 1, null)", (laptop.front.url,))
        old.execute("pragma user_version = 3")
    assert ask(laptop, "old")["results"] == [row]
