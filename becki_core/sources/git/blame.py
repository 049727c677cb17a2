"""Which commits wrote a line."""

from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from becki_core.model.errors import InvalidInputError, NotFoundError
from becki_core.model.limits import FILE_BYTES
from becki_core.model.paths import expanded, real
from becki_core.sources.git.commits import shallow_edge
from becki_core.sources.git.process import Git
from becki_core.sources.repositories import enclosing_repository

_MOST_COMMITS = 5


class Blamed(NamedTuple):
    top: Path
    path: str
    # The one that last changed it, then those before.
    commits: list[str]


def blame_line(file: Path, line: int) -> Blamed:
    """`line` counts in the file as it is on disk."""
    file = real(expanded(file))
    if not file.is_file():
        raise NotFoundError(f"There is no file {file}.", "Give its path, a colon and a line.")
    top = enclosing_repository(file.parent)
    if top is None:
        raise InvalidInputError(f"{file} is in no git repository.", "Give a file that git tracks.")
    path = file.relative_to(top).as_posix()
    with Git(top) as git:
        blob = git.ask("rev-parse", "--verify", f"HEAD:{path}")
        if blob is None:
            raise NotFoundError(f"{path} has not been committed.", "Commit it, and ask again.")
        # HEAD, as blaming the file on disk would run the repository's filters.
        at = _line_at_head(_lines_on_disk(file), git.content(blob), line, path)
        options = ("--porcelain", "--no-textconv", "--ignore-revs-file=", "-w", f"-L{at},{at}")
        ignored = top / ".git-blame-ignore-revs"
        passed_over = [f"--ignore-revs-file={ignored}"] if ignored.is_file() else []
        blamed = git.ask("blame", *options, *passed_over, "HEAD", "--", path) or ""
        traced = ("-s", "--format=%H", "--no-textconv", "--no-ext-diff", f"-L{at},{at}:{path}")
        earlier = git.ask("--literal-pathspecs", "log", *traced, f"-{_MOST_COMMITS}", "HEAD") or ""
        cut_off = shallow_edge(git)
    commits = list(dict.fromkeys([*blamed.split()[:1], *earlier.split()]))
    if not commits:
        raise InvalidInputError(f"git cannot blame {path}.", "Run `git blame` on it to see why.")
    # A shallow clone's oldest commit seems to have written all that was there before it.
    if commits[0] in cut_off:
        raise NotFoundError(
            f"Line {line} of {path} is older than this shallow clone's history.",
            "Run `git fetch --unshallow`, and ask again.",
        )
    return Blamed(top, path, [commit for commit in commits if commit not in cut_off])


def _lines_on_disk(file: Path) -> list[bytes]:
    try:
        if file.stat().st_size <= FILE_BYTES:
            return _lines(file.read_bytes())
        reason = "it is over the limit of 5 MiB"
    except OSError as error:
        reason = str(error.strerror)
    raise InvalidInputError(f"{file} cannot be read: {reason}.", "Use `git blame` on it.")


def _line_at_head(on_disk: list[bytes], committed: bytes, line: int, path: str) -> int:
    if not 1 <= line <= len(on_disk):
        raise InvalidInputError(
            f"{path} has no line {line}.", f"Give one from 1 to {len(on_disk):,}."
        )
    at_head = _lines(committed)
    if on_disk[:line] == at_head[:line]:
        return line
    for here, there, length in SequenceMatcher(None, on_disk, at_head).get_matching_blocks():
        if here < line <= here + length:
            return there + line - here
    raise NotFoundError(
        f"Line {line} of {path} has not been committed.", "Ask about a line that has."
    )


def _lines(raw: bytes) -> list[bytes]:
    return [line.rstrip(b"\r") for line in raw.removesuffix(b"\n").split(b"\n")]
