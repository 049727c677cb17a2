"""Google Meet's document: `Name: speech`, with the time now and then on a line of its own."""

import re
from collections.abc import Iterator

from becki_core.sources.meetings.cues import Cue, Script, seconds_of, without_markdown
from becki_core.sources.meetings.speakers import (
    looks_like_name,
    speaker_name,
    speakers_among,
    split_label,
)
from becki_core.sources.meetings.turns import STOPS, speaking_time

_TIME = r"\d\d:[0-5]\d:[0-5]\d"
_MARK = re.compile(_TIME)
_TITLE = re.compile(r"(.{1,300}) [-–] (?:Trans[ck]ri\w{2,8}|Trascrizione|文字起こし)")
_ENDED = re.compile(rf"[^:：]{{3,60}} ({_TIME})[^:：.]{{0,20}}")
_DISCLAIMER = "This editable transcript was computer generated"
# After the line that ends it come the disclaimer's, in whichever language.
_FOOTER_LINES = 4
_LONGEST_OPENING = 8


def read_meet(lines: list[str], *, is_named: bool) -> Script | None:
    lines = [line for line in map(without_markdown, lines) if line]
    # Gemini's notes may stand above it. They are not what was said.
    top = next((at for at, line in enumerate(lines) if _is_title(line)), -1)
    body, ended = _without_footer(lines[top + 1 :])
    known = speakers_among(split_label(line)[0] for line in body)
    opens = (at for at, own in enumerate(body) if _MARK.fullmatch(own) or _has(own, known))
    first = next(opens, len(body))
    opening, body = body[:first], body[first:]
    is_quoted = any(line.startswith("```") for line in lines[top + 1 :])
    if not body or first > _LONGEST_OPENING or is_quoted:
        return None
    signs = [
        top >= 0,
        ended is not None,
        any(map(_MARK.fullmatch, body)),
        any(_DISCLAIMER in line for line in lines[top + 1 :]),
    ]
    if sum(signs) < 2 and not (is_named and _is_dialogue(body, known, is_titled=top >= 0)):
        return None
    if top < 0:
        return Script(list(_cues(body, known, ended)), dated=opening)
    title = _TITLE.sub(r"\1", lines[top])
    dated = [title, *opening[:1], *lines[max(top - 1, 0) : top]]
    return Script(list(_cues(body, known, ended)), title, dated)


def _is_title(line: str) -> bool:
    return bool(_TITLE.fullmatch(line))


def _has(line: str, speakers: set[str]) -> bool:
    return split_label(line)[0] in speakers


def _without_footer(lines: list[str]) -> tuple[list[str], float | None]:
    for at in range(len(lines) - 1, max(len(lines) - _FOOTER_LINES, 0) - 1, -1):
        if ended := _ENDED.fullmatch(lines[at]):
            return lines[:at], seconds_of(ended[1])
        if looks_like_name(split_label(lines[at])[0]):
            break
    return lines, None


def _is_dialogue(body: list[str], known: set[str], *, is_titled: bool) -> bool:
    """Settings and mail headers have a colon on each line too, but few sentences."""
    labels = [label for line in body if (label := split_label(line)[0]) in known]
    names = list(filter(looks_like_name, labels))
    if is_titled:
        return 2 * len(labels) >= len(body)
    is_speech = 2 * sum(line.endswith(STOPS) for line in body) > len(body)
    return is_speech and 10 * len(names) >= 8 * len(body) and 1 < len(set(names)) < len(names)


def _cues(body: list[str], known: set[str], ended: float | None) -> Iterator[Cue]:
    said: list[tuple[str, list[str]]] = []
    speaker, since = "", 0.0
    for line in body:
        label, rest = split_label(line)
        if _MARK.fullmatch(line):
            until = max(seconds_of(line), since)
            yield from _spread(said, since, until)
            said, since = [], until
        elif label in known:
            speaker = speaker_name(label)
            said.append((speaker, [rest]))
        elif _DISCLAIMER not in line:
            said = said or [(speaker, [])]
            said[-1][1].append(line)
    yield from _spread(said, since, ended if ended and ended > since else None)


def _spread(said: list[tuple[str, list[str]]], start: float, end: float | None) -> Iterator[Cue]:
    """Between two times, each takes its share by its length."""
    texts = [" ".join(lines) for _, lines in said]
    needed = sum(map(speaking_time, texts))
    pace = (end - start) / needed if end is not None and needed else 1
    for (speaker, _), text in zip(said, texts, strict=True):
        yield Cue(speaker, start, None, text)
        start += speaking_time(text) * pace
