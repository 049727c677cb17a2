"""The date that a note gives for itself."""

import re
from datetime import UTC, datetime

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_MONTH = rf"\b(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[-/._年](?P<month>\d\d?)[-/._月](?P<day>\d\d?)",
        # Also with the time of day after it, as in a Zettelkasten.
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:\d{{4}}|\d{{6}})?",
        rf"{_DAY}\.?[ -](?:of )?{_MONTH},?[ -]{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"(?P<day>\d\d?)(?P<gap>[-/.])(?P<month>\d\d?)[-/.]{_YEAR}",
    )
]
_TIME = re.compile(r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d++)?)?) ?(Z|[+-]\d\d:?\d\d)?")
_DATE_LINE = re.compile(
    r"^[ \t>|*_#+-]*+(?:(?:decision )?date[*_ ]*+(?:[:|]|\n\s*+)|changelog\s++[-*] )(.{1,80})",
    re.IGNORECASE | re.MULTILINE,
)
_HEAD_CHARACTERS = 1_500


def date_in(text: str) -> datetime | None:
    """A bare date is noon, and a time with no zone is UTC, so that every machine agrees."""
    if timed := _TIME.search(text):
        try:
            moment = datetime.fromisoformat(timed[1] + (timed[2] or "Z"))
            if 1900 <= moment.year < 2100:
                return moment.astimezone(UTC)
        except ValueError:
            pass
    days = (_noon(match) for form in _FORMS if (match := form.search(text)))
    return next(filter(None, days), None)


def date_line(prose: str) -> str:
    """What follows "Date" at the top of a note, or opens the list of its own changes."""
    match = _DATE_LINE.search(prose, 0, _HEAD_CHARACTERS)
    return match[1] if match else ""


def _noon(match: re.Match[str]) -> datetime | None:
    name, day = match["month"].casefold(), int(match["day"])
    try:
        month = int(name) if name.isdigit() else _MONTHS.index(name) + 1
        if match.groupdict().get("gap") not in (None, "."):
            if day != month and max(day, month) <= 12:
                return None  # 03/04/2026 is March to some and April to others.
            month, day = sorted((day, month))
        return datetime(int(match["year"]), month, day, 12, tzinfo=UTC)
    except ValueError:
        return None
