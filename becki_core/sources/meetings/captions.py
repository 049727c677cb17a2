"""WebVTT and SRT, and the caption files of Zoom and Teams that resemble them."""

import re
from itertools import groupby, pairwise
from pathlib import Path

from becki_core.model.errors import InvalidInputError
from becki_core.sources.meetings.caption_voices import Caption, cues_of
from becki_core.sources.meetings.cues import Script, seconds_of

# Teams leaves out leading zeros, and may start a little before zero.
_TIME = r"-?\d{1,3}(?::-?\d\d?){1,2}(?:[.,]-?\d{1,9})?"
_TIMING = re.compile(rf"({_TIME}) *+--> *+({_TIME})(?:\s.*)?")
_MEANT_AS_TIMING = re.compile(r"\d{1,3}:\S{0,20} *+--?>|\S{0,20} *+--> *+\d{1,3}:\d")
_CUT_TIMING = re.compile(r"\d\d:[\d:.,]{0,12}(?: -{0,2})?")
_HEADER = re.compile(r"WEBVTT(?:\s[\s-]*+(.*))?")
_ASIDE = re.compile(r"NOTE(?:\s.*)?|STYLE|REGION")
_LINES_BEFORE_A_CUE = 3
_HOUR = 3_600


def read_captions(lines: list[str], path: Path, *, is_named: bool) -> Script | None:
    opening = list(filter(None, lines))[: _LINES_BEFORE_A_CUE + 1]
    header = _HEADER.fullmatch(opening[0]) if opening else None
    first = next((at for at, line in enumerate(opening) if _TIMING.fullmatch(line)), None)
    if not header:
        # Words above the first cue may be a title, or a note that goes on to quote some captions.
        is_bare = all(line.isdecimal() for line in opening[:first])
        if first is None or not (is_bare or is_named):
            return None
    captions = _captions(lines, path)
    counts_hours = not header and first is not None and not re.search("[.,]", opening[first])
    return Script(
        cues_of(captions),
        title=(header and header[1]) or "",
        is_time_of_day=counts_hours and captions[0].start >= _HOUR,
    )


def _captions(lines: list[str], path: Path) -> list[Caption]:
    timings = {at: found for at, line in enumerate(lines) if (found := _TIMING.fullmatch(line))}
    _require_whole(lines, timings, path)
    captions, name = [], ""
    for at, following in pairwise([-1, *timings, len(lines)]):
        body = lines[at + 1 : following]
        next_name = _take_name(body, is_first=at < 0) if following < len(lines) else ""
        if at >= 0:
            start, end = (0 if "-" in own else seconds_of(own) for own in timings[at].groups())
            captions.append(Caption(name, start, max(start, end), _speech(body)))
        name = next_name
    return captions


def _require_whole(lines: list[str], timings: dict[int, re.Match[str]], path: Path) -> None:
    """Part of a meeting would be stored as another meeting than the whole of it."""
    last = max(at for at, line in enumerate(lines) if line)
    is_cut = _CUT_TIMING.fullmatch(lines[last]) and last - 1 not in timings
    for at, line in enumerate(lines):
        if at not in timings and (_MEANT_AS_TIMING.match(line) or (is_cut and at == last)):
            raise InvalidInputError(
                f"{path} is cut short or damaged: the times on line {at + 1:,} cannot be read.",
                "Download it again, or write them as 00:01:02.500 --> 00:01:04.000.",
            )


def _take_name(body: list[str], *, is_first: bool) -> str:
    """Removes the next cue's number or id from the end of what follows a timing."""
    touches_next = bool(body and body[-1])
    while body and not body[-1]:
        body.pop()
    has_speech = any(body[:-1])
    stands_alone = len(body) > 1 and not body[-2]
    if body and (
        is_first
        or (touches_next and stands_alone and (has_speech or " " not in body[-1]))
        or (body[-1].isdecimal() and (stands_alone or touches_next))
    ):
        return body.pop()
    return ""


def _speech(body: list[str]) -> list[str]:
    blocks = [list(block) for _, block in groupby(body, bool)]
    spoken = (own for at, own in enumerate(blocks) if not (at and _ASIDE.fullmatch(own[0])))
    return [line for block in spoken for line in block if line]
