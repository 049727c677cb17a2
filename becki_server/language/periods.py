"""The stretch of time that a question asks about.

A wrong period hides the answer and a missed one only widens the search, so doubt means none.
"""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from becki_server.language import calendar_words as words
from becki_server.language.calendar_words import COUNT, ISO_DAY, MONTH, WEEKDAY, WRITTEN_DAY

_BEGINNING = date(1970, 1, 1)
_ONE_DAY = timedelta(days=1)
_YEARS_MEANT = 10

_UNIT = "(?:day|week|month|quarter|year)"
_YEAR = r"(?:199\d|20\d\d)"
_RELATIVE = (
    rf"today|(?:the )?day before yesterday|yesterday|last {WEEKDAY}|{COUNT} {_UNIT}s? ago"
    rf"|(?:the )?(?:last|past) {COUNT} {_UNIT}s?|(?:the last|(?:the |this )?past) {_UNIT}"
    rf"|(?:this|last) (?:week|month|quarter|year)|last {MONTH}"
)
_NAMED = rf"{ISO_DAY}|{WRITTEN_DAY}|(?:{MONTH}|q[1-4])(?:,? {_YEAR})?|{_YEAR}"
_RANGE = words.pattern(
    rf"(?<![\w/.-])(?:between|from) (?P<first>{_NAMED}) (?:and|to|until|through) (?P<last>{_NAMED})"
    + words.PHRASE_END
)
_PHRASE = words.pattern(
    r"(?<![\w/.-])(?:(?P<preposition>since|before|after|in|on|during|from|over|within) )?"
    rf"(?:(?P<relative>{_RELATIVE})|(?(preposition)(?:(?P<named>{_NAMED})|{WEEKDAY})|(?!)))"
    rf"(?:['’]s)?{words.PHRASE_END}"
)
_CLAUSE_GOES_ON = words.pattern(
    r"\s*+(?:$|[,.;:?!)]|(?:about|and|at|by|did|do|for|i|in|on|or|regarding|that|the|to|was|we"
    r"|were|what|when|which|who|why|with)\b)"
)
_EVERY_YEAR = words.pattern(r"(?!since|before|after)(?!.*\d{4}).*")
_PART_OF_SOMETHING = words.pattern(r" of\b")
_NOT_WHEN_IT_HAPPENED = words.pattern(r"\b(?:due|as of|until|till|by) \Z")
_PRESENT_TENSE = words.pattern(
    r"\b(?:do|does|is|are|am|should|can|still|uses?|(?:what|who)['’]s)\b"
)
_PAST_TENSE = words.pattern(r"\b(?:did|was|were|done|made|new|(?!used)\w{2,20}[^e\W]ed)\b")


@dataclass(frozen=True)
class Period:
    start: datetime
    end: datetime  # Exclusive.
    phrase: str
    # Whether the phrase names a month or a year, rather than counting back from now.
    named: bool

    def spans(self) -> list[tuple[datetime, datetime]]:
        """Its own first. "In March" may also mean the March of an earlier year."""
        years = _YEARS_MEANT if self.named and _EVERY_YEAR.fullmatch(self.phrase) else 1
        backs = (words.length_of("year", count) for count in range(years))
        return [(self.start - back, self.end - back) for back in backs]


def find_period(query: str, now: datetime) -> tuple[Period | None, str]:
    """The first period in the query, in `now`'s zone, and the query without its phrase."""
    if (match := _RANGE.search(query)) and (days := _days_between(match, now.date())):
        return _period(*days, now, match[0], named=True), _without(match)
    about_the_present = bool(_PRESENT_TENSE.search(query)) and not is_about_the_past(query)
    for match in _PHRASE.finditer(query):
        if _is_something_else(match) or (about_the_present and match[0].lower() == "today"):
            continue
        try:
            first, beyond = _days(match, now.date())
        except (ValueError, OverflowError):
            continue  # No such day.
        if first < beyond and first <= now.date():
            named = match["named"] is not None
            return _period(first, beyond, now, match[0], named=named), _without(match)
    return None, query


def _period(first: date, beyond: date, now: datetime, phrase: str, *, named: bool) -> Period:
    # Counting in days and adding the zone last keeps midnight at midnight across DST.
    start, end = (datetime.combine(day, time(), now.tzinfo) for day in (first, beyond))
    return Period(start, end, phrase, named)


def _days_between(match: re.Match[str], today: date) -> tuple[date, date] | None:
    """Two bare numbers are no years: "from 2000 to 2048"."""
    if match["first"].isdigit() and match[0].lower().startswith("from"):
        return None
    try:
        last, beyond = _named_days(words.plain(match["last"]), today)
        first, _ = _named_days(words.plain(match["first"]), last)
    except (ValueError, OverflowError):
        return None
    return (first, beyond) if first <= min(last, today) else None


def is_about_the_past(query: str) -> bool:
    return bool(_PAST_TENSE.search(query))


def _is_something_else(match: re.Match[str]) -> bool:
    query, named = match.string, match["named"] or ""
    if _NOT_WHEN_IT_HAPPENED.search(query, max(0, match.start() - 16), match.start()):
        return True
    if _PART_OF_SOMETHING.match(query, match.end()):
        return True  # "The last week of the trial".
    if named.isdigit() or named.endswith("may") or (named.isalpha() and len(named) == 3):
        # "After 2000 requests", "log in may fail", "from Jan", "on 2024".
        wrong_preposition = match["preposition"].lower() in ("on", "over", "within")
        a_person = named.lower() == "jan" and match["preposition"].lower() == "from"
        goes_on = named.istitle() or _CLAUSE_GOES_ON.match(query, match.end())
        return (wrong_preposition and named.isalnum()) or a_person or not goes_on
    return False


def _days(match: re.Match[str], today: date) -> tuple[date, date]:
    """The period's first day, and the day after its last."""
    if match["named"]:
        first, beyond = _named_days(words.plain(match["named"]), today)
    else:
        phrase = match["relative"] or match[0].split()[-1]
        first, beyond = _relative_days(words.plain(phrase), today)
    return {
        "since": (first, today + _ONE_DAY),
        "after": (beyond, today + _ONE_DAY),
        "before": (_BEGINNING, first),
    }.get((match["preposition"] or "").lower(), (first, beyond))


def _relative_days(phrase: str, today: date) -> tuple[date, date]:
    if phrase.endswith(("today", "yesterday")):
        return _whole("day", today - timedelta(days=("yester" in phrase) + ("before" in phrase)))
    if match := re.fullmatch(rf"(this|last) ({_UNIT})", phrase):
        return _whole(match[2], today - words.length_of(match[2], int(match[1] == "last")))
    if match := re.fullmatch(rf"({COUNT}) ({_UNIT})s? ago", phrase):
        return _whole(match[2], today - words.length_of(match[2], words.count_of(match[1])))
    if match := re.search(rf"(?:last|past) (?:({COUNT}) )?({_UNIT})", phrase):
        return today - words.length_of(match[2], words.count_of(match[1] or "1")), today + _ONE_DAY
    if match := re.fullmatch(rf"last ({MONTH})", phrase):
        return _named_days(match[1], words.start_of("month", today) - _ONE_DAY)
    back = (today.weekday() - words.weekday_number(phrase.split()[-1])) % 7
    return _whole("day", today - timedelta(days=back or 7 * phrase.startswith("last")))


def _named_days(phrase: str, today: date) -> tuple[date, date]:
    """Without a year, a day or a month is the latest one that has begun."""
    if phrase.isdigit():
        return _whole("year", date(int(phrase), 1, 1))
    if re.fullmatch(ISO_DAY, phrase):
        return _whole("day", date.fromisoformat(phrase))
    if match := re.fullmatch(rf"q(\d)(?:,? ({_YEAR}))?", phrase):
        unit, month, day = "quarter", 3 * int(match[1]) - 2, 1
        year = int(match[2]) if match[2] else None
    elif match := re.fullmatch(rf"({MONTH})(?:,? ({_YEAR}))?", phrase):
        unit, month, day = "month", words.month_number(match[1]), 1
        year = int(match[2]) if match[2] else None
    else:
        unit, (year, month, day) = "day", words.written_day(phrase)
    year = year or today.year - ((month, day) > (today.month, today.day))
    return _whole(unit, date(year, month, day))


def _whole(unit: str, day: date) -> tuple[date, date]:
    start = words.start_of(unit, day)
    return start, start + words.length_of(unit)


def _without(match: re.Match[str]) -> str:
    before, after = match.string[: match.start()].strip(), match.string[match.end() :].strip()
    if not before:
        return after.lstrip(",: ")
    return before + after if after[:1] in ",.;:?!" else f"{before} {after}"
