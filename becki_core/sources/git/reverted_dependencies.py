"""The dependencies that a revert took out, which its message seldom names."""

from contextlib import suppress

from becki_core.model import limits
from becki_core.model.errors import InvalidInputError
from becki_core.model.guard.changes import Change, Piece
from becki_core.model.guard.dependencies import DEPENDENCY_TAG, added_dependencies, is_manifest
from becki_core.model.text import decode_text
from becki_core.sources.git.process import Git

_MOST_MANIFESTS = 20
# More than these, and it was none of them that failed.
_MOST_DEPENDENCIES = 8


def dependency_tags(git: Git, commit: str, paths: list[str]) -> list[str]:
    manifests = [path for path in paths if is_manifest(path)][:_MOST_MANIFESTS]
    # A partial clone may lack the files.
    with suppress(InvalidInputError):
        undone = [
            Change(path, path, _pieces(git, commit, path), _pieces(git, f"{commit}^", path))
            for path in manifests
        ]
        if len(names := added_dependencies(undone)) <= _MOST_DEPENDENCIES:
            return [DEPENDENCY_TAG + name for name in names]
    return []


def _pieces(git: Git, commit: str, path: str) -> list[Piece]:
    blob = git.ask("rev-parse", "--verify", "--quiet", f"{commit}:{path}")
    is_readable = blob and git.size(blob) <= limits.FILE_BYTES
    return [Piece(decode_text(git.content(blob)))] if blob and is_readable else []
