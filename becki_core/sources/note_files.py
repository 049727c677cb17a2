"""The notes that lie in a folder."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from becki_core.model.errors import InvalidInputError
from becki_core.model.text import decode_path
from becki_core.sources.notes import is_note, template_folders


class NoteFile(NamedTuple):
    place: str
    modified_ns: int
    size: int

    @property
    def stamp(self) -> str:
        return f"{self.modified_ns} {self.size}"

    @property
    def modified_at(self) -> datetime:
        """Never in the future, or no other machine's edit could follow it."""
        return min(datetime.fromtimestamp(max(self.modified_ns, 0) / 1e9, UTC), datetime.now(UTC))


class Listing(NamedTuple):
    notes: dict[str, NoteFile]
    # Files and folders that cannot be looked at, with the reason. What they held is not gone.
    unreadable: dict[str, str]


def list_notes(top: Path) -> Listing:
    """By path as the vault keeps it. A repository or vault inside is a project of its own."""
    listing = Listing({}, {})
    templates = set(template_folders(top))
    waiting = [(str(top), "")]
    while waiting:
        place, prefix = waiting.pop()
        try:
            with os.scandir(place) as found:
                entries = list(found)
        except OSError as error:
            listing.unreadable[prefix] = str(error.strerror)
            continue
        if not (prefix or entries):
            # As a disk that is not mounted looks.
            listing.unreadable[prefix] = "it is empty"
        if prefix and any(entry.name in (".git", ".obsidian") for entry in entries):
            continue
        for entry in entries:
            path = prefix + _shown(entry.name)
            try:
                if entry.is_dir(follow_symlinks=False):
                    if path not in templates and is_note(f"{path}/note.md"):
                        waiting.append((entry.path, f"{path}/"))
                elif is_note(path) and entry.is_file():
                    seen = entry.stat()
                    listing.notes[path] = NoteFile(entry.path, seen.st_mtime_ns, seen.st_size)
            except OSError as error:
                listing.unreadable[path] = str(error.strerror)
    if "" in listing.unreadable:
        raise InvalidInputError(
            f"{top} cannot be read: {listing.unreadable['']}.",
            "If it has moved, add it where it is now. Its notes are kept meanwhile.",
        )
    return listing


def _shown(name: str) -> str:
    return name if name.isascii() else decode_path(os.fsencode(name))
