"""Deleting a home. It may hold other files too, so Becki's are known by more than their names."""

import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from becki_core.client.background import running_pids
from becki_core.client.credentials import delete_login, saved_login, token_of
from becki_core.client.offline.mirror_notes import is_own_note
from becki_core.client.sign_in import give_back
from becki_core.connect.catalogue import all_clients
from becki_core.model.errors import BeckiError, ConflictError, InvalidInputError
from becki_core.model.home import OUTSIDE, UNDERSTUDY, Home
from becki_core.model.meetings import is_meeting_id
from becki_core.model.paths import exists, same_file
from becki_core.model.settings import Settings
from becki_core.model.whole_files import DRAFT_PREFIX

_PROCESSES = ("server", "agent", "recorder")
_EMPTY = rb"\Z"
# A file's path in the home, and how Becki's own begins.
_FILES = {
    r"token": rb"becki_",
    r"python": rb"/[^\n\0]*\Z|[A-Za-z]:\\",
    r"login\.json": rb'\{"version": \d+, "url"',
    r"rules\.json": rb'\{"version": \d+, .*"paused"',
    r"connected\.json": rb'\{"version": \d+, "made"',
    r"skills/[^/]+\.json": rb'\{"version": \d+, "vault"',
    r"state\.db": rb"SQLite format 3\0.*CREATE TABLE roots",
    r"call\.json": rb'\{"call"',
    r"graph\.html": rb"<!doctype html><title>Becki<",
    r"upgrade-note": rb"The server runs Becki",
    r"first-run": rb"\w{1,20}\Z",
    r"(server|agent|recorder)\.json": rb'\{"pid"',
    r"(server|agent|recorder|connected|outbox|starting|repair)\.lock": _EMPTY,
    r"locks/[0-9a-f]{16}|meetings/delivery\.lock": _EMPTY,
    r"agent\.nudge|had-database|outage\.[0-9a-f]{8}|m_\w+\.stop": _EMPTY,
    r"requests/m_\w+\.json|mirror/\.becki-draft|state\.db-journal": b"",
    r"backups/((daily|before)-[^/]+\.becki|\.becki-[^/]+)": b"",
    r"backup-problem|unfinished-restore": b"",
    r"state\.new(-journal)?|state-damaged-[\d-]+\.db": b"",
    r"edits/[^/]+-[0-9a-f]{8}/\d{8}T\d{6}\.\d{6}": b"",
}
_OF_POSTGRES = re.compile(r"data|programs|lock|postgres\.log|(socket|unfinished|replaced)-[\w-]+")
_FOLDERS = ("skills", "locks", "requests", "mirror", "backups", "edits", "meetings", "postgres")
# What `write_private` leaves if it is killed.
_DRAFT = re.compile(r"\.\d+\.tmp\Z")
# What a backup or a restore leaves if it is killed.
_SCRATCH = re.compile(rf"{re.escape(DRAFT_PREFIX)}\w{{8}}")
_HEAD_BYTES = 1024**2


def own_paths(home: Home) -> list[Path]:
    """Files, and folders that are Becki's with all that is in them."""
    scratch = (own for own in home.backups.glob("*") if _SCRATCH.fullmatch(own.name))
    databases = (*_database(home.postgres / UNDERSTUDY), *_database(home.postgres))
    return [*databases, *scratch, *_meetings(home), *_files(home)]


def purge_home(home: Home, keep: Collection[Path] = ()) -> None:
    """A hosted vault and a Postgres of the user's own are left alone."""
    if running_pids(home):
        raise ConflictError(
            "Becki has been started again, so nothing was deleted.",
            "Close your AI tools and the app, then try again.",
        )
    paths = [path for path in own_paths(home) if path not in keep]
    _sign_out(home)
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    emptied = {up for path in paths for up in path.parents if up.is_relative_to(home.folder)}
    for folder in sorted(emptied | {home.folder / name for name in _FOLDERS}, reverse=True):
        with suppress(OSError):  # It holds something of the user's.
            folder.rmdir()


def _sign_out(home: Home) -> None:
    with suppress(InvalidInputError):
        if login := saved_login(home):
            with suppress(BeckiError):  # The account page can still revoke it.
                give_back(login.url, token_of(home, login))
            delete_login(home, login)


def _database(folder: Path) -> Iterator[Path]:
    """A folder that the user has linked `data` to stays: it may hold anything."""
    mark = folder / "id"
    if _begins(mark, rb"[0-9a-f]{16}\Z"):
        outside, data = OUTSIDE / mark.read_text(encoding="ascii"), folder / "data"
        # A copy of a home has the same id, and may have data of its own.
        is_anothers = (
            data.is_dir() and exists(outside / "data") and not same_file(outside / "data", data)
        )
        if outside.exists() and not is_anothers:
            yield outside
        yield from (own for own in folder.iterdir() if _OF_POSTGRES.fullmatch(own.name))
        # Last, so that a run which is cut short can be finished.
        yield mark


def _meetings(home: Home) -> Iterator[Path]:
    return (folder for folder in home.meetings.glob("m_*") if is_meeting_id(folder.name))


def _files(home: Home) -> Iterator[Path]:
    inside = (path for name in _FOLDERS for path in (home.folder / name).glob("*"))
    for path in (*home.folder.glob("*"), *inside, *home.folder.glob("edits/*/*")):
        name = _DRAFT.sub("", path.relative_to(home.folder).as_posix())
        if any(re.fullmatch(own, name) and _begins(path, head) for own, head in _FILES.items()):
            yield path
    yield from filter(is_own_note, home.mirror.glob("*/*.md"))
    for name in _PROCESSES:
        if _begins(home.folder / f"{name}.json", rb'\{"pid"'):
            yield from (
                own for end in ("log", "old.log") for own in home.folder.glob(f"{name}.{end}")
            )
    clients = "|".join(client.name for client in all_clients())
    if _begins(declined := home.folder / "no-hooks", rf"(({clients})\n?)*\Z".encode()):
        yield declined
    with suppress(BeckiError):
        if home.config.is_file() and not Settings(home, {}).unknown_names():
            yield home.config


def _begins(path: Path, head: bytes) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return re.match(head, file.read(_HEAD_BYTES), re.DOTALL) is not None
