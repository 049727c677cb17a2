from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becki_core.model.text import decode_text
from becki_core.sources.notes import read_note

SAVED = datetime(2026, 5, 6, 7, 8, tzinfo=UTC)
FRONT = """---
title: "Café: the plan"
date: 2026-03-04
tags: [Work/Menu, food]
aliases:
  - Bistro
related: "[[Suppliers]]"
open: no
---
"""
BODY = """Why we do this.

# Café: the plan
## Hours

From 10:30, see [[Staff/Rota|the rota]]. #Shifts

---

## Menu
Soup.
"""


def read(text, path="Plans/Café.md"):
    return read_note(path, text, SAVED)


def texts(text):
    return [passage.text for passage in read(text).passages]


def noon(*day):
    return datetime(*day, 12, tzinfo=UTC)


def test_a_note_is_read_by_section():
    source = read(FRONT + BODY)
    assert (source.kind, source.ref, source.paths) == ("note", "Plans/Café.md", ["Plans/Café.md"])
    assert (source.title, source.occurred_at) == ("Café: the plan", noon(2026, 3, 4))
    assert source.names == ["plans/café", "café", "bistro"]
    first, hours, menu = source.passages
    assert first.text == (
        "date: 2026-03-04\naliases: Bistro\nrelated: [[Suppliers]]\nopen: no\n\nWhy we do this."
    )
    assert (first.ref, first.links) == ("Plans/Café.md", ["suppliers"])
    assert hours.text.startswith("# Café: the plan\n## Hours\n\nFrom 10:30")
    assert (hours.ref, hours.title) == ("Plans/Café.md#Hours", "Café: the plan > Hours")
    assert (hours.tags, hours.links) == (["work/menu", "work", "food", "shifts"], ["staff/rota"])
    assert menu.text == "## Menu\nSoup."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_how_it_was_saved_changes_nothing(encoding, newline):
    raw = (FRONT + BODY).replace("\n", newline).encode(encoding)
    assert read(decode_text(raw), "Plans/Cafe\u0301.md") == read(FRONT + BODY)


@pytest.mark.parametrize(
    ("clean", "broken"),
    [
        ('"Café: the plan"', "Café: the plan"),
        ('"Café: the plan"', '"Café: the plan'),
        ("  - Bistro", "\t- Bistro"),
        ("date: ", "date:\t"),
        ("date: ", "Date:"),
        ("food]", "food"),
        ("[Work/Menu, food]", "#Work/Menu #food"),
        ("[Work/Menu, food]", "[#Work/Menu, #food]"),
        ('"[[Suppliers]]"', "[[Suppliers]]"),
        ("open: no\n", "open: no\ncreated: {{date}}\n"),
        ("open: no\n", "open: no\n\n# A comment\n\nempty:\n"),
        ("no\n---\n", "no\n"),
        ("no\n---\n", "no\n\n"),
        ("---\ntitle", "\n--- \ntitle"),
    ],
)
def test_broken_front_matter_gives_what_the_clean_one_gives(clean, broken):
    assert clean in FRONT
    assert read(FRONT.replace(clean, broken) + BODY) == read(FRONT + BODY)


def test_no_break_spaces_are_spaces():
    assert read((FRONT + BODY).replace(" ", "\xa0")) == read(FRONT + BODY)


def test_aliases_of_yaml_are_not_expanded():
    bomb = "".join(f"k{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
    assert texts(f"---\nk0: &a0 x\n{bomb}---\nBody") == ["k0: x\n\nBody"]


def test_a_rule_at_the_top_is_no_front_matter():
    assert texts("---\nJust some words.\n\n---\nMore.") == ["---\nJust some words.\n\n---\nMore."]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.md", "---\ncreated: 2026-01-02T10:00+02:00\n---", datetime(2026, 1, 2, 8, tzinfo=UTC)),
        ("2026-01-02.md", "---\ndate: 2026-13-45\n---\nx", noon(2026, 1, 2)),
        ("a.md", '+++\ndate = "2026-01-02"\n+++\nx', noon(2026, 1, 2)),
        ("2025-01-01.md", "# A\n\n* **Date:** 2 January 2026", noon(2026, 1, 2)),
        ("a.md", "# A\n## Date\n\nJan 2nd, 2026", noon(2026, 1, 2)),
        ("a.md", "# A\n## Changelog\n\n- 2026-01-02: First draft", noon(2026, 1, 2)),
        ("a.md", "Date: 25/01/2026", noon(2026, 1, 25)),
        ("a.md", "Date: 02/01/2026", SAVED),
        ("a.md", "```\nDate: 2026-01-02\n```", SAVED),
        ("202601021530 Idea.md", "x", noon(2026, 1, 2)),
        ("Journal/2026/01/02.md", "x", noon(2026, 1, 2)),
    ],
)
def test_the_date(path, text, expected):
    assert read(text, path).occurred_at == expected


def test_the_title_is_the_first_top_heading_or_the_file_name():
    assert read("## Small\nx\n\nThe **[big](http://x.test)** one\n===\ny").title == "The big one"
    assert read("```\n# comment\n```").title == "Café"


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("| [[notes/foo\\|Foo]] |", ["notes/foo"]),
        ("[[A#Part]] ![[B.md#^block]] [[Node.js]] [[#Here]]", ["a", "b", "node.js"]),
        ('[x](My%20Note.md#top "t") [y](<../Up (1).md>)', ["plans/my note", "up (1)"]),
        ("[x](/docs/a.md) [[../b]]\n\n[y]: c.md", ["docs/a", "b", "plans/c"]),
        ("![[a.png]] [x](b.pdf) [y](https://x.test/a.md) [z](../../out.md) [s](a.py)", []),
        ("`[[a]]`\n\n```\n[[b]]\n```", []),
    ],
)
def test_links(text, links):
    assert read(text).passages[0].links == links


def test_what_only_looks_like_a_tag():
    text = "#12 \\#no `a #code` [[A #b]] x.test/#c #1a2b3c #日本語。 #y2026,\n\n    #include"
    assert read(text).passages[0].tags == ["日本語", "y2026"]


def test_a_decision_record_is_also_called_by_its_number():
    assert "docs/adr/#7" in read("## Decision\nx", "docs/ADR/0007-queues.md").names
    assert "log/#7" in read("# ADR-007: Queues", "log/queues.md").names
    assert read("Hello", "07-intro.md").names == ["07-intro"]
    assert read("A decision", "2026-01-02.md").names == ["2026-01-02"]


def test_comments_are_dropped_but_not_from_code():
    assert texts("a %%b%%c\n<!--\n# Hidden\n\n#tag\n-->\nd\n%%\ne\n\nf\n%%") == ["a c\nd"]
    for kept in ("```\n%% a\n%% b\n```", "`<!--` a `-->`", "a <!-- b", "5%% a\n\n6%% b"):
        assert texts(kept) == [kept]


@pytest.mark.parametrize("text", ["", " \n\n", "---\n---\n", "---\ntags: a\n---\n", "%% a %%"])
def test_an_empty_note_has_no_passages(text):
    assert texts(text) == []


def test_a_last_heading_with_no_body_is_kept():
    assert texts("# A\nx\n## B\n") == ["# A\nx\n## B"]
    assert texts("# A") == ["# A"]


def test_a_long_section_is_cut_between_items_and_not_in_code():
    items = "".join(f"- item {n}\n  - {'word ' * 20}end\n" for n in range(100))
    code = "```\n" + "line\n\n" * 800 + "```"
    *pieces, last = texts(f"# A\n{items}\n{code}")
    assert last == code
    assert "\n".join(pieces) == f"# A\n{items}".rstrip()
    assert all(piece.startswith("- item") and len(piece) <= 3_000 for piece in pieces[1:])


def test_a_very_long_note_is_cut_as_a_short_one_is():
    section = "## Day\n\n- a\n- b\n\n```\n# no heading\n```"
    assert texts(f"{section}\n" * 3_000) == [section] * 3_000


MARKS = ["\n", "\n\n", "# ", "- ", "> ", "```", "    ", "===", "[[", "]]", "(", "word", "\u2028"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(MARKS), max_size=40).map("".join))
def test_no_word_is_lost_or_doubled(text):
    passages = texts(text)
    assert all(passage.strip() and passage in text for passage in passages)
    assert "".join(passages).count("word") == text.count("word")
