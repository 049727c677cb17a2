"""When a meeting began, as a title, a file's name or the user says."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple

from becki_core.model.errors import InvalidInputError
from becki_core.sources.notes.dates import date_in

_YEAR = r"(?<!\d)(?:19|20)\d\d"
_NUMERIC_DAY = rf"{_YEAR}(?:[-/._]\d\d?[-/._]\d\d?(?!\d)|[01]\d[0-3]\d)"
_TIME = (
    r"(?:,? at |[T_ ,-]{0,3})(?P<hour>[0-2]?\d(?=[:._-])|[0-2]\d)[:._-]?(?P<minute>[0-5]\d)"
    r"(?:[:._-]?(?P<second>[0-5]\d)(?:\.\d{1,6})?)?(?!\d)\s?(?P<half>[AaPp](?=\.?[Mm]\b))?(?:\.?[Mm]\b)?"
    r"(?P<zone>\s?(?:GMT|UTC|Z\b|(?=[+-]\d\d:\d\d))(?:(?P<hours>[+-][01]?\d)(?:[:_]?(?P<minutes>[0-5]\d))?)?)?"
)
_TIMED = re.compile(rf"(?P<gmt>GMT)?(?:{_NUMERIC_DAY}|{_YEAR}(?=[, ])){_TIME}")
# A date as tools put it in a name.
STAMP = re.compile(rf"(?:GMT)?{_NUMERIC_DAY}(?:{_TIME}(?: ?[A-Z]{{1,3}}T\b)?)?")
_NOON = time(12)
_LONGEST_LINE = 400


class Start(NamedTuple):
    day: date
    # Without a zone, it is this machine's.
    clock: time | None

    def moment(self, otherwise: time | None = None) -> datetime:
        return datetime.combine(self.day, self.clock or otherwise or _NOON).astimezone(UTC)


def given_start(text: str) -> Start:
    start = start_in([text])
    if start and (start.clock or ":" not in text):
        return start
    raise InvalidInputError(
        "The date cannot be read, or could mean two days.",
        "Write it as 2026-03-02, or as 2026-03-02T10:15 with the time.",
    )


def start_in(lines: Iterable[str]) -> Start | None:
    """The first day that is named, with the first time that is given for that day."""
    starts = list(filter(None, (_start(line[:_LONGEST_LINE]) for line in lines)))
    timed = (own for own in starts if own.clock and own.day == starts[0].day)
    return next(timed, starts[0] if starts else None)


def _start(line: str) -> Start | None:
    # The day as it is written, not as it is in UTC.
    day = date_in(line.replace(":", "."))
    if day is None:
        return None
    if found := _TIMED.search(line):
        hour = int(found["hour"])
        if found["half"]:
            hour = hour % 12 + 12 * (found["half"] in "Pp")
        with suppress(ValueError):
            at = time(hour, int(found["minute"]), int(found["second"] or 0), tzinfo=_zone(found))
            return Start(day.date(), at)
    return Start(day.date(), None)


def _zone(found: re.Match[str]) -> tzinfo | None:
    if not (found["gmt"] or found["zone"]):
        return None
    hours = found["hours"] or "0"
    offset = timedelta(hours=abs(int(hours)), minutes=int(found["minutes"] or 0))
    return timezone(-offset if hours.startswith("-") else offset)
