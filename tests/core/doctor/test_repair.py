"""`becki doctor --repair` on a home whose own files are damaged."""

import json
import random
import sqlite3
import stat
from contextlib import closing

import pytest
from typer.testing import CliRunner

from becki_core.client.api import Api
from becki_core.client.offline import outbox_items
from becki_core.client.state import open_state
from becki_core.connect.machine import Machine
from becki_core.doctor import examination
from becki_core.doctor.state import check_state, repair_state
from becki_core.model.errors import ConflictError
from becki_core.model.settings import Settings
from becki_tui.commands.program import app
from tests.rig import teams
from tests.rig.laptop import mirrored_text, open_laptop

PAGE = 4_096
# A record for each table that is not a copy.
RECORDS = {
    "roots": (b"/work",),
    "folders": (b"/work/shop", "repository", "shop", 0, 3, 3, 0, 0, None),
    "cursors": (b"/work/shop", "tips", "3b18e5"),
    "files": (b"/work/shop", "a.md", "1", "2", "shop", None),
    "followed_tools": ("codex", b"/codex", 0.0, 1.5),
    "transcripts": ("codex", b"/codex/a", "1", 1.5, None),
    "conversations": (b"a", "local", "shop", 1.0, 1.5, b"marks"),
    "off_record": (b"a", 1.5),
    "pauses": (1.5, None),
}


@pytest.fixture
def laptop(alice, tmp_path, monkeypatch):
    # Those would start the AI tools and look for sound devices.
    for name in ("clients", "skills", "microphone"):
        monkeypatch.delitem(examination._CHECKS, name)
    with open_laptop(alice, tmp_path, monkeypatch) as laptop:
        yield laptop


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Its outbox fills several pages, and some items run over into more."""
    monkeypatch.setenv("BECKI_HOME", str(tmp_path / "höme"))
    home = Settings.load().home
    with open_state(home) as state:
        for table, record in RECORDS.items():
            state.execute(f"insert into {table} values ({','.join('?' * len(record))})", record)
    for number in range(30):
        body = {"content": f"Thought {number}. " * (1_000 if number % 10 == 0 else 40)}
        outbox_items.add(home, outbox_items.Item("local", outbox_items.INGEST, {}, 1.5, body))
    return home


def doctor(*flags, exit_code=0):
    result = CliRunner().invoke(app, ["doctor", "--json", *flags], catch_exceptions=False)
    assert result.exit_code == exit_code, result.stdout
    reply = json.loads(result.stdout)
    repairs = reply.get("repairs", [])
    return {
        "wrong": {own["name"] for own in reply["checks"] if "--repair" in own.get("fix", "")},
        "mended": {
            (own.get("vault"), own["name"]): own["mended"] for own in repairs if own["mended"]
        },
        "skipped": [own["vault"] for own in repairs if "skipped" in own],
    }


def contents(home):
    with open_state(home) as state:
        return {
            own: state.execute(f"select * from {own}").fetchall() for own in (*RECORDS, "outbox")
        }


def overwrite(home, start, filling):
    with home.state.open("r+b") as file:
        file.seek(start)
        file.write(filling)


def root_of(home, table):
    with open_state(home) as state:
        query = "select rootpage from sqlite_master where name = ?"
        return (state.execute(query, [table]).fetchone()[0] - 1) * PAGE


def status_of_state():
    return check_state(Machine.here(Settings.load()))[0].status


def test_every_table_is_saved_when_only_the_mirrors_is_damaged(home):
    before = contents(home)
    with open_state(home) as state:
        names = {own for (own,) in state.execute("select tbl_name from sqlite_master")}
    assert names - before.keys() == {"feeds", "mirrored", "sqlite_sequence"}
    overwrite(home, root_of(home, "mirrored"), b"\xff" * PAGE)
    assert status_of_state() == "fault"
    assert repair_state(home).note == "Queued writes saved: 30."
    assert (contents(home), status_of_state()) == (before, "ok")
    assert stat.S_IMODE(home.state.stat().st_mode) == 0o600
    assert repair_state(home).mended == 0


@pytest.mark.parametrize("table", [None, "outbox"])
def test_queued_writes_are_saved_though_sqlite_no_longer_reaches_them(home, table):
    before = contents(home)
    overwrite(home, root_of(home, table) if table else 0, bytes(PAGE))
    damaged = home.state.read_bytes()
    note = repair_state(home).note
    assert contents(home)["outbox"] == before["outbox"]
    assert contents(home)["folders"] == before["folders"]
    # With no header, nothing shows that every pause was saved.
    assert (
        bool(contents(home)["followed_tools"]) == bool(table) == ("no longer followed" not in note)
    )
    (kept,) = home.folder.glob("state-damaged-*.db")
    assert (kept.read_bytes(), str(kept) in note, status_of_state()) == (damaged, True, "warning")


def test_whatever_is_damaged_it_gives_a_whole_file_and_loses_little(home):
    whole, queued, chance = home.state.read_bytes(), set(contents(home)["outbox"]), random.Random(1)
    for trial in range(40):
        start = chance.randrange(len(whole))
        if trial % 4 == 0:
            home.state.write_bytes(whole[: max(start, 2)])
        else:
            home.state.write_bytes(whole)
            overwrite(home, start if trial % 8 > 1 else start % PAGE, chance.randbytes(64))
        note = repair_state(home).note
        assert status_of_state() != "fault"
        saved = list(outbox_items.all_items(home))
        assert len(saved) == len(queued) or "is kept" in note
        assert trial % 4 == 0 or len(saved) >= len(queued) - 8


def test_a_newer_file_is_left_alone(home):
    with closing(sqlite3.connect(home.state)) as state:
        state.execute("pragma user_version = 99")
    before = home.state.read_bytes()
    with pytest.raises(ConflictError, match="newer Becki"):
        repair_state(home)
    assert home.state.read_bytes() == before


def test_a_queued_write_arrives_once_and_the_mirror_comes_back(laptop, alice):
    alice.remember("Use SQS.")
    laptop.sync()
    with laptop.offline():
        assert laptop.call("ingest", content="Use Redis.")["status"] == "queued"
        overwrite(laptop.home, 0, b"Not a database.")
        assert doctor(exit_code=1)["wrong"] == {"state"}
        assert doctor("--repair", exit_code=1)["mended"] == {(None, "state"): 1}
    assert doctor("--repair")["mended"] == {}
    assert sorted(row["content"] for row in alice.listed()) == ["Use Redis.", "Use SQS."]
    assert all(said in mirrored_text(laptop.home) for said in ("Use Redis.", "Use SQS."))


def test_the_mirror_and_the_rules_are_made_right(laptop, alice):
    for word in ("Edited", "Deleted", "Garbled", "Unlisted", "Stale", "Sound"):
        alice.remember(f"{word} is its name.")
    forgotten = alice.remember("Forgotten is its name.")
    alice.post("rules/set", kind="pattern", value="salary")
    Api(laptop.connection).refresh_rules()
    laptop.sync()
    notes = {file.name.split()[0]: file for file in laptop.home.mirror.glob("*/*.md")}
    left_over = notes["Forgotten"].read_bytes()
    alice.call("forget", row_ids=[forgotten])
    laptop.sync()
    notes["Sound"].with_name("Mine.md").write_text("My own note.")
    before = sorted(mirrored_text(laptop.home).splitlines()), laptop.home.rules.read_bytes()
    assert doctor("--repair") == {"wrong": set(), "mended": {}, "skipped": []}

    notes["Edited"].write_text("")
    notes["Deleted"].unlink()
    notes["Forgotten"].write_bytes(left_over)
    laptop.home.rules.write_text("{")
    with open_state(laptop.home) as state:
        state.execute("update mirrored set row = '{' where path like '%/Garbled%'")
        state.execute("delete from mirrored where path like '%/Unlisted%'")
        state.execute(
            "update mirrored set row = replace(row, 'decision', 'fact') where path like '%/Stale%'"
        )
    assert doctor()["wrong"] == {"mirror"}
    assert doctor("--repair")["mended"] == {(None, "mirror"): 6, (None, "rules"): 1}
    assert (
        sorted(mirrored_text(laptop.home).splitlines()),
        laptop.home.rules.read_bytes(),
    ) == before
    assert doctor("--repair")["mended"] == {}


def test_a_file_that_cannot_be_written_is_a_fault_and_the_vaults_are_still_repaired(laptop, alice):
    alice.post("rules/set", kind="pattern", value="salary")
    laptop.home.rules.mkdir()
    alice.remember("Use SQS.")
    result = CliRunner().invoke(app, ["doctor", "--json", "--repair"], catch_exceptions=False)
    reply = json.loads(result.stdout)
    (fault,) = (own for own in reply["checks"] if own["name"] == "repair")
    assert (result.exit_code, "rules.json" in fault["detail"]) == (1, True)
    assert any("vault" in own for own in reply["repairs"])


def test_it_goes_through_every_vault_and_waits_for_the_vectors(laptop, alice, bob):
    teams.new_vault(alice, "acme", sealed=True)
    teams.new_vault(bob, "theirs")
    teams.join(bob, "theirs", alice)
    teams.in_person(alice).remember("Use SQS.", vault="acme")
    vault = teams.vault_number(alice, "acme")
    alice.server.sql("delete from vectors where vault = :vault", vault=vault)
    found = doctor("--repair")
    assert (found["mended"], found["skipped"]) == ({("acme", "vectors"): 1}, ["theirs"])
    assert alice.server.sql("select from vectors where vault = :vault", vault=vault)
    shown = CliRunner().invoke(app, ["doctor", "--repair", "--background"]).stdout
    assert "Vault acme\nok       words       1 checked, 0 mended." in shown
