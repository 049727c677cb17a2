"""Noticing that a folder has changed, for a fixed share of one core however much is watched.

It looks at file times and holds no watch, so it has no limit to run into, works on network disks,
and misses nothing while the machine sleeps.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from becki_core.model.errors import BeckiError
from becki_core.sources.git.branches import watched_paths
from becki_core.sources.note_files import list_notes
from becki_core.sources.repositories import git_folder_of

# The coarsest clock of a file system: a second change within it leaves the same time.
_TICK_NS = 2 * 10**9
_SHARE_OF_A_CORE = 0.001


class Pace:
    """Spaces a chore by what it costs."""

    def __init__(self, least_seconds: float, share: float = _SHARE_OF_A_CORE) -> None:
        self._least, self._share, self._next = least_seconds, share, 0.0

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._next

    def hurry(self) -> None:
        self._next = 0.0

    @contextmanager
    def timing(self) -> Iterator[None]:
        began = time.thread_time()
        try:
            yield
        finally:
            cost = time.thread_time() - began
            self._next = time.monotonic() + min(max(self._least, cost / self._share), 60)


class RefWatch:
    def __init__(self, top: Path) -> None:
        self._top = top
        self._paths: list[str] = []
        self._times: list[int] | None = None
        self._is_settled = False

    def has_moved(self) -> bool:
        times = list(map(_modified, self._paths))
        if times == self._times and self._is_settled:
            return False
        # Listed before the times are taken, and those before git is asked.
        paths = {str(self._top / ".git"), str(self._top / ".mailmap")}
        with suppress(BeckiError):
            # One that is made later changes its parent.
            paths.update(filter(_modified, watched_paths(git_folder_of(self._top))))
        self._paths = list(paths)
        self._times = list(map(_modified, self._paths))
        self._is_settled = all(abs(time.time_ns() - own) > _TICK_NS for own in self._times)
        return True


class NoteWatch:
    def __init__(self, top: Path) -> None:
        self._top = top
        self._pace = Pace(2)
        self._seen: object = None
        self._is_reported = False

    def has_changed(self) -> bool:
        """Once it holds still, since an editor may save by deleting and writing."""
        if not self._pace.is_due:
            return False
        with self._pace.timing():
            try:
                notes, unreadable = list_notes(self._top)
                seen: object = hash((frozenset(notes.values()), frozenset(unreadable)))
            except BeckiError as error:
                seen = error.cause
        if seen != self._seen:
            self._seen, self._is_reported = seen, False
            self._pace.hurry()
            return False
        is_news, self._is_reported = not self._is_reported, True
        return is_news


def _modified(path: str) -> int:
    try:
        return os.stat(path).st_mtime_ns  # noqa: PTH116  Thousands of times a minute.
    except OSError:
        return 0
