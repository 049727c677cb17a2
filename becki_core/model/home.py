"""Where one installation keeps its state."""

import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from becki_core.model.errors import InvalidInputError
from becki_core.model.installation import THIS, Installation
from becki_core.model.paths import expanded

if TYPE_CHECKING:
    from filelock import BaseFileLock

# Where root's vault lies if Postgres's own user cannot reach the home.
OUTSIDE = Path("/var/lib/becki")
# Inside the folder of a Postgres: that of a second one, which a restore fills.
UNDERSTUDY = "restoring"
# A draft is named after its process, so threads take turns.
_ONE_DRAFT = threading.RLock()


class ProcessRecord(TypedDict, total=False):
    pid: int
    # The fields of its `Installation`.
    installation: dict[str, Any]
    # The local server's: what it is busy with while it starts, then its address or its failure.
    step: str
    url: str
    error: dict[str, str]
    # The recorder's. It has `warnings`, be they none, exactly while it captures sound.
    meeting: str
    warnings: list[str]


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = folder / "config.toml"
        self.token = folder / "token"
        self.login = folder / "login.json"
        # The interpreter that has Becki, for an editor whose PATH does not lead to her.
        self.python = folder / "python"
        self.state = folder / "state.db"
        self.rules = folder / "rules.json"
        # Touched to have the agent look at every folder again.
        self.nudge = folder / "agent.nudge"
        # The step that the app's first run has reached, until that ends.
        self.first_run = folder / "first-run"
        # What the user was last told of a newer server.
        self.upgrade_note = folder / "upgrade-note"
        self.mirror = folder / "mirror"
        self.backups = folder / "backups"
        # Other programs' files as they were before Becki edited them.
        self.edits = folder / "edits"
        self.postgres = folder / "postgres"
        self.database = self.postgres / "data"
        # Made with the database and kept outside it, so that its loss is noticed.
        self.had_database = folder / "had-database"
        self.meetings = folder / "meetings"
        self.recorder = BackgroundProcess(self, "recorder")
        self.server = BackgroundProcess(self, "server")
        self.agent = BackgroundProcess(self, "agent")

    @classmethod
    def locate(cls) -> "Home":
        return cls(expanded(os.environ.get("BECKI_HOME") or "~/.becki").absolute())

    def transcriber(self, meeting_id: str) -> "BackgroundProcess":
        return BackgroundProcess(self, f"meetings/{meeting_id}/transcriber")

    def note_python(self) -> None:
        with suppress(OSError, UnicodeError):
            if not THIS.is_gone():
                write_private(self.python, sys.executable)

    def noted_python(self) -> str:
        return self.python.read_text(encoding="utf-8")

    def create(self) -> None:
        if self.folder.is_dir():
            return
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            # Postgres refuses to run as root, so its own user must be able to pass through.
            self.folder.chmod(0o711 if hasattr(os, "geteuid") and os.geteuid() == 0 else 0o700)
        except OSError as error:
            raise InvalidInputError(
                f"Becki's home {self.folder} cannot be made: {error.strerror}.",
                "Set BECKI_HOME to a folder that you can write to.",
            ) from None


class BackgroundProcess:
    """The files of a process that runs at most once per home.

    It is alive exactly while it holds its lock, which the system frees however it ends.
    """

    def __init__(self, home: Home, name: str) -> None:
        self.home = home
        self.log = home.folder / f"{name}.log"
        self._lock = home.folder / f"{name}.lock"
        self._record = home.folder / f"{name}.json"

    def claim(self) -> "BaseFileLock | None":
        """Become this process, or return None if another one is. Keep the lock that comes back."""
        self.home.create()
        # Not at once: `is_running` holds the lock for an instant.
        lock = self._try_lock(seconds=0.5)
        if lock:
            self.publish({})
        return lock

    def is_running(self) -> bool:
        if not self._lock.exists():
            return False
        # Long enough to outlast another caller's instant.
        lock = self._try_lock(seconds=0.02)
        if lock:
            lock.release()
        return lock is None

    def publish(self, record: ProcessRecord) -> None:
        own = {"pid": os.getpid(), "installation": THIS._asdict()}
        write_private(self._record, json.dumps(own | record))

    def read(self) -> ProcessRecord:
        """What the process last published. It may have ended since."""
        try:
            record: ProcessRecord = json.loads(self._record.read_text(encoding="utf-8"))
        except (OSError, ValueError):
            return {}
        return record

    def installation(self) -> Installation | None:
        """That of the process which last published."""
        with suppress(KeyError, TypeError):
            named = self.read()["installation"]
            return Installation(str(named["version"]), str(named["record"]), named["installed_at"])
        return None

    def is_outdated(self) -> bool:
        return (theirs := self.installation()) is not None and THIS.supersedes(theirs)

    def _try_lock(self, seconds: float) -> "BaseFileLock | None":
        from filelock import FileLock, Timeout

        lock = FileLock(self._lock, thread_local=False, mode=0o600)
        try:
            lock.acquire(timeout=seconds, poll_interval=0.005)
        except Timeout:
            return None
        return lock


def open_private(path: str | Path, flags: int) -> int:
    """An `opener` for files that only their owner may read."""
    return os.open(path, flags, 0o600)


def write_private(path: Path, text: str) -> None:
    """Replace a file whole, so that no reader sees half of it."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    with _ONE_DRAFT:
        try:
            with open(draft, "w", encoding="utf-8", opener=open_private) as file:
                file.write(text)
            draft.replace(path)
        except OSError:
            draft.unlink(missing_ok=True)
            raise
