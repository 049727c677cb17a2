"""Splicing JSON, with or without comments and trailing commas."""

import json
import re
from functools import lru_cache
from typing import Any, NamedTuple

from becki_core.connect.editing import lines
from becki_core.connect.editing.lines import Span
from becki_core.connect.editing.syntax import Route

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*+|/\*.*?\*/)|/\*.*", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*+[}}\]])")
_GAP = re.compile(r"[\s,:]*")
_SPACE = re.compile(r"[ \t]*")
_LINE_END = re.compile(r"\r?\n")
_INDENT = re.compile(r'^[ \t]++(?=")', re.MULTILINE)
_skip = json.JSONDecoder().raw_decode


class _Member(NamedTuple):
    step: str | int
    start: int
    value: Span


class JsonText:
    def __init__(self, *, comments: bool = False, trailing_commas: bool = False) -> None:
        self._comments = comments
        self._trailing_commas = trailing_commas

    def parse(self, text: str) -> Any:
        text = _blank(_COMMENT, text) if self._comments else text
        text = _blank(_TRAILING_COMMA, text) if self._trailing_commas else text
        try:
            return json.loads(text) if text.strip() else None
        except json.JSONDecodeError as error:
            raise ValueError(f"its JSON has a fault on line {error.lineno}") from None

    def render(self, settings: dict[str, Any]) -> str:
        return json.dumps(settings, indent=2, ensure_ascii=False)

    def span(self, text: str, route: Route) -> Span | None:
        return _span(_plain(text), route) if _plain(text).strip() else None

    def add(self, text: str, route: Route, value: Any) -> str:
        if not _plain(text).strip():
            text = lines.append_paragraph(text, "{}")
        plain = _plain(text)
        start, end = _span(plain, route[:-1])
        members = _members(plain, start)
        key = f"{json.dumps(route[-1])}: " if isinstance(route[-1], str) else ""
        anchor = members[-1].value[1] if members else start + 1
        comma = _blank(_COMMENT, text).find(",", anchor, end)
        # A file that ends its lists with a comma gets one here too.
        before, after = ("", ",") if comma >= 0 else ("," if members else "", "")
        anchor = max(anchor, comma + 1)
        newline, margin = lines.newline_of(text), _margin(text, start)
        inner = _margin(text, members[-1].start) if members else margin + _indent(text)
        tall = newline + inner + key + _dump(value, text, inner)
        if line_end := _LINE_END.search(plain, anchor, end):
            comment, rest = text[anchor : line_end.start()], text[line_end.start() :]
            return text[:anchor] + before + comment + tall + after + rest
        if not text[start + 1 : end - 1].strip():
            return text[: start + 1] + tall + newline + margin + text[end - 1 :]
        flat = key + json.dumps(value, ensure_ascii=False)
        return f"{text[:anchor]}{before} {flat}{after}{text[anchor:]}"

    def replace(self, text: str, route: Route, value: Any) -> str:
        start, end = _span(_plain(text), route)
        return text[:start] + _dump(value, text, _margin(text, start)) + text[end:]

    def cut(self, text: str, route: Route) -> str:
        plain, commas = _plain(text), _blank(_COMMENT, text)
        if not route:
            start, end = _span(plain, ())
            alone = text[lines.line_start(text, start) : lines.line_end(text, end)].strip()
            return lines.cut_paragraph(text, start, end) if alone == text[start:end] else text
        opening, closing = _span(plain, route[:-1])
        members = _members(plain, opening)
        place = max(place for place, member in enumerate(members) if member.step == route[-1])
        member, later = members[place], members[place + 1 :]
        start, end = len(text[: member.start].rstrip(" \t")), member.value[1]
        comma = commas.find(",", end, later[0].start if later else closing)
        if comma >= 0:
            text = text[:comma] + text[comma + 1 :]
        # Whatever follows on its line keeps that line: the one above may end in a comment.
        if text[start - 1] == "\n" and not text[end : lines.line_end(text, end)].strip():
            start -= 2 if text[start - 2] == "\r" else 1
        text = text[:start] + text[end:]
        if comma < 0 and place:
            comma = commas.find(",", members[place - 1].value[1])
            text = text[:comma] + text[comma + 1 :]
        return text


@lru_cache(maxsize=4)
def _blank(pattern: re.Pattern[str], text: str) -> str:
    """Spaces for what the pattern's group matches, so that every position stays where it is."""
    return pattern.sub(lambda found: " " * len(found[1]) if found[1] else found[0], text)


def _plain(text: str) -> str:
    return _blank(_TRAILING_COMMA, _blank(_COMMENT, text))


def _span(plain: str, route: Route) -> Span:
    span = len(plain) - len(plain.lstrip()), len(plain.rstrip())
    for step in route:
        span = {member.step: member.value for member in _members(plain, span[0])}[step]
    return span


def _members(plain: str, opening: int) -> list[_Member]:
    members: list[_Member] = []
    position = _past(_GAP, plain, opening + 1)
    while plain[position] not in "}]":
        start, step = position, len(members)
        if plain[opening] == "{":
            step, position = _skip(plain, position)
            position = _past(_GAP, plain, position)
        end = _skip(plain, position)[1]
        members.append(_Member(step, start, (position, end)))
        position = _past(_GAP, plain, end)
    return members


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _margin(text: str, position: int) -> str:
    start = lines.line_start(text, position)
    return text[start : _past(_SPACE, text, start)]


def _indent(text: str) -> str:
    found = _INDENT.search(text)
    return found[0] if found else "  "


def _dump(value: Any, text: str, margin: str) -> str:
    dumped = json.dumps(value, indent=_indent(text), ensure_ascii=False)
    return dumped.replace("\n", lines.newline_of(text) + margin)
