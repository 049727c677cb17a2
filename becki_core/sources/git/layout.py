"""A repository's folders, and what it depends on and once did."""

import posixpath

from becki_core.model.guard.changes import Piece
from becki_core.model.guard.dependencies import find_dependencies, is_manifest
from becki_core.model.guard.diffs import read_diff
from becki_core.model.guard.drafts import Repository
from becki_core.model.guard.given_up import package_key
from becki_core.model.text import decode_text
from becki_core.sources.git.changed_files import Checkout

_MOST_MANIFESTS = 100
_MOST_COMMITS = 2_000


def read_layout(checkout: Checkout) -> Repository:
    paths = [decode_text(own) for own in checkout.run("ls-files", "-z").split(b"\0")]
    folders = set()
    for path in paths:
        while (path := posixpath.dirname(path)) and path not in folders:
            folders.add(path)
    manifests = sorted(filter(is_manifest, paths), key=len)[:_MOST_MANIFESTS]
    now = {
        package_key(own.name)
        for path in manifests
        for own in find_dependencies(
            path, [Piece(checkout.ask("cat-file", "-p", f":0:{path}") or "")]
        )
    }
    before = {
        package_key(own.name)
        for change in read_diff(_history(checkout, manifests))
        for own in find_dependencies(change.path, change.before)
    }
    return Repository(folders, now, before)


def _history(checkout: Checkout, manifests: list[str]) -> str:
    only = ("--", *(f":(literal){path}" for path in manifests))
    commits = manifests and checkout.ask("rev-list", f"-{_MOST_COMMITS}", "HEAD", *only)
    if not commits:
        return ""
    options = ("--stdin", "-r", "-p", "-U100", "--no-commit-id")
    return decode_text(checkout.run("diff-tree", *options, *only, given=f"{commits}\n".encode()))
