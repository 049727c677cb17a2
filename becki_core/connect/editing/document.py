"""A settings file's text. Each splice is parsed again, and must have changed nothing else."""

from collections.abc import Callable
from pprint import pformat
from typing import Any

from becki_core.connect.editing.journal import Trace
from becki_core.connect.editing.json_text import JsonText
from becki_core.connect.editing.syntax import Route, Syntax
from becki_core.connect.editing.toml_text import TomlText

_HOLLOW = ("{}", "[]", "null", "Null", "NULL", "~")
_ABSENT = object()


def syntax_named(name: str) -> Syntax:
    if name == "yaml":
        from becki_core.connect.editing.yaml_text import YamlText

        return YamlText()
    if name == "toml":
        return TomlText()
    return JsonText(comments=name != "json", trailing_commas=name == "jsonc")


class Document:
    """Raises ValueError, with the reason, for a text that it cannot read or safely change."""

    def __init__(self, syntax: str, text: str, trace: Trace) -> None:
        self._syntax = syntax_named(syntax)
        self._trace = trace
        self.text = text
        self.data = self._syntax.parse(text)
        if not isinstance(self.data, dict | None):
            raise ValueError("it does not hold settings by name")

    def get(self, route: Route) -> Any:
        found = _get(self.data, route)
        return None if found is _ABSENT else found

    def put(self, route: Route, value: Any) -> None:
        """Key by key where a table is there already, so that its comments stay."""
        old = _get(self.data, route)
        if old is _ABSENT:
            self._add(route, value)
        elif isinstance(old, dict) and isinstance(value, dict):
            for key in value:
                self.put((*route, key), value[key])
            for key in old.keys() - value.keys():
                self._cut((*route, key))
        elif repr(old) != repr(value):
            self._splice(route, value, lambda: self._syntax.replace(self.text, route, value))

    def remove(self, route: Route) -> None:
        """With the containers that were made for it, if nothing else has moved into them."""
        self._cut(route)
        while route and not self.get(route := route[:-1]):
            if _get(self.data, route) is _ABSENT:
                continue
            span = self._syntax.span(self.text, route)
            written = self.text[span[0] : span[1]] if span else ""
            if not _is_hollow(written) and written:
                return
            name = _name(route)
            if name in self._trace.made or any(isinstance(step, int) for step in route):
                self._trace.made.discard(name)
                self._cut(route)
                continue
            if span and written and name in self._trace.hollow:
                self.text = (
                    self.text[: span[0]] + self._trace.hollow.pop(name) + self.text[span[1] :]
                )
                self.data = self._syntax.parse(self.text)
            return

    def _add(self, route: Route, value: Any) -> None:
        depth = next(n for n in range(len(route) + 1) if _get(self.data, route[:n]) is _ABSENT)
        parent, nested = route[: depth - 1], value
        container = self.get(parent)
        if not isinstance(container, (list if isinstance(route[depth - 1], int) else dict) | None):
            raise ValueError(f"its `{_name(parent)}` holds something unexpected")
        for step in reversed(route[depth:]):
            nested = [nested] if isinstance(step, int) else {step: nested}
        self._trace.made |= {_name(route[:n]) for n in range(depth, len(route))}
        span = None if container else self._syntax.span(self.text, parent)
        written = self.text[span[0] : span[1]] if span else ""
        if _is_hollow(written):
            self._trace.hollow[_name(parent)] = written
        elif not (container or parent or written):
            self._trace.made.add(_name(parent))
        if container is None and _is_hollow(written):
            step = route[depth - 1]
            filled = [nested] if isinstance(step, int) else {step: nested}
            self._splice(route, value, lambda: self._syntax.replace(self.text, parent, filled))
        else:
            self._splice(route, value, lambda: self._syntax.add(self.text, route[:depth], nested))

    def _cut(self, route: Route) -> None:
        self._splice(route, _ABSENT, lambda: self._syntax.cut(self.text, route))

    def _splice(self, route: Route, value: Any, edit: Callable[[], str]) -> None:
        expected = _tidy(_with(self.data, route, value), route)
        try:
            text = edit()
            data = self._syntax.parse(text)
            found = _tidy(data, route)
            # Printed too, since a NaN equals nothing.
            is_sound = found == expected or pformat(found) == pformat(expected)
        except (ValueError, LookupError):
            is_sound = False
        if not is_sound:
            raise ValueError("it is laid out so that an edit would change other settings too")
        self.text, self.data = text, data


def _name(route: Route) -> str:
    return ".".join(map(str, route))


def _is_hollow(written: str) -> bool:
    return "".join(written.split()) in _HOLLOW


def _get(data: Any, route: Route) -> Any:
    for step in route:
        steps = range(len(data)) if isinstance(data, list) else data
        if not isinstance(data, dict | list) or step not in steps:
            return _ABSENT
        data = data[step]  # type: ignore[index]
    return data


def _with(data: Any, route: Route, value: Any) -> Any:
    """A copy with this value, or without any."""
    if not route:
        return value
    step, old = route[0], _get(data, route[:1])
    new = _with(None if old is _ABSENT else old, route[1:], value)
    if isinstance(step, int):
        items = data or []
        return [*items[:step], *([] if new is _ABSENT else [new]), *items[step + 1 :]]
    return {k: v for k, v in ((data or {}) | {step: new}).items() if v is not _ABSENT}


def _tidy(data: Any, route: Route) -> Any:
    """Along this route an empty table is as good as none: TOML and YAML often write neither."""
    if route and isinstance(data, dict) and route[0] in data:
        inner = _tidy(data[route[0]], route[1:])
        data = _with(data, route[:1], _ABSENT if inner is None else inner)
    return None if data is _ABSENT or data == {} else data
