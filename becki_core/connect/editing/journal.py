"""What Becki has made in other programs' folders, so that it can take back that and no more."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from becki_core.model.errors import UnavailableError
from becki_core.model.home import Home
from becki_core.model.paths import real
from becki_core.model.stored import read_stored, write_stored

_VERSION = 1
_LOCK_SECONDS = 30


@dataclass
class Trace:
    """What one file was like before. Containers go by their dotted route."""

    made: set[str] = field(default_factory=set)
    # How each empty container was written before Becki filled it.
    hollow: dict[str, str] = field(default_factory=dict)


class Journal:
    """If it is lost, Becki's entries can still be removed: empty files and folders then stay."""

    def __init__(self, home: Home, *, dry_run: bool = True) -> None:
        self.home = home
        self.dry_run = dry_run
        self.file = home.folder / "connected.json"
        # Files and folders, by their real paths.
        self.made: set[Path] = set()
        self.traces: dict[Path, Trace] = {}
        # Where the user has pointed Becki, and nothing else would lead an uninstall.
        self.rules_files: set[Path] = set()
        self.guarded: set[Path] = set()
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            saved = read_stored(self.file, _VERSION)
            self.made = set(map(Path, saved["made"]))
            self.traces = {
                Path(path): Trace(set(trace["made"]), dict(trace["hollow"]))
                for path, trace in saved["traces"].items()
            }
            self.rules_files = set(map(Path, saved["rules_files"]))
            self.guarded = set(map(Path, saved["guarded"]))

    def save(self) -> None:
        traces = {
            str(path): {"made": sorted(trace.made), "hollow": trace.hollow}
            for path, trace in self.traces.items()
            if trace != Trace()
        }
        paths = {"made": self.made, "rules_files": self.rules_files, "guarded": self.guarded}
        listed = {name: sorted(map(str, own)) for name, own in paths.items()}
        write_stored(self.file, _VERSION, {**listed, "traces": traces})

    def make_folder(self, folder: Path) -> None:
        folder = real(folder)
        if missing := {path for path in (folder, *folder.parents) if not path.exists()}:
            self.made |= missing
            self.save()
            folder.mkdir(parents=True, exist_ok=True)

    def tidy_folder(self, folder: Path) -> None:
        """Remove it and those above it, as far as Becki made them and they are empty."""
        folder = real(folder)
        with suppress(OSError):
            while folder in self.made:
                with suppress(FileNotFoundError):
                    folder.rmdir()
                self.made.remove(folder)
                folder = folder.parent
        with suppress(OSError):
            self.save()


@contextmanager
def open_journal(home: Home, *, dry_run: bool = False) -> Iterator[Journal]:
    """One run changes files at a time."""
    if dry_run:
        yield Journal(home)
        return
    from filelock import FileLock

    home.create()
    lock = FileLock(home.folder / "connected.lock", mode=0o600)
    try:
        lock.acquire(timeout=_LOCK_SECONDS)
    except OSError as error:
        raise UnavailableError(
            f"{lock.lock_file} cannot be locked: {error.strerror or 'another run holds it'}.",
            "Nothing was changed. Try again once that is mended.",
        ) from None
    try:
        yield Journal(home, dry_run=False)
    finally:
        lock.release()
