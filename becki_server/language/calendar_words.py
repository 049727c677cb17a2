"""The English words for days, months and counts, as patterns and as numbers."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_COUNTS = {"a": 1, "an": 1, "a couple of": 2, "couple of": 2} | {
    word: count
    for count, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
COUNT = rf"(?:\d{{1,3}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))})"
ISO_DAY = r"\d{4}-\d\d-\d\d"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
WRITTEN_DAY = (
    rf"(?:(?:the )?{_DAY} (?:of )?{MONTH}|{MONTH}\.? (?:the )?{_DAY})(?:(?:, ?| )(?:19|20)\d\d)?"
)
# A phrase must not be the start of a longer word, number, version or path.
PHRASE_END = r"(?![\w%]|[-./:]\w|,\d)"


def pattern(source: str) -> re.Pattern[str]:
    """Compiles a pattern that ignores case, and in which a space allows for a wrapped line."""
    return re.compile(source.replace(" ", r"(?:\s{1,8})"), re.IGNORECASE | re.ASCII)


def plain(phrase: str) -> str:
    return " ".join(phrase.lower().split())


def month_number(name: str) -> int:
    return _MONTHS.index(name[:3]) + 1


def weekday_number(name: str) -> int:
    return _WEEKDAYS.index(name[:3])


def count_of(words: str) -> int:
    return _COUNTS[words] if words in _COUNTS else int(words)


def written_day(phrase: str) -> tuple[int | None, int, int]:
    """The year, if any, month and day of a plain phrase that matches WRITTEN_DAY."""
    day, *year = map(int, re.findall(r"\d+", phrase))
    return (year[0] if year else None), month_number(re.findall(MONTH, phrase)[0]), day


def length_of(unit: str, count: int = 1) -> relativedelta:
    """`count` days, weeks, months, quarters or years."""
    if unit in ("day", "week"):
        return relativedelta(days=count * (7 if unit == "week" else 1))
    return relativedelta(months=count * {"month": 1, "quarter": 3, "year": 12}[unit])


def start_of(unit: str, day: date) -> date:
    """The first day of the unit that holds `day`. Weeks start on Monday."""
    if unit == "day":
        return day
    if unit == "week":
        return day - timedelta(days=day.weekday())
    months = {"month": 1, "quarter": 3, "year": 12}[unit]
    return date(day.year, day.month - (day.month - 1) % months, 1)
