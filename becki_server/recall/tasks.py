"""Which commitments and open loops a question asks for: whose, due when, and whether done."""

import re
from datetime import date, datetime, timedelta
from typing import NamedTuple

from becki_server.language import calendar_words as words
from becki_server.language.calendar_words import MONTH
from becki_server.language.dates import parse_due

_ONE_DAY = timedelta(days=1)
_NAME = r"(?P<name>\w+(?: \w+)??)"
_OWNERS = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?:did|does|do|has|have) {_NAME} (?=(?:still )?(?:promised?|owe|commit|ma[kd]e)\b)",
        r"\b(?!what|that|it)(?P<name>\w+)'s (?=(?:open )?(?:promises|commitments|tasks|to-?dos))",
        r"\b(?P<name>my|i(?= promised| owe))\b",
    )
]
_CALLED = {"i": "me", "my": "me", "we": None, "you": None}
_DONE = re.compile(
    r"\b(?:are|were|is|was|been|got) (?:already )?(?:done|finished|completed|closed|resolved)\b"
    r"|\b(?:finished|completed|closed|resolved)(?= (?:tasks|commitments|promises|to-?dos))"
)
_DUE = re.compile(
    rf"\b(?P<over>over)?due\b(?P<when> (?:(?P<which>this|next) (?P<unit>week|month|quarter|year)"
    rf"|in (?P<month>{MONTH})|(?P<day>(?:by|before|on|to(?:day|morrow))\b.{{0,30}}))\Z)?"
)


class Tasks(NamedTuple):
    owner: str | None = None
    # The first day, and the day after the last.
    due: tuple[date, date] | None = None
    are_done: bool = False


def tasks_asked_for(plain: str, now: datetime) -> tuple[Tasks, str]:
    """And the question without the words that say so."""
    owner, due = None, None
    if match := _DUE.search(plain):
        span = _due_span(match, now)
        due = span or (date.min, now.date() if match["over"] else date.max)
        plain = plain[: match.start("when")] if span else plain
    if match := next(filter(None, (pattern.search(plain) for pattern in _OWNERS)), None):
        owner = _CALLED.get(match["name"], match["name"])
        plain = f"{plain[: match.start('name')]} {plain[match.end() :]}"
    plain, done = _DONE.subn(" ", plain)
    return Tasks(owner, due, are_done=bool(done)), plain


def _due_span(match: re.Match[str], now: datetime) -> tuple[date, date] | None:
    """A span that has begun takes in what is overdue."""
    today = now.date()
    if match["unit"]:
        unit = match["unit"]
        first = words.start_of(unit, today) + words.length_of(unit, int(match["which"] == "next"))
        beyond = first + words.length_of(unit)
    elif match["month"]:
        month = words.month_number(match["month"])
        first = date(today.year + (month < today.month), month, 1)
        beyond = first + words.length_of("month")
    elif match["day"] and (day := parse_due(match["day"], now)):
        first, beyond = today if match["day"].startswith("b") else day, day + _ONE_DAY
    else:
        return None
    return (date.min if first <= today else first), beyond
