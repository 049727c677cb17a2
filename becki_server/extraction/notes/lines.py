"""The lines of a stored note, with its headings marked and its fenced code left blank."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from becki_core.model.note_names import CODE_SPAN, with_labels

BULLET = r"(?:[-*+]|\d{1,9}[.)])[ \t]++"

# A write waits for this. What lies further down is still searched, as passages.
_MOST_LINES = 50_000
_FENCE = re.compile(rf"(?:{BULLET})?(`{{3,}}+(?!.*`)|~{{3,}}+)")
_HEADING = re.compile(r"(#{1,6})[ \t]++(.*)")
_UNDERLINE = re.compile(r"={2,}+|-{2,}+")
_BLOCK = re.compile(rf"{BULLET}|\|")
_MARKUP = re.compile(
    rf"(?P<code>{CODE_SPAN.pattern})|(?<!\w)\[(?P<label>[^\[\]]++)\]\[[^\[\]]*+\]|\*\*|~~"
)


class Line(NamedTuple):
    position: int
    # Where `text` starts in its passage.
    start: int
    # Without its indent and the marks of a quotation, or a heading's marks.
    text: str
    indent: int = 0
    # A heading's.
    level: int = 0


def note_lines(passages: Sequence[str]) -> list[Line]:
    lines: list[Line] = []
    fence, fence_quotes, fence_indent = "", 0, 0
    for line, quotes in islice(_raw_lines(passages), _MOST_LINES):
        text = line.text
        # The end of a quotation or of a list's item ends the code in it too.
        if text and (
            quotes < fence_quotes or (line.start and fence_indent > 3 and not line.indent)
        ):
            fence = ""
        if fence:
            if text.startswith(fence) and not text.strip(fence[0]) and quotes == fence_quotes:
                fence = ""
        elif opening := _FENCE.match(text):
            fence, fence_quotes, fence_indent = opening[1], quotes, line.indent
            lines.append(line._replace(text=""))
        elif line.indent < 4 and not quotes and (heading := _HEADING.match(text)):
            name = heading[2].rstrip("#").rstrip() if " #" in heading[2] else heading[2]
            lines.append(
                Line(line.position, line.start + heading.start(2), name, 0, len(heading[1]))
            )
        elif _UNDERLINE.fullmatch(text):
            if _stands_alone(lines):
                lines[-1] = lines[-1]._replace(level=1 if text[0] == "=" else 2)
            lines.append(line._replace(text=""))
        else:
            lines.append(line)
    return lines


def plain(markdown: str) -> str:
    """On one line, with labels in the place of links, and without bold type."""
    text = _MARKUP.sub(lambda mark: mark["code"] or mark["label"] or "", with_labels(markdown))
    return " ".join(text.split())


def _raw_lines(passages: Sequence[str]) -> Iterator[tuple[Line, int]]:
    for position, passage in enumerate(passages):
        start = 0
        for raw in [*passage.split("\n"), ""]:
            text = raw.lstrip(" \t>")
            margin = raw[: len(raw) - len(text)]
            indent = len(margin.rpartition(">")[2].expandtabs(4))
            yield Line(position, start + len(margin), text.rstrip(), indent), margin.count(">")
            start += len(raw) + 1


def _stands_alone(lines: list[Line]) -> bool:
    if not lines or not lines[-1].text or lines[-1].level or _BLOCK.match(lines[-1].text):
        return False
    return not lines[-1].indent and (len(lines) == 1 or not lines[-2].text)
