"""A repository's history as sources."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from becki_core.model.kinds import SourceKind
from becki_core.model.sources import Passage, Source
from becki_core.model.text import clean_text, decode_text
from becki_core.sources.git.process import Git
from becki_core.sources.git.reverted_dependencies import dependency_tags

# NUL is the one byte that no name or path can hold. Names follow `.mailmap`.
_SEPARATOR = b"\0\0\0"
_FORMAT = "%x00%x00%x00%H%x00%at%x00%ct%x00%aN%x00%aE"
_LATEST_TIMESTAMP = 32_000_000_000
_REVERTED_HASH = re.compile(r"^This (?:partially )?reverts commit ([0-9a-f]{7,64})\b", re.MULTILINE)
_REVERTED_SUBJECT = re.compile(r'Revert "(.+)"(?: \(#\d+\))?')
_UNDOES = re.compile(r"(?:\S{1,40}: )?(?:revert|undo|back out|roll ?back)", re.IGNORECASE)
_MOST_REVERTED = 20


class Commit(NamedTuple):
    source: Source
    message: str
    parents: list[str]
    # The author's address and time as written, which no `.mailmap` and no rebase changes.
    authorship: str


def walk(
    git: Git, tips: Sequence[str], without: Sequence[str] = (), fields: str = "%H", most: int = -1
) -> Iterator[str]:
    """A line for each commit, newest first. Any of the tips may have been pruned."""
    if tips:
        options = ("--ignore-missing", f"--format={fields}", f"--max-count={most}", "--no-notes")
        yield from git.lines("log", *options, "--stdin", given=[*tips, *(f"^{t}" for t in without)])


def read_commits(git: Git, hashes: Sequence[str]) -> list[Commit]:
    """Not yet screened."""
    if not hashes:
        return []
    options = ["--no-walk=unsorted", "-z", f"--format={_FORMAT}", "--encoding=UTF-8", "--no-color"]
    # None of these needs a file's content, which a partial clone would have to fetch.
    files = ["--name-only", "--root", "--no-renames", "--no-ext-diff", "--no-textconv"]
    output = git.run("log", *options, *files, "--no-notes", "--stdin", given=hashes)
    starts = [0]
    for commit in hashes[1:]:
        starts.append(output.index(_SEPARATOR + commit.encode(), starts[-1]))
    cut_off = shallow_edge(git)
    return [
        _commit(git, output[start + len(_SEPARATOR) : end].split(b"\0"), cut_off)
        for start, end in pairwise([*starts, len(output)])
    ]


def shallow_edge(git: Git) -> set[str]:
    """Commits whose parents this clone lacks, and which would seem to add every file."""
    place = git.ask("rev-parse", "--path-format=absolute", "--git-path", "shallow")
    with suppress(OSError):
        return set((git.folder / (place or "")).read_text(encoding="ascii").split())
    return set()


def as_time(*stamps: str) -> datetime:
    """The first of these that is a possible time."""
    times = (int(own) for own in stamps if own.isdecimal() and int(own) < _LATEST_TIMESTAMP)
    return datetime.fromtimestamp(next(times, 0), UTC)


def _commit(git: Git, fields: list[bytes], cut_off: set[str]) -> Commit:
    commit, authored, committed, name, email, *paths = map(decode_text, fields)
    # From the object itself, as `git log` ends a message at its first NUL.
    headers, _, raw = git.content(commit).partition(b"\n\n")
    message = _decoded(headers, raw).strip() or "(no message)"
    address = re.search(rb"^author [^<\n]*<([^>\n]*)>", headers, re.MULTILINE)
    changed = [own.removeprefix("\n") for own in paths if own.strip() and commit not in cut_off]
    links = _reverted(git, commit, message)
    tags = dependency_tags(git, commit, changed) if links or _UNDOES.match(message) else []
    source = Source(
        kind=SourceKind.COMMIT,
        ref=commit,
        occurred_at=as_time(authored, committed),
        modified_at=as_time(committed, authored),
        passages=[Passage(message, tags=tags, links=links)],
        title=message.partition("\n")[0],
        author=name or None,
        author_email=email or None,
        paths=changed,
    )
    parents = [own.decode() for own in re.findall(rb"^parent (\w+)$", headers, re.MULTILINE)]
    return Commit(
        source, message, parents, f"{decode_text(address[1]) if address else ''} {authored}"
    )


def _decoded(headers: bytes, message: bytes) -> str:
    if declared := re.search(rb"^encoding (.+)$", headers, re.MULTILINE):
        with suppress(LookupError, ValueError):
            return clean_text(message.decode(declared[1].decode()))
    return decode_text(message)


def _reverted(git: Git, commit: str, message: str) -> list[str]:
    if named := _REVERTED_HASH.findall(message)[:_MOST_REVERTED]:
        return [
            own if len(own) == len(commit) else git.ask("rev-parse", "--verify", own) or own
            for own in named
        ]
    # A forge's revert names a pull request, and repeats its subject.
    if subject := _REVERTED_SUBJECT.fullmatch(message.partition("\n")[0][:1_000]):
        search = ("-F", f"--grep={subject[1]}", "--max-count=3", "--format=%H %s")
        for line in (git.ask("log", *search, f"{commit}^", "--") or "").split("\n"):
            if line.partition(" ")[2].startswith(subject[1]):
                return [line.partition(" ")[0]]
    return []
