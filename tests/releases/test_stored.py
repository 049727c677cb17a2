"""What each release has stored opens whole. `scripts/keep_release.py` made the samples."""

import json
import shutil

import pytest

from becki_core.agent.folders import all_folders
from becki_core.backups.restoring import opened, prepared
from becki_core.client.credentials import saved_login, token_of
from becki_core.client.rules import known_rules
from becki_core.connect.editing.journal import Journal
from becki_core.connect.own_skills.accepted import accepted_names
from becki_core.model.guard.rule_file import read_rules
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_core.model.version import VERSION
from scripts.keep_release import PASSPHRASE, QUEUED
from scripts.pin_release import RELEASES
from tests.rig import teams
from tests.rig.exports import api_of, content, export_of, import_into
from tests.rig.waiting import eventually

each_release = pytest.mark.parametrize(
    "stored", sorted(RELEASES.glob("*/stored")), ids=lambda folder: folder.parent.name
)


def exported(stored, vault):
    return json.loads((stored / f"export-{vault}.json").read_bytes())


def assert_holds_all_of(now, then):
    """A later release may add fields and records."""

    def is_within(old, new):
        return old.items() <= new.items() if isinstance(old, dict) else old == new

    now, then = content(now), content(then)
    assert then["entries"]
    for section in then.keys() - {"format", "version"}:
        lost = [old for old in then[section] if not any(is_within(old, n) for n in now[section])]
        assert lost == [], section


def test_this_release_has_its_samples():
    assert (RELEASES / VERSION / "stored").is_dir(), "run `python -m scripts.keep_release`"


@each_release
def test_an_export(stored, alice):
    import_into(alice, then := exported(stored, "personal"))
    assert_holds_all_of(export_of(alice), then)


@each_release
@pytest.mark.parametrize("name", ["vaults.becki", "encrypted.becki"])
def test_a_backup(stored, name, alice, tmp_path, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(tmp_path))
    with api_of(alice) as api, opened(api.home, stored / name, PASSPHRASE.decode) as backup:
        api.connection.opens_seals = True
        with prepared(api, backup) as restore:
            restore.run(lambda *_: None)
    for vault in ("personal", "acme"):
        assert_holds_all_of(export_of(teams.in_person(alice), vault=vault), exported(stored, vault))


@each_release
def test_a_home_with_its_database(stored, becki):
    becki.home.create()
    shutil.copytree(stored / "home", becki.home.folder, dirs_exist_ok=True)
    assert {folder.project for folder in all_folders(becki.home)} == {"shop", "notes"}
    assert known_rules(becki.home).patterns == ["salary"]
    assert accepted_names(becki.home) == {"deploy"}
    assert Journal(becki.home).made

    becki.say("restore", stored / "database.becki")
    for vault in ("personal", "acme"):
        becki.say("export", "now.json", "--vault", vault)
        now = json.loads((becki.user_home / "now.json").read_bytes())
        assert_holds_all_of(now, exported(stored, vault))
    assert "60" in becki.json("ask", "How long is the timeout?")["results"][0]["content"]
    assert becki.json("status", "--wait")["graph"]["left"] == 0
    eventually(lambda: QUEUED in becki.say("list", "--json"))
    eventually(lambda: len(becki.json("read", "--kind", "meeting")["sources"]) == 2)


@each_release
def test_the_settings_a_sign_in_and_guards_rules(stored, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(stored / "home"))
    settings = Settings.load()
    assert (settings.unknown_names(), settings.get("keep_audio_days")) == ([], "30")
    login = saved_login(home := Home(stored))
    assert (login.sends, token_of(home, login)) == (("code",), "sample")
    rules = read_rules((stored / "decisions.yaml").read_text(encoding="utf-8"))
    assert [rule.id for rule in rules] == ["one-http-client", "layers"]
