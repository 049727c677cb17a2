"""Splicing TOML. Libraries that keep its style still move keys and comments when they edit."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from becki_core.connect.editing import lines
from becki_core.connect.editing.lines import Span
from becki_core.connect.editing.syntax import Route
from becki_core.model.toml import parse_toml

_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|"(?:[^"\\]++|\\.)*+"'''
    r"""|'''(?:[^']++|'(?!''))*+'{3,5}|'[^']*+'"""
    r"""|#[^\n]*+|[\n\[\]{}=,]|[^\s"'#\[\]{}=,]++""",
    re.DOTALL,
)
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


class _Statement(NamedTuple):
    kind: Literal["header", "line", "inline"]
    # The header or inline table that it stands in.
    table: Route
    route: Route
    start: int
    value: Span


class TomlText:
    def parse(self, text: str) -> Any:
        return parse_toml(text) or None

    def render(self, settings: dict[str, Any]) -> str:
        return "\n\n".join(_table((key,), value) for key, value in settings.items())

    def span(self, text: str, route: Route) -> Span | None:
        found = (s.value for s in _statements(text) if s.route == route and s.kind != "header")
        return next(found, None)

    def add(self, text: str, route: Route, value: Any) -> str:
        parent = route[:-1]
        if span := self.span(text, parent):
            start = span[0] + 1
            comma = "," if text[start : span[1] - 1].strip() else ""
            return f"{text[:start]} {_pair(route[-1:], value)}{comma}{text[start:]}"
        if len(route) <= 2 and isinstance(value, dict):
            return lines.append_paragraph(text, _table(route, value))
        siblings = [
            s for s in _statements(text) if _within(s.route, parent) and _within(parent, s.table)
        ]
        if not siblings:
            return lines.append_paragraph(text, _table(parent, {route[-1]: value}))
        last = siblings[-1]
        margin = text[lines.line_start(text, last.start) : last.start]
        line = margin + _pair(route[len(last.table) :], value)
        return lines.insert_lines(text, lines.line_end(text, last.value[1]), line)

    def replace(self, text: str, route: Route, value: Any) -> str:
        if span := self.span(text, route):
            return text[: span[0]] + _dump(value) + text[span[1] :]
        return self.add(self.cut(text, route), route, value)

    def cut(self, text: str, route: Route) -> str:
        doomed = [s for s in _statements(text) if route and _within(s.route, route)]
        for kind, table, _, start, (_, end) in sorted(doomed, key=lambda s: -s.start):
            if kind == "header":
                text = lines.cut_paragraph(text, start, end)
            elif kind == "line":
                text = lines.cut_lines(text, start, end)
            elif not _within(table, route):
                before, after = text[:start].removesuffix(" "), text[end:]
                if after.lstrip().startswith(","):
                    text = before + after.lstrip()[1:]
                else:
                    text = before.removesuffix(",") + after
        return text


def _within(route: Route, outer: Route) -> bool:
    return route[: len(outer)] == outer


def _statements(text: str) -> Iterator[_Statement]:
    """Of a text that parses."""
    tokens = (token for token in _TOKEN.finditer(text) if token[0][0] != "#")
    table: Route = ()
    for token in tokens:
        if token[0] == "[":
            closing = next(later for later in tokens if later[0] == "]")
            table = _key(text[token.end() : closing.start()].lstrip("["))
            yield _Statement("header", table, table, token.start(), token.span())
        elif token[0] not in ("\n", "]"):
            yield from _read_pair(text, tokens, token.start(), table, "line")[0]


def _read_pair(
    text: str,
    tokens: Iterator[re.Match[str]],
    start: int,
    table: Route,
    kind: Literal["line", "inline"],
) -> tuple[list[_Statement], re.Match[str] | None]:
    """The pair, with those inside it, and the token that ends it."""
    equals = next(token for token in tokens if token[0] == "=")
    route = table + _key(text[start : equals.start()])
    first = last = next(tokens)
    inside: list[_Statement] = []
    if first[0] == "{":
        while last[0] != "}":
            last = next(tokens)
            if last[0] not in ("}", "\n"):
                pairs, ending = _read_pair(text, tokens, last.start(), route, "inline")
                inside += pairs
                last = ending or last
    depth = int(first[0] == "[")
    while (ending := next(tokens, None)) and (depth or ending[0] not in ("\n", ",", "}")):
        depth += (ending[0] == "[") - (ending[0] == "]")
        last = ending
    return [_Statement(kind, table, route, start, (first.start(), last.end())), *inside], ending


def _key(written: str) -> Route:
    route, nested = [], tomllib.loads(f"{written} = 0")
    while nested:
        ((step, nested),) = nested.items()
        route.append(step)
    return tuple(route)


def _table(route: Route, values: dict[Any, Any]) -> str:
    if len(values) == 1 and isinstance(only := next(iter(values.values())), dict):
        return _table((*route, *values), only)
    return "\n".join([f"[{_dotted(route)}]", *(_pair((k,), v) for k, v in values.items())])


def _pair(route: Route, value: Any) -> str:
    return f"{_dotted(route)} = {_dump(value)}"


def _dotted(route: Route) -> str:
    return ".".join(key if _BARE_KEY.fullmatch(key) else _dump(key) for key in map(str, route))


def _dump(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair((key,), item) for key, item in value.items())} }}"
    return json.dumps(value, ensure_ascii=False, default=str)
