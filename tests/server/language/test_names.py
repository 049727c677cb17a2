import pytest
from hypothesis import given
from hypothesis import strategies as st

from becki_server.language.names.entity import key_of
from becki_server.language.names.finding import names_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana Silva's team owns the billing service.", "Ana Silva:person billing service:service"),
        ("Zoltan prefers tabs, as does Dr. Okafor.", "Zoltan:person Okafor:person"),
        ("Co-authored-by: Ysolde Marsh <y@example.com>", "Ysolde Marsh:person"),
        ("Great job, Mark. Mark the date.", "Mark:person"),
        ("We moved from postgresql to Northwind Cloud.", "Postgres:service Northwind Cloud:name"),
        ("Go on, rewrite it in Go with the bstr crate.", "Go:library bstr:library"),
        ("Bump left-pad from 1.0 to 1.1", "left-pad:library"),
        (
            "Next.js reads ../conf/app.toml (and .env).",
            "Next.js:library conf/app.toml:file .env:file",
        ),
        (
            "`fetch_all()` in RetryPolicy hit PAY-123.",
            "fetch_all:name RetryPolicy:name PAY-123:name",
        ),
        ("Die Rechnung und die Daten liegen in Redis.", "Redis:service"),
        ("設定はconfig.yamlにある。", "config.yaml:file"),
    ],
)
def test_names_are_found_with_their_kinds(text, expected):
    assert " ".join(f"{own.name}:{own.kind}" for own in names_in(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Fix service start-up, and add a new service to the public API.",
        "## Context and Problem Statement\nStatus: Accepted",
        "Sounds good, Thanks! Will you come on Friday? Life's too short.",
        "Set `hidden` to `true` in the Settings, with `--force`, since 3b18e512dba.",
        "See https://example.com/GitHub/index.html, e.g. the and/or part.",
        "```\nclient = RedisClient(Ana)\n```",
        "There is some slack in the spring, so we go by the test framework.",
    ],
)
def test_everyday_words_are_no_names(text):
    assert list(names_in(text)) == []


@given(st.text(st.sampled_from("Aa `.-_/@:'’\n#+é請ß") | st.characters(), max_size=60))
def test_any_text_gives_keys_that_its_names_lead_back_to(text):
    assert all(own.key == key_of(own.name) for own in names_in(text))
