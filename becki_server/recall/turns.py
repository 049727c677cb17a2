"""Ranking a turn by what was said around it.

An answer seldom repeats its question's words: they are in the turn before it.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ARRAY, BigInteger, Integer, bindparam, func, select

from becki_core.model.kinds import SPOKEN_KINDS, Kind
from becki_core.model.terms import query_terms
from becki_server.database.transactions import VaultTransaction
from becki_server.language.calendar_words import MONTH, WEEKDAY, WRITTEN_DAY
from becki_server.recall.filters import Condition
from becki_server.recall.question import Question
from becki_server.vault.entities import is_somebody
from becki_server.vault.tables import rows, sources

# The share of a turn's score that goes to itself and to its neighbours, by their distance.
_SHARES = {-2: 0.1, -1: 0.45, 0: 1.0, 1: 0.15, 2: 0.1}
_FOR_ANSWERING = 0.4
_OF_THE_BEST_IN_ITS_SOURCE = 0.6
_FOR_THE_NAMED_SPEAKER = 3.0
_FOR_THE_PERIOD = 2.0
_FOR_ENDING_BY_ASKING = -0.7
# A turn that only asks is much like the query, and answers nothing.
_SHARES_OF_A_BARE_QUESTION = {-1: 0.1, 0: 0.3, 1: 0.3, 2: 0.1}
_FOR_SPEAKING_OF_ONESELF = 0.4
_FOR_SAYING_WHEN, _FOR_SAYING_WHEN_IF_ASKED = 0.3, 1.3
_OPENING = 400
_READ = 40
_WITH_NEIGHBOURS_FETCHED = 25
# The score of the turn at this rank counts as none.
_FLOOR_RANK = 100

_ONESELF = re.compile(r"\b(?:I|[Mm][ey]|[Ww]e|[Oo]ur)\b")
_STATEMENT = re.compile(r"[.!]\s|\n")
_ASKS_WHEN = re.compile(r"when|how long", re.IGNORECASE)
_SAYS_WHEN = re.compile(
    r"\b(?:yesterday|to(?:day|night|morrow)|ago|recently|since|the other day|(?:19|20)\d\d"
    r"|(?:last|next|this|past) (?:night|week|month|year|summer|winter|spring|fall|autumn)"
    rf"|{WEEKDAY}|{WRITTEN_DAY}|in {MONTH}\b)"
)

_TURNS = select(
    *rows.c["id", "source", "position", "speaker", "occurred_at"],
    func.strpos(rows.c.content, "?") > 0,
    func.right(rows.c.content, 1) == "?",
    func.left(rows.c.content, _OPENING),
).where(rows.c.kind == Kind.PASSAGE)
_AMONG = _TURNS.where(
    rows.c.id == func.any(bindparam("ids", type_=ARRAY(BigInteger))),
    select(sources.c.kind).where(sources.c.id == rows.c.source).scalar_subquery().in_(SPOKEN_KINDS),
)
_places = (
    func.unnest(
        bindparam("sources", type_=ARRAY(BigInteger)), bindparam("positions", type_=ARRAY(Integer))
    )
    .table_valued("source", "position")
    .render_derived()
)
_AT = _TURNS.where(rows.c.source == _places.c.source, rows.c.position == _places.c.position)


class Turn(NamedTuple):
    id: int
    source: int
    position: int
    speaker: str | None
    occurred_at: datetime
    asks: bool
    ends_by_asking: bool
    opening: str


def rank_turns(
    transaction: VaultTransaction,
    question: Question,
    conditions: Sequence[Condition],
    scores: Mapping[int, float],
) -> list[int]:
    """The turns among the scored rows, and the neighbours of the best, the likeliest first."""
    found = [Turn(*own) for own in transaction.execute(_AMONG, {"ids": list(scores)})]
    if not found:
        return []
    found.sort(key=lambda turn: (-scores[turn.id], turn.id))
    floor = scores[found[:_FLOOR_RANK][-1].id]
    gains: defaultdict[tuple[int, int], float] = defaultdict(float)
    best_in: dict[int, float] = {}
    neighbours = _neighbours(transaction, conditions, found)
    named, spans = _named_speakers(question, found), question.period and question.period.spans()
    for_when = _FOR_SAYING_WHEN_IF_ASKED if _ASKS_WHEN.match(question.text) else _FOR_SAYING_WHEN
    for turn in found[:_FLOOR_RANK]:
        source, position, gain = turn.source, turn.position, scores[turn.id] - floor
        is_bare = turn.ends_by_asking and not _STATEMENT.search(turn.opening)
        if is_bare and turn.speaker in named:
            # What follows is somebody else's answer.
            gain *= _SHARES_OF_A_BARE_QUESTION[0]
        for off, share in (_SHARES_OF_A_BARE_QUESTION if is_bare else _SHARES).items():
            gains[source, position + off] += share * gain
        gains[source, position + 1] += _FOR_ANSWERING * gain * turn.asks
        best_in.setdefault(source, gain)

    def score(turn: Turn) -> float:
        return (
            gains[turn.source, turn.position]
            + _OF_THE_BEST_IN_ITS_SOURCE * best_in.get(turn.source, 0.0)
            + _FOR_THE_NAMED_SPEAKER * (turn.speaker in named)
            + _FOR_THE_PERIOD * any(start <= turn.occurred_at < end for start, end in spans or ())
            + _FOR_ENDING_BY_ASKING * turn.ends_by_asking
        )

    def by_its_words(turn: Turn) -> float:
        return (
            score(turn)
            + _FOR_SPEAKING_OF_ONESELF * bool(named and _ONESELF.search(turn.opening))
            + for_when * bool(_SAYS_WHEN.search(turn.opening.lower()))
        )

    ranked = sorted([*found, *neighbours], key=score, reverse=True)
    ranked[:_READ] = sorted(ranked[:_READ], key=by_its_words, reverse=True)
    return [turn.id for turn in ranked]


def _neighbours(
    transaction: VaultTransaction, conditions: Sequence[Condition], best_first: Sequence[Turn]
) -> list[Turn]:
    leading = best_first[:_WITH_NEIGHBOURS_FETCHED]
    wanted = {(turn.source, turn.position + off) for turn in leading for off in (-1, 1)}
    places = sorted(wanted - {(turn.source, turn.position) for turn in best_first})
    given = {"sources": [own[0] for own in places], "positions": [own[1] for own in places]}
    return [Turn(*own) for own in transaction.execute(_AT.where(*conditions), given)]


def _named_speakers(question: Question, turns: Sequence[Turn]) -> set[str]:
    speakers = {turn.speaker for turn in turns if turn.speaker and is_somebody(turn.speaker)}
    return {own for own in speakers if set(query_terms(own)) & set(question.terms)}
