"""The files that a commit or a branch changes, whole, before and after.

It uses only git's plumbing, which no setting of the user's alters. Unlike `Git` it keeps the
variables that git gives a hook: `git commit -a` stages into an index of its own.
"""

import os
import posixpath
import re
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from becki_core.model import limits
from becki_core.model.errors import InvalidInputError, UnavailableError
from becki_core.model.guard.changes import Change, Piece
from becki_core.model.text import decode_text
from becki_core.sources.git.branches import USUAL_DEFAULTS
from becki_core.sources.repositories import git_complaint

_USUAL_BASES = (
    "refs/remotes/origin/HEAD",
    *(f"refs/{place}/{name}" for name in USUAL_DEFAULTS for place in ("remotes/origin", "heads")),
)
_RAW = ("-z", "--raw", "--no-abbrev", "-M", "-l1000")
_PATH_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
_GO_MODULE = re.compile(r'^module\s+"?([^\s"]+)', re.MULTILINE)
_IN_THE_TREE = "in the working tree"


class _Entry(NamedTuple):
    old_path: bytes | None
    new_path: bytes | None
    # Of ordinary files only. In a merge there is an old one for each parent.
    old_blobs: list[str]
    new_blob: str | None


class Checkout:
    def __init__(self, folder: Path) -> None:
        given = {name: os.environ[name] for name in _PATH_VARIABLES if os.environ.get(name)}
        placed = {name: str((folder / value).absolute()) for name, value in given.items()}
        self._environment = os.environ | placed | {"GIT_OPTIONAL_LOCKS": "0"}
        self.top = folder
        try:
            self.top = self.path("--show-toplevel")
        except InvalidInputError as error:
            raise InvalidInputError(error.cause, "Run it in a git repository.") from None
        # The files that were too large to read.
        self.skipped: list[str] = []

    def run(self, *words: str, given: bytes = b"") -> bytes:
        command = ["git", "-C", str(self.top), "-c", "core.fsmonitor=false", *words]
        try:
            done = subprocess.run(command, input=given, env=self._environment, capture_output=True)
        except FileNotFoundError:
            raise UnavailableError("git is not installed.", "Install it, then try again.") from None
        if done.returncode:
            raise InvalidInputError(
                f"git failed in {self.top}: {git_complaint(done.stderr)}.",
                "Run `git status` there, and mend what it reports.",
            )
        return done.stdout

    def ask(self, *words: str) -> str | None:
        with suppress(InvalidInputError):
            return decode_text(self.run(*words)).strip()
        return None

    def path(self, *words: str) -> Path:
        found = self.run("rev-parse", "--path-format=absolute", *words)
        return Path(os.fsdecode(found.removesuffix(b"\n")))

    def staged(self) -> list[Change]:
        """In a merge, only what no parent had."""
        options = ("--cached", "--ita-invisible-in-index")
        first, *others = (
            self._entries("diff-index", *_RAW, *options, parent, "--")
            for parent in self._parents() or [self._empty_tree()]
        )
        for other in others:
            theirs = {own.new_path: own for own in other if own.new_path}
            first = [
                _Entry(
                    own.old_path or same.old_path,
                    own.new_path,
                    own.old_blobs + same.old_blobs,
                    own.new_blob,
                )
                for own in first
                if (same := theirs.get(own.new_path or b""))
            ]
        return self._read(first)

    def since(self, base: str | None) -> list[Change]:
        """From where the branch left its base to the working tree, with files not yet added."""
        entries = self._entries("diff-index", *_RAW, self._fork_point(base), "--")
        untracked = self.run("ls-files", "-z", "--others", "--exclude-standard").split(b"\0")
        entries += [_Entry(None, own, [], _IN_THE_TREE) for own in untracked if own]
        return self._read(entries)

    def made_by(self, commit: str) -> list[Change]:
        options = ("-r", "--root", "--no-commit-id")
        return self._read(self._entries("diff-tree", *_RAW, *options, commit, "--"))

    def _commit(self, name: str) -> str | None:
        return self.ask("rev-parse", "--verify", "-q", "--end-of-options", f"{name}^{{commit}}")

    def _parents(self) -> list[str]:
        head = self._commit("HEAD")
        with suppress(OSError):
            merged = self.path("--git-path", "MERGE_HEAD").read_text(encoding="ascii").split()
            return [head, *merged] if head else merged
        return [head] if head else []

    def _empty_tree(self) -> str:
        return self.run("hash-object", "-t", "tree", "--stdin").decode().strip()

    def _fork_point(self, base: str | None) -> str:
        names = _USUAL_BASES if base is None else [base]
        commit = next(filter(None, map(self._commit, names)), None)
        if base is not None and not commit:
            raise InvalidInputError(
                f'There is no branch or commit "{base}".', "Fetch it, or name another with --base."
            )
        if not (parents := self._parents()):
            return self._empty_tree()
        if fork := self.ask("merge-base", commit or parents[0], *parents):
            return fork
        raise InvalidInputError(
            "This branch and its base have no commit in common here.",
            "In a shallow clone run `git fetch --unshallow`; or name another with --base.",
        )

    def _entries(self, *words: str) -> list[_Entry]:
        entries, fields = [], iter(self.run(*words).split(b"\0")[:-1])
        for header in fields:
            old_mode, new_mode, old, new, status = header[1:].decode().split()
            old_path = next(fields)
            new_path = next(fields) if status[0] == "R" else old_path
            if status != "U":
                after = new if new.strip("0") else _IN_THE_TREE
                entries.append(
                    _Entry(
                        None if status == "A" else old_path,
                        None if status == "D" else new_path,
                        [old] if old_mode.startswith("100") else [],
                        after if new_mode.startswith("100") else None,
                    )
                )
        return entries

    def _read(self, entries: list[_Entry]) -> list[Change]:
        named = {blob for own in entries for blob in (*own.old_blobs, own.new_blob) if blob}
        blobs = self._blobs(named - {_IN_THE_TREE})
        go_module = cache(self._go_module)
        changes = []
        for own in entries:
            old, new = (path and decode_text(path) for path in (own.old_path, own.new_path))
            before = [blobs.get(blob) for blob in own.old_blobs]
            after = [blobs.get(own.new_blob)] if own.new_blob else []
            if own.new_path and own.new_blob == _IN_THE_TREE:
                after = [self._file(own.new_path)]
            if None in (*before, *after):
                self.skipped += [new] if new else []
                before = after = []
            sides = [
                [Piece(decode_text(raw)) for raw in side if raw and _is_text(raw)]
                for side in (before, after)
            ]
            # Git lists a file whose time alone has changed.
            if old != new or sides[0] != sides[1] or (not sides[0] and before != after):
                module = go_module(posixpath.dirname(new)) if new and new.endswith(".go") else None
                changes.append(Change(old or None, new or None, sides[0], sides[1], module))
        return changes

    def _blobs(self, names: Iterable[str]) -> dict[str, bytes]:
        """Less those that are over the limit."""
        sizes = {}
        for line in self.run("cat-file", "--batch-check", given=_as_lines(names)).splitlines():
            name, *_, size = line.decode().split()
            if size.isdecimal() and int(size) <= limits.FILE_BYTES:
                sizes[name] = int(size)
        output, blobs, at = self.run("cat-file", "--batch", given=_as_lines(sizes)), {}, 0
        for name, length in sizes.items():
            start = output.index(b"\n", at) + 1
            blobs[name], at = output[start : start + length], start + length + 1
        return blobs

    def _file(self, name: bytes) -> bytes | None:
        path = self.top / os.fsdecode(name)
        try:
            if path.is_symlink() or not path.is_file():
                return b""
            return path.read_bytes() if path.stat().st_size <= limits.FILE_BYTES else None
        except OSError:
            return None

    def _go_module(self, folder: str) -> tuple[str, str] | None:
        manifest = self._file(os.fsencode(posixpath.join(folder, "go.mod")))
        if module := _GO_MODULE.search(decode_text(manifest or b"")):
            return module[1], folder
        return self._go_module(posixpath.dirname(folder)) if folder else None


def _as_lines(names: Iterable[str]) -> bytes:
    return "".join(f"{name}\n" for name in names).encode()


def _is_text(raw: bytes) -> bool:
    """UTF-16 has NULs too, but never three in a row."""
    start = raw[:8_000]
    return b"\0" not in start or (b"\0\0\0" not in start and b"\n\0" in start + b"\0")
