"""A note's properties. Each is read by itself, so that a broken one costs no other."""

import re
from itertools import pairwise

import yaml

Properties = dict[str, list[str]]

# More than this is data, and stays in the body.
_MOST_CHARACTERS = 64_000
_OPENING = re.compile(r"\s*+(?:-{3,}+|\+\+\+)[ \t]*+\n")
_CLOSING = re.compile(r"(?:-{3,}+|\+\+\+|\.\.\.)\s*+")
_KEY = re.compile(
    r"""["']?(?P<name>\w[^\s:="']*+(?:\ [^\s:="']++){0,3})["']?[ \t]*+[:=](?!//)(?P<value>.*)"""
)
_WORD_GAP = re.compile(r"[_-]|(?<=[a-z])(?=[A-Z])")
_PLACEHOLDER = re.compile(r"\{\{[^{}]*+\}\}|<%[^<]*%>")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DEEPEST = 8


def split_front_matter(text: str) -> tuple[Properties, str]:
    """The properties, under lower-case names with spaces between their words, and the body."""
    opening = _OPENING.match(text)
    if not opening:
        return {}, text
    lines = text[opening.end() :].split("\n")
    end, body_start = _extent(lines)
    entries = _entries(lines[:end])
    if (end == body_start and not entries) or sum(map(len, lines[:end])) > _MOST_CHARACTERS:
        return {}, text
    properties: Properties = {}
    for name, entry in entries:
        values = (" ".join(value.split()) for value in _values(entry))
        if kept := [value for value in values if value and not _PLACEHOLDER.fullmatch(value)]:
            properties.setdefault(_WORD_GAP.sub(" ", name).casefold(), []).extend(kept)
    return properties, "\n".join(lines[body_start:])


def _extent(lines: list[str]) -> tuple[int, int]:
    """Where the properties end and where the body starts."""
    fences = (number for number, line in enumerate(lines) if _CLOSING.fullmatch(line))
    fence = next(fences, None)
    if fence is not None and _holds_properties(lines[:fence]):
        return fence, fence + 1
    # With no closing fence, they run for as long as they look like properties.
    end = 0
    for previous, line in pairwise(["", *lines]):
        if not (_KEY.match(line) or (end and _carries_on(previous, line))):
            break
        end += 1
    return end, end


def _holds_properties(lines: list[str]) -> bool:
    """False if the fence after these lines is a rule in the body."""
    written = [line for line in lines if line.strip() and not line.startswith("#")]
    if written and not _KEY.match(written[0].lstrip()):
        return False
    if all(line.strip() for line in lines):
        return True
    if not lines[-1].strip() and any(line.startswith("#") for line in lines):
        return False
    return all(_KEY.match(line) or _carries_on(before, line) for before, line in pairwise(written))


def _carries_on(previous: str, line: str) -> bool:
    if line.startswith("- "):
        return previous.rstrip().endswith(":") or previous.startswith(("- ", " ", "\t"))
    return bool(line.strip()) and line.startswith((" ", "\t", "]", "}"))


def _entries(lines: list[str]) -> list[tuple[str, list[str]]]:
    entries: list[tuple[str, list[str]]] = []
    margin = ""
    for line in lines:
        if not entries:
            margin = line[: len(line) - len(line.lstrip())]
        line = line.removeprefix(margin)
        if key := _KEY.match(line):
            entries.append((key["name"], [key["value"].strip()]))
        elif entries and not line.startswith("#"):
            entries[-1][1].append(line.expandtabs(2))
    return entries


def _values(entry: list[str]) -> list[str]:
    # YAML takes a bare [[link]] for lists, {{date}} for mappings and a #tag for a comment.
    if not any(line.lstrip(" -").startswith(("[[", "{{")) or _is_tag(line) for line in entry):
        try:
            if (scalars := _scalars("key: " + "\n".join(entry))) is not None:
                return scalars
        except (yaml.YAMLError, ValueError):
            pass
    return _values_by_line(entry)


def _is_tag(line: str) -> bool:
    start = line.lstrip(" -[")[:2]
    return start.startswith("#") and start[1:].isalnum()


def _scalars(document: str) -> list[str] | None:
    """Read from the parser's events, in which all is text and no alias is ever expanded."""
    scalars, depth = [], 0
    for event in yaml.parse(document, Loader=_LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST or (depth > 1 and isinstance(event, yaml.MappingStartEvent)):
            return None
        if isinstance(event, yaml.ScalarEvent):
            scalars.append(event.value)
    return [scalar for scalar in scalars[1:] if scalar not in ("null", "~")]


def _values_by_line(entry: list[str]) -> list[str]:
    first, *rest = (line.strip() for line in entry)
    if not first:
        values = [line.removeprefix("- ") for line in rest]
    else:
        value = " ".join([first.lstrip("|>"), *rest]).strip()
        opened = value.count("[") > value.count("]")
        is_link = value.startswith("[[") and not value.startswith("[[[")
        if value.startswith("[") and not is_link and (opened or value.endswith("]")):
            values = (value[1:] if opened else value[1:-1]).split(",")
        else:
            values = [value]
    return [_unquoted(value.strip()) for value in values]


def _unquoted(value: str) -> str:
    quote = value[:1]
    if quote not in ("'", '"') or (quote in value[1:] and not value.endswith(quote)):
        return value
    return value[1:].removesuffix(quote)
