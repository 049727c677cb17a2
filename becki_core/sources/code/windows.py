"""Cutting a stretch of lines into pieces that each make one passage."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from becki_core.model.sources import PASSAGE_CHARACTERS

# Blanking a secret can lengthen a text, and a passage that is cut again has the wrong lines.
_DEFINITION_CHARACTERS = PASSAGE_CHARACTERS * 3 // 4
_WINDOW_CHARACTERS = 1_500
_WORD = re.compile(r"\w")


class Stretch(NamedTuple):
    """`lines[start:end]`, and the definition that they belong to."""

    start: int
    end: int
    title: str | None = None


def windows(lines: list[str], stretch: Stretch) -> Iterator[tuple[int, int]]:
    """Without blank edges, lone brackets, or a line too long for any passage, which is data."""
    size = _DEFINITION_CHARACTERS if stretch.title else _WINDOW_CHARACTERS
    start = stretch.start
    while start < stretch.end:
        if not lines[start].strip() or _is_data(lines[start]):
            start += 1
            continue
        end = _end(lines, start, stretch.end, size)
        while not lines[end - 1].strip():
            end -= 1
        if any(map(_WORD.search, lines[start:end])):
            yield start, end
        start = end


def _end(lines: list[str], start: int, limit: int, size: int) -> int:
    used = len(lines[start])
    breaks = []
    for end in range(start + 1, limit):
        if _is_data(lines[end]):
            return end
        if used > size // 3 and lines[end].strip():
            breaks.append(end)
        used += len(lines[end]) + 1
        if used > size:
            return min(reversed(breaks), key=lambda at: _roughness(lines, at), default=end)
    return limit


def _roughness(lines: list[str], at: int) -> tuple[bool, int]:
    """A cut is cleanest after a blank line, and before a line that is not indented."""
    return bool(lines[at - 1].strip()), len(lines[at]) - len(lines[at].lstrip())


def _is_data(line: str) -> bool:
    return len(line) > _DEFINITION_CHARACTERS
