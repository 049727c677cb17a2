"""Finding decision records in a note by their parts: a decision, its status, its context."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from becki_server.extraction.notes.lines import BULLET, Line


class Part(Enum):
    """Each with what records call it."""

    DECISION = (
        "decision(?: outcome| made| taken| summary| statement)?|chosen (?:option|solution|approach)"
        "|what we decided|decision (?:and|&) (?:rationale|justification|consequences)"
        "|entscheidung|décision|decisión|decisão|beslissing|決定|决策|решение"
    )
    PROPOSAL = "proposal|(?:proposed )?solution|resolution|outcome|decisions|proposed decision"
    STATUS = "(?:decision |adr )?status|statut|estado|ステータス|状态|статус"
    RATIONALE = (
        "(?:decision )?rationale|reason(?:s|ing)?|why|justification|argument|motivation"
        "|(?:reasons? for )?rejection(?: reasons?)?|why (?:rejected|not)|begründung"
    )
    DRIVERS = "(?:decision )?drivers|forces"
    CONTEXT = (
        "context(?: (?:and|&) problem(?: statement)?)?|problem(?: statement)?|background"
        # With more on its line, "Issue" names a ticket.
        r"|issue(?=\W*+\Z)"
        "|kontext|contexte|contexto|コンテキスト|背景|контекст"
    )
    CONSEQUENCES = (
        "(?:positive |negative )?consequences|implications|impact|trade-?offs|konsequenzen"
    )
    OPTIONS = (
        "(?:considered |other |rejected )?(?:options|alternatives)(?: considered)?"
        "|pros and cons(?: of the options)?"
    )
    SUPERSEDES = "super[sc]edes|replaces"
    SUPERSEDED_BY = "(?:super[sc]eded|replaced)[ _-]by"
    OTHER = "date|deciders|decision[ -]makers|authors?|tags|confirmation|validation|links"
    # What stands before any other part.
    HEAD = "(?!)"


_NAMES = "|".join(f"(?P<{part.name}>{part.value})" for part in Part)
_HEADING = re.compile(rf"[\W\d_]*+(?:the )?(?:{_NAMES})[*_ ]*+(?::(?P<rest>.*)|\W*+)", re.I)
_LABEL = re.compile(
    rf"(?:{BULLET}|\| *+)?(?P<bold>\*\*|__)?(?:{_NAMES})"
    rf"(?:[*_]*+ *+[:|](?:[*_]++(?!\w))?|(?(bold)[*_]++\Z|(?!)))[ :]*+(?P<rest>.*)",
    re.IGNORECASE,
)
# These labels take one line, where the others take all up to the next.
_ONE_LINE = (Part.STATUS, Part.SUPERSEDES, Part.SUPERSEDED_BY, Part.OTHER)
_HEAD_LINES = 12
_SUPPORT = (Part.CONTEXT, Part.CONSEQUENCES, Part.OPTIONS, Part.RATIONALE, Part.DRIVERS)


@dataclass(frozen=True)
class Record:
    # In a log of several records, the heading of this one.
    heading: str | None
    parts: dict[Part, list[Line]]

    def lines(self, *parts: Part) -> list[Line]:
        return [line for part in parts for line in self.parts.get(part, [])]

    @property
    def support(self) -> int:
        """How many of the parts that explain a decision it has."""
        return sum(part in self.parts for part in _SUPPORT)


def records_in(lines: list[Line]) -> list[Record]:
    """The note as one record, or as a log of them if decisions stand under several headings."""
    owners = list(dict.fromkeys(_owners(lines)))
    if len(owners) < 2:
        return [Record(None, _parts(lines))]
    records = []
    for start, limit in zip(owners, [*owners[1:], len(lines)], strict=True):
        level = lines[start].level
        ends = (end for end in range(start + 1, limit) if 0 < lines[end].level <= level)
        records.append(Record(lines[start].text, _parts(lines[start + 1 : next(ends, limit)])))
    # A record with several decisions has its context outside of them.
    if sum(bool(record.support or Part.STATUS in record.parts) for record in records) < 2:
        return [Record(None, _parts(lines))]
    return records


def _owners(lines: list[Line]) -> Iterator[int]:
    """For each decision, the heading that it stands under."""
    above: list[int] = []
    last = -1
    for number, line in enumerate(lines):
        part, _ = _opening(line)
        if line.level:
            above = [outer for outer in above if lines[outer].level < line.level]
        if part is Part.DECISION and above and above[-1] > last:
            yield (last := above[-1])
        if line.level and not part:
            above.append(number)


def _parts(lines: list[Line]) -> dict[Part, list[Line]]:
    parts: dict[Part, list[Line]] = defaultdict(list)
    # The part that a heading opened, and the one that a label opened within it.
    section, level, current = Part.HEAD, 0, Part.HEAD
    for line in _with_table_turned(lines):
        part, rest = _opening(line)
        is_nested = level > 0 and (not line.level or line.level > level)
        if is_nested and (section is Part.OPTIONS or part is section):
            part = None
        elif part in _ONE_LINE and not line.level and section in (Part.DECISION, *_SUPPORT):
            part = None  # "Status: 404" in the middle of the reasoning.
        if part and line.level:
            section, level, current = part, line.level, part
        elif part and (part not in _ONE_LINE or not rest.text):
            current = part
        elif line.level and not is_nested:
            is_title = line.level == 1 and section is Part.HEAD
            section = current = Part.HEAD if is_title else Part.OTHER
            level = 0
        if part:
            parts[part] += [rest._replace(text=""), rest]
        else:
            parts[current].append(line)
    return dict(parts)


def _with_table_turned(lines: list[Line]) -> list[Line]:
    """A table at the top with "Status" over one of its columns, as a label for each column."""
    rows = [place for place, line in enumerate(lines[:_HEAD_LINES]) if line.text.startswith("|")]
    if len(rows) != 3:
        return lines
    names, _, values = (lines[row].text.strip("|").split("|") for row in rows)
    labels = [
        lines[rows[2]]._replace(text=f"{name.strip()}: {value.strip()}")
        for name, value in zip(names, values, strict=False)
    ]
    known = [label for label in labels if _opening(label)[0] in _ONE_LINE]
    return lines if len(known) < 2 else [*lines[: rows[0]], *known, *lines[rows[2] + 1 :]]


def _opening(line: Line) -> tuple[Part | None, Line]:
    """The part that a heading or a label opens, and what follows its name on the line."""
    match = (_HEADING if line.level else _LABEL).fullmatch(line.text)
    if not match or line.indent > 3:
        return None, line
    part = next(part for part in Part if match[part.name])
    rest = (match["rest"] or "").lstrip()
    # "# Decision: use Postgres" is a title.
    if line.level == 1 and rest:
        return None, line
    return part, Line(line.position, line.start + len(line.text) - len(rest), rest.rstrip("| "))
