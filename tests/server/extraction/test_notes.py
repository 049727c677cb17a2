from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from becki_core.model.sources import screen_source
from becki_core.sources.notes import read_note
from becki_server.extraction.notes import find_in_note

RECORD = "docs/adr/0003-queue.md"
NYGARD = """# 3. Keep jobs in Postgres

Date: 2026-03-04
Issue: OPS-12

## Status

{status}

## Context

Jobs were lost whenever the broker restarted.

## Decision

We will keep jobs in Postgres, as
`server/jobs/` and [the worker](../../server/worker.py) do.

## Consequences

Payloads are `application/json`, and `retry()` sends them again. See [2](0002-broker.md).
"""
MADR = """---
status: accepted
supersedes: 2
---
# Where jobs are kept

## Context and Problem Statement

Where should jobs wait?

## Decision Outcome

Chosen option: "Postgres", because {reason}

### Consequences

* Bad, because it polls.

## Pros and Cons of the Options

### Redis

* Good, because it is fast.

### Postgres

* Good, because it is there already.
* Bad, because it is slower.
"""


def read(text, path):
    return screen_source(read_note(path, text, datetime(2026, 1, 1, tzinfo=UTC)))


def find(text, path="Garden.md"):
    source = read(text, path)
    passages = [passage.text for passage in source.passages]
    found = find_in_note(path, source.title, passages)
    assert all(one.quote and one.quote in passages[one.position] for one in found)
    return found


def record(status):
    return find(NYGARD.format(status=status), RECORD)


def test_tasks_in_every_kind_of_list():
    found = find(
        "- [ ] Buy seeds\n* [x] Dig\n1. [/] Sow\n+ [-] Weed\n- [ ] ~~Rake~~\n\n"
        "> [!todo]\n> - [ ] Mend the\n>   fence\n\n- [ ] 水をやる"
    )
    assert {one.kind for one in found} == {"open_loop"}
    assert [(one.content, one.is_done) for one in found] == [
        ("Buy seeds", False),
        ("Dig", True),
        ("Sow", False),
        ("Weed", True),
        ("Rake", True),
        ("Mend the fence", False),
        ("水をやる", False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "```\n- [ ] Dig\n```",
        "````\n```\n- [ ] Dig\n```\n````",
        "> ~~~\n> - [ ] Dig\n> ~~~",
        "- a\n  ```\n  - [ ] Dig\n  ```",
        pytest.param("```\n" + "filler\n" * 2_000 + "- [ ] Dig\n```", id="long fence"),
        "- [ ]\n- [ ] \n- [ ] ...",
        "- [ ] {{task}}\n- [ ] <% tp.file.cursor() %>\n- [ ] Task 1\n- [ ] <what to do>",
        "- [x](a.md) is a link\n- [?] Perhaps",
        "- [ ] [forgotten]",
    ],
)
def test_no_task(text):
    assert find(text) == []


@pytest.mark.parametrize(
    "fields", ["📅 2026-04-05", "⏫ 🔁 every week 📅 2026-04-05 ^a1", "[due:: 2026-04-05]"]
)
def test_a_task_keeps_its_quote_when_it_is_dated_and_ticked(fields):
    [bare] = find("- [ ] Call [[Ana]] #home")
    [dated] = find(f"- [ ] Call [[Ana]] #home {fields}")
    [done] = find("- [x] Call [[Ana]] #home 📅 2026-13-45 ✅ 2026-04-06")
    assert bare.quote == dated.quote == done.quote == "Call [[Ana]] #home"
    assert (dated.content, dated.due, dated.tags) == ("Call Ana #home", date(2026, 4, 5), ["home"])
    assert (done.is_done, done.due) == (True, None)


def test_markup_leaves_a_task_but_not_its_code():
    [task] = find("- [ ] **Check** `f(**a[0][1])` in [the guide][1]")
    assert task.content == "Check `f(**a[0][1])` in the guide"


def test_a_recurring_task_is_open_while_one_turn_is():
    [task] = find("- [x] Water 📅 2026-04-01\n- [ ] Water 📅 2026-04-08\n- [x] Water")
    assert (task.is_done, task.due) == (False, date(2026, 4, 8))


def test_a_task_is_titled_by_its_parent_or_heading():
    found = find("## Pond\n- [ ] Fit the pump\n\t- [ ] Order it\n## To do\n- [ ] Rest")
    assert [one.title for one in found] == ["Garden > Pond", "Garden > Fit the pump", "Garden"]


@pytest.mark.parametrize(
    ("path", "lead"),
    [
        ("CONTRIBUTING.md", ""),
        ("docs/release-checklist.md", ""),
        ("docs/release.md", "## Friday"),
        ("ops/runbooks/restore.md", ""),
        ("README.md", "## Before you submit\n### Code"),
        ("README.md", "Please make sure that:"),
    ],
)
def test_a_procedure_is_nobodys_open_loop(path, lead):
    assert find(f"{lead}\n- [ ] Run the tests", path) == []


def test_own_tasks_beside_a_procedure_count():
    text = "## Review checklist\n- [ ] Read it\n- [ ] Sign 📅 2026-04-05\n## Roadmap\n- [ ] Sync"
    assert [one.quote for one in find(text, "README.md")] == ["Sign", "Sync"]
    assert len(find("- [ ] Book the van", "Moving checklist.md")) == 1


@pytest.mark.parametrize(
    "status",
    [
        "Accepted",
        "",
        "✅ **Approved** in March",
        "Proposed → Accepted",
        "Partly superseded by ADR-9",
    ],
)
def test_an_accepted_record_is_one_decision(status):
    [one] = record(status)
    assert (one.kind, one.title, one.is_done) == ("decision", "Keep jobs in Postgres", False)
    assert one.content == "We will keep jobs in Postgres, as `server/jobs/` and the worker do."
    assert one.why == "Jobs were lost whenever the broker restarted."
    assert one.paths == ["server/jobs", "server/worker.py"]


@pytest.mark.parametrize(
    "status", ["Proposed", "Draft, not yet accepted", "Parked", "Accepted | Rejected | Deprecated"]
)
def test_an_undecided_record_gives_nothing(status):
    assert record(status) == []


def test_a_rejected_record_is_a_dead_end():
    [one] = record("Rejected. The database is already at its limit.")
    assert (one.kind, one.why) == ("dead_end", "The database is already at its limit.")
    assert one.content.startswith("Rejected: We will keep jobs")


def test_a_deprecated_record_is_done():
    [one] = record("~~Accepted~~ Deprecated")
    assert (one.is_done, one.superseded_by) == (True, [])


@pytest.mark.parametrize(
    "status",
    [
        "Superseded by [7. See to streams](0007-streams.md)",
        "Superceded by ADR-7",
        "Accepted\n\nSuperseded by\n[[0007-streams]]",
        "Superseded by 0007-streams.md",
        "Superseded by [ADR 0007](https://example.test/adr/7)",
    ],
)
def test_a_superseded_record_names_its_successor(status):
    [one] = record(status)
    [name] = one.superseded_by
    assert one.is_done
    assert one.quote == record("Accepted")[0].quote
    assert name in read(NYGARD, "docs/adr/0007-streams.md").names
    assert name not in read(NYGARD, "docs/adr/0008-other.md").names


def test_amending_is_not_superseding():
    [one] = record("Accepted, supersedes ADR-1 and ADR-2, amends ADR-5")
    assert (one.supersedes, one.is_done) == (["docs/adr/#1", "docs/adr/#2"], False)


def test_a_chosen_option_with_its_reason():
    [one] = find(MADR.format(reason="it commits with the data."), RECORD)
    assert one.content == "Where jobs are kept: Postgres."
    assert one.why == 'Chosen option: "Postgres", because it commits with the data.'
    assert one.supersedes == ["docs/adr/#2"]


@pytest.mark.parametrize(
    ("reason", "why"),
    [
        ("\n\n* it is safe\n* it is simple", "because\nit is safe\nit is simple"),
        ("comes out best (see below).", "Good, because it is there already."),
    ],
)
def test_a_reason_given_further_down(reason, why):
    assert find(MADR.format(reason=reason), RECORD)[0].why.endswith(why)


@pytest.mark.parametrize(
    "layout",
    [
        "**Status:** {}\n**Decision:** Use tabs.\n**Why:** They are shorter.",
        "- Status: {}\n\nDecision\n--------\nUse tabs.\n\nRationale\n---\nThey are shorter.",
        "| Status | {} |\n|--|--|\n## 1. Context\nThey are shorter.\n## 2. Decision\nUse tabs.",
        "| Status | Date |\n|--|--|\n| {} | May |\n"
        "## Why\nThey are shorter.\n## Decision\nUse tabs.",
    ],
)
def test_home_made_layouts(layout):
    [one] = find("# Tabs\n\n" + layout.format("Accepted"))
    assert (one.content, one.why) == ("Use tabs.", "They are shorter.")
    assert find("# Tabs\n\n" + layout.format("Proposed")) == []


def test_a_short_record_needs_no_headings():
    [one] = find("# Tabs\n- Status: accepted\n\nSome like spaces. We will use tabs.", RECORD)
    assert one.content == "We will use tabs."


def test_a_log_holds_several_records():
    log = "".join(
        f"## ADR-{n}: {name}\nStatus: {status}\n### Decision\nUse {name}.\n"
        for n, (name, status) in enumerate(
            [("Go", "accepted"), ("C", "draft"), ("Lua", "rejected")]
        )
    )
    found = find(f"# Log\n{log}")
    assert [(one.kind, one.title) for one in found] == [("decision", "Go"), ("dead_end", "Lua")]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("docs/adr/README.md", "# Records\nWe will keep them here."),
        ("Trees.md", "## Decision\nA node that splits the data."),
        (RECORD, "## Context\nJobs get lost.\n## Decision\nTBD"),
        (RECORD, "```\n## Context\nJobs get lost.\n## Decision\nKeep them.\n```"),
        (RECORD, "## Context\nJobs get lost.\n## Decision\n[forgotten] It is simple."),
    ],
)
def test_no_record(path, text):
    assert find(text, path) == []


def test_forgotten_sentences_are_skipped():
    text = "## Context\n[forgotten]\n\nJobs get lost.\n## Decision\nUse a queue. [forgotten]"
    [one] = find(text, RECORD)
    assert "forgotten" not in one.content
    assert one.why == "Jobs get lost."


PIECES = [
    *("\n", "\n\n", "  ", "> ", "- ", "- [ ] ", "```", "---", "| ", "## ", "**", "📅 2026-01-02"),
    *("Decision", "Decision: ", "Status: ", "accepted", "Context", "Dig it. ", "because"),
]


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_every_finding_has_a_quote_of_its_own(text):
    found = find(f"## Context\nSome.\n## Decision\n{text}", RECORD)
    assert len({(one.kind, one.quote) for one in found}) == len(found)
    assert all(one.content for one in found)
