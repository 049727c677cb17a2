"""Asks the heads which remarks carry an item.

What is plainly spoken counts wherever it comes. A long meeting also settles things less plainly,
so there the talk around a remark is weighed too.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from becki_core.model.kinds import Kind
from becki_server.extraction.meetings.context import context_features
from becki_server.extraction.meetings.exchanges import Exchange
from becki_server.extraction.meetings.guards import is_question, is_readable, may_be, says_decided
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
from becki_server.extraction.meetings.speech import without_opening
from becki_server.language.embedder import Embedder

LONG_MEETING_REMARKS = 120
FEWEST_WORDS = 3

_SHORTLIST_LENGTH = 100
_EMBEDDED_CHARACTERS = 200
# These are logits. The four columns follow `KINDS`.
_SHORTLISTED = -3.0
_NEEDED = np.array([0.0, 0.0, 0.3, 0.3])
_MORE_BY_WORDING_ALONE = 0.3
_NEEDED_IN_CONTEXT = {Kind.DECISION: -1.0, Kind.COMMITMENT: -0.5}
_CERTAIN = 100.0
_SUPPOSING = frozenset({"if", "unless", "suppose", "imagine", "maybe", "perhaps"})
# Without one of these, a remark describes something rather than settles it.
_SETTLING = frozenset(
    {"will", "going", "should", "must", "let", "want", "need", "needs", "to", "go", "agree"}
)


@dataclass(frozen=True)
class Pick:
    at: int
    kind: Kind
    # How far past its threshold it is.
    margin: float
    is_plain: bool


def picks_of(
    meeting: Meeting, exchanges: Mapping[int, Exchange], heads: MeetingHeads, embedder: Embedder
) -> list[Pick]:
    """At most one for each remark: the plainly spoken first, then the likeliest."""
    texts = [remark.text for remark in meeting.remarks]
    wordings = list(meeting.wordings)
    for at, exchange in exchanges.items():
        texts[at], wordings[at] = exchange.plainly, meeting.wording(exchange.plainly)
    rows = [active_rows(wording.general, heads.feature_rows) for wording in wordings]
    stated = [at for at in range(len(texts)) if _is_stated(meeting, at, texts[at], wordings[at])]
    logits = wording_logits(heads.plain, rows)

    picks = [
        Pick(at, Kind.DECISION, _CERTAIN, True) for at in stated if says_decided(wordings[at].words)
    ]
    likely = [at for at in stated if logits[at, :MECHANICS].max() > _SHORTLISTED]
    likely = [at for at in likely if any(may_be(kind, wordings[at].words) for kind in KINDS)]
    likely.sort(key=lambda at: -logits[at, :MECHANICS].max())
    margins = logits[:, :MECHANICS] - _NEEDED - _MORE_BY_WORDING_ALONE
    if embedder.name == heads.embedder_name and (shortlist := likely[:_SHORTLIST_LENGTH]):
        vectors = embedder.embed_passages([embedded_text(texts[at]) for at in shortlist])
        meaning = wording_logits(heads.meaning, [rows[at] for at in shortlist])
        meaning += vectors @ heads.meaning[len(heads.feature_rows) : -1]
        logits[shortlist] = (logits[shortlist] + meaning) / 2
        margins[shortlist] = logits[shortlist, :MECHANICS] - _NEEDED
    for at in likely:
        kind, margin = KINDS[margins[at].argmax()], float(margins[at].max())
        if margin > 0 and may_be(kind, wordings[at].words):
            picks.append(Pick(at, kind, margin, True))
    if len(texts) >= LONG_MEETING_REMARKS:
        on_business = [at for at in stated if logits[at, MECHANICS] < 0]
        discussion = wording_logits(heads.discussion, rows)
        picks += _discussed(meeting, on_business, wordings, discussion, heads)

    best: dict[int, Pick] = {}
    for pick in sorted(picks, key=lambda pick: (not pick.is_plain, -pick.margin)):
        if pick.at not in exchanges or exchanges[pick.at].kind == pick.kind:
            best.setdefault(pick.at, pick)
    return list(best.values())


def embedded_text(text: str) -> str:
    return without_opening(text)[:_EMBEDDED_CHARACTERS]


def _discussed(
    meeting: Meeting, among: list[int], wordings: list[Wording], logits: Matrix, heads: MeetingHeads
) -> list[Pick]:
    logits = context_features(meeting, logits) @ heads.context[:-1] + heads.context[-1]
    return [
        Pick(at, kind, margin, False)
        for at in among
        for column, kind in enumerate(DISCUSSED_KINDS)
        if (margin := float(logits[at, column]) - _NEEDED_IN_CONTEXT[kind]) > 0
        and wordings[at].subjects
        and may_be(kind, wordings[at].words)
        and (kind != Kind.DECISION or not _SETTLING.isdisjoint(wordings[at].words))
    ]


def _is_stated(meeting: Meeting, at: int, text: str, wording: Wording) -> bool:
    if len(wording.words) < FEWEST_WORDS or is_question(text, wording.words):
        return False
    for other in meeting.before(at)[:1]:
        lead = meeting.remarks[other]
        runs_on = lead.speaker == meeting.remarks[at].speaker and lead.text.endswith(",")
        if runs_on and not _SUPPOSING.isdisjoint(meeting.wordings[other].words[:1]):
            return False
    return is_readable(text)
