"""Knowing which project a repository is.

The proxy needs this too, so it runs git directly and leaves GitPython unloaded.
"""

import os
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from becki_core.model import limits
from becki_core.model.errors import BeckiError, InvalidInputError, UnavailableError
from becki_core.model.projects import ProjectIdentity
from becki_core.model.remotes import normalise_remote
from becki_core.model.secrets import blank_secrets
from becki_core.model.text import decode_text
from becki_core.sources.git.environment import SAFE_OPTIONS, git_environment

_FIRST_COMMIT = ("rev-list", "--max-parents=0", "--first-parent", "--ignore-missing")
# HEAD comes last: it may be on a branch with no past, such as a website's.
_MAIN_LINES = ("refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master", "HEAD")


def enclosing_repository(folder: Path) -> Path | None:
    top = _git(folder, "rev-parse", "--show-toplevel")
    return Path(os.fsdecode(top.stdout.removesuffix(b"\n"))) if top.returncode == 0 else None


def git_folder_of(repository: Path) -> Path:
    """The one that its worktrees share."""
    common = _git(repository, "rev-parse", "--path-format=absolute", "--git-common-dir")
    if common.returncode:
        if (own := repository / ".git").exists() and not os.access(own, os.R_OK):
            raise InvalidInputError(f"You may not read {own}.", "Correct its permissions.")
        raise InvalidInputError(
            f"git cannot read {repository}: {git_complaint(common.stderr)}.",
            "Run `git status` there, and mend what it reports.",
        )
    return Path(os.fsdecode(common.stdout.removesuffix(b"\n")))


def identify(repository: Path) -> ProjectIdentity:
    """The same for a worktree, a subfolder and a second clone."""
    git_folder = git_folder_of(repository)
    named = git_folder.parent if git_folder.name.startswith(".") else git_folder
    name = decode_text(os.fsencode(named.name))
    remotes = _read(repository, "remote").split()
    # Only one: the other remotes may be other projects, merged in as subtrees.
    main_remote = "origin" if "origin" in remotes else next(iter(remotes), None)
    url = _read(repository, "config", "--get", f"remote.{main_remote}.url") if main_remote else ""
    remote = normalise_remote(url)
    # A shallow clone's oldest commit is not the project's first. With no remote to go by, that is
    # looked for where it was cloned from; failing that, the oldest at least tells it from others.
    is_shallow = _read(repository, "rev-parse", "--is-shallow-repository") == "true"
    places = [repository / unquote(url.removeprefix("file://"))] if is_shallow else []
    roots = (
        _read(place, *_FIRST_COMMIT, line, "--")
        for place in (*places, repository)
        for line in _MAIN_LINES
    )
    root = None if is_shallow and remote else next(filter(None, roots), None)
    name = blank_secrets(name.removesuffix(".git")).strip() or "repository"
    return ProjectIdentity(name, remote, root)


class Workplace(NamedTuple):
    """The repository that a caller works in."""

    top: Path
    project: ProjectIdentity

    def localise(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """Agents give absolute paths, and the vault keeps them as git does."""
        inside = f"{self.top}{os.sep}"

        def relative(given: object) -> object:
            if isinstance(given, list):
                return [relative(path) for path in given if path != str(self.top)]
            return given.replace(inside, "") if isinstance(given, str) else given

        return {name: relative(v) if name == "paths" else v for name, v in arguments.items()}


def workplace_at(folder: Path) -> Workplace | None:
    try:
        top = enclosing_repository(folder)
        # A home folder under version control holds dotfiles, and is no project.
        return Workplace(top, identify(top)) if top and top != Path.home().resolve() else None
    except BeckiError:
        return None


def routing_folder(folder: Path, workplace: Workplace | None = None) -> str | None:
    """What routing rules are held against: the main checkout's top, or else the folder itself."""
    if workplace:
        folder = workplace.top
        with suppress(BeckiError):
            git_folder = git_folder_of(folder)
            # That of a submodule, or of a bare repository, lies in no checkout of its own.
            folder = git_folder.parent if git_folder.name.startswith(".") else folder
    try:
        path = decode_text(os.fsencode(folder.resolve().as_posix()))
    except (OSError, ValueError):  # The working directory may have been deleted.
        return None
    return blank_secrets(path)[: limits.NAME_CHARACTERS]


def author_at(folder: Path) -> tuple[str, str]:
    """The name and address that the user commits under here. Either may be empty."""
    return _read(folder, "config", "user.name"), _read(folder, "config", "user.email")


def mapped_author_at(folder: Path) -> tuple[str, str]:
    """The same, as the repository's `.mailmap` has them."""
    name, email = author_at(folder)
    mapped = _read(folder, "check-mailmap", "--", f"{name} <{email}>") if email else ""
    name, _, email = mapped.removesuffix(">").partition("<")
    return name.strip(), email


def git_complaint(stderr: bytes) -> str:
    lines = decode_text(stderr).strip().splitlines() or ["it gave no reason"]
    first = " ".join(map(str.strip, lines[: 2 if lines[0].endswith(":") else 1]))
    if "unknown repository extension" in first:
        first += ", which needs a newer git"
    return blank_secrets(first.removeprefix("fatal: ").removeprefix("error: ").rstrip("."))


def _read(folder: Path, *arguments: str) -> str:
    done = _git(folder, *arguments)
    return decode_text(done.stdout).strip() if done.returncode == 0 else ""


def _git(folder: Path, *arguments: str) -> "subprocess.CompletedProcess[bytes]":
    options = [word for option in SAFE_OPTIONS for word in ("-c", option)]
    try:
        return subprocess.run(
            ["git", "-C", str(folder), *options, *arguments],
            env=git_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    except FileNotFoundError:
        raise UnavailableError("git is not installed.", "Install it, then try again.") from None
