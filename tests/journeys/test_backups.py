"""Losing a vault, and getting it back."""

import os
import shutil
from datetime import date
from fnmatch import fnmatch

import pytest
from alembic import command

from becki_core.model.backups import daily_backups, open_backup
from becki_core.model.errors import UnavailableError
from becki_core.model.home import UNDERSTUDY
from becki_core.model.settings import Settings
from becki_server.database.schema import metadata
from becki_server.serving.backups import WITHOUT_ROWS, _state_of, back_up_daily
from becki_server.serving.storage import open_database
from tests.rig.places import CACHE
from tests.rig.skills import packed
from tests.rig.waiting import eventually


def settings_of(becki, **values):
    return Settings(becki.home, {"cache": str(CACHE), **values})


def back_up_on(becki, day, **values):
    with open_database(settings := settings_of(becki, **values), is_guest=True) as database:
        back_up_daily(database, settings, date(2026, 3, day))
    return [path.name.removeprefix("daily-2026-03-") for path in daily_backups(becki.home)]


def listed(becki):
    return {row["row_id"] for row in becki.json("list")["rows"]}


def test_no_row_of_a_dump_refers_to_one_that_is_left_out():
    def is_left_out(table):
        return any(fnmatch(table.name, pattern) for pattern in WITHOUT_ROWS)

    dumped = [table for table in metadata.sorted_tables if not is_left_out(table)]
    assert not [key for own in dumped for key in own.foreign_keys if is_left_out(key.column.table)]
    assert len(dumped) < len(metadata.tables)


def test_an_encrypted_backup_outlives_the_home(becki):
    secret = {"stdin": b"correct horse battery\n"}
    kept = becki.json("remember", "Sessions live in Postgres.")["row_id"]
    assert "1 entry" in becki.say("backup", "my backup", "--passphrase-stdin", **secret)
    becki.say("stop")
    shutil.rmtree(becki.home.postgres)
    assert "is gone" in " ".join(becki.run("list").stderr.split())
    becki.say("stop")
    shutil.rmtree(becki.home.folder)

    assert "--passphrase-stdin" in becki.run("restore", "my backup").stderr
    assert becki.json("restore", "my backup", "--passphrase-stdin", **secret)["entries"] == 1
    assert becki.json("ask", "Where are logins kept?")["results"][0]["row_id"] == kept
    later = becki.json("remember", "Prices are in cents.")["row_id"]
    refused = becki.run("restore", "my backup", "--passphrase-stdin", **secret)
    assert (refused.returncode, "--yes" in refused.stderr) == (1, True)
    assert listed(becki) == {kept, later}


def test_daily_backups_rotate_and_mend_a_database_that_will_not_start(becki):
    becki.say("start")
    assert back_up_on(becki, 1) == []
    kept = {becki.json("remember", "Sessions live in Postgres.")["row_id"]}
    assert back_up_on(becki, 2) == back_up_on(becki, 3) == ["02.becki"]
    for day in (4, 5):
        kept.add(becki.json("remember", f"Release {day} is out.")["row_id"])
        names = back_up_on(becki, day, backups_kept="2")
    assert names == ["05.becki", "04.becki"]
    newest = daily_backups(becki.home)[0]
    later = becki.json("remember", "Prices are in cents.")["row_id"]

    assert "--yes" in becki.run("restore", newest).stderr
    becki.say("backup", "own")
    replaced = becki.json("restore", newest, "--yes")["replaced"]
    assert listed(becki) == kept
    assert becki.json("ask", "Where are logins kept?")["results"][0]["content"].startswith("Sess")

    becki.say("stop")
    (becki.home.database / "global/pg_control").write_bytes(os.urandom(8_192))
    assert "becki restore" in " ".join(becki.run("list").stderr.split())
    assert "replaced-" in becki.json("restore", replaced, "--yes", "--background")["replaced"]
    assert listed(becki) == {*kept, later}

    shutil.rmtree(becki.home.database)
    eventually(lambda: not becki.home.server.is_running())
    assert newest.name in "".join(becki.run("list").stderr.split())
    becki.say("restore", "own", "--background")
    assert listed(becki) == {*kept, later}


def test_a_new_skill_or_rule_is_a_change_worth_backing_up(cold_server):
    alice, states = cold_server.new_user(), [_state_of(cold_server.database)]
    for route, arguments in (
        ("skills/add", {"files": packed("deploy")}),
        ("skills/add", {"files": packed("deploy", "Do it better.")}),
        ("rules/set", {"kind": "path", "value": "secrets/"}),
    ):
        alice.post(route, **arguments)
        states.append(_state_of(cold_server.database))
    assert (states[0], len(set(states))) == (None, 4)


def test_the_database_is_backed_up_before_it_migrates_or_else_stays(becki, monkeypatch):
    upgrade = command.upgrade
    with monkeypatch.context() as older:
        older.setattr(command, "upgrade", lambda config, _: upgrade(config, "0015"))
        with open_database(settings_of(becki)):
            assert not becki.home.backups.exists()
    becki.home.backups.touch()
    with pytest.raises(UnavailableError, match="not upgraded"), open_database(settings_of(becki)):
        pass
    becki.home.backups.unlink()
    (left_by_a_killed_restore := becki.home.postgres / UNDERSTUDY).mkdir()
    with open_database(settings_of(becki)):
        assert not left_by_a_killed_restore.exists()
        (path,) = becki.home.backups.iterdir()
    with open_backup(path) as backup:
        dump = b"".join(backup.chunks("database.sql"))
    assert path.name == "before-upgrade-from-0015.becki"
    assert b"becki.rows" in dump
    assert b"scrubs_due" not in dump
