"""The folder of an export, in which only Becki's own untouched files are ever replaced."""

import hashlib
import os
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path, PurePosixPath

from becki_core.model.own_output import EXPORT_PROPERTY

_OPENING = f"---\n{EXPORT_PROPERTY}: "


class Folder:
    """Each note opens with a checksum of what was exported, its own path and its text.

    One that has been edited, moved or made by another export no longer fits, and is the user's.
    """

    def __init__(self, top: Path, scope: str) -> None:
        self.top = top
        self.written = 0
        self._scope = scope
        # Obsidian finds a note by its name alone, so no two in any folder share one.
        self._names: set[str] = set()
        # What the last export wrote, and this one has not yet.
        self._stale: dict[str, str] = {}
        top.mkdir(0o700, parents=True, exist_ok=True)
        for path in self._notes():
            if self._is_own(path):
                self._stale[_folded(path)] = path
            else:
                self._names.add(_folded(PurePosixPath(path).stem))

    def reserve(self, within: str, *stems: str) -> str:
        """A path under the first of these names that is free, or else the last with a number."""
        candidates = chain(stems, (f"{stems[-1]} {number}" for number in count(2)))
        while True:
            stem = next(candidates)
            path = str(PurePosixPath(within, f"{stem}.md"))
            # A link to "a.md" would lead to the note "a".
            is_usable = _folded(stem) not in self._names and not stem.lower().endswith(".md")
            if is_usable and (_folded(path) in self._stale or not os.path.lexists(self.top / path)):
                self._names.add(_folded(stem))
                return path

    def write(self, path: str, note: str) -> None:
        """`note` opens with its properties."""
        rest, file = note.removeprefix("---\n"), self.top / path
        text = f"{_OPENING}{self._checksum(path, rest)}\n{rest}"
        self.written += 1
        if before := self._stale.pop(_folded(path), None):
            if before == path and self._read(path) == text:
                return
            if before != path:
                (self.top / before).unlink(missing_ok=True)
        for folder in reversed(PurePosixPath(path).parents):
            (self.top / folder).mkdir(0o700, exist_ok=True)
        handle, draft = tempfile.mkstemp(prefix=".becki-", suffix=".tmp", dir=file.parent)
        try:
            with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as opened:
                opened.write(text)
            Path(draft).replace(file)
        finally:
            Path(draft).unlink(missing_ok=True)

    def remove_stale(self) -> int:
        """The notes of what has been forgotten or renamed since the last export."""
        for path in self._stale.values():
            (self.top / path).unlink(missing_ok=True)
            with suppress(OSError):  # It holds more.
                for folder in PurePosixPath(path).parents[:-1]:
                    (self.top / folder).rmdir()
        return len(self._stale)

    def _notes(self) -> Iterator[str]:
        for place, folders, files in os.walk(self.top):
            folders[:] = [name for name in folders if not name.startswith(".")]
            within = Path(place).relative_to(self.top)
            yield from ((within / own).as_posix() for own in files if own.lower().endswith(".md"))

    def _is_own(self, path: str) -> bool:
        checksum, _, rest = self._read(path).removeprefix(_OPENING).partition("\n")
        return bool(rest) and checksum == self._checksum(path, rest)

    def _read(self, path: str) -> str:
        """Nothing, unless it is a plain file that opens as an exported one does."""
        file = self.top / path
        with suppress(OSError, UnicodeError):
            if file.is_file() and not file.is_symlink():
                with file.open(encoding="utf-8") as opened:
                    if opened.read(len(_OPENING)) == _OPENING:
                        return _OPENING + opened.read()
        return ""

    def _checksum(self, path: str, text: str) -> str:
        signed = "\0".join((self._scope, _folded(path), text)).encode(errors="replace")
        # With a letter first, no editor takes it for a number.
        return "x" + hashlib.sha256(signed).hexdigest()[:16]


def _folded(name: str) -> str:
    """Equal for names that any file system takes for one."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).upper().casefold())
