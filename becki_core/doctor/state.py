"""Whether `state.db` is whole, and making a new one of what is left of it."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from becki_core.client.state import open_state, upgrade
from becki_core.connect.machine import Machine
from becki_core.doctor.finding import REPAIR, Finding, Mending
from becki_core.doctor.salvage import salvage
from becki_core.model.errors import UnavailableError
from becki_core.model.home import Home, open_private

_KEPT = "state-damaged-{}.db"
# They are fetched again.
_COPIES = {"feeds", "mirrored"}
# Without any of these, what was said in a pause or off the record could be taken in.
_WITHHOLDING = {"pauses", "off_record", "conversations"}
_GARBLED_ITEMS = (
    "from outbox where not (json_valid(body) and json_valid(labels)"
    " and json_valid(coalesce(routed_by, 0)))"
)
# The last is for a table that is gone, and for a header that names an unknown format.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def check_state(machine: Machine) -> list[Finding]:
    home = machine.home
    if not home.state.exists():
        return [Finding("state", "skipped", "Nothing is watched or queued yet.")]
    if damage := _damage(home):
        return [Finding("state", "fault", f"{home.state} is damaged: {damage}.", REPAIR)]
    fix = "Delete it once you miss nothing: forgetting does not reach it."
    return [
        Finding("state", "warning", f"A repair has kept the damaged {file}.", fix)
        for file in sorted(home.folder.glob(_KEPT.format("*")))
    ] or [Finding("state", "ok", f"{home.state} is whole.")]


def repair_state(home: Home) -> Mending:
    from filelock import FileLock

    if not home.state.exists():
        return Mending("state", 0, 0)
    draft = home.state.with_suffix(".new")
    try:
        with FileLock(home.folder / "repair.lock", mode=0o600):
            if not _damage(home):
                return Mending("state", 1, 0)
            try:
                return Mending("state", 1, 1, _rebuild(home, draft))
            finally:
                draft.unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        raise UnavailableError(
            f"{home.state} cannot be made again, and is left as it is: {error}.",
            f"Free some disk space, and make that file yours to read and write. {REPAIR}",
        ) from None


def _damage(home: Home) -> str | None:
    """A file that is locked, unreadable or from a newer Becki is not damaged, and raises."""
    with closing(sqlite3.connect(":memory:")) as blank:
        upgrade(blank, home.state)
        tables = _tables(blank)
    try:
        with open_state(home) as state:
            if state.execute("pragma integrity_check(1)").fetchone() != ("ok",):
                return "SQLite finds faults in it"
            if missing := set(tables) - set(_tables(state)):
                return f"it has no table {min(missing)}"
            if state.execute(f"select 1 {_GARBLED_ITEMS}").fetchone():
                return "an item of the outbox is garbled"
    except UnicodeError:
        return "its list of tables is garbled"
    except UnavailableError as error:
        if getattr(error.__context__, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
            raise
        return "SQLite cannot read it"
    return None


def _tables(state: sqlite3.Connection) -> list[str]:
    """Each after those that it refers to."""
    own = "select name from sqlite_master where type = 'table' and name not like 'sqlite%'"
    return [name for (name,) in state.execute(f"{own} order by rowid")]


def _rebuild(home: Home, draft: Path) -> str:
    """Returns what was saved and lost."""
    os.close(open_private(draft, os.O_CREAT | os.O_WRONLY | os.O_TRUNC))
    # The file stays open to the end, as closing it would give up SQLite's lock.
    with (
        home.state.open("rb") as file,
        closing(sqlite3.connect(home.state, timeout=30, isolation_level=None)) as old,
    ):
        _keep_writers_out(old)
        with closing(sqlite3.connect(draft, isolation_level=None)) as new:
            new.execute("pragma secure_delete = on")
            new.execute("pragma foreign_keys = on")
            new.execute("begin")
            upgrade(new, draft)
            tables = [table for table in _tables(new) if table not in _COPIES]
            salvage(damaged := file.read(), new, tables)
            new.execute(f"delete {_GARBLED_ITEMS}")
            saved = {table: _count(new, table) for table in tables}
            doubtful = {table for table in tables if _count(old, table) != saved[table]}
            if doubtful & _WITHHOLDING:
                new.execute("delete from followed_tools")
            new.execute("commit")
        said = [f"Queued writes saved: {saved['outbox']:,}."]
        if "outbox" in doubtful:
            kept = home.folder / _KEPT.format(time.strftime("%Y%m%d-%H%M%S"))
            with open(kept, "wb", opener=open_private) as copy:
                copy.write(damaged)
            said.append(f"There may have been more, so the damaged file is kept as {kept}.")
        draft.replace(home.state)
    if doubtful & {"roots", "folders"}:
        said.append("See that `becki projects` lists the right folders.")
    if saved["followed_tools"] and doubtful & _WITHHOLDING:
        said.append(
            "Conversations are no longer followed, as the record of pauses may be lost;"
            " `becki conversations on` would take in what was said in one."
        )
    elif "followed_tools" in doubtful:
        said.append("See that `becki conversations` lists the right tools.")
    return " ".join(said)


def _keep_writers_out(state: sqlite3.Connection) -> None:
    """If the file is too damaged to be locked, nobody can write to it either."""
    try:
        with suppress(UnicodeError):
            state.execute("begin immediate")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF not in _DAMAGE:
            raise


def _count(state: sqlite3.Connection, table: str) -> int | None:
    with suppress(sqlite3.DatabaseError, UnicodeError):
        return sum(1 for _ in state.execute(f"select * from {table} not indexed"))
    return None
