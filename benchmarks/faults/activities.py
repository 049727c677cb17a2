"""What the user is doing when a fault comes. Each `step` is repeated until the fault is over."""

import json
import shutil
import threading
import time
from datetime import UTC, datetime, timedelta

from alembic import command
from alembic.config import Config
from sqlalchemy import make_url, text

from becki_server.database.embedded import EmbeddedPostgres
from becki_server.database.migrate import MIGRATIONS
from becki_server.database.transactions import connect
from benchmarks.faults.checks import schema_of
from benchmarks.faults.hosting import Hosted
from benchmarks.faults.ledger import FORGOTTEN, REPLACED
from benchmarks.faults.machine import persist
from tests.rig.places import CACHE
from tests.rig.repository import Repository

_COMMITS, _FILES, _TURNS = 12, 6, 2
_DECISION = "We decided to use Postgres instead of Redis, because it is simpler."
_UPGRADING = threading.Lock()
_MIGRATING = "select 1 from pg_locks where locktype = 'advisory' and granted"


class Activity:
    # The faults that have nothing to hit in it.
    spared = ("proxy", "command")
    # The fault comes within so long after it has begun.
    seconds = 2
    # Only one that cannot be repeated ever is.
    is_over = False

    def __init__(self, machine, chance):
        self.machine, self.ledger, self.chance = machine, machine.ledger, chance
        # The installation that the fault is for.
        self.target = machine

    def has_begun(self):
        return True

    def finish(self):
        """Once the fault is over."""

    def holds(self, markers):
        query = "select 1 from becki.postings where term = any(%s)"
        return len(self.machine.sql(query, list(markers)) or ())


class Writes(Activity):
    spared = ()

    def step(self):
        marker = self.ledger.offer("entry", "open")
        content = f"Find out why {marker} is slow."
        if not self._ingest(marker, content):
            return
        entry = self.ledger.texts[marker]
        if entry.states != {"open"} or not entry.row_id:
            return
        match self.chance.choice(["leave", "repeat", "resolve", "forget"]):
            case "repeat":
                self._ingest(marker, content)
            case "resolve":
                close(self.ledger, self.machine.tool, marker, "resolved")
            case "forget":
                close(self.ledger, self.machine.tool, marker, FORGOTTEN)

    def _ingest(self, marker, content):
        if self.chance.random() < 0.1:
            reply = self.machine.becki("remember", content, "--kind", "open_loop")
        else:
            reply = self.machine.tool("becki_ingest", content=content, kind="open_loop")
        if reply and reply["status"] in ("stored", "duplicate", "queued"):
            self.ledger.accept(marker, reply["status"])
            self.ledger.texts[marker].row_id = reply.get("row_id")
            return True
        return False


def close(ledger, call, marker, state):
    row_id = ledger.texts[marker].row_id
    if state == FORGOTTEN:
        ledger.change(marker, state, lambda: call("becki_forget", row_ids=[row_id]))
    else:
        ledger.change(marker, state, lambda: call("becki_resolve", row_id=row_id))


class Backfill(Activity):
    """A clone appears in the watched folder, is committed to, and a note changes."""

    seconds = 4
    _markers = ()

    def has_begun(self):
        return bool(self._markers)

    def step(self):
        if len(self._markers) == self.holds(self._markers):
            self._arrive()
        # The agent does the reading. Any call starts one that has died.
        self.machine.tool("becki_list", limit=1)
        time.sleep(0.5)

    def _arrive(self):
        machine, ledger = self.machine, self.ledger
        markers = [ledger.offer("commit") for _ in range(_COMMITS)]
        clone = Repository(machine.folder / "cloning" / f"repository-{markers[0][2:]}")
        # A first commit that is alike would make them one project.
        messages = [f"Handle {own}" + f"\n\n{_DECISION}" * own.endswith("0") for own in markers]
        clone.import_commits([own.encode() for own in messages[:-1]])
        older = sorted(machine.work.glob("repository-*"))
        clone = Repository(clone.path.rename(machine.work / clone.path.name), create=False)
        busy = Repository(self.chance.choice(older), create=False) if older else clone
        busy.write(messages[-1], {"counter.bin": markers[-1][2:]})
        markers.append(self._write_note())
        for marker in markers:
            ledger.accept(marker, f"{ledger.texts[marker].kind}s")
        self._markers = markers

    def _write_note(self):
        note = self.machine.work / "notes" / f"{self.chance.randrange(12)}.md"
        marker, before = self.ledger.offer("note"), note.exists() and note.read_text().split()[1]
        note.write_text(f"About {marker} there is little to say.")
        if before:
            self.ledger.change(before, REPLACED, lambda: True)
        return marker


class Import(Activity):
    """Of a folder that also has the file before, in which a turn was forgotten meanwhile."""

    spared = ("proxy",)
    seconds = 0.2
    _markers = ()

    def has_begun(self):
        return self.holds(self._markers) > 0

    def step(self):
        machine, ledger = self.machine, self.ledger
        folder = machine.folder / "conversations"
        folder.mkdir(exist_ok=True)
        files = sorted(folder.iterdir())
        for file in files[:-1]:
            file.unlink()
        if files:
            self._forget(files[-1].stem)
        self._markers = [marker for _ in range(_FILES) for marker in self._write(folder)]
        machine.insist("import", folder, "--project", "talk", "--background")
        for marker in self._markers:
            ledger.accept(marker, "turns")

    def _write(self, folder):
        markers = [self.ledger.offer("turn") for _ in range(_TURNS)]
        at = (datetime.now(UTC) - timedelta(days=1)).isoformat()
        source = f"talk-{markers[0][2:]}"
        turns = [{"source": source, "time": at, "text": f"Is {own} ready?"} for own in markers]
        lines = "".join(json.dumps(turn) + "\n" for turn in turns)
        (folder / f"{markers[0]}.jsonl").write_text(lines)
        return markers

    def _forget(self, marker):
        query = "select public_id from becki.rows where kind = 'passage' and content ~ %s"
        for (row_id,) in self.machine.sql(query, marker) or ():
            self.ledger.texts[marker].row_id = row_id
            close(self.ledger, self.machine.tool, marker, FORGOTTEN)


class FirstStart(Activity):
    """A laptop's migration: the first write in a new home, or in one with an older schema."""

    spared = ("proxy", "agent")
    seconds = 0.3

    def __init__(self, machine, chance):
        super().__init__(machine, chance)
        self.target = machine.new_home()
        case = chance.choice(["creating the database", "migrating", "upgrading"])
        self._is_early = case == "creating the database"
        if case == "upgrading":
            self.target.home.create()
            _make_older(EmbeddedPostgres(self.target.postgres_folder, CACHE).start(), chance)

    def has_begun(self):
        if self._is_early:
            return self.is_over or any(self.target.postgres_folder.glob("*/PG_VERSION"))
        return self.is_over or self.target.sql(_MIGRATING)

    def step(self):
        if not self.is_over:
            self.target.insist("remember", "The first thing.")
        self.is_over = True

    def finish(self):
        new = self.target
        if (total := new.insist("list")["total"]) != 1:
            new.problems.append(f"A new home has its first entry {total} times.")
        if schema_of(new) != schema_of(self.machine):
            new.problems.append("An interrupted first start left another schema.")
        new.__exit__()
        shutil.rmtree(new.home.folder)


class Migration(Activity):
    """A host's: `becki-server migrate`, from an older schema that has a user in it."""

    spared = ("proxy", "agent", "server", "worker", "replies", "disk+server")
    seconds = 0.05

    def __init__(self, machine, chance):
        super().__init__(machine, chance)
        persist(lambda: machine.sql("drop database if exists older with (force)"), "Postgres is up")
        machine.sql("create database older")
        url = make_url(machine.host_env["BECKI_DATABASE_URL"]).set(database="older")
        self._env = machine.host_env | {"BECKI_DATABASE_URL": url.render_as_string()}
        _make_older(self._env["BECKI_DATABASE_URL"], chance)

    def has_begun(self):
        return self.is_over or self.machine.sql(_MIGRATING)

    def step(self):
        if not self.is_over:
            self.is_over = bool(self.machine.run("migrate", program="becki-server", env=self._env))

    def finish(self):
        machine = self.machine
        persist(lambda: self.step() or self.is_over, "becki-server migrate succeeds")
        if schema_of(machine, "older") != schema_of(machine):
            machine.problems.append("An interrupted migration left another schema.")
        users = "select login from becki.users"
        if persist(lambda: machine.sql(users, database="older"), "it has a user") != [("early",)]:
            machine.problems.append("An interrupted migration changed the users.")


def _make_older(url, chance):
    revisions = sorted(own.name[:4] for own in MIGRATIONS.glob("versions/*.sql"))
    engine = connect(url)
    with engine.begin() as connection:
        connection.execute(text("create schema becki; create extension vector schema becki"))
        connection.execute(text("set local search_path = becki"))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        # Alembic keeps its context in a global.
        with _UPGRADING:
            command.upgrade(config, chance.choice(revisions[:-3]))
        connection.execute(text("insert into users (login) values ('early')"))
    engine.dispose()


def activities_of(machine):
    migration = Migration if isinstance(machine, Hosted) else FirstStart
    return {"writes": Writes, "backfill": Backfill, "import": Import, "migration": migration}
