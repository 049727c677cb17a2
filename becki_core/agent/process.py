"""The agent: one process per home, which keeps the vault in step with the user's folders.

Each thread has one job, so that neither a long backfill nor a slow server holds up a new commit.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from becki_core.agent.changes import NoteWatch, Pace, RefWatch
from becki_core.agent.conversations.following import Follower
from becki_core.agent.folders import Folder, all_folders
from becki_core.agent.meetings import Calls, Requests, Upkeep
from becki_core.agent.mirror import sync_mirror
from becki_core.agent.sync import capture_commits, holds_notes, sync_folder
from becki_core.agent.watched import discover
from becki_core.client.api import Api
from becki_core.client.background import AGENT, RENEW, command_for
from becki_core.client.connection import Connection
from becki_core.client.offline.outbox import drain
from becki_core.connect.own_skills.offers import withdraw_sealed
from becki_core.connect.skills import refresh_skills
from becki_core.model.errors import BeckiError, where
from becki_core.model.headers import AGENT_NAME
from becki_core.model.home import Home
from becki_core.model.settings import Settings

_TICK_SECONDS = 1
_ATTENDING_SECONDS = 0.5
_UPKEEP_SECONDS = 3
_DISCOVERY_SECONDS = 3
_FOLLOWING_SECONDS = 3
_EXCHANGE_SECONDS = 15
_LONGEST_PAUSE_SECONDS = 40
_RETRY_FAULTY_SECONDS = 300


class Lane:
    """A thread that works through the folders that are due, and waits after a failure."""

    def __init__(self, name: str, work: Callable[[Folder], object]) -> None:
        self._work, self._name = work, name
        self._due: dict[Path, Folder] = {}
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name=name, daemon=True).start()

    def add(self, folder: Folder) -> None:
        with self._changed:
            self._due[folder.path] = folder
            self._changed.notify()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._due)
                folder = self._due.pop(next(iter(self._due)))
            pause = _attempt(self._name, lambda: self._work(folder))  # noqa: B023
            if pause:
                retry = threading.Timer(pause, self.add, [folder])
                retry.daemon = True
                retry.start()


class Agent:
    def __init__(self, settings: Settings) -> None:
        connection = Connection(settings)
        connection.agent = AGENT_NAME
        connection.waits_its_turn = connection.opens_seals = True
        self._home, self._api = settings.home, Api(connection)
        self._folders: list[Folder] = []
        self._refs: dict[Path, RefWatch] = {}
        self._notes: dict[Path, NoteWatch] = {}
        self._discovery, self._faulty = Pace(_DISCOVERY_SECONDS), Pace(_RETRY_FAULTY_SECONDS)
        self._seen: dict[str, object] = {}
        self._meetings = Upkeep(self._api)
        self._commits = Lane("commits", self._capture)
        self._everything = Lane("sync", lambda folder: sync_folder(self._api, folder, wait=0))

    def look(self) -> None:
        home = self._home
        if self._discovery.is_due:
            with self._discovery.timing():
                discover(home)
        if self._differs("state", _inode_and_time(home.state)):
            self._folders = all_folders(home)
            present = {folder.path for folder in self._folders}
            self._refs = {path: own for path, own in self._refs.items() if path in present}
            self._notes = {path: own for path, own in self._notes.items() if path in present}
        # New rules, another server, or a command that asks for a fresh look.
        is_all_due = self._differs(
            "all", [*map(_inode_and_time, (home.rules, home.login, home.nudge))]
        )
        if is_all_due:
            self._meetings.hurry()
        for folder in self._folders:
            if folder.kind == "repository":
                refs = self._refs.setdefault(folder.path, RefWatch(folder.path))
                if refs.has_moved() or is_all_due:
                    self._commits.add(folder)
                    self._watch_notes(folder)
            else:
                self._watch_notes(folder)
            notes = self._notes.get(folder.path)
            if (notes and notes.has_changed()) or (is_all_due and folder.kind == "notes"):
                self._everything.add(folder)
        if self._faulty.is_due:
            with self._faulty.timing():
                for folder in filter(lambda own: own.problem, self._folders):
                    self._everything.add(folder)

    def exchange(self) -> None:
        """What the server has for this machine, and what waits here for the server."""
        api = self._api
        steps: dict[str, Callable[[], object]] = {
            "outbox": lambda: drain(api.connection),
            "rules": api.refresh_rules,
            "transcripts": self._meetings.resend,
            "mirror": lambda: sync_mirror(api, api.home),
            "seals": lambda: withdraw_sealed(api),
        }
        while True:
            pauses = [_attempt(name, step) for name, step in steps.items()]
            time.sleep(min(pauses[0], _EXCHANGE_SECONDS) or _EXCHANGE_SECONDS)

    def follow(self) -> None:
        follower = Follower(self._api)
        while True:
            time.sleep(_attempt("conversations", follower.look) or _FOLLOWING_SECONDS)

    def attend(self) -> None:
        """What the user waits for: a recording's start, and the offer of one. Never the server."""
        settings = self._api.connection.settings
        requests, calls = Requests(settings), Calls(settings.home)
        while True:
            _attempt("recording", requests.serve)
            if self._differs("config", _inode_and_time(settings.home.config)):
                _attempt("detect_calls", lambda: calls.configure(Settings.load()))
            _attempt("calls", calls.look)
            time.sleep(_ATTENDING_SECONDS)

    def keep_up(self) -> None:
        while True:
            _attempt("audio", self._meetings.sweep)
            time.sleep(_attempt("meetings", self._meetings.look) or _UPKEEP_SECONDS)

    def _capture(self, folder: Folder) -> None:
        capture_commits(self._api, folder)
        self._everything.add(folder)

    def _watch_notes(self, folder: Folder) -> None:
        if folder.path not in self._notes and holds_notes(folder):
            self._notes[folder.path] = NoteWatch(folder.path)

    def _differs(self, name: str, now: object) -> bool:
        before, self._seen[name] = self._seen.get(name), now
        return before != now


def run_agent(settings: Settings) -> None:
    """Until it is told to stop, or its home is deleted. A second one ends at once."""
    lock = settings.home.agent.claim()
    if lock is None:
        return
    # Every step is safe to cut short.
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, lambda *_: os._exit(0))
    if RENEW:
        signal.signal(RENEW, lambda *_: _start_afresh(settings.home))
    # After an upgrade.
    _attempt("skills", lambda: refresh_skills(settings.home))
    agent = Agent(settings)
    for job in (agent.attend, agent.keep_up, agent.exchange, agent.follow):
        threading.Thread(target=job, daemon=True).start()
    own = _inode_and_time(Path(lock.lock_file))
    while _inode_and_time(Path(lock.lock_file))[0] == own[0]:
        time.sleep(_attempt("look", agent.look) or _TICK_SECONDS)
    os._exit(0)


def _start_afresh(home: Home) -> None:
    """As the installation that asks for it."""
    with suppress(OSError, ValueError):
        os.execv(python := home.noted_python(), command_for(python, *AGENT))
    os._exit(0)


_failures: dict[str, tuple[str, int]] = {}


def _attempt(name: str, work: Callable[[], object]) -> float:
    """Seconds until it should be tried again, or 0 if it is done.

    `work` returns False if some of it is left. No failure ends the agent.
    """
    try:
        is_done = work() is not False
    except TimeoutError:  # A command is reading that folder.
        return 2
    except Exception as error:
        failure = error.code if isinstance(error, BeckiError) else where(error)
        last, count = _failures.get(name, ("", 0))
        _failures[name] = (failure, count + 1)
        if failure != last:
            with suppress(OSError):
                print(
                    f"{datetime.now(UTC):%F %T} {name} failed: {failure}",
                    file=sys.stderr,
                    flush=True,
                )
        return float(min(2 ** min(count + 1, 10), _LONGEST_PAUSE_SECONDS))
    _failures.pop(name, None)
    return 0 if is_done else 1


def _inode_and_time(file: Path) -> tuple[int, int]:
    with suppress(OSError):
        seen = file.stat()
        return seen.st_ino, seen.st_mtime_ns
    return 0, 0
