"""A speaker and a time on one line, with the speech below: Otter, Teams, Zoom's saved captions."""

import re
from itertools import pairwise
from typing import NamedTuple

from becki_core.sources.meetings.cues import CLOCK, Cue, Script, seconds_of, without_markdown
from becki_core.sources.meetings.speakers import looks_like_name, speaker_name

_ZOOM = re.compile(r"\[(.{0,100})\] ([0-2]?\d:[0-5]\d:[0-5]\d)")
_HEADER = re.compile(rf"(?:(\S.{{0,79}}?)(\s{{1,8}}))?({CLOCK})")
_OTTERS_OWN = re.compile(r"Transcribed by (?:https?://)?otter\.ai|SUMMARY KEYWORDS")
_TEAMS_OWN = re.compile(r"(.{2,80}) (?:started|stopped) transcription")
_NOT_A_TITLE = frozenset({"SPEAKERS", "Transcript"})
_LONGEST_OPENING = 10
# The times of an agenda or a diary are hours of the day, and so start later.
_LATEST_START = 5 * 60


class _Section(NamedTuple):
    label: str
    start: float
    lines: list[str]


def read_zoom_captions(lines: list[str]) -> Script | None:
    lines = list(filter(None, lines))
    if not (lines and _ZOOM.fullmatch(lines[0])):
        return None
    sections: list[_Section] = []
    for line in lines:
        if header := _ZOOM.fullmatch(line):
            sections.append(_Section(header[1], seconds_of(header[2]), []))
        else:
            sections[-1].lines.append(line)
    return Script(_cues(sections), is_time_of_day=True) if _are_spoken(sections) else None


def read_headed(lines: list[str], *, is_named: bool) -> Script | None:
    opening: list[str] = []
    sections: list[_Section] = []
    is_signed = False
    for before, line in pairwise(["", *map(without_markdown, lines)]):
        notice = _TEAMS_OWN.fullmatch(line)
        if _OTTERS_OWN.fullmatch(line) or (notice and (not before or looks_like_name(notice[1]))):
            is_signed = True
        elif section := _opened_by(line, sections, is_set_apart=not before):
            sections.append(section)
        elif line:
            (sections[-1].lines if sections else opening).append(line)
    if len(opening) > _LONGEST_OPENING or not _are_spoken(sections):
        return None
    named = [own.label for own in sections if own.label]
    signs = (len(set(named)) < len(named), sections[0].start < _LATEST_START)
    is_likely = len(sections) > 1 and any(signs) if is_named else all(signs)
    if not (is_signed or is_likely):
        return None
    title = opening[0] if opening and opening[0] not in _NOT_A_TITLE else ""
    return Script(_cues(sections), title, opening[:3])


def _opened_by(line: str, sections: list[_Section], *, is_set_apart: bool) -> _Section | None:
    header = _HEADER.fullmatch(line)
    if header is None:
        return None
    label, gap, start = header[1] or "", header[2] or "", seconds_of(header[3])
    if "•" in label or (label.endswith((".", ",", "?", "!")) and not looks_like_name(label)):
        return None
    # Speech may end in a time too, or be nothing else.
    is_in_order = not sections or (bool(sections[-1].lines) and start >= sections[-1].start)
    if label and gap != " ":
        is_header = is_in_order or is_set_apart or looks_like_name(label)
    else:
        is_header = is_in_order and is_set_apart and (not label or looks_like_name(label))
    return _Section(label, start, []) if is_header else None


def _are_spoken(sections: list[_Section]) -> bool:
    """A list of times has nothing below them, and a note on the format has a code block."""
    if any(line.startswith("```") for own in sections for line in own.lines):
        return False
    return 2 * sum(bool(own.lines) for own in sections) > len(sections)


def _cues(sections: list[_Section]) -> list[Cue]:
    return [Cue(speaker_name(own.label), own.start, None, " ".join(own.lines)) for own in sections]
