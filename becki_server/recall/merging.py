"""One reply from what several vaults have each answered."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from becki_server.accounts.caller import Caller
from becki_server.recall.briefing.composing import each_once
from becki_server.recall.briefing.sections import STOPPED, Plan, Title
from becki_server.recall.search import Answer
from becki_server.vault.rows import StoredRow

Sections = dict[str, list[StoredRow]]

# Every vault numbers its rows from one, so each is given a range of its own.
_RANGE = 2**48
# The project that the caller works in, whichever number it has in each vault.
_HERE = -2
_SUREST_FIRST = ("found", "unsure", "nothing")


def merged_answer(answers: Sequence[Answer], limit: int) -> Answer:
    """Each vault's order stands, so what replaced a row stays above it."""
    answers = sorted(answers, key=lambda own: _SUREST_FIRST.index(own.verdict))
    given = [answer for answer in answers if answer.rows]
    if len(given) < 2:
        return (given or answers)[0]
    lists = [answer for answer in given if not answer.is_searched]
    ranked = (_ranked(place, answer) for place, answer in enumerate(lists or given))
    rows: dict[object, StoredRow] = {}
    for _, row in heapq.merge(*ranked, key=itemgetter(0), reverse=True):
        # A reader of a team's vault keeps the same commits in their own.
        rows.setdefault(
            (row.kind, row.source_ref, row.content) if row.source else row.public_id, row
        )
    starts = {
        row + place * _RANGE: start
        for place, answer in enumerate(lists or given)
        for row, start in answer.starts.items()
    }
    return replace((lists or given)[0], rows=list(rows.values())[:limit], starts=starts, scores={})


def _ranked(place: int, answer: Answer) -> Iterator[tuple[tuple[bool, float], StoredRow]]:
    """A row that the search did not score was put above the next one that it did."""
    scores, below = [], -math.inf
    for row in reversed(answer.rows):
        below = max(below, answer.scores.get(row.id, below))
        scores.append(below if answer.is_searched else row.occurred_at.timestamp())
    for number, (row, score) in enumerate(zip(answer.rows, reversed(scores), strict=True)):
        answers_it = answer.is_searched and answer.verdict == "found" and number == 0
        yield (answers_it, score), _apart(place, row)


def merged_briefing(
    caller: Caller, briefings: Sequence[tuple[Sections, int | None]]
) -> tuple[Sections, int | None]:
    """Each comes with the project that it favours, and so does the whole."""
    if len(briefings) == 1:
        return briefings[0]
    gathered: Sections = {str(title): [] for title in Title}
    stops = []
    for place, (sections, project) in enumerate(briefings):
        for title, found in sections.items():
            rows = [_apart(place, row, project) for row in found]
            if not title.startswith(STOPPED):
                gathered[title] += rows
            elif rows:
                stops.append((title, rows))
    here = _HERE if any(project for _, project in briefings) else None
    plan = Plan(caller, [], here, is_named=False)
    latest = sorted(stops, key=lambda stop: stop[1][0].occurred_at)[-1:]
    ranked = {title: plan.ranked(Title(title), rows) for title, rows in gathered.items()}
    return each_once(dict(latest) | ranked), here


def _apart(place: int, row: StoredRow, here: int | None = None) -> StoredRow:
    def moved(number: int | None) -> int | None:
        return number and number + place * _RANGE

    return replace(
        row,
        id=row.id + place * _RANGE,
        passage=moved(row.passage),
        source=moved(row.source),
        superseded_by=moved(row.superseded_by),
        project=_HERE if here and row.project == here else moved(row.project),
    )
