"""Cutting a note at its headings, and a long section between its blocks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from becki_core.sources.notes.outline import Heading, Outline

_PIECE_CHARACTERS = 3_000


@dataclass(frozen=True)
class Section:
    start: int
    # Its first line that is no heading, and not blank.
    body: int
    end: int
    trail: tuple[str, ...]


def sections_of(outline: Outline) -> list[Section]:
    return [piece for section in _whole_sections(outline) for piece in _cut(outline, section)]


def _whole_sections(outline: Outline) -> list[Section]:
    """A heading with no body joins the next section, or at the end of the note the last."""
    lines = outline.lines
    sections: list[Section] = []
    above: list[Heading] = []
    trail: tuple[str, ...] = ()
    start = 0
    ends = [*(heading.start for heading in outline.headings), len(lines)]
    for heading, end in zip([Heading(0, 0, 0, ""), *outline.headings], ends, strict=True):
        above = [*(outer for outer in above if outer.level < heading.level), heading]
        trail = tuple(outer.text for outer in above if outer.text)
        body = next((line for line in range(heading.end, end) if lines[line].strip()), None)
        if body is not None:
            sections.append(Section(start, body, end, trail))
            start = end
    if sections:
        return [*sections[:-1], replace(sections[-1], end=len(lines))]
    return [Section(0, len(lines), len(lines), trail)] if trail else []


def _cut(outline: Outline, section: Section) -> Iterator[Section]:
    """Between blocks if it can, else between lines, and never inside code."""
    start, size = section.start, 0
    boundary, size_at_boundary = start, 0
    for number in range(section.start, section.end):
        line = outline.lines[number]
        can_cut = number > section.body and line.strip() and number not in outline.code_lines
        if can_cut and number in outline.boundaries:
            boundary, size_at_boundary = number, size
        if size + len(line) > _PIECE_CHARACTERS:
            if boundary > start:
                yield replace(section, start=start, end=boundary)
                start, size = boundary, size - size_at_boundary
            elif can_cut and size > _PIECE_CHARACTERS:
                yield replace(section, start=start, end=number)
                start, size = number, 0
        size += len(line) + 1
    yield replace(section, start=start)
