"""Backing up and restoring vaults through a server, which may be hosted."""

import json
from contextlib import closing

import pytest

from becki_core.agent.importing import import_paths
from becki_core.backups import restoring
from becki_core.backups.saving import back_up
from becki_core.client.api import Api
from becki_core.client.connection import Connection
from becki_core.client.credentials import Login, save_login
from becki_core.model.backups import open_backup
from becki_core.model.errors import ConflictError, ForbiddenError
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_core.model.unfinished import unfinished_restore
from becki_server.accounts.caller import Scope
from tests.rig import teams
from tests.rig.exports import api_of, content, export_of, fill

REMOTE = "git.example.com/acme/shop"


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(tmp_path / "home"))
    return tmp_path / "my backup"


def save(person, path):
    with api_of(person) as api:
        api.connection.opens_seals = True
        return back_up(api, path)


def restore(person, path, *only):
    with api_of(person) as api, open_backup(path) as backup:
        api.connection.opens_seals = True
        with restoring.prepared(Api(api.connection), backup, only) as planned:
            return planned.run(lambda *_: None)


def texts(person, vault):
    return [row["content"] for row in export_of(teams.in_person(person), vault=vault)["entries"]]


def test_a_vault_goes_back_to_what_it_was_and_forward_again(alice, file):
    ids = fill(alice)
    before, cursor = content(export_of(alice)), alice.get("status")["cursor"]
    assert save(alice, file)["entries"] == len(before["entries"])
    alice.call("forget", row_ids=ids["task"])
    alice.remember("Prices are in cents.")
    later = content(export_of(alice))

    replaced = restore(alice, file)["replaced"]
    alice.settle()
    assert content(export_of(alice)) == before
    assert alice.ask("final mock-ups")[0] == ids["task"]
    assert alice.get("changes", cursor=cursor)["full_sync"]
    restore(alice, type(file)(replaced))
    assert content(export_of(alice)) == later


def test_seals_rules_and_what_is_to_stay_personal_come_back(alice, bob, file):
    teams.new_vault(alice, "acme", sealed=True)
    teams.route(alice, "acme", "folder", "/work/acme")
    at_work = teams.working_in(alice, "shop", REMOTE, "/work/acme/shop")
    at_work.remember("Prices are in cents.")
    teams.in_person(alice).remember("I want a raise.", project="shop", vault="personal")
    assert save(alice, file)["vaults"] == ["personal", "acme"]

    assert "replaced" not in restore(bob, file)
    teams.finish_moves(bob)
    assert teams.in_person(bob).get("vaults") == teams.in_person(alice).get("vaults")
    assert (texts(bob, "acme"), texts(bob, "personal")) == (
        ["Prices are in cents."],
        ["I want a raise."],
    )
    assert bob.listed() == []


def test_a_shared_vault_is_replaced_only_by_name_and_only_by_an_owner(alice, bob, file):
    teams.new_vault(alice, "acme")
    teams.join(alice, "acme", bob)
    bob.remember("Prices are in cents.", vault="acme")
    save(alice, file)
    assert save(bob, file.with_name("his"))["other_vaults"] == ["acme"]
    bob.remember("Taxes are added last.", vault="acme")
    own = alice.remember("Write tersely.", "preference")

    with pytest.raises(ForbiddenError):
        restore(bob, file, "acme")
    assert restore(alice, file, "ACME")["vaults"] == ["acme"]
    assert (texts(alice, "acme"), alice.row(own)["status"]) == (["Prices are in cents."], "current")
    bob.remember("Taxes are added last.", vault="acme")
    assert restore(alice, file)["shared_vaults"] == ["acme"]
    assert len(texts(alice, "acme")) == 2


def test_a_restore_that_is_cut_short_is_noted_until_the_next_ends(alice, file, monkeypatch):
    def interrupt(*_, **__):
        alice.remember("Said half way.")
        raise KeyboardInterrupt

    alice.remember("Sessions live in Postgres.")
    save(alice, file)
    alice.remember("Prices are in cents.")
    names = (file.with_name(name) for name in ("first", "second"))
    monkeypatch.setattr(restoring, "before_restore", lambda _: next(names))
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "send_export", interrupt)
        with pytest.raises(KeyboardInterrupt):
            restore(alice, file)
    assert f"restore {file.with_name('first')}" in unfinished_restore(Home.locate()).next_step
    assert restore(alice, file)["replaced"] == str(file.with_name("first"))
    assert texts(alice, "personal") == ["Sessions live in Postgres."]
    assert unfinished_restore(Home.locate()) is None


def test_what_is_to_stay_on_the_machine_is_neither_restored_nor_imported(alice, bob, file):
    alice.send_commits("What was said in the room", kind="meeting")
    save(alice, file)
    file.with_name("export").write_text(json.dumps(export_of(alice)))
    save_login(Home.locate(), Login(bob.server.url, token=bob.token))
    with closing(Connection(Settings.load())) as connection, open_backup(file) as backup:
        api = Api(connection)
        with (
            pytest.raises(ForbiddenError, match="--send meetings"),
            restoring.prepared(api, backup),
        ):
            pass
        reply = import_paths(api, [file.with_name("export"), file], None, lambda *_: None, None)
    advice = [problem["next_step"] for problem in reply["problems"]]
    assert ("--send meetings" in advice[0], "becki restore" in advice[1]) == (True, True)
    assert bob.call("read")["sources"] == []


def test_a_refused_restore_deletes_nothing(alice, file):
    save(alice, file)
    alice.remember("Sessions live in Postgres.")
    with pytest.raises(ForbiddenError):
        restore(alice.with_scopes(Scope.READ, Scope.WRITE), file)
    alice.post("rules/set", kind="pause")
    with pytest.raises(ConflictError, match="paused"):
        restore(alice, file)
    assert len(alice.listed()) == 1


def test_a_backup_replaces_only_a_backup(alice, file):
    file.write_text("My notes.")
    with pytest.raises(ConflictError, match="no backup"):
        save(alice, file)
    assert file.read_text() == "My notes."
    file.unlink()
    with api_of(alice) as api:
        back_up(api, file, "correct horse")
    with pytest.raises(ConflictError, match="is encrypted"):
        save(alice, file)
