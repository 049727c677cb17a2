"""Where one installation's data, socket and programs lie.

folder/id             random, so that a new home never meets what an old one left outside
folder/data           the database; a link into OUTSIDE when the account cannot reach `folder`
folder/socket-KEY     beside the data, or in /tmp when that path will not do for a socket
folder/postgres.log
folder/programs       only when the cache's path is too long for them
cache/postgres/       downloads and programs; the programs move to OUTSIDE when out of reach
"""

import hashlib
import os
import re
import secrets
import shutil
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from becki_core.model.errors import UnavailableError
from becki_core.model.home import OUTSIDE
from becki_server.database.embedded.account import Account

PORT = 5432

# Not TMPDIR, which may be long, and differs between the programs that start Becki.
_SHORT_FOLDER = Path("/tmp")
# With the socket's own name this fits the 103 bytes of macOS, and needs no quoting anywhere.
_FIT_FOR_SOCKET = re.compile(r"[\w./-]{1,84}", re.ASCII)
# Packages leave 255 bytes for the path that is written into their programs.
_LONGEST_PROGRAMS_FOLDER = 230


@dataclass(frozen=True)
class Placement:
    folder: Path
    account: Account
    id: str
    data: Path

    @classmethod
    def find(cls, folder: Path, account: Account) -> "Placement | None":
        """The placement of a folder that has been used before. Changes nothing."""
        try:
            identity = (folder / "id").read_text(encoding="utf-8", errors="replace")
        except (FileNotFoundError, NotADirectoryError):
            return None
        if not re.fullmatch(r"[0-9a-f]{16}", identity):
            return None
        return cls(folder, account, identity, (folder / "data").resolve())

    @classmethod
    def choose(cls, folder: Path, account: Account) -> "Placement":
        """The placement of a folder, made on first use. The caller holds the folder's lock."""
        link = folder / "data"
        placement = cls.find(folder, account)
        if placement is None:
            placement = cls(folder, account, secrets.token_hex(8), link.resolve())
            (folder / "id").write_text(placement.id, encoding="utf-8")
        if link.is_symlink() and not link.exists():
            raise UnavailableError(
                f"The database was kept in {placement.data}, which is gone.",
                f"Restore that folder, or delete {folder} to start with an empty memory.",
            )
        if not link.exists() and not account.can_enter(folder):
            return cls(folder, account, placement.id, placement._make_outside() / "data")
        if not account.can_enter(placement.data.parent):
            raise UnavailableError(
                f"Postgres runs as user {account.uid}, who can no longer reach {placement.data}.",
                "Let that user pass through the folders above it, or move BECKI_HOME.",
            )
        return placement

    @property
    def name(self) -> str:
        """Tells this database from every other, a copy of its folder included."""
        return hashlib.sha256(self.id.encode() + bytes(self.data)).hexdigest()[:12]

    @property
    def log(self) -> Path:
        return self.folder / "postgres.log"

    @property
    def socket(self) -> Path:
        beside = self.data.parent / f"socket-{self.id[:8]}"
        fits = _FIT_FOR_SOCKET.fullmatch(str(beside))
        return (beside if fits else _SHORT_FOLDER / f"becki-{self.name}") / f".s.PGSQL.{PORT}"

    def has_private_socket(self) -> bool:
        return self._owns_socket_folder() and self.socket.is_socket()

    def make_socket_folder(self) -> None:
        folder = self.socket.parent
        try:
            folder.mkdir(mode=0o700)
        except FileExistsError:
            # Anyone can make a folder in /tmp, and whoever owns this one can pose as Postgres.
            if folder.parent == _SHORT_FOLDER and not self._owns_socket_folder():
                raise UnavailableError(
                    f"The folder for Postgres's socket, {folder}, is not private to this user.",
                    "Remove that folder, or have its owner remove it, and try again.",
                ) from None
        self.account.take(folder)

    def remove_socket_folder(self) -> None:
        if self._owns_socket_folder():
            shutil.rmtree(self.socket.parent, ignore_errors=True)

    def link_data(self) -> None:
        """Made only once the data exists, so that a dangling link always means a loss."""
        link = self.folder / "data"
        if not link.exists():
            link.symlink_to(self.data)

    def programs_folder(self, downloads: Path) -> Path:
        for folder in (downloads.parent, downloads):
            with suppress(FileExistsError):
                folder.mkdir(parents=True)
                folder.chmod(0o755)
        fits = len(bytes(downloads)) <= _LONGEST_PROGRAMS_FOLDER
        if self.account.is_borrowed:
            return downloads if fits and self.account.can_enter(downloads) else self._make_outside()
        return downloads if fits else self._make_shortcut()

    def _make_shortcut(self) -> Path:
        """A short path to `folder/programs`, through the one folder known to be short and ours."""
        self.make_socket_folder()
        (self.folder / "programs").mkdir(exist_ok=True)
        shortcut = self.socket.with_name("programs")
        shortcut.unlink(missing_ok=True)
        shortcut.symlink_to(self.folder / "programs")
        return shortcut

    def _owns_socket_folder(self) -> bool:
        try:
            found = self.socket.parent.lstat()
        except FileNotFoundError:
            return False
        is_private = stat.S_ISDIR(found.st_mode) and not found.st_mode & 0o077
        return is_private and found.st_uid == self.account.uid

    def _make_outside(self) -> Path:
        for folder in (OUTSIDE, OUTSIDE / self.id):
            folder.mkdir(exist_ok=True)
            folder.chmod(0o711)
        return OUTSIDE / self.id


def make_folder(folder: Path, account: Account) -> None:
    """Make the installation's Postgres folder. The modes of existing parents are left alone."""
    mode = 0o711 if account.is_borrowed else 0o700
    with suppress(FileExistsError):
        folder.parent.mkdir(parents=True)
        folder.parent.chmod(mode)
    folder.mkdir(exist_ok=True)
    if folder.stat().st_uid != os.geteuid():
        raise UnavailableError(
            f"The folder {folder} belongs to another user.",
            "Run Becki as that user, or set BECKI_HOME to a folder of your own.",
        )
    folder.chmod(mode)
