"""How far each folder's backfill has come, for any process to see, and cancelling one."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from becki_core.agent.folders import Progress
from becki_core.model.home import Home

_STAGE, _FINISHED, _CANCELLED = "stage", "finished", "cancelled"


class Stage(NamedTuple):
    # "commits", "notes" or "code". Empty until the first of them are stored.
    what: str = ""
    done: int = 0
    total: int = 0


class Backfill(NamedTuple):
    is_finished: bool
    is_cancelled: bool
    # While it is being read, or if its reader was killed.
    stage: Stage | None


def backfill_of(progress: Progress) -> Backfill:
    cursors = progress.cursors()
    stage = Stage(*json.loads(cursors[_STAGE])) if cursors.get(_STAGE) else None
    return Backfill(bool(cursors.get(_FINISHED)), bool(cursors.get(_CANCELLED)), stage)


def reading_lock(home: Home, path: Path, wait: float) -> FileLock:
    key = hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
    with suppress(FileExistsError):
        (home.folder / "locks").mkdir(mode=0o700)
    return FileLock(home.folder / "locks" / key, timeout=wait, mode=0o600)


def is_being_read(home: Home, path: Path) -> bool:
    with suppress(TimeoutError), reading_lock(home, path, 0):
        return False
    return True


def expect(progress: Progress) -> None:
    """It is to be read, even if it was cancelled."""
    for name in (_FINISHED, _CANCELLED):
        progress.set_cursor(name, "")


def cancel(progress: Progress) -> None:
    """After the present batch, only its new commits are taken. What was read stays."""
    progress.set_cursor(_CANCELLED, "yes")


def finish(progress: Progress) -> None:
    progress.set_cursor(_FINISHED, "yes")


def note_stage(progress: Progress, stage: Stage) -> None:
    progress.set_cursor(_STAGE, json.dumps(stage))


@contextmanager
def under_way(progress: Progress) -> Iterator[None]:
    if not backfill_of(progress).is_finished:
        note_stage(progress, Stage())
    try:
        yield
    finally:
        progress.set_cursor(_STAGE, "")
