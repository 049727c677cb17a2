"""The files that a commit tracks."""

import os
import unicodedata
from collections.abc import Collection
from contextlib import closing
from datetime import datetime
from typing import NamedTuple

from becki_core.model.guard.diffs import unquoted_path
from becki_core.model.text import decode_path
from becki_core.sources.git.commits import as_time
from becki_core.sources.git.process import Git

_NOT_THE_USERS = ("linguist-generated", "linguist-vendored")
_PATHS_NAMED = 50


class Tracked(NamedTuple):
    blob: str
    # As git spells it, which may not be text at all.
    raw_path: str


class LastChange(NamedTuple):
    at: datetime
    author: str
    email: str


def tracked_files(git: Git, commit: str) -> dict[str, Tracked]:
    """Ordinary files by their paths: no links, and no submodules."""
    found = {}
    for entry in git.run("ls-tree", "-r", "-z", "--full-tree", commit).split(b"\0"):
        head, _, path = entry.partition(b"\t")
        if head.startswith(b"100"):
            found[decode_path(path)] = Tracked(head.split()[2].decode(), os.fsdecode(path))
    return found


def marked_as_generated(git: Git, files: Collection[Tracked]) -> set[str]:
    """Or as vendored, in `.gitattributes`."""
    given = ["".join(f"{file.raw_path}\0" for file in files) + "-"]
    fields = git.run("check-attr", "-z", "--stdin", *_NOT_THE_USERS, given=given).split(b"\0")
    marks = zip(fields[::3], fields[2::3], strict=False)
    return {decode_path(path) for path, value in marks if value in (b"set", b"true")}


def last_changes(git: Git, commit: str, notes: dict[str, Tracked]) -> dict[str, LastChange]:
    if not notes:
        return {}
    named = [f":(literal){file.raw_path}" for file in notes.values()]
    paths = named if len(named) <= _PATHS_NAMED else [":(icase)*.md*", ":(icase)*.markdown"]
    options = ("--format=%x00%at%x00%aN%x00%aE", "--name-only", "--root", "--no-renames")
    found: dict[str, LastChange] = {}
    change = None
    with closing(git.lines("log", *options, "--no-notes", commit, "--", *paths)) as lines:
        for line in lines:
            if line.startswith("\0"):
                _, at, author, email = line.split("\0")
                change = LastChange(as_time(at), author, email)
            elif change and (path := unicodedata.normalize("NFC", unquoted_path(line))) in notes:
                found.setdefault(path, change)
                if len(found) == len(notes):
                    break
    return found
