"""`becki vaults`, and `--vault` on the other commands."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest
from typer.testing import CliRunner

from becki_core.client.credentials import PRIVATE_KINDS, Login, save_login
from becki_core.model.errors import (
    ForbiddenError,
    InvalidInputError,
    NotFoundError,
    UnavailableError,
)
from becki_core.model.own_output import strip_own_output
from becki_server.operations.keeping.moving_projects import Mover
from becki_tui.commands.program import app
from becki_tui.reaching import open_api
from tests.rig import teams
from tests.rig.laptop import open_laptop
from tests.rig.repository import Repository
from tests.rig.server import ids


@pytest.fixture
def laptop(alice, tmp_path, monkeypatch):
    """Alice's. It reaches the server by another address than the one in its links."""
    monkeypatch.chdir(tmp_path)
    with open_laptop(alice, tmp_path, monkeypatch) as laptop, ExitStack() as ends:

        def open_until_the_end(*given, **options):
            api = open_api(*given, **options)
            ends.callback(api.connection.close)
            return api

        # A command leaves that to the end of its process.
        monkeypatch.setattr("becki_tui.commands.options.open_api", open_until_the_end)
        yield laptop


@pytest.fixture
def shop(laptop, tmp_path, monkeypatch):
    shop = Repository(tmp_path / "clients" / "shop")
    shop.git("remote", "add", "origin", "git@git.example:Acme/shop.git")
    shop.commit("Keep sessions in Postgres")
    monkeypatch.chdir(shop.path)
    return shop


def run(*words, stdin=None):
    return CliRunner().invoke(app, [*map(str, words)], input=stdin, catch_exceptions=False)


def say(*words, status=0, **options):
    done = run(*words, **options)
    assert done.exit_code == status, done.output
    return done.stdout


def ask(*words, status=0):
    return json.loads(say(*words, "--json", status=status))


def held(person, vault):
    return ids(teams.in_person(person).listed(vault=vault))


def test_a_team_from_making_to_deleting(laptop, alice, bob):
    assert "vaults create" in say("vaults")
    assert "route '[b]team'" in say("vaults", "create", "[b]team")
    assert ask("vaults", "rename", "[B]Team", "team") == {"vault": "team"}
    say("vaults", "uninvite", "team", ask("vaults", "invite", "team")["id"])
    link = say("vaults", "invite", "team", "--role", "Reader")
    assert "reader  invitation i_" in say("vaults", "members", "team")
    row = ask("remember", "Deploys are on Mondays.", "--vault", "team")["row_id"]

    laptop.sign_in(bob)
    assert "vault ours as reader" in say("vaults", "join", "-", "--name", "ours", stdin=link)
    printed = say("list")
    assert f"in ours · by {alice.user.login}" in printed
    assert strip_own_output(printed) == "1 entry."
    with pytest.raises(ForbiddenError, match="only read"):
        run("resolve", row)
    with pytest.raises(InvalidInputError, match="--yes"):
        run("vaults", "leave", "ours")

    laptop.sign_in(alice)
    say("vaults", "role", "team", bob.user.login, "owner")
    assert "team  owner · 2 members" in say("vaults")
    say("vaults", "remove", "team", bob.user.login)
    assert bob.listed() == []
    teams.join(alice, "team", bob, "owner")
    # What git calls someone is not who they are.
    alice.post("profile", names=[bob.user.login])
    say("vaults", "leave", "team", "--yes")
    assert [own["name"] for own in ask("vaults")["vaults"]] == ["personal"]

    laptop.sign_in(bob)
    assert "add --yes" in run("vaults", "delete", "team").stderr
    assert "holds 1 stated entry." in say("vaults", "delete", "team", status=1)
    assert not ask("vaults", "delete", "team", status=1)["deleted"]
    assert held(bob, "team") == [row]
    assert ask("vaults", "delete", "team", "--yes")["deleted"]
    assert bob.listed() == []


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("https://other.example/join?invitation=x", "becki login https://other.example"),
        ("team", "not an invitation"),
        ("https://other.example", "not an invitation"),
        ("https://[/join", "not an invitation"),
    ],
)
def test_a_link_goes_to_no_server_but_its_own(laptop, link, said):
    # A server that was sent it would answer that it knows no such invitation.
    with pytest.raises(InvalidInputError, match=said):
        run("vaults", "join", link)


def test_a_repository_is_routed_after_a_preview(shop, alice, bob):
    teams.new_vault(alice, "team")
    teams.join(alice, "team", bob)
    say("projects", "add", ".")
    row = ask("remember", "Caching prices failed.", "--kind", "dead-end")["row_id"]
    alice.post("profile", names=["Alice"])

    preview = say("vaults", "route", "team", status=1)
    for part in ("git.example/acme/shop", "shop moves", "1 commit", bob.user.login):
        assert part in preview
    assert alice.user.login not in preview
    assert held(bob, "team") == []

    assert "Moved 1 project to team" in say("vaults", "route", "team", "--yes")
    assert row in held(bob, "team")
    assert "shop  in team" in say("projects")
    assert "in shop, in the vault team" in " ".join(say("remember", "VAT is rounded up.").split())
    assert "What it has in team stays" in say("projects", "remove", "shop", "--purge", status=1)
    assert "1 commit" in say("projects", "remove", "shop", "--purge", "--vault", "team", status=1)

    say("vaults", "unroute", "--remote", "https://git.example/acme/shop.git")
    assert "vault" not in ask("remember", "Mine again.")
    with pytest.raises(NotFoundError, match="no such remote rule"):
        run("vaults", "unroute")
    assert say("vaults", "move", row, "--to", "personal") == "Moved 1 item to personal.\n"
    assert row in held(alice, "personal")


def test_a_move_that_is_refused_or_stuck_says_so(laptop, alice, monkeypatch):
    teams.new_vault(alice, "team")
    row = alice.remember("Salaries are paid on the first.", project="shop")
    alice.post("rules/set", kind="pattern", value="salaries", vault="team")
    said = say("vaults", "route", "team", "--project", "shop", "--yes")
    assert ("Moved" in said, "this did not move: 1 stated entry" in said) == (False, True)

    monkeypatch.setattr("becki_core.client.waiting._MOVE_STUCK_SECONDS", 0)
    other = alice.remember("The site is static.", project="site")
    take_step = Mover.take_step
    monkeypatch.setattr(
        Mover, "take_step", lambda own, user: user.id != alice.user.id and take_step(own, user)
    )
    with pytest.raises(UnavailableError, match="rule is added, but nothing has moved"):
        run("vaults", "route", "team", "--project", "site", "--yes")
    assert set(held(alice, "personal")) == {row, other}


def test_a_rule_is_given_in_one_way(laptop, alice):
    teams.new_vault(alice, "team")
    alice.remember("Use Redis.", project="[Shop]")
    for words in ([], ["--match", " "], ["--remote", "a", "--folder", "b"]):
        assert run("vaults", "route", "team", *words).exit_code == 2
    with pytest.raises(NotFoundError):
        run("vaults", "route", "team", "--project", "shpo")
    preview = ask("vaults", "route", "team", "--project", "[shop]", status=1)
    assert [own["project"] for own in preview["projects"]] == ["[Shop]"]
    assert not preview["added"]
    assert (
        ask("vaults", "route", "team", "--folder", "new", status=1)["value"] == f"{Path.cwd()}/new"
    )


def test_what_agents_run_keeps_to_a_seal_unless_a_vault_is_named(shop, alice, monkeypatch):
    mine = alice.remember("Invoices go out on Fridays.")
    say("vaults", "create", "acme", "--sealed")
    say("vaults", "route", "acme", "--folder", "..", "--yes")
    theirs = ask("remember", "Invoices are signed by Acme.")["row_id"]
    say("projects", "add", ".")

    def sees(row, *vault):
        found = {
            row in ids(ask("list", *vault)["rows"]),
            row in ids(ask("ask", "invoices", *vault)["results"]),
        }
        (all_alike,) = found
        return all_alike

    assert (sees(theirs), sees(mine), sees(mine, "--vault", "personal")) == (True, False, True)
    for words in (["why"], ["update", "--pin"], ["resolve"], ["forget"]):
        with pytest.raises(NotFoundError):
            run(*words, mine)
    assert "Keep sessions" in say("why", "notes.txt:1")
    say("pause")
    assert teams.in_person(alice).get("rules")["paused"]
    assert not teams.in_person(alice).get("rules", vault="acme")["paused"]

    monkeypatch.chdir(shop.path.parent.parent)
    assert (sees(theirs), sees(theirs, "--vault", "acme")) == (False, True)
    assert (ask("read")["sources"], len(ask("read", "--vault", "acme")["sources"])) == ([], 1)
    candidates = ids(ask("forget", "--query", "invoices", "--vault", "acme")["candidates"])
    assert (theirs in candidates, mine in candidates) == (True, False)
    assert ask("update", theirs, "--pin", "--vault", "acme")["row"]["pinned"]
    with pytest.raises(NotFoundError, match="no such vault"):
        run("forget", mine, "--vault", "acne")
    say("vaults", "unseal", "acme")
    assert sees(theirs)


def test_export_import_and_rules_are_for_one_vault(laptop, alice):
    for name in ("team", "copy"):
        teams.new_vault(alice, name)
    alice.remember("Deploys are on Mondays.", vault="team")
    assert ask("export", "mine.json")["other_vaults"] == ["team", "copy"]
    saved = ask("export", "team.json", "--vault", "team")
    assert (saved["entries"], "other_vaults" in saved) == (1, False)

    Path("talk.jsonl").write_text(json.dumps({"source": "call", "text": "Hello there."}))
    save_login(laptop.home, Login(alice.server.url, PRIVATE_KINDS, alice.token))
    say("import", "team.json", "talk.jsonl", "--vault", "copy", "--background")
    assert (len(held(alice, "copy")), held(alice, "personal")) == (1, [])
    assert [own["vault"] for own in alice.call("read")["sources"]] == ["copy"]

    assert ask("ignore", "--vault", "team", "add", "--pattern", "salary")["patterns"] == ["salary"]
    assert ask("ignore")["patterns"] == []
    assert ask("remember", "A salary.", "--vault", "team")["status"] == "ignored"
    assert ask("ignore", "remove", "--pattern", "salary", "--vault", "team")["patterns"] == []


def test_a_token_can_be_made_for_some_vaults(laptop, alice):
    teams.new_vault(alice, "team")
    alice.remember("Mine.")
    row = alice.remember("Ours.", vault="team")
    token = say("token", "--vault", "team").strip()
    limited = alice.with_headers(Authorization=f"Bearer {token}", Becki_Seals="open")
    assert ids(limited.listed()) == [row]
    with pytest.raises(ForbiddenError, match="admin"):
        limited.get("tokens")
