"""Bringing a repository's commits into the vault: the new ones at once, and all the rest."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from becki_core.agent.reading import InterruptedReading, Reading, batches
from becki_core.model.kinds import SourceKind
from becki_core.sources.git.branches import Tips, branch_shown
from becki_core.sources.git.commits import read_commits, walk
from becki_core.sources.git.likeness import Likeness
from becki_core.sources.git.process import Git
from becki_core.sources.git.squashes import Parts, landed

TIPS, HISTORY = "tips", "history"
_COMMITS_AT_ONCE = 200
_REFS_AT_ONCE = 5_000
# More new commits than this are a backfill, and wait their turn.
_MOST_CAPTURED = 300
# How many of the newest commits may yet be reworded or squashed.
_STILL_OPEN = 500
_LOOKED_BACK = 20_000
_BRANCHES_COMPARED = 20


@dataclass
class _Sender:
    reading: Reading
    git: Git
    likeness: Likeness
    may_queue: bool = False

    def send(
        self, branches: dict[str, str | None], *, is_open: bool, parts: Parts | None = None
    ) -> None:
        """`branches` has each commit's, or None for one that is merged."""
        commits = read_commits(self.git, list(branches))
        keys = self.likeness.keys(commits, branches if is_open else ())
        sources = (
            replace(
                commit.source,
                branch=branches[commit.source.ref],
                aliases=keys[commit.source.ref],
                absorbs=parts.within(commit) if parts else [],
            )
            for commit in commits
        )
        sendable = filter(None, map(self.reading.sendable, sources))
        self.reading.api.store_sources(
            self.reading.folder.project, sendable, may_queue=self.may_queue
        )


def capture(reading: Reading, git: Git, tips: Tips) -> None:
    """What has been committed since the last look. It needs no server.

    The cursor moves only once the commits are stored or queued.
    """
    saved = reading.progress.cursors().get(TIPS)
    now = tips._replace(others={_key(name): tip for name, tip in tips.others.items()})
    before = Tips(*json.loads(saved)) if saved else now
    if saved and before == now:
        return
    arrived = list(walk(git, tips.merged, before.merged, most=_MOST_CAPTURED + 1))
    # A branch that is gone may have been renamed, and its commits then take the new name.
    seen = [tip for name, tip in before.others.items() if name in now.others]
    moved = {name: tip for name, tip in tips.others.items() if before.others.get(_key(name)) != tip}
    unmerged = dict(_unmerged(git, moved, [*tips.merged, *seen], _MOST_CAPTURED + 1))
    if max(len(arrived), len(unmerged)) > _MOST_CAPTURED:
        reading.progress.set_cursor(HISTORY, "")
    if arrived or unmerged:
        sender = _Sender(reading, git, Likeness(git, tips.every, _LOOKED_BACK), may_queue=True)
        dropped = list(walk(git, before.every, tips.every, most=_STILL_OPEN))
        # Oldest first, as the outbox keeps their order.
        on_branches = {commit: unmerged[commit] for commit in reversed(unmerged)}
        sender.send(on_branches, is_open=True, parts=Parts(read_commits(git, dropped)))
        if arrived:
            waiting = walk(git, list(tips.others.values()), tips.merged, most=_STILL_OPEN)
            parts = Parts(read_commits(git, [*dropped, *waiting]))
            sender.send(dict.fromkeys(reversed(arrived)), is_open=True, parts=parts)
            branches = list(dict.fromkeys([*before.others.values(), *tips.others.values()]))
            whole = landed(git, branches[:_BRANCHES_COMPARED], tips.merged[0], arrived)
            sender.send(
                dict.fromkeys(walk(git, whole, tips.merged, most=_STILL_OPEN)), is_open=True
            )
    reading.progress.set_cursor(TIPS, json.dumps(now))


def _key(branch: str) -> str:
    """Its name may hold a secret, or be forgotten with its commits."""
    return hashlib.sha256(branch.encode(errors="replace")).hexdigest()[:16]


def backfill(reading: Reading, git: Git, tips: Tips) -> None:
    """Store the commits that the vault lacks, newest first.

    The server says what it lacks, so a backfill resumes anywhere and may run twice at once.
    """
    sender, project = _Sender(reading, git, Likeness(git, tips.every)), reading.folder.project
    total, done = count_commits(git, tips), 0
    reading.progress.update(commits=total)
    merged = ((commit, None) for commit in walk(git, tips.merged, most=reading.newest or -1))
    unmerged = _unmerged(git, tips.others, tips.merged, reading.newest or -1)
    for commits, is_merged in ((merged, True), (unmerged, False)):
        for place, asked in enumerate(batches(commits, _REFS_AT_ONCE)):
            branches: dict[str, str | None] = dict(asked)
            recent = set() if place else set(list(branches)[:_STILL_OPEN])
            unknown = reading.api.unknown_refs(
                project, SourceKind.COMMIT, list(branches), is_merged
            )
            done += len(branches) - len(unknown)
            for batch in batches(unknown, _COMMITS_AT_ONCE):
                sender.send({own: branches[own] for own in batch}, is_open=batch[0] in recent)
                done += len(batch)
                reading.progress.update(commits_read=done)
                reading.advance("commits", done, total)
    _settle_squashes(sender, tips)
    if reading.newest and done < total:
        raise InterruptedReading
    reading.progress.update(commits_read=total)


def follow_mailmap(reading: Reading, git: Git, tips: Tips) -> None:
    """Send again the commits whose author it renames."""
    sender = _Sender(reading, git, Likeness(git, tips.every))
    lines = (own.split("\0") for own in walk(git, tips.merged, fields="%H%x00%an %ae%x00%aN %aE"))
    renamed = (commit for commit, written, mapped in lines if written != mapped)
    for batch in batches(renamed, _COMMITS_AT_ONCE):
        sender.send(dict.fromkeys(batch), is_open=False)


def count_commits(git: Git, tips: Tips) -> int:
    return int(git.run("rev-list", "--count", "--stdin", given=tips.every))


def _settle_squashes(sender: _Sender, tips: Tips) -> None:
    """A branch that was squashed on a forge often stays behind in the clone."""
    git = sender.git
    waiting = walk(git, list(tips.others.values()), tips.merged, most=_STILL_OPEN)
    parts = Parts(read_commits(git, list(waiting)))
    for batch in batches(parts.candidates(git, tips.merged), _COMMITS_AT_ONCE):
        wholes = [commit.source.ref for commit in read_commits(git, batch) if parts.within(commit)]
        sender.send(dict.fromkeys(wholes), is_open=False, parts=parts)


def _unmerged(
    git: Git, branches: dict[str, str], without: Sequence[str], most: int
) -> Iterator[tuple[str, str | None]]:
    """Each commit with the name of a branch that it is on."""
    names = {tip: branch_shown(name) for name, tip in reversed(branches.items())}
    for line in walk(git, list(names), without, fields="%H %S", most=most):
        commit, _, tip = line.partition(" ")
        yield commit, names.get(commit) or names[tip]
