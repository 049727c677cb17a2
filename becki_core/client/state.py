"""The home's one SQLite file: watched folders, cursors and the outbox."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from becki_core.model.disk import blame_a_full_disk
from becki_core.model.errors import UnavailableError
from becki_core.model.home import Home, open_private
from becki_core.model.stored import written_by_newer


@contextmanager
def open_state(home: Home) -> Iterator[sqlite3.Connection]:
    """One transaction, which holds the file's write lock. Keep it short."""
    home.create()
    try:
        if not home.state.exists():
            os.close(open_private(home.state, os.O_CREAT | os.O_WRONLY))
        with closing(sqlite3.connect(home.state, timeout=30, isolation_level=None)) as state:
            # What is deleted may have been forgotten, and must not linger in a free page.
            state.execute("pragma secure_delete = on")
            state.execute("pragma foreign_keys = on")
            state.execute("begin immediate")
            upgrade(state, home.state)
            yield state
            state.execute("commit")
    except (sqlite3.Error, OSError) as error:
        blame_a_full_disk(home.folder)
        raise UnavailableError(
            f"{home.state} cannot be used: {error}.",
            "Run `becki doctor --repair`.",
        ) from None


@cache
def _upgrades() -> list[Path]:
    """Each takes the file one version on. Add steps; never change a released one."""
    return sorted(Path(__file__).with_name("state_upgrades").glob("*.sql"))


def upgrade(state: sqlite3.Connection, path: Path) -> None:
    (version,) = state.execute("pragma user_version").fetchone()
    if version > len(_upgrades()):
        raise written_by_newer(path)
    for number, step in enumerate(_upgrades()[version:], version + 1):
        # Not `executescript`, which would commit first.
        for statement in step.read_text(encoding="utf-8").split(";\n"):
            state.execute(statement)
        state.execute(f"pragma user_version = {number}")
