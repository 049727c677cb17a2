from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becki_server.language.periods import Period, find_period

ZONE = ZoneInfo("America/New_York")
WEDNESDAY = datetime(2024, 5, 15, 23, tzinfo=ZONE)
WORDS = "in on since before after the last past this 0 3 31 999 days years ago May feb 2023 Friday"


def midnight(day):
    return datetime.fromisoformat(day).replace(tzinfo=ZONE)


@pytest.mark.parametrize(
    ("phrase", "start", "end", "named"),
    [
        ("today", "2024-05-15", "2024-05-16", False),
        ("yesterday", "2024-05-14", "2024-05-15", False),
        ("the day before yesterday", "2024-05-13", "2024-05-14", False),
        ("this week", "2024-05-13", "2024-05-20", False),
        ("last week", "2024-05-06", "2024-05-13", False),
        ("last month", "2024-04-01", "2024-05-01", False),
        ("this year", "2024-01-01", "2025-01-01", False),
        ("in the last week", "2024-05-08", "2024-05-16", False),
        ("in the last 3 days", "2024-05-12", "2024-05-16", False),
        ("over the past two months", "2024-03-15", "2024-05-16", False),
        ("3 days ago", "2024-05-12", "2024-05-13", False),
        ("2 weeks ago", "2024-04-29", "2024-05-06", False),
        ("on Friday", "2024-05-10", "2024-05-11", False),
        ("on Wednesday", "2024-05-15", "2024-05-16", False),
        ("last Wednesday", "2024-05-08", "2024-05-09", False),
        ("in March", "2024-03-01", "2024-04-01", True),
        ("in may", "2024-05-01", "2024-06-01", True),
        ("in December", "2023-12-01", "2024-01-01", True),
        ("in March 2023", "2023-03-01", "2023-04-01", True),
        ("in 2023", "2023-01-01", "2024-01-01", True),
        ("on 2024-03-02", "2024-03-02", "2024-03-03", True),
        ("on 2 March", "2024-03-02", "2024-03-03", True),
        ("in Q1", "2024-01-01", "2024-04-01", True),
        ("in Q3 2023", "2023-07-01", "2023-10-01", True),
        ("last March", "2024-03-01", "2024-04-01", False),
        ("last May", "2023-05-01", "2023-06-01", False),
        ("from June to September", "2023-06-01", "2023-10-01", True),
        ("between November and 2 March", "2023-11-01", "2024-03-03", True),
        ("on December 1,2023", "2023-12-01", "2023-12-02", True),
        ("since Monday", "2024-05-13", "2024-05-16", False),
        ("since last week", "2024-05-06", "2024-05-16", False),
        ("after March", "2024-04-01", "2024-05-16", True),
        ("before 2023", "1970-01-01", "2023-01-01", True),
    ],
)
def test_a_period_is_found_and_taken_out(phrase, start, end, named):
    assert find_period(f"what did we decide {phrase} about billing?", WEDNESDAY) == (
        Period(midnight(start), midnight(end), phrase, named),
        "what did we decide about billing?",
    )


@pytest.mark.parametrize(
    ("query", "rest"),
    [
        ("What changed yesterday?", "What changed?"),
        ("Last week, what broke?", "what broke?"),
        ("yesterday's commits", "commits"),
        ("today", ""),
    ],
)
def test_the_rest_of_the_query_is_tidy(query, rest):
    assert find_period(query, WEDNESDAY)[1] == rest


@pytest.mark.parametrize(
    "query",
    [
        "port 2024",
        "listening on 2024",
        "why does it fail after 2000 requests",
        "what broke in 2023.1",
        "may we drop Redis",
        "why log in may fail",
        "feedback from Jan",
        "the last release",
        "what do we use today",
        "what is due this week",
        "do we keep the last 30 days of logs",
        "plans in 2031",
        "on 2024-02-30",
        "the Friday deploy rule",
    ],
)
def test_no_period_is_found(query):
    assert find_period(query, WEDNESDAY) == (None, query)


def test_the_day_the_clocks_go_forward_is_23_hours_long():
    period, _ = find_period("yesterday", midnight("2024-03-11"))
    assert period.end.timestamp() - period.start.timestamp() == timedelta(hours=23).total_seconds()


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=6).map(" ".join))
def test_a_period_has_begun_and_is_not_empty(query):
    period, rest = find_period(query, WEDNESDAY)
    if period is None:
        assert rest == query
    else:
        assert period.start < period.end
        assert period.start <= WEDNESDAY
        assert period.phrase in query
