"""Splicing YAML mappings, at the places that the parser reports."""

import json
from typing import Any

import yaml

from becki_core.connect.editing import lines
from becki_core.connect.editing.lines import Span
from becki_core.connect.editing.syntax import Route

_NO_WRAPPING = 1_000_000
_MOST_REPEATED = 100_000
_DEEPEST = 64


class YamlText:
    def parse(self, text: str) -> Any:
        try:
            if not _multiplies(text):
                return yaml.safe_load(text)
        # The parser raises the others for a wrong escape, or a value that does not fit its tag.
        except (yaml.YAMLError, ValueError, OverflowError, LookupError, AttributeError) as error:
            mark = getattr(error, "problem_mark", None)
            place = f" on line {mark.line + 1}" if mark else ""
            raise ValueError(f"its YAML has a fault{place}") from None
        raise ValueError(f"its aliases repeat over the limit of {_MOST_REPEATED:,} values")

    def render(self, settings: dict[str, Any]) -> str:
        return _block(settings, "", 2)

    def span(self, text: str, route: Route) -> Span | None:
        return _span(_find(text, route)[1]) if route else None

    def add(self, text: str, route: Route, value: Any) -> str:
        pair, step = {route[-1]: value}, _indent(text)
        key, parent = _find(text, route[:-1])
        start, end = _span(parent) if parent else (0, 0)
        is_mapping = isinstance(parent, yaml.MappingNode)
        if is_mapping and parent.flow_style:
            start = text.index("{", start) + 1
            member = _flow(pair)[1:-1] + (", " if parent.value else "")
            return text[:start] + member + text[start:]
        if not is_mapping and start < end:
            return text[:start] + _flow(pair) + text[end:]
        if is_mapping:
            column = parent.value[0][0].start_mark.column
        else:
            column = key.start_mark.column + step if key else 0
        # Straight under its parent: where the last child ends is not always plain to see.
        position = lines.line_end(text, key.end_mark.index) if key else _document_end(text)
        return lines.insert_lines(text, position, _block(pair, " " * column, step))

    def replace(self, text: str, route: Route, value: Any) -> str:
        start, end = _span(_find(text, route)[1])
        if start == end or "\n" in text[lines.line_start(text, start) : end] or text[start] == "-":
            return self.add(self.cut(text, route), route, value)
        return text[:start] + _flow(value) + text[end:]

    def cut(self, text: str, route: Route) -> str:
        if not route:
            return text
        key, value = _find(text, route)
        start, end = key.start_mark.index, max(_span(value)[1], key.end_mark.index)
        if not _find(text, route[:-1])[1].flow_style:
            return lines.cut_lines(text, start, end)
        before, after = text[:start], text[end:]
        if after.lstrip().startswith(","):
            return before + after.lstrip()[1:].removeprefix(" ")
        return before.removesuffix(", ") + after


def _multiplies(text: str) -> bool:
    """A few aliases of aliases can stand for billions of values. Raises RecursionError if deep."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    repeated = 0
    for written, event in enumerate(yaml.parse(text, yaml.SafeLoader)):
        if isinstance(event, yaml.AliasEvent):
            repeated += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, written + repeated))
            # Until it ends, an alias of it would hold itself.
            sizes[event.anchor] = _MOST_REPEATED + 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = written + repeated - before
        if len(opened) > _DEEPEST:
            raise RecursionError
        if repeated > _MOST_REPEATED:
            return True
    return False


def _find(text: str, route: Route) -> tuple[Any, Any]:
    """The nodes of the key and its value."""
    key = None
    node: Any = yaml.compose(text, yaml.SafeLoader)
    for step in route:
        key, node = {str(key.value): (key, value) for key, value in node.value}[str(step)]
    return key, node


def _span(node: Any) -> Span:
    """Without the comments and blank lines that follow a block."""
    last = node
    while isinstance(last, yaml.CollectionNode) and not last.flow_style:
        child = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
        # An alias has the place of its anchor, further up.
        if child.start_mark.index <= last.start_mark.index:
            break
        last = child
    return node.start_mark.index, last.end_mark.index


def _document_end(text: str) -> int:
    tokens = yaml.scan(text, yaml.SafeLoader)
    ends = (token.start_mark.index for token in tokens if isinstance(token, yaml.DocumentEndToken))
    return next(ends, len(text))


def _indent(text: str) -> int:
    root = _find(text, ())[1]
    for key, value in root.value if isinstance(root, yaml.MappingNode) else []:
        if isinstance(value, yaml.MappingNode) and not value.flow_style:
            return max(int(value.value[0][0].start_mark.column - key.start_mark.column), 2)
    return 2


def _block(settings: dict[Any, Any], margin: str, step: int) -> str:
    dumped = yaml.safe_dump(
        settings, indent=step, width=_NO_WRAPPING, sort_keys=False, allow_unicode=True
    )
    return "\n".join(margin + line for line in dumped.removesuffix("\n").split("\n"))


def _flow(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
