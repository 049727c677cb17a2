"""Rewriting another program's file: whole or not at all, and with a backup."""

import codecs
import hashlib
import os
import shutil
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from becki_core.connect.editing.journal import Journal, Trace
from becki_core.model.errors import BeckiError, ConflictError, InvalidInputError
from becki_core.model.home import open_private
from becki_core.model.paths import real

_LARGEST_MIB = 64
_BACKUPS_KEPT = 10
_ATTEMPTS = 3
_REASONS: dict[type, str] = {
    RecursionError: "it is nested too deeply",
    UnicodeDecodeError: "it is not text",
}
_MARKS = {
    codecs.BOM_UTF8: ("utf-8", "surrogateescape"),
    codecs.BOM_UTF16_LE: ("utf-16-le", "surrogatepass"),
    codecs.BOM_UTF16_BE: ("utf-16-be", "surrogatepass"),
    b"": ("utf-8", "surrogateescape"),
}


class Revision(NamedTuple):
    changed: bool
    backup: Path | None = None


def read_text(path: Path) -> str:
    """Empty for a file that is not there. Raises ValueError or OSError: see `refusal`."""
    return _decode(_read(path))[1]


def mentions_becki(text: str) -> bool:
    """Every part and block of Becki's does."""
    return "becki" in text


def refusal(path: Path, error: Exception) -> BeckiError:
    reason = getattr(error, "strerror", None) or _REASONS.get(type(error), str(error))
    return InvalidInputError(
        f"{path} is left as it is: {reason}.", "Mend that and try again, or edit it by hand."
    )


def revise(journal: Journal, path: Path, change: Callable[[str, Trace], str]) -> Revision:
    """Its encoding, mode, owner and links stay. A file that Becki made goes once it is empty."""
    target = real(path)
    try:
        for _ in range(_ATTEMPTS):
            old = _read(target)
            mark, text = _decode(old)
            trace = Trace() if old is None else deepcopy(journal.traces.get(target, Trace()))
            changed = change(text, trace)
            if changed == text:
                return Revision(changed=False)
            if old is not None and not _is_writable(target):
                raise ValueError("it is read-only")
            if journal.dry_run:
                return Revision(changed=True)
            backup = back_up(journal, target, old) if old else None
            is_done_with = not changed and target in journal.made
            new = None if is_done_with else mark + changed.encode(*_MARKS[mark])
            if _commit(journal, target, old, new, trace):
                return Revision(True, backup)
    except (OSError, ValueError, RecursionError) as error:
        raise refusal(path, error) from None
    raise ConflictError(
        f"{path} is left as it is: another program keeps changing it.", "Close it, and try again."
    )


def rewrite(path: Path, change: Callable[[str], str]) -> None:
    """As `revise`, for a file of Becki's own: no backup keeps a key that the user takes out."""
    target = real(path)
    old = _read(target)
    mark, text = _decode(old)
    if (changed := change(text)) != text:
        if old is not None and not _is_writable(target):
            raise ValueError("it is read-only")
        replace_file(target, mark + changed.encode(*_MARKS[mark]))


def replace_file(path: Path, new: bytes, still_wanted: Callable[[], bool] = lambda: True) -> bool:
    """Through a draft beside it. `still_wanted` is asked at the last moment."""
    handle, name = tempfile.mkstemp(prefix=".becki-", suffix=".tmp", dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(new)
            file.flush()
            os.fsync(handle)
        status = path.stat() if path.exists() else None
        if status:
            with suppress(PermissionError, AttributeError):
                os.chown(draft, status.st_uid, status.st_gid)
            shutil.copystat(path, draft)
            os.utime(draft)
        if not still_wanted():
            return False
        if status and status.st_nlink > 1:
            # A rename would part it from its other names. The draft has shown that there is room.
            draft.unlink()
            with path.open("r+b") as file:
                file.write(new)
                file.truncate()
        else:
            draft.replace(path)
        return True
    finally:
        draft.unlink(missing_ok=True)


def _commit(
    journal: Journal, path: Path, old: bytes | None, new: bytes | None, trace: Trace
) -> bool:
    """False if the file has changed since it was read."""
    earlier, is_written = journal.traces.get(path, Trace()), False
    try:
        # The journal first: what it does not list is never taken back.
        journal.traces[path] = trace
        journal.made |= {path} if old is None else set()
        journal.save()
        journal.make_folder(path.parent)
        if new is not None:
            is_written = replace_file(path, new, lambda: _read(path) == old)
        elif _read(path) == old:
            path.unlink()
            is_written = True
        return is_written
    finally:
        if not is_written:
            journal.traces[path] = earlier
        # Gone, or by now wholly the other program's.
        if not mentions_becki(_decode(new if is_written else old)[1]):
            journal.made.discard(path)
            journal.traces.pop(path)
        journal.tidy_folder(path.parent)


def _read(path: Path) -> bytes | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("it is not an ordinary file")
    if status.st_size > _LARGEST_MIB * 1024**2:
        raise ValueError(f"it is over the limit of {_LARGEST_MIB} MiB")
    return path.read_bytes()


def _decode(raw: bytes | None) -> tuple[bytes, str]:
    """Not `decode_text`, which cleans: this text must turn back into the very same bytes."""
    mark = next(mark for mark in _MARKS if (raw or b"").startswith(mark))
    text = (raw or b"").removeprefix(mark).decode(*_MARKS[mark])
    if "\0" in text:
        raise ValueError("it is not text")
    return mark, text


def _is_writable(path: Path) -> bool:
    return bool(path.stat().st_mode & stat.S_IWUSR) and os.access(path, os.W_OK)


def back_up(journal: Journal, path: Path, content: bytes) -> Path:
    """The first backup of a file is kept for good, and so are the latest few."""
    backups = journal.home.edits
    folder = backups / f"{path.name[:100]}-{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    for private in (backups, folder):
        private.mkdir(mode=0o700, exist_ok=True)
    backup = folder / datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%f")
    try:
        with open(backup, "wb", opener=open_private) as file:
            file.write(content)
    except OSError:
        backup.unlink(missing_ok=True)
        raise
    for old in sorted(folder.iterdir())[1:-_BACKUPS_KEPT]:
        old.unlink()
    return backup
