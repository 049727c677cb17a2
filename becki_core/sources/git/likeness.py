"""The keys by which a commit is known again after an amend, a rebase or a cherry-pick.

Its author and author date must match, and so must its message or its patch. A key also counts the
ancestors that would share it, which keeps a script's two "wip" commits of one second apart.
"""

import hashlib
from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

from becki_core.model.errors import InvalidInputError
from becki_core.sources.git.commits import Commit, read_commits, shallow_edge, walk
from becki_core.sources.git.process import Git

_ANCESTORS_TRIED = 4
_BUCKETS = 64


class Likeness:
    def __init__(self, git: Git, tips: Sequence[str], most: int = -1) -> None:
        """`most` is how far back from the tips to look for commits of the same second."""
        self._git, self._tips, self._most = git, tips, most
        self._ranks: dict[tuple[str, str], dict[str, int]] = {}

    def keys(self, commits: Sequence[Commit], with_patch: Collection[str]) -> dict[str, list[str]]:
        """A patch is slow to read, so only commits that may yet be reworded get that key."""
        patches = patch_ids(
            self._git, [c.source.ref for c in commits if c.source.ref in with_patch]
        )
        keys = {}
        for commit in commits:
            ref = commit.source.ref
            traits = {"message": _words(commit), "patch": patches.get(ref)}
            keys[ref] = [self._key(commit, sort, own) for sort, own in traits.items() if own]
        return keys

    def _key(self, commit: Commit, sort: str, trait: str) -> str:
        second = commit.authorship.rpartition(" ")[2]
        if second in self._crowded and (second, sort) not in self._ranks:
            self._ranks[second, sort] = self._rank(self._crowded[second], sort)
        rank = self._ranks.get((second, sort), {}).get(commit.source.ref, 0)
        whole = f"{commit.authorship.casefold()}\0{rank}\0{trait}"
        return f"{sort}:{hashlib.sha256(whole.encode()).hexdigest()[:32]}"

    @cached_property
    def _crowded(self) -> dict[str, list[str]]:
        """The commits of each second that has several. Two passes keep the memory small."""
        buckets = [array("q") for _ in range(_BUCKETS)]
        for second in walk(self._git, self._tips, fields="%at", most=self._most):
            if second.isdecimal() and int(second) < 2**63:
                buckets[int(second) % _BUCKETS].append(int(second))
        shared = {str(a) for own in buckets for a, b in pairwise(sorted(own)) if a == b}
        crowded = defaultdict(list)
        for line in walk(self._git, self._tips if shared else (), fields="%H %at", most=self._most):
            commit, _, second = line.partition(" ")
            if second in shared:
                crowded[second].append(commit)
        return dict(crowded)

    def _rank(self, hashes: list[str], sort: str) -> dict[str, int]:
        commits = read_commits(self._git, hashes)
        patches = patch_ids(self._git, hashes) if sort == "patch" else {}
        alike = defaultdict(list)
        for commit in _parents_first(commits):
            trait = patches.get(commit.source.ref) if sort == "patch" else _words(commit)
            if trait:
                alike[commit.authorship.casefold(), trait].append(commit)
        ranks: dict[str, int] = {}
        for group in alike.values():
            for place, commit in enumerate(group):
                ref = commit.source.ref
                for older in reversed(group[max(place - _ANCESTORS_TRIED, 0) : place]):
                    above = older.source.ref
                    if above in commit.parents or self._git.is_ancestor(above, ref):
                        ranks[ref] = ranks.get(above, 0) + 1
                        break
        return ranks


def patch_ids(git: Git, changes: Sequence[str]) -> dict[str, str]:
    """Each is a commit, or a commit and the base to compare it with. An empty one has none."""
    cut_off = shallow_edge(git) if changes else set()
    if wanted := [change for change in changes if change not in cut_off]:
        options = ("--stdin", "--root", "-p", "--no-renames", "--no-ext-diff", "--no-textconv")
        # A partial clone may lack the files.
        with (
            suppress(InvalidInputError),
            git.stream("diff-tree", *options, given=wanted) as patches,
        ):
            with git.stream("patch-id", "--stable", given=patches) as found:
                pairs = [line.decode().split() for line in found]
            return {commit: patch for patch, commit in pairs}
    return {}


def _words(commit: Commit) -> str:
    return " ".join(commit.message.split())


def _parents_first(commits: list[Commit]) -> list[Commit]:
    """They come newest first, which within one second says nothing."""
    waiting = {commit.source.ref: commit for commit in commits}
    ordered = []
    for start in reversed(commits):
        path = [start] if waiting.pop(start.source.ref, None) else []
        while path:
            if parent := next((own for own in path[-1].parents if own in waiting), None):
                path.append(waiting.pop(parent))
            else:
                ordered.append(path.pop())
    return ordered
