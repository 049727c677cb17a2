"""`becki uninstall` in this process. systemctl and launchctl are stood in for."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import keyring
import pytest
from typer.testing import CliRunner

from becki_core.agent.folders import add_folder
from becki_core.agent.service import supervisor_of
from becki_core.client.credentials import Login, save_login
from becki_core.connect.machine import Machine
from becki_core.connect.skills import install_skills
from becki_core.doctor.installation import check_installation
from becki_core.meetings.delivery import holding
from becki_core.meetings.folder import Details, MeetingFolder
from becki_core.model.home import UNDERSTUDY, Home
from becki_core.model.meetings import new_meeting_id
from becki_core.model.own_output import RULES
from becki_core.model.settings import Settings
from becki_core.model.whole_files import DRAFT_PREFIX
from becki_core.sources.discovery import Place
from becki_core.uninstall import purging
from becki_server.database.embedded.postgres import EmbeddedPostgres
from becki_tui.commands.program import app
from tests.core.connect.user import User
from tests.rig.file_keyring import FileKeyring
from tests.rig.places import CACHE, reachable_folder
from tests.rig.repository import Repository


@pytest.fixture
def user(tmp_path, monkeypatch):
    user, programs = User(tmp_path), tmp_path / "bin"
    programs.mkdir()
    (programs / "git").symlink_to(shutil.which("git"))
    for name in ("systemctl", "launchctl"):
        (programs / name).symlink_to(shutil.which("true"))
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setenv("HOME", str(user.home))
    monkeypatch.setenv("BECKI_HOME", str(user.becki))
    user.write(".codex/config.toml", '# mine\r\nmodel = "o3"\r\n')
    user.write(".codex/AGENTS.md", "Be brief.")
    user.write(".claude/settings.json", '{ "theme":"dark" }')
    user.write(".config/systemd/user/mine.service")
    user.write("Library/LaunchAgents/mine.plist")
    user.shop = Repository(user.home / "shop")
    user.write("shop/AGENTS.md", "# Shop\n")
    user.write("shop/.git/hooks/pre-commit", "#!/bin/sh\nmake lint\n").chmod(0o755)
    monkeypatch.chdir(user.shop.path)
    return user


def say(*words, status=0):
    result = CliRunner().invoke(app, words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def uninstall(*flags, status=0):
    return json.loads(say("uninstall", "--json", *flags, status=status))


def parts(reply, under="removed"):
    return {own["part"] for own in reply[under]}


def set_up():
    for words in ("clients install", "rules add --authorize", "rules add --file AGENTS.md"):
        say(*words.split())
    for words in ("guard install-hook", "service install"):
        say(*words.split())
    install_skills(Machine.here(Settings.load()))


def test_every_file_is_as_it_was_and_the_vault_stays(user):
    before = user.snapshot()
    set_up()
    (vault := user.becki / "postgres/data").mkdir(parents=True)
    installed = user.snapshot()
    preview = uninstall(status=1)
    assert "To be removed" in say("uninstall", "--purge", status=1)
    assert (user.snapshot(), preview["done"]) == (installed, False)
    reply = uninstall("--yes")
    assert parts(reply) == parts(preview) == {"service", "clients", "rules", "skills", "guard"}
    assert user.snapshot() == before
    assert {"what": "vault", "path": str(vault)} in reply["kept"]
    again = say("uninstall")
    assert ("nothing to remove" in again, "uninstall" in again.splitlines()[-1]) == (True, True)


def test_a_part_that_fails_is_named_and_the_rest_go(user):
    set_up()
    user.write(".codex/config.toml", "[becki")
    edited = user.write(".codex/skills/using-becki/SKILL.md", "Mine now.")
    (user.becki / "config.toml").write_text("[")
    reply = uninstall("--yes", status=1)
    assert [(own["part"], "config.toml" in own["cause"]) for own in reply["problems"]] == [
        ("clients", True)
    ]
    assert parts(reply) == {"service", "clients", "rules", "skills", "guard"}
    assert {"what": "edited_skill", "path": str(edited.parent)} in reply["kept"]
    assert (user.read(".codex/config.toml"), edited.read_text()) == ("[becki", "Mine now.")


def test_guard_goes_from_shared_hooks_and_moved_repositories_and_not_from_a_clone(user):
    shared = user.write("hooks/pre-commit", "#!/bin/sh\ntrue\n")
    shared.chmod(0o755)
    user.shop.git("config", "core.hooksPath", str(shared.parent))
    say("guard", "install-hook")
    colleagues = Repository(user.home / "theirs")
    colleagues.git("config", "core.hooksPath", "hooks")
    committed = user.write("theirs/hooks/pre-commit", block := shared.read_text())
    moved = Repository(user.shop.path.rename(user.home / "moved"), create=False)
    for own in (colleagues, moved):
        add_folder(Home(user.becki), Place(own.path, "repository"), own.path.name)
    assert [own["path"] for own in uninstall("--yes")["removed"]] == [str(moved.path)]
    assert (shared.read_text(), committed.read_text()) == ("#!/bin/sh\ntrue\n", block)
    assert "becki.program" not in moved.git("config", "--list")


def test_purging_takes_the_outside_vault_and_the_token_and_leaves_the_hosted_one(
    user, alice, tmp_path, monkeypatch
):
    monkeypatch.setattr(keyring.core, "_keyring_backend", FileKeyring())
    monkeypatch.setattr(purging, "OUTSIDE", outside := tmp_path / "outside")
    home = Home(user.becki)
    set_up()
    assert save_login(home, Login(alice.server.url, token=alice.token))
    alice.call("ingest", content="Use Redis.")
    for name in ("0123456789abcdef", "another-homes"):
        (outside / name / "data").mkdir(parents=True)
    home.postgres.mkdir()
    (home.postgres / "id").write_text("0123456789abcdef")
    home.database.symlink_to(outside / "0123456789abcdef/data")
    reply = uninstall("--purge", "--yes")
    assert {own["what"] for own in reply["kept"]} - {"cache"} == {"hosted_vault"}
    assert ([own.name for own in outside.iterdir()], (user.home / "keyring").exists()) == (
        ["another-homes"],
        False,
    )
    assert alice.call("list")["total"] == 1
    assert uninstall("--purge", "--yes")["removed"] == []
    assert not home.folder.exists()


def test_purging_leaves_what_only_has_the_name_of_something_of_beckis(user, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(user.home))
    user.write("config.toml", 'title = "My blog"')
    for name in ("token", "python/setup.py", "rules.json", "server.log", "notes.md"):
        user.write(name, "{}")
    for folder in ("backups", "meetings", "mirror/a", "postgres/data", "skills", "requests"):
        user.write(f"{folder}/mine.json", "{}")
    before = user.snapshot()
    set_up()
    assert "home" in parts(uninstall("--purge", "--yes"))
    assert user.snapshot() == before


def test_purging_takes_what_a_killed_restore_and_a_meeting_leave(user, monkeypatch):
    with reachable_folder() as folder:
        monkeypatch.setenv("BECKI_HOME", str((home := Home(folder / "home")).folder))
        understudy = EmbeddedPostgres(home.postgres / UNDERSTUDY, CACHE)
        understudy.start()
        try:
            home.backups.mkdir()
            Path(tempfile.mkdtemp(prefix=DRAFT_PREFIX, dir=home.backups), "plain").touch()
            with holding(MeetingFolder.create(home, new_meeting_id(), Details(""))):
                pass
            assert parts(uninstall("--purge", "--yes")) == {"processes", "home"}
            assert not home.folder.exists()
        finally:
            understudy.stop()


def test_purging_a_copy_of_a_home_leaves_the_originals_vault(user, tmp_path, monkeypatch):
    monkeypatch.setattr(purging, "OUTSIDE", tmp_path)
    for data in (original := tmp_path / "0123456789abcdef/data", user.becki / "postgres/data"):
        data.mkdir(parents=True)
    (user.becki / "postgres/id").write_text("0123456789abcdef")
    uninstall("--purge", "--yes")
    assert (original.exists(), user.becki.exists()) == (True, False)


def test_what_a_purge_had_to_leave_is_found_by_the_next(user):
    set_up()
    whole = user.read("shop/AGENTS.md")
    user.write("shop/AGENTS.md", whole.replace(f"</{RULES}>", ""))
    assert parts(uninstall("--purge", "--yes", status=1), "problems") == {"rules"}
    user.write("shop/AGENTS.md", whole)
    uninstall("--purge", "--yes")
    assert (user.read("shop/AGENTS.md"), user.becki.exists()) == ("# Shop\n", False)


def test_a_newer_releases_home_is_not_purged(user):
    set_up()
    (user.becki / "rules.json").write_text('{"version": 2}')
    assert parts(uninstall("--purge", "--yes", status=1), "problems") == {"home"}
    assert (user.becki / "connected.json").exists()


def test_the_doctor_names_a_service_and_a_hook_of_another_installation(user):
    def fixes():
        return [own.fix for own in check_installation(Machine.here(Settings.load())) if own.fix]

    set_up()
    assert fixes() == []
    service = supervisor_of(Home(user.becki)).file
    service.write_text(service.read_text().replace(sys.executable, "/old/python"))
    user.shop.git("config", "becki.program", "/old/becki")
    assert fixes() == ["Run `becki service install`.", "Run `becki guard install-hook` there."]
