"""What memory is asked about a change: its names and words, and never its lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from pathlib import PurePath
from typing import NamedTuple

from becki_core.model.guard.changes import Change, Piece
from becki_core.model.guard.dependencies import added_dependencies, is_manifest
from becki_core.model.guard.imports import find_imports
from becki_core.model.limits import NAME_CHARACTERS
from becki_core.model.rules import Rules
from becki_core.model.secrets import blank_secrets

# Of each list. A change that has more is outlined by its first files.
MOST_ITEMS = 2_000
_MOST_CHARACTERS = 100_000
_LINES_TOGETHER = 12
_LONGEST_LINE = 300
RUN_CHARACTERS = _LINES_TOGETHER * (_LONGEST_LINE + 1)
_WORD = re.compile(r"(?<!\w)[^\W\d]\w{1,59}+(?:\.[^\W\d]\w{0,59}+){0,3}+(?!\w)")
_BLANKED = re.compile(r"\[secret removed[^\]]*+\]")
# Writing about an approach, or testing it, is not taking it.
_NO_APPROACH = re.compile(
    r"\.(?:md|mdx|rst|txt|adoc|lock|sum|svg|map|snap|csv|min\.js)\Z|-lock\.\w+\Z"
    r"|(?:\A|/)(?:docs?|tests?|__tests__|specs?|vendor|node_modules|dist)/"
    r"|[._-](?:test|spec)\.\w+\Z|(?:\A|/)test_",
    re.IGNORECASE,
)


class Outline(NamedTuple):
    paths: list[str]
    # Those that none of the changed files had before.
    dependencies: list[str]
    imports: list[str]
    # The words of added lines that stand together, sorted, with spaces between them.
    additions: list[str]
    # Words that the changed code did not have before, and those that it no longer has.
    new_words: list[str]
    lost_words: list[str]


def outline(changes: Sequence[Change], rules: Rules, top: PurePath | None = None) -> Outline:
    """Without secrets, and without what the ignore rules cover."""

    def kept(names: Iterable[str]) -> list[str]:
        short = (own for own in dict.fromkeys(names) if len(own) <= NAME_CHARACTERS)
        allowed = (own for own in short if not rules.ignores_text(own))
        return [own for own in islice(allowed, MOST_ITEMS) if blank_secrets(own) == own]

    def is_seen(path: str | None) -> bool:
        return not (path and (rules.ignores_path(path, top) or rules.ignores_text(path)))

    seen = [own for own in changes if is_seen(own.old_path) and is_seen(own.new_path)]
    code = [own for own in seen if not (_NO_APPROACH.search(own.path) or is_manifest(own.path))]
    code = list(_within_reach(code))
    before, after = (_lines(own.before for own in code), _lines(own.after for own in code))
    added = [run for own in code for run in _runs(own.after, before, rules)]
    removed = [run for own in code for run in _runs(own.before, after, rules)]
    return Outline(
        kept(path for own in seen for path in (own.old_path, own.new_path) if path),
        kept(added_dependencies(seen)),
        kept(_added_imports(code)),
        [" ".join(sorted(run)) for run in added[:MOST_ITEMS]],
        sorted(_with_parts(set().union(*added)) - _with_parts(_words(before)))[:MOST_ITEMS],
        sorted(set().union(*removed) - _words(after))[:MOST_ITEMS],
    )


def _added_imports(changes: Sequence[Change]) -> Iterator[str]:
    had = {i.names[0] for own in changes for i in find_imports(own.old_path or "", own.before)}
    for own in changes:
        for imported in find_imports(own.new_path or "", own.after):
            if not imported.places and imported.names[0] not in had:
                yield imported.names[0]


def _within_reach(changes: Sequence[Change]) -> Iterator[Change]:
    """As many as can be read, and their new lines screened, in a moment."""
    room = _MOST_CHARACTERS
    for own in changes:
        differing = _lines([own.before]) ^ _lines([own.after])
        cost = sum(map(len, differing)) + sum(len(piece.text) for piece in own.after) // 20
        if cost <= room:
            room -= cost
            yield own


def _lines(sides: Iterable[Sequence[Piece]]) -> set[str]:
    return {line.strip() for own in sides for piece in own for line in piece.text.split("\n")}


def _words(lines: Iterable[str]) -> set[str]:
    return set(_WORD.findall("\n".join(lines)))


def _with_parts(words: set[str]) -> set[str]:
    """People say `SO_LINGER` for `socket.SO_LINGER`, and `gc.freeze` for `gc.freeze.call`."""
    return {
        ".".join(parts[start:end])
        for parts in (word.split(".") for word in words)
        for start, end in combinations(range(len(parts) + 1), 2)
    }


def _runs(pieces: Sequence[Piece], known: set[str], rules: Rules) -> Iterator[set[str]]:
    """The words of neighbouring lines that the other side lacks."""
    for piece in pieces:
        lines = piece.text.split("\n")
        fresh = [at for at, line in enumerate(lines) if line.strip() not in known]
        # With the line above, which may be what shows that a value is a secret.
        shown = sorted({own for at in fresh for own in (at - 1, at) if own >= 0})
        safe = _words([_BLANKED.sub(" ", blank_secrets("\n".join(lines[at] for at in shown)))])
        run: list[str] = []
        start = 0
        for at in fresh:
            if run and at >= start + _LINES_TOGETHER:
                yield _words(run) & safe
                run = []
            if len(lines[at]) <= _LONGEST_LINE and not rules.ignores_text(lines[at]):
                start = start if run else at
                run.append(lines[at])
        if run:
            yield _words(run) & safe
