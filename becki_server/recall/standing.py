"""What a row counts for whatever it says, on the scale of the fused score."""

import re
from datetime import UTC, datetime, timedelta

from becki_core.model.kinds import SPOKEN_KINDS, Kind, Status
from becki_server.language.periods import Period
from becki_server.recall.question import Question
from becki_server.vault.rows import StoredRow

_FRESH_FOR, _SINKS_OVER = timedelta(days=90), timedelta(days=640)
_DEEPEST_SINKING = 0.25
_REASON = re.compile(
    r"\b(?:because|since|so that|so we|due to|in order to|to (?:avoid|prevent|allow)|otherwise"
    r"|as (?:it|we|they|this|the)|(?:this|which|that) (?:means|allows|avoids|prevents|makes|lets)"
    r"|no longer|instead|however)\b",
    re.IGNORECASE,
)


def standing(
    row: StoredRow, question: Question, favoured_project: int | None, last_used: datetime | None
) -> float:
    reasons = (
        (not row.is_passage, 0.3),
        (not row.is_passage and not row.inferred, 0.4),
        (row.kind in question.kinds, 1.5 if question.wants_items else 0.3),
        (row.project is not None and row.project == favoured_project, 0.5),
        (question.wants_reason and _gives_reason(row), 1.0),
        (_is_of_the_latest(row, question.period), 0.5),
        (row.pinned, 0.3),
        (row.status == Status.RESOLVED, -0.5),
        (row.branch is not None, -0.3),
    )
    return sum(worth for holds, worth in reasons if holds) - _staleness(row, last_used)


def _is_of_the_latest(row: StoredRow, period: Period | None) -> bool:
    return period is not None and period.start <= row.occurred_at < period.end


def _staleness(row: StoredRow, last_used: datetime | None) -> float:
    """A guess that nobody has confirmed or needed sinks with age, to just above its passage."""
    if not row.inferred or row.pinned:
        return 0.0
    idle = datetime.now(UTC) - max(row.occurred_at, last_used or row.occurred_at)
    return _DEEPEST_SINKING * min(max((idle - _FRESH_FOR) / _SINKS_OVER, 0.0), 1.0)


def _gives_reason(row: StoredRow) -> bool:
    # Speech and decision records give reasons in words that no list foresees.
    if row.source_kind in SPOKEN_KINDS or (row.kind == Kind.DECISION and row.source is None):
        return True
    return bool(row.why or _REASON.search((row.passage_text or row.content)[:4_000]))
