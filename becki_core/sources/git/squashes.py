"""Telling which commits were squashed into another."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from becki_core.sources.git.commits import Commit
from becki_core.sources.git.likeness import patch_ids
from becki_core.sources.git.process import Git

# What git and the forges put around a message that they fold into another.
_DRESSING = re.compile(r"\A(?:[*-] |(?:fixup|squash|amend)! )+| \(#\d+\)\Z")
# Two commits that both say "fix tests" are not one.
_FEWEST_WORDS = 3
_SUBJECTS_AT_ONCE = 200


class Parts:
    """Commits that are not merged, or are on no branch any more."""

    def __init__(self, commits: Iterable[Commit]) -> None:
        self._by_subject = defaultdict(list)
        for commit in commits:
            self._by_subject[_lines(commit)[0]].append(commit)

    def within(self, whole: Commit) -> list[str]:
        """Those whose every line this later commit repeats, and some of whose files it changes."""
        if not self._by_subject:
            return []
        lines, paths = set(_lines(whole)), set(whole.source.paths)
        found = [
            part
            for line in lines
            for part in self._by_subject.get(line, ())
            if part.source.ref != whole.source.ref
            and lines.issuperset(_lines(part))
            and (whole.source.modified_at or whole.source.occurred_at) >= part.source.occurred_at
        ]
        is_touched = any(paths.intersection(part.source.paths) for part in found)
        is_telling = sum(len(part.message.split()) for part in found) >= _FEWEST_WORDS
        return [part.source.ref for part in found] if is_touched and is_telling else []

    def candidates(self, git: Git, merged: Sequence[str]) -> list[str]:
        """The merged commits that mention any of them."""
        subjects = [own[:200] for own in self._by_subject if own]
        times = (part.source.occurred_at for own in self._by_subject.values() for part in own)
        found: dict[str, None] = {}
        since = min(times, default=None)
        for start in range(0, len(subjects) if since and merged else 0, _SUBJECTS_AT_ONCE):
            search = [f"--grep={own}" for own in subjects[start : start + _SUBJECTS_AT_ONCE]]
            options = ("--format=%H", "--max-count=2000", f"--since={since}", "-F", *search)
            found |= dict.fromkeys(git.lines("log", *options, *merged, "--"))
        return list(found)


def landed(git: Git, branches: Collection[str], base: str, arrived: Sequence[str]) -> list[str]:
    """The branches whose whole change one of these commits makes, whatever its message."""
    forks = {tip: git.ask("merge-base", tip, base) for tip in branches}
    changes = patch_ids(
        git, [f"{tip} {fork}" for tip, fork in forks.items() if fork and fork != tip]
    )
    made = set(patch_ids(git, arrived).values()) if changes else set()
    return [tip for tip, patch in changes.items() if patch in made]


def _lines(commit: Commit) -> list[str]:
    lines = (" ".join(line.split()) for line in commit.message.split("\n"))
    return [_DRESSING.sub("", line) for line in lines if line]
