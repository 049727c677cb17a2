"""A backup's file: a zip with a manifest, and a checksum of it all. docs/backups.md has more."""

import hashlib
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from becki_core.model.errors import InvalidInputError, unreadable
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_core.model.times import timestamp
from becki_core.model.version import VERSION
from becki_core.model.whole_files import written_whole

FORMAT = "becki-backup"
FORMAT_VERSION = 1
SUFFIX = ".becki"
DAILY = "daily-"
_MANIFEST = "backup.json"
_MANIFEST_BYTES = 4 * 1024**2
# The zip's comment, and so the end of the file: this, and the SHA-256 of all before that.
_SEAL = f"{FORMAT} sha256:".encode()
_DIGITS = 64
_CHUNK_BYTES = 1024**2


class Holds(StrEnum):
    # An export of each. It can be restored on any server.
    VAULTS = "vaults"
    # All of the embedded Postgres, as SQL.
    DATABASE = "database"
    # Another backup.
    ENCRYPTED = "encrypted"


@dataclass(frozen=True)
class Backup:
    path: Path
    manifest: dict[str, Any]
    _archive: ZipFile

    @property
    def holds(self) -> Holds:
        return Holds(self.manifest["holds"])

    def size_of(self, part: str) -> int:
        with _reading(self.path):
            return self._archive.getinfo(part).file_size

    def chunks(self, part: str) -> Iterator[bytes]:
        with self.open(part) as file:
            yield from iter(lambda: file.read(_CHUNK_BYTES), b"")

    @contextmanager
    def open(self, part: str) -> Iterator[IO[bytes]]:
        with _reading(self.path), self._archive.open(part) as file:
            yield file


@dataclass(frozen=True)
class Draft:
    manifest: dict[str, Any]
    _archive: ZipFile

    def add(self, part: str) -> IO[bytes]:
        return self._archive.open(part, "w", force_zip64=True)


@contextmanager
def writing_backup(path: Path, holds: Holds, verify: Callable[[Backup], object]) -> Iterator[Draft]:
    """It is read back and given to `verify` before it takes an older file's place."""
    made_at = timestamp(datetime.now(UTC))
    manifest = {"format": FORMAT, "version": FORMAT_VERSION, "holds": holds}
    manifest |= {"made_at": made_at, "made_by": VERSION}
    level = 0 if holds == Holds.ENCRYPTED else None
    with written_whole(path) as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=level) as archive:
            yield Draft(manifest, archive)
            archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))
            archive.comment = _SEAL + bytes(_DIGITS)
        with file.open("r+b") as written:
            written.write(_checksum(written))
        with open_backup(file) as backup:
            verify(backup)


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    """Refuses a file of which any byte has changed."""
    with _reading(path):
        if not path.is_file():
            raise InvalidInputError(f"{path} is not a file.", "Give the path of a backup.")
        if not is_backup(path):
            raise InvalidInputError(
                f"{path} is not a Becki backup, or is cut short or damaged. Nothing was changed.",
                "Copy it again, or use another backup. For an export, use `becki import`.",
            )
        with path.open("rb") as file:
            if _checksum(file) != file.read():
                raise damaged(path, "its checksum does not match")
        archive = ZipFile(path)
    with archive:
        # Python unpacks other methods with no bound on memory.
        if {part.compress_type for part in archive.infolist()} - {ZIP_DEFLATED}:
            raise damaged(path, "it is not packed as Becki packs it")
        yield Backup(path, _read_manifest(path, archive), archive)


def is_backup(path: Path) -> bool:
    """By its last bytes alone."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - len(_SEAL) - _DIGITS))
        return file.read().startswith(_SEAL)


def damaged(path: Path, reason: str) -> InvalidInputError:
    return InvalidInputError(
        f"The backup {path} is damaged: {reason}. Nothing was changed.",
        "Copy it again, or use another backup.",
    )


def automatic_folder(home: Home) -> Path:
    home.create()
    home.backups.mkdir(mode=0o700, exist_ok=True)
    return home.backups


def number_kept(settings: Settings) -> int:
    """Of the daily ones. With 0, Becki makes no backup by herself."""
    given = (settings.get("backups_kept") or "7").strip()
    if not (given.isascii() and given.isdecimal() and len(given) < 6):
        raise InvalidInputError(
            f'The setting `backups_kept` is "{given}".', "Make it a number, or 0 for no backups."
        )
    return int(given)


def problem_note(home: Home) -> Path:
    """Why the last daily backup failed, until one succeeds."""
    return home.folder / "backup-problem"


def is_database_lost(home: Home) -> bool:
    return not home.database.exists() and (home.had_database.exists() or bool(daily_backups(home)))


def daily_backups(home: Home) -> list[Path]:
    """The newest first."""
    return sorted(home.backups.glob(f"{DAILY}*{SUFFIX}"), reverse=True)


def before_restore(home: Home) -> Path:
    """For what a restore is about to replace."""
    now = datetime.now().astimezone()
    return automatic_folder(home) / f"before-restore-{now:%Y-%m-%d-%H%M%S}{SUFFIX}"


def _checksum(file: IO[bytes]) -> bytes:
    """Leaves the file at the place where that is kept."""
    left = file.seek(-_DIGITS, 2)
    file.seek(0)
    digest = hashlib.sha256()
    while chunk := file.read(min(left, _CHUNK_BYTES)):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()


def _read_manifest(path: Path, archive: ZipFile) -> dict[str, Any]:
    with _reading(path), archive.open(_MANIFEST) as file:
        text = file.read(_MANIFEST_BYTES)
    try:
        manifest = dict(json.loads(text))
        if manifest["version"] > FORMAT_VERSION:
            raise InvalidInputError(
                f"{path} comes from a newer Becki. Nothing was changed.",
                "Upgrade Becki, and restore it again.",
            )
        Holds(manifest["holds"])
        datetime.fromisoformat(manifest["made_at"])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise damaged(path, "its manifest cannot be read") from None
    return manifest


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unreadable(path, error) from None
    except (BadZipFile, KeyError, EOFError, NotImplementedError, zlib.error):
        raise damaged(path, "a part of it is missing or cannot be unpacked") from None
