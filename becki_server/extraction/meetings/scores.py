"""Asks the heads which remarks carry an item.

What is plainly spoken counts wherever it comes. A long meeting also settles things less plainly,
so there the talk around a remark is weighed too.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from becki_core.model.kinds import Kind
from becki_server.extraction.meetings.context import context_features, standing
from becki_server.extraction.meetings.exchanges import Exchange
from becki_server.extraction.meetings.guards import (
    is_question,
    is_readable,
    may_be,
    says_chosen,
    says_decided,
)
from becki_server.extraction.meetings.heads import (
    DISCUSSED_KINDS,
    KINDS,
    MECHANICS,
    Matrix,
    MeetingHeads,
    active_rows,
    wording_logits,
)
from becki_server.extraction.meetings.meeting import Meeting, Wording
from becki_server.extraction.meetings.open_loops import leaves_open
from becki_server.extraction.meetings.speech import without_opening
from becki_server.language.embedder import Embedder

FEWEST_WORDS = 3

_LONG_MEETING_REMARKS = 120
_MOST_EMBEDDED = 100
_EMBEDDED_CHARACTERS = 200
# These are logits. The more that is said, the more remarks pass by chance, so the bar rises.
_SHORTLISTED = -2.5
_NEEDED_BY_REMARKS = ((60, 400), (-0.4, 0.7))
_MORE_NEEDED = {Kind.DEAD_END: 0.4, Kind.OPEN_LOOP: 0.4}
_MORE_BY_WORDING_ALONE = 0.4
_NEEDED_IN_CONTEXT = {Kind.DECISION: -0.85, Kind.COMMITMENT: -0.8}
_CREDIBLE = {Kind.DECISION: -4.0, Kind.COMMITMENT: -2.4}

_SUPPOSING = frozenset({"if", "unless", "suppose", "imagine", "maybe", "perhaps"})
# Without one of these, a remark describes something rather than settles it.
_SETTLING = frozenset({"will", "going", "go", "should", "must", "let", "want", "agree", "<money>"})


@dataclass(frozen=True)
class Pick:
    at: int
    kind: Kind
    # How far past its threshold it is.
    margin: float
    is_plain: bool


class _Statement(NamedTuple):
    text: str
    wording: Wording
    rows: list[int]


def picks_of(
    meeting: Meeting, exchanges: Mapping[int, Exchange], heads: MeetingHeads, embedder: Embedder
) -> list[Pick]:
    """At most one for each remark: the plainly spoken first, then the likeliest."""
    rows = [active_rows(wording.general, heads.feature_rows) for wording in meeting.wordings]
    stated = {}
    for at, remark in enumerate(meeting.remarks):
        said = _Statement(remark.text, meeting.wordings[at], rows[at])
        if at in exchanges:
            text = exchanges[at].plainly
            wording = meeting.wording(text)
            said = _Statement(text, wording, active_rows(wording.general, heads.feature_rows))
        if _is_stated(meeting, at, said):
            stated[at] = said
    plain = wording_logits(heads.plain, [said.rows for said in stated.values()])
    logits = dict(zip(stated, plain, strict=True))

    discussed = []
    if len(rows) >= _LONG_MEETING_REMARKS:
        discussed = _discussed(meeting, stated, wording_logits(heads.discussion, rows), heads)
    likely = _likely(stated, logits)
    shortlist = list(dict.fromkeys([*(pick.at for pick in discussed), *likely]))
    judged = _judged(stated, logits, shortlist, heads, embedder)

    picks = [
        Pick(at, Kind.DECISION, math.inf, is_plain=True)
        for at, said in stated.items()
        if says_decided(said.wording.words) or says_chosen(said.wording.general)
    ]
    left_open = (at for at in range(len(rows)) if leaves_open(meeting, at))
    picks += [Pick(at, Kind.OPEN_LOOP, math.inf, is_plain=True) for at in left_open]
    needed = float(np.interp(len(rows), *_NEEDED_BY_REMARKS))
    for at in likely:
        kind = KINDS[judged[at][:MECHANICS].argmax()]
        margin = float(judged[at][:MECHANICS].max()) - needed - _MORE_NEEDED.get(kind, 0)
        if margin > 0 and may_be(kind, stated[at].wording.words):
            picks.append(Pick(at, kind, margin, is_plain=True))
    picks += [pick for pick in discussed if _is_credible(meeting, pick, judged[pick.at])]

    best: dict[int, Pick] = {}
    for pick in sorted(picks, key=lambda pick: (not pick.is_plain, -pick.margin)):
        if pick.at not in exchanges or exchanges[pick.at].kind == pick.kind:
            best.setdefault(pick.at, pick)
    return list(best.values())


def embedded_text(text: str) -> str:
    return without_opening(text)[:_EMBEDDED_CHARACTERS]


def _likely(stated: Mapping[int, _Statement], logits: Mapping[int, Matrix]) -> list[int]:
    best = {at: float(logits[at][:MECHANICS].max()) for at in stated}
    ranked = sorted((at for at in stated if best[at] > _SHORTLISTED), key=lambda at: -best[at])
    return [at for at in ranked if any(may_be(kind, stated[at].wording.words) for kind in KINDS)]


def _judged(
    stated: Mapping[int, _Statement],
    logits: Mapping[int, Matrix],
    shortlist: list[int],
    heads: MeetingHeads,
    embedder: Embedder,
) -> dict[int, Matrix]:
    """The shortlist's logits, with meaning weighed in for as many as are worth embedding."""
    judged = {at: logits[at] - _MORE_BY_WORDING_ALONE for at in shortlist}
    if embedder.name == heads.embedder_name and (first := shortlist[:_MOST_EMBEDDED]):
        vectors = embedder.embed_passages([embedded_text(stated[at].text) for at in first])
        meaning = wording_logits(heads.meaning, [stated[at].rows for at in first])
        meaning += vectors @ heads.meaning[len(heads.feature_rows) : -1]
        judged |= {at: (logits[at] + own) / 2 for at, own in zip(first, meaning, strict=True)}
    return judged


def _discussed(
    meeting: Meeting, stated: Mapping[int, _Statement], logits: Matrix, heads: MeetingHeads
) -> list[Pick]:
    logits = context_features(meeting, logits) @ heads.context[:-1] + heads.context[-1]
    standings = dict(zip(DISCUSSED_KINDS, map(standing, logits.T), strict=True))
    return [
        Pick(at, kind, margin, is_plain=False)
        for at, (_, wording, _) in stated.items()
        for kind in DISCUSSED_KINDS
        if (margin := float(standings[kind][at]) - _NEEDED_IN_CONTEXT[kind]) > 0
        and wording.subjects
        and may_be(kind, wording.words)
        and (kind != Kind.DECISION or not _SETTLING.isdisjoint(wording.general))
    ]


def _is_credible(meeting: Meeting, pick: Pick, logits: Matrix) -> bool:
    """Context favours whatever is said at the close, even "prices will rise"."""
    if logits[MECHANICS] > 0:
        return False
    if pick.kind == Kind.COMMITMENT and (
        "you" in meeting.wordings[pick.at].words
        or meeting.people.names_attendee(meeting.remarks[pick.at].text)
    ):
        return True
    return bool(logits[KINDS.index(pick.kind)] > _CREDIBLE[pick.kind])


def _is_stated(meeting: Meeting, at: int, said: _Statement) -> bool:
    text, wording, _ = said
    if len(wording.words) < FEWEST_WORDS or is_question(text, wording.words):
        return False
    for other in meeting.before(at)[:1]:
        lead = meeting.remarks[other]
        runs_on = lead.speaker == meeting.remarks[at].speaker and lead.text.endswith(",")
        if runs_on and not _SUPPOSING.isdisjoint(meeting.wordings[other].words[:1]):
            return False
    return is_readable(text)
