"""A skill as its reader must see it before accepting it: all of it, or all that has changed."""

from collections.abc import Iterator
from difflib import unified_diff
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from becki_core.model.skills import MAIN_FILE, Skill
from becki_core.model.visible import visible

# Comparing takes the square of this at worst. Longer files are shown whole.
_LONGEST_COMPARED = 5_000
_MOST_UNREADABLE = 0.1


class Look(Enum):
    HEADING = auto()
    WARNING = auto()
    PLAIN = auto()
    ADDED = auto()
    REMOVED = auto()


class Line(NamedTuple):
    look: Look
    text: str


def shown_lines(skill: Skill, before: Skill | None = None) -> list[Line]:
    """Each line of a file has a mark before it, so that none can pass for one of Becki's."""
    old, lines = before.files if before else {}, []
    for path in sorted({*skill.files, *old}, key=lambda path: (path != MAIN_FILE, path)):
        content, may_run = skill.files.get(path), path in skill.executables
        if content is None:
            lines.append(Line(Look.HEADING, f"{path} (removed)"))
        elif not before or (content, may_run) != (old.get(path), path in before.executables):
            change = "" if not before else " (changed)" if path in old else " (new)"
            lines.append(Line(Look.HEADING, path + change))
            if may_run:
                lines.append(Line(Look.WARNING, "Executable: an agent can run it."))
            lines += _file_lines(path, content, old.get(path))
    return lines


def cautions(skill: Skill) -> list[str]:
    """For the end, where the reader decides."""
    binary = [path for path, content in skill.files.items() if _lines_of(path, content) is None]
    named = {"Executable": sorted(skill.executables), "Binary, and so not shown": binary}
    return [f"{kind}: {', '.join(paths)}" for kind, paths in named.items() if paths]


def _file_lines(path: str, content: bytes, earlier: bytes | None) -> Iterator[Line]:
    new, old = _lines_of(path, content), None if earlier is None else _lines_of(path, earlier)
    if new is None:
        yield Line(Look.WARNING, f"Binary, {len(content):,} bytes: it cannot be shown.")
    elif old is None or max(len(old), len(new)) > _LONGEST_COMPARED:
        yield from (Line(Look.PLAIN, f"│ {visible(own)}") for own in new[: None if new[-1] else -1])
    else:
        for own in islice(unified_diff(old, new, lineterm=""), 2, None):
            look = {"+": Look.ADDED, "-": Look.REMOVED}.get(own[0], Look.PLAIN)
            mark = "│" if own[0] == " " else own[0]
            yield Line(look, own if mark == "@" else f"{mark} {visible(own[1:])}")


def _lines_of(path: str, content: bytes) -> list[str] | None:
    """None for a binary file. A few stray bytes do not make one, or they would hide a script."""
    text = content.decode(errors="surrogateescape")
    unreadable = text.count("\0") + len(content) - len(text.encode(errors="ignore"))
    is_text = path == MAIN_FILE or text.startswith("#!")
    return text.split("\n") if is_text or unreadable <= len(content) * _MOST_UNREADABLE else None
