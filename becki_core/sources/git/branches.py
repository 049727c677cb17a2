"""Where a repository's branches stand."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from becki_core.sources.git.process import Git

DETACHED = "(detached)"
USUAL_DEFAULTS = ("main", "master", "trunk", "develop")
_LOCAL, _REMOTE = "refs/heads/", "refs/remotes/"
_ORIGIN = f"{_REMOTE}origin/"
# While one of these is there, HEAD is on a commit that will not last or was not chosen.
_OPERATIONS = ("rebase-merge", "rebase-apply", "BISECT_LOG")


class Tips(NamedTuple):
    # The default branch here, then on its remote.
    merged: list[str]
    # The other local branches by name, the latest first. A detached head's name ends in its hash.
    others: dict[str, str]

    @property
    def every(self) -> list[str]:
        return [*self.merged, *self.others.values()]


def read_tips(git: Git, git_folder: Path) -> Tips:
    """By asking git, so packed refs and reftables need no code of their own."""
    fields = "--format=%(objectname) %(refname) %(symref)"
    refs, remote_defaults, aliases = {}, {}, {}
    for line in git.lines("for-each-ref", "--sort=-committerdate", fields, _LOCAL, _REMOTE):
        commit, name, target = line.split(" ")
        if not target:
            refs[name] = commit
        elif name.endswith("/HEAD") and target.startswith(remote := name.removesuffix("HEAD")):
            remote_defaults[remote] = target.removeprefix(remote)
        else:
            aliases[name.removeprefix(_LOCAL)] = target.removeprefix(_LOCAL)
    local = {name.removeprefix(_LOCAL): at for name, at in refs.items() if name.startswith(_LOCAL)}
    detached = list(_detached_heads(git, git_folder))
    remote = _ORIGIN if _ORIGIN in remote_defaults else next(iter(remote_defaults), _ORIGIN)
    default = remote_defaults.get(remote) or _likely_default(git, local, refs, aliases)
    found = filter(None, (local.pop(default, None), refs.get(remote + default)))
    merged = list(dict.fromkeys(found)) or detached[:1]
    return Tips(merged, local | {f"{DETACHED} {commit}": commit for commit in detached})


def branch_shown(name: str) -> str:
    return name.partition(" ")[0]


def tree_tip(git: Git, tips: Tips) -> str:
    """The default branch here, unless it only lags behind what was fetched."""
    here, fetched = tips.merged[0], tips.merged[-1]
    return fetched if here != fetched and git.is_ancestor(here, fetched) else here


def watched_paths(git_folder: Path) -> Iterator[str]:
    """What moves when a branch does. Git renames a ref into place, which touches its folder."""
    yield from (str(git_folder / name) for name in ("", "reftable", "worktrees"))
    for top in ("refs/heads", "refs/remotes"):
        yield from (folder for folder, _, _ in os.walk(git_folder / top))
    for worktree in _worktrees(git_folder):
        yield from (str(worktree), str(worktree / "reftable"))


def _likely_default(
    git: Git, local: dict[str, str], refs: dict[str, str], aliases: dict[str, str]
) -> str:
    for name in (aliases.get(own, own) for own in USUAL_DEFAULTS):
        if name in local or _ORIGIN + name in refs:
            return name
    # Not the checked-out one: that would call each branch merged as soon as it is worked on.
    configured = git.ask("config", "--get", "init.defaultBranch")
    return configured if configured in local else next(reversed(local), "")


def _detached_heads(git: Git, git_folder: Path) -> Iterable[str]:
    places = [git_folder, *_worktrees(git_folder)]
    if any((place / name).exists() for place in places for name in _OPERATIONS):
        return []
    heads, head = [], ""
    for line in git.lines("worktree", "list", "--porcelain"):
        if line.startswith("HEAD "):
            head = line.removeprefix("HEAD ")
        elif line == "detached" and head.strip("0"):
            heads.append(head)
    return dict.fromkeys(heads)


def _worktrees(git_folder: Path) -> list[Path]:
    with suppress(OSError):
        return list((git_folder / "worktrees").iterdir())
    return []
