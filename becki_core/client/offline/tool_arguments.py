"""A tool's arguments, read without the server. That knows more, and checks them again."""

import json
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from pathlib import Path
from typing import Any

from becki_core.model import limits
from becki_core.model.errors import InvalidInputError, TooLargeError
from becki_core.model.kinds import Kind
from becki_core.model.times import timestamp

Json = dict[str, Any]

_TOOL_LIST = Path(__file__).parents[2] / "model" / "tool_list.json"
_LONG = {"why": limits.ENTRY_CHARACTERS, "query": limits.QUERY_CHARACTERS}
_TIMES = ("occurred_at", "expires_at", "since", "until")
# A date that is given for these means its end.
_WHOLE_DAY = ("expires_at", "until")


@cache
def tool_schemas() -> dict[str, Json]:
    tools = json.loads(_TOOL_LIST.read_text(encoding="utf-8"))["tools"]
    return {tool["name"]: tool["inputSchema"] for tool in tools}


def read_arguments(tool: str, given: Json) -> Json:
    """With their defaults, and each in its plain form. Refuses what no server would take."""
    schema = tool_schemas()[tool]
    fields, required = schema["properties"], schema.get("required", [])
    used = {name: value for name, value in given.items() if value not in (None, "")}
    if unknown := [name for name in used if name not in fields]:
        raise InvalidInputError(
            f"There is no argument `{unknown[0][:60]}`.", f"Use only: {', '.join(fields)}."
        )
    read = {name: field["default"] for name, field in fields.items() if "default" in field}
    read |= {name: _value(name, value, fields[name]) for name, value in used.items()}
    for name in required:
        if given.get(name) is None:
            raise InvalidInputError(f"`{name}` is missing.", "Add it.")
        if not read.get(name):
            raise InvalidInputError(f"`{name}` is empty.", "Give it a value.")
    most = limits.PAGE_CHARACTERS if read.get("kind") == Kind.PAGE else limits.ENTRY_CHARACTERS
    limits.require_length("content", read.get("content", ""), most)
    return {name: value for name, value in read.items() if value}


def _value(name: str, value: object, field: Json) -> Any:
    if field["type"] == "array":
        listed = [_value(name, item, field["items"]) for item in _as_list(name, value)]
        _require_at_most(name, len(listed), limits.LABELS_PER_ROW)
        return list(dict.fromkeys(filter(None, listed)))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InvalidInputError(f"`{name}` is not valid.", f"Make it a plain {field['type']}.")
    text = str(value).strip()
    if field["type"] == "integer":
        return _number(name, text, field)
    if "enum" in field:
        return _choice(name, text, field["enum"])
    if name != "content":
        limits.require_length(name, text, _LONG.get(name, limits.NAME_CHARACTERS))
    if name == "paths":
        return text.replace("\\", "/").removeprefix("./").rstrip("/")
    if name == "tags":
        return text.removeprefix("#").casefold()
    return _time(name, text) if text and name in _TIMES else text


def _as_list(name: str, value: object) -> list[object]:
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, str) and name != "paths":
        value = [word.strip() for word in value.split(",")]
    return [own for own in (value if isinstance(value, list) else [value]) if own not in (None, "")]


def _number(name: str, text: str, field: Json) -> int:
    try:
        number = int(text.removesuffix(".0"))
    except ValueError:
        raise InvalidInputError(f"`{name}` is not valid.", "Make it a whole number.") from None
    if number < field["minimum"]:
        raise InvalidInputError(f"`{name}` is too small.", f"Make it at least {field['minimum']}.")
    _require_at_most(name, number, field["maximum"])
    return number


def _require_at_most(name: str, number: int, most: int) -> None:
    if number > most:
        raise TooLargeError(f"`{name}` is over the limit of {most:,}.", "Ask for less.")


def _choice(name: str, text: str, choices: list[str]) -> str:
    word = re.sub(r"[\s-]+", "_", text.casefold())
    word = Kind.PASSAGE if word in ("commit", "commits") else word
    for candidate in (word, word.removesuffix("s")):
        if candidate in choices:
            return candidate
    noun = "kind of entry" if name == "kind" else "kind"
    raise InvalidInputError(f'"{text[:60]}" is not a {noun}.', f"Use one of: {', '.join(choices)}.")


def _time(name: str, text: str) -> str:
    with suppress(ValueError, OverflowError, OSError):
        if len(text) > len("2026-03-02"):
            moment = datetime.fromisoformat(text.upper())
        else:
            day = date.fromisoformat(text) + timedelta(days=name in _WHOLE_DAY)
            moment = datetime.combine(day, time())
        if 1900 <= moment.year < 3000:
            return timestamp(moment)
    raise InvalidInputError(
        f'`{name}` is not a date that Becki can use: "{text[:60]}".',
        "Write it as 2026-03-02 or 2026-03-02T10:15:00Z.",
    )
