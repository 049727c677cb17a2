"""What a half-typed path stands for on the disk."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from becki_core.model.errors import BeckiError, InvalidInputError
from becki_core.model.text import normalise
from becki_core.sources.discovery import is_obsidian_vault
from becki_tui.phrases import short_path

_MOST_LISTED = 300


class Subfolder(NamedTuple):
    path: Path
    # "repository", "notes", "unreadable" or nothing.
    mark: str


class Listing(NamedTuple):
    # The folder that was named in full, if one was. Else `inside` is what the name may become.
    folder: Subfolder | None
    inside: list[Subfolder]
    left_out: int = 0
    problem: BeckiError | None = None


def list_folders(base: Path, name: str) -> Listing:
    """`name` is the last part of the path, as far as it has been typed."""
    try:
        base = base.expanduser().absolute()
        # A dot alone begins a hidden name.
        if name != "." and (whole := base / name).is_dir():
            whole = Path(os.path.normpath(whole))
            return _listing(_marked(whole), _folders_in(whole, ""))
        if found := _folders_in(base, name):
            return _listing(None, found)
        is_file = (base / name).exists()
        cause = "is a file, not a folder" if is_file else "does not exist"
    except FileNotFoundError:
        cause = "does not exist"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except (RuntimeError, ValueError):  # An unknown ~user, or a character that no path has.
        cause = "does not exist"
    problem = InvalidInputError(f"{short_path(base / name)} {cause}.", "Choose another folder.")
    return Listing(None, [], problem=problem)


def pasted_path(pasted: str) -> str:
    """A terminal quotes or escapes a folder that is dropped on it, and some give its URL."""
    path = pasted.strip().partition("\n")[0].strip()
    with suppress(ValueError):
        if path.startswith("file://"):
            return unquote(urlsplit(path).path)
        if path.startswith(("'", '"')) or (os.sep == "/" and "\\" in path):
            return " ".join(shlex.split(path))
    return path


def _folders_in(folder: Path, start: str) -> list[Path]:
    wanted, found = normalise(start), []
    with os.scandir(folder) as entries:
        for entry in entries:
            is_hidden = entry.name.startswith(".") and not start.startswith(".")
            with suppress(OSError):
                if not is_hidden and normalise(entry.name).startswith(wanted) and entry.is_dir():
                    found.append(folder / entry.name)
    return sorted(found, key=lambda path: (path.name.casefold(), path.name))


def _listing(folder: Subfolder | None, found: list[Path]) -> Listing:
    shown = [*map(_marked, found[:_MOST_LISTED])]
    return Listing(folder, shown, len(found) - len(shown))


def _marked(path: Path) -> Subfolder:
    with suppress(OSError):
        if (path / ".git").exists():
            return Subfolder(path, "repository")
        if os.access(path, os.R_OK):
            return Subfolder(path, "notes" * is_obsidian_vault(path))
    return Subfolder(path, "unreadable")
