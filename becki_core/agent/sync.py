"""Reading one folder. The agent and the commands both do it this way, and may do so at once."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from becki_core.agent.backfills import backfill_of, finish, reading_lock, under_way
from becki_core.agent.folders import Folder, Progress, all_folders
from becki_core.agent.history import HISTORY, TIPS, backfill, capture, count_commits, follow_mailmap
from becki_core.agent.notes import NOTES, Notes
from becki_core.agent.reading import InterruptedReading, Reading
from becki_core.agent.tracked import Tree
from becki_core.client.api import Api
from becki_core.client.offline.outbox import is_passing
from becki_core.model.errors import BeckiError
from becki_core.model.home import Home
from becki_core.model.kinds import SourceKind
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rules import Rules
from becki_core.model.text import clean_text
from becki_core.sources.discovery import is_obsidian_vault
from becki_core.sources.git.branches import Tips, read_tips, tree_tip
from becki_core.sources.git.process import Git
from becki_core.sources.repositories import (
    Workplace,
    author_at,
    git_folder_of,
    identify,
    mapped_author_at,
    routing_folder,
)

_REGISTERED, _MAILMAP, _COUNTED = "registered", "mailmap", "counted"
_UNDER_WAY = "under way"
# Where its memory goes, unless that is the personal vault.
VAULT = "vault"

_OnProgress = Callable[[str, int, int], None]


def prepare(api: Api, folder: Folder) -> None:
    """Make it a project, and count its commits."""
    if folder.kind == "notes":
        _begin(api, folder)
        return
    with _reporting(api.home, folder):
        _read_repository(api, folder, _count)


def capture_commits(api: Api, folder: Folder) -> None:
    """A repository's new commits alone, which is quick."""
    with _reporting(api.home, folder):
        _read_repository(api, folder, capture)


def sync_folder(
    api: Api,
    folder: Folder,
    newest: int | None = None,
    on_progress: _OnProgress = lambda *_: None,
    wait: float = -1,
) -> bool:
    """All that the vault lacks of it. Returns whether nothing is left.

    A fault of the folder's is kept in its record. Only one of the server's is raised, and
    TimeoutError if another process is still at it after `wait` seconds.
    """
    with reading_lock(api.home, folder.path, wait):
        progress = Progress(api.home, folder.path)
        if backfill_of(progress).is_cancelled:
            return True
        try:
            with under_way(progress), _reporting(api.home, folder):
                _sync(api, folder, newest, on_progress)
                progress.update(problem=None)
                if not stop_reason(api.known_rules(), folder):
                    finish(progress)
        except InterruptedReading:
            return False
    return True


def read_again(home: Home, folder: Folder) -> None:
    """Have the next sync compare everything with the vault."""
    progress = Progress(home, folder.path)
    for name in (_REGISTERED, HISTORY, NOTES):
        progress.set_cursor(name, "")
    for tree in (SourceKind.NOTE, SourceKind.CODE):
        # The commit that it was last read from still tells whether this clone may lead.
        progress.set_cursor(tree, progress.cursors().get(tree, "").partition(" ")[0])


def holds_notes(folder: Folder) -> bool:
    """On disk, and not only in its commits."""
    return folder.kind == "notes" or is_obsidian_vault(folder.path)


def stop_reason(rules: Rules, folder: Folder) -> str | None:
    return rules.stops(ProjectIdentity(folder.project)) or rules.refuses(
        [], [folder.path.as_posix()]
    )


def introduce_user(api: Api, folder: Path) -> None:
    """Tell the server the names and addresses that the user commits under in this folder."""
    names, emails = zip(author_at(folder), mapped_author_at(folder), strict=True)
    api.describe_user(list(filter(None, names)), list(filter(None, emails)))


def register(api: Api, folder: Folder) -> Folder:
    """Find its project in the vault, or make one."""
    is_repository = folder.kind == "repository"
    identity = identify(folder.path) if is_repository else ProjectIdentity(folder.project)
    if is_repository:
        introduce_user(api, folder.path)
    workplace = Workplace(folder.path, identity) if is_repository else None
    routing = _routing_of(api.known_rules())
    placed = api.place_project(identity, routing_folder(folder.path, workplace))
    project, progress = placed["project"], Progress(api.home, folder.path)
    # A new remote may lead to another vault under the same rules.
    if (project, placed.get("vault", "")) != (folder.project, progress.cursors().get(VAULT, "")):
        read_again(api.home, folder)
        progress.update(project=project)
        progress.set_cursor(VAULT, placed.get("vault", ""))
    rules = api.refresh_rules()
    if _routing_of(rules) != routing:
        return register(api, folder._replace(project=project))
    progress.set_cursor(_REGISTERED, _registration(api, rules, folder))
    for moved in all_folders(api.home):
        if (moved.project, moved.kind) == (project, folder.kind) and not moved.path.exists():
            Progress(api.home, moved.path).drop()
    return folder._replace(project=project)


def _sync(api: Api, folder: Folder, newest: int | None, on_progress: _OnProgress) -> None:
    if folder.kind == "repository":
        reading = _read_repository(api, folder, _sync_repository, newest, on_progress)
    else:
        reading = _begin(api, folder, newest, on_progress)
    if reading and holds_notes(folder):
        Notes(reading).sync()


def _read_repository(
    api: Api,
    folder: Folder,
    read: Callable[[Reading, Git, Tips], None],
    newest: int | None = None,
    on_progress: _OnProgress = lambda *_: None,
) -> Reading | None:
    with Git(folder.path) as git:
        tips = read_tips(git, git_folder_of(folder.path))
        # With no commit it has no identity yet.
        if tips.merged and (reading := _begin(api, folder, newest, on_progress)):
            read(reading, git, tips)
            return reading
    return None


def _count(reading: Reading, git: Git, tips: Tips) -> None:
    reading.progress.update(commits=count_commits(git, tips))


def _sync_repository(reading: Reading, git: Git, tips: Tips) -> None:
    progress, top = reading.progress, reading.folder.path
    capture(reading, git, tips)
    cursors = progress.cursors()
    # Deepening a shallow clone moves no branch.
    history = f"{reading.rules.stamp} {_digest(git_folder_of(top) / 'shallow')}"
    mailmap = _digest(top / ".mailmap")
    if cursors.get(_MAILMAP, mailmap) != mailmap:
        follow_mailmap(reading, git, tips)
        introduce_user(reading.api, top)
    progress.set_cursor(_MAILMAP, mailmap)
    if cursors.get(HISTORY) != history:
        # Marked first: a capture beside it may find that there is more, and clear the mark.
        progress.set_cursor(HISTORY, _UNDER_WAY)
        backfill(reading, git, tips)
        if progress.cursors().get(HISTORY) == _UNDER_WAY:
            progress.set_cursor(HISTORY, history)
    elif cursors.get(_COUNTED) != cursors.get(TIPS):
        commits = count_commits(git, tips)
        progress.update(commits=commits, commits_read=commits)
        progress.set_cursor(_COUNTED, cursors[TIPS])
    if reading.newest:
        raise InterruptedReading
    tip = tree_tip(git, tips)
    Tree(reading, git, SourceKind.NOTE, tip).sync(is_wanted=not holds_notes(reading.folder))
    if reading.api.may_send(SourceKind.CODE, reading.folder.project):
        Tree(reading, git, SourceKind.CODE, tip).sync()
    else:
        progress.update(code_files=0)


def _begin(
    api: Api,
    folder: Folder,
    newest: int | None = None,
    on_progress: _OnProgress = lambda *_: None,
) -> Reading | None:
    """None if nothing is to be read there now."""
    progress, rules = Progress(api.home, folder.path), api.known_rules()
    now = progress.folder()
    if now is None or now.removed or rules.paused or rules.refuses([], [now.path.as_posix()]):
        return None
    registered = progress.cursors().get(_REGISTERED, "")
    if registered != _registration(api, rules, now):
        try:
            now, rules = register(api, now), api.known_rules()
        except BeckiError as error:
            # Under the name that it had, its new commits can still be queued.
            is_known = registered.startswith(_vault_of(rules) + " ") and not api.is_guest
            if not (is_passing(error) and is_known):
                raise
    return None if stop_reason(rules, now) else Reading(api, now, rules, newest, on_progress)


def _registration(api: Api, rules: Rules, folder: Folder) -> str:
    """A repository's remote may be added or changed at any time, and so may its vault."""
    config = _digest(git_folder_of(folder.path) / "config") if folder.kind == "repository" else ""
    guest = f" {api.connection.destination}" if api.is_guest else ""
    return f"{_vault_of(rules)} {config} {_routing_of(rules)}{guest}"


def _vault_of(rules: Rules) -> str:
    return rules.stamp.partition(".")[0]


def _routing_of(rules: Rules) -> str:
    """The part of the stamp that follows the routing rules and the user's roles."""
    return "".join(rules.stamp.split(".")[2:])


def _digest(file: Path) -> str:
    with suppress(OSError):
        return hashlib.sha256(file.read_bytes()).hexdigest()[:16]
    return "none"


@contextmanager
def _reporting(home: Home, folder: Folder) -> Iterator[None]:
    try:
        yield
    except BeckiError as error:
        if is_passing(error):
            raise
        Progress(home, folder.path).update(problem=clean_text(str(error)))
