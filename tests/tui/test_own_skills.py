"""`becki skills` on Alice's machine, with skills of her own and of her colleague Bob."""

import json
import os
import pty
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from becki_core.client import connection
from becki_core.client.api import Api
from becki_core.connect.own_skills.offers import withdraw_sealed
from becki_core.model.errors import ConflictError, InvalidInputError
from becki_tui.commands.program import app
from tests.rig import teams
from tests.rig.laptop import open_laptop
from tests.rig.skills import packed, skill_text, write_skill

FOLDERS = (".claude/skills", ".codex/skills")


@pytest.fixture(autouse=True)
def laptop(alice, bob, tmp_path, monkeypatch):
    (tmp_path / "user").mkdir()
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    # A command leaves its connection to the end of its process.
    monkeypatch.setattr(connection.Connection, "_release", lambda _, link: link.connection.close())
    teams.new_vault(bob, "acme")
    teams.join(bob, "acme", alice)
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        yield laptop


@pytest.fixture
def share(bob):
    return lambda *skill: bob.post("skills/add", files=packed(*skill), vault="acme")["digest"]


def say(*words, status=0):
    result = CliRunner().invoke(app, ["skills", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def states():
    return {(own["vault"], own["state"]) for own in json.loads(say("--json"))["own"]}


def copy(name="deploy", folder=FOLDERS[0]):
    return Path.home() / folder / name


def installed(name="deploy"):
    """The body that every tool has, or None."""
    mains = [copy(name, folder) / "SKILL.md" for folder in FOLDERS]
    (text,) = {main.read_text() if main.exists() else None for main in mains}
    return text and text.split("---\n")[-1].strip()


def test_a_skill_of_ones_own_is_added_installed_updated_and_removed(tmp_path):
    own = write_skill(tmp_path / "my skill", "deploy", "Old.", {"a/run.sh": "", "b": b"\0\xff"})
    assert "deploy: stored in personal, version 1" in say("add", own)
    say("install")
    assert (installed(), (copy() / "b").read_bytes()) == ("Old.", b"\0\xff")
    assert os.access(copy() / "a/run.sh", os.X_OK)
    (again,) = json.loads(say("add", copy().parent, "--json"))["skills"]
    assert (again["status"], "left_out" in again) == ("unchanged", False)

    write_skill(copy() / "a/__pycache__", "left-by-a-script")
    (own / "a/run.sh").chmod(0o644)
    assert "updated in personal, version 2" in say("add", own)
    say("install")
    assert not os.access(copy() / "a/run.sh", os.X_OK)
    shutil.rmtree(copy() / "a/__pycache__")
    shutil.rmtree(own)
    say("add", write_skill(own, "deploy", "New.", {"a": "A file now.", "b/c": "A folder now."}))
    say("install")
    assert (installed(), (copy() / "a").read_text()) == ("New.", "A file now.")

    say("uninstall")
    assert list(Path.home().iterdir()) == []
    say("install")
    (copy() / "a").write_text("Edited.")
    say("remove", "deploy")
    assert states() == {("personal", "gone")}
    assert "kept as edited by you: deploy" in say("install", "--force")
    assert (copy() / "a").read_text() == "Edited."
    assert not copy(folder=FOLDERS[1]).exists()


def test_a_colleagues_skill_and_each_change_wait_for_the_digest_that_was_shown(share, bob):
    def shown():
        text = say("show", "deploy")
        return text, re.search(r"accept deploy (\w+)", text)[1]

    share("deploy", "First.\x1b[8m")
    assert "New, and waiting for you: deploy" in say("install", "--force")
    text, stale = shown()
    assert "│ First.<U+001B>[8m" in text
    assert f"stored by {bob.user.login}" in text
    share("deploy", "Second.")
    with pytest.raises(ConflictError, match="may have changed"):
        say("accept", "deploy", stale)
    say("install")
    assert installed() is None

    say("accept", "deploy", shown()[1])
    share("deploy", "Third.")
    assert "Changed, and waiting for you: deploy" in say("install")
    assert installed() == "Second."
    text, digest = shown()
    assert "- Second.\n+ Third." in text
    say("accept", "deploy", digest)
    say("install")
    assert installed() == "Third."


def test_in_a_terminal_each_is_shown_and_then_asked_for(share):
    share("deploy", "Wanted.")
    share("review", "Unwanted.")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\n\n")
    command = [sys.executable, "-m", "becki_tui", "skills", "install"]
    subprocess.run(command, stdin=terminal, stdout=terminal, check=True)
    screen = os.read(keyboard, 65_536).decode()
    os.close(keyboard)
    os.close(terminal)
    assert screen.index("│ Wanted.") < screen.index("Install it?")
    assert (installed(), installed("review")) == ("Wanted.", None)


def test_what_is_fetched_waits_too_and_a_bad_one_keeps_no_other_out(repository):
    for folder in ("skills/deploy", ".claude/skills/deploy", "skills/review"):
        write_skill(repository.path / folder, Path(folder).name)
    write_skill(repository.path / "skills/bad", "Bad")
    repository.commit("Add skills")
    address = repository.path.as_uri()
    (added,) = json.loads(say("add", address, "--only", "deploy", "--json"))["skills"]
    assert (added["source"], added["accepted"]) == (address, False)
    said = say("add", address, status=1)
    assert "review: stored" in said
    assert "skills/bad: SKILL.md has no `name`" in said
    say("install")
    assert (states(), installed()) == ({("personal", "new")}, None)


def test_of_two_vaults_skills_of_one_name_the_accepted_one_is_used(share, tmp_path):
    say("add", write_skill(tmp_path / "own", "deploy", "Mine."))
    digest = share("deploy", "Theirs.")
    say("install")
    assert (installed(), states()) == ("Mine.", {("personal", "accepted"), ("acme", "shadowed")})
    with pytest.raises(InvalidInputError, match="personal, acme"):
        say("show", "deploy")
    assert "Another vault's skill has this name" in say("show", "deploy", "--vault", "acme")
    say("accept", "deploy", digest)
    say("install")
    assert (installed(), states()) == ("Theirs.", {("personal", "shadowed"), ("acme", "accepted")})


def test_it_stays_while_the_server_is_away_and_goes_with_its_vault(share, laptop, alice, bob):
    say("accept", "deploy", share("deploy"))
    alice.post("vaults/update", vault="acme", name="work")
    with laptop.offline():
        assert "as this machine last had them" in say("install")
    assert installed() == "Do it well."
    assert installed("using-becki")
    say("install")
    assert states() == {("work", "accepted")}
    teams.remove(bob, "acme", alice)
    assert "taken out: deploy" in say("install")
    assert (installed(), states()) == (None, set())


def test_a_vault_that_is_sealed_takes_its_skills_back(share, laptop, bob):
    digest = share("deploy")
    say("accept", "deploy", digest)
    say("install")
    teams.in_person(bob).post("vaults/update", vault="acme", sealed=True)
    withdraw_sealed(Api(laptop.connection))
    assert (installed(), states()) == (None, {("acme", "sealed")})
    with pytest.raises(ConflictError, match="sealed"):
        say("accept", "deploy", digest)
    say("install")
    assert installed() is None


@pytest.mark.parametrize(
    "files",
    [packed("deploy", others={"../../out": ""}), packed("using-becki"), packed("deploy", "Other.")],
)
def test_a_server_that_gives_other_files_has_nothing_installed(share, server, alice, files):
    digest = share("deploy", f"Shown to {alice.vault}.")
    change = "update skills set files = cast(:files as jsonb) where digest = :digest"
    server.sql(change, files=json.dumps(files), digest=digest)
    with pytest.raises((InvalidInputError, ConflictError)):
        say("accept", "deploy", digest)
    say("install")
    assert installed() is None


@pytest.mark.parametrize("link", ["", "docs", "docs/a.md", ".becki.json"])
def test_nothing_is_written_through_a_link_in_the_way(tmp_path, link):
    say("add", write_skill(tmp_path / "own", "deploy", "Old.", {"docs/a.md": "Old."}))
    say("install")
    outside = tmp_path / "outside"
    outside.mkdir()
    (copy() / link).rename(outside / "moved")
    (copy() / link).symlink_to(outside / "moved")
    before = {path: path.is_file() and path.read_bytes() for path in outside.rglob("*")}
    say("add", write_skill(tmp_path / "own", "deploy", "New.", {"docs/a.md": "New.", "docs/b": ""}))
    say("install")
    say("install", "--force")
    assert {path: path.is_file() and path.read_bytes() for path in outside.rglob("*")} == before
    assert (copy() / "SKILL.md").read_text() == skill_text("deploy", "New.")
