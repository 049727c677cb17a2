"""Where a remark stands in a long discussion, as numbers that name no topic."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from becki_server.extraction.meetings.heads import Matrix
from becki_server.extraction.meetings.meeting import Meeting
from becki_server.extraction.meetings.speech import Remark

_ASSENT = frozenset({"yeah", "yes", "okay", "right", "sure", "agree", "agreed", "good", "fine"})
_SIGNS = (
    frozenset({"decide", "decided", "decision", "decisions", "agree", "agreed", "conclusion"}),
    frozenset({"next", "meeting", "<when>"}),
    frozenset({"<person>"}),
    frozenset({"?"}),
    frozenset({"we"}),
    frozenset({"you", "your"}),
    frozenset({"will", "going"}),
    frozenset({"maybe", "could", "might", "if", "would"}),
    frozenset({"no", "not"}),
    frozenset({"<number>"}),
)
_NEAR = 25
_LEAST_LOGIT = -6
_OWN_SHARE, _NEIGHBOURS_SHARE, _RIVALS_SHARE = 0.7, 1.5, 0.3
_LEADERS = 8
# Without a floor, a meeting that settles nothing would have its small talk promoted.
_WEAKEST_LEADERS = -2.0


def context_features(meeting: Meeting, logits: Matrix) -> Matrix:
    """A row for each remark, given the `discussion` heads' logits for them all."""
    remarks, said = meeting.remarks, meeting.wordings
    setting = _setting(remarks, [each.general for each in said], [each.subjects for each in said])
    return np.hstack([setting, _neighbourhood(logits), _rivalry(logits)])


def standing(logits: Matrix) -> NDArray[np.float64]:
    """One `context` head's logits, raised by likely neighbours and lowered by strong rivals.

    An item is seldom said in one breath, and a meeting that states its items clearly has few
    others hidden in its talk.
    """
    chance = _chance(logits)
    pooled = _OWN_SHARE * chance + _NEIGHBOURS_SHARE * _around(chance, -2, 2)
    return np.log(pooled + 1e-6) - _RIVALS_SHARE * max(_leaders(logits), _WEAKEST_LEADERS)


def _setting(
    remarks: Sequence[Remark], general: Sequence[list[str]], subjects: Sequence[set[str]]
) -> Matrix:
    """Each remark's place, its speaker's part, the talk around it and its subject."""
    count = len(remarks)
    at = np.arange(count)
    lengths = np.array([len(words) for words in general], dtype=float)
    talk: Counter[str | None] = Counter()
    for remark, words in zip(remarks, general, strict=True):
        talk[remark.speaker] += len(words)
    opener = Counter(remark.speaker for remark in remarks[:30]).most_common(1)[0][0]
    share = np.array([talk[remark.speaker] for remark in remarks]) / max(*talk.values(), 1)
    changes = np.array([remarks[max(n - 1, 0)].speaker != remarks[n].speaker for n in range(count)])
    assents = np.array([len(words) <= 2 and set(words) <= _ASSENT for words in general])
    place = at / count
    columns = [
        *(np.exp(-(((place - centre) / 0.12) ** 2)) for centre in (0, 0.2, 0.4, 0.6, 0.8, 1)),
        np.log(count - at),
        np.full(count, np.log(count)),
        share,
        np.array([remark.speaker == opener for remark in remarks]),
        np.log1p(lengths),
        _around(np.log1p(lengths), -5, 5),
    ]
    for sign in (changes, assents):
        columns += [_around(sign, *reach) for reach in ((-3, 0), (1, 3), (-15, 15))]
    for marks in _SIGNS:
        sign = np.array([not marks.isdisjoint(words) for words in general])
        columns += [sign, *(_around(sign, *reach) for reach in ((-4, -1), (1, 4), (-20, 20)))]
    return np.column_stack([*columns, _prominence(remarks, subjects)]).astype(np.float32)


def _neighbourhood(logits: Matrix) -> Matrix:
    """What the wording of each remark, and of those near it, suggests."""
    columns = []
    for own in np.maximum(logits, _LEAST_LOGIT).T:
        chance = _chance(own)
        columns += [own, chance, own - own.max()]
        for reach in ((-1, -1), (1, 1), (-3, -1), (1, 3), (-10, -1), (1, 10), (-30, 30)):
            columns.append(np.log(_around(chance, *reach) + 0.01))
    return np.column_stack(columns).astype(np.float32)


def _rivalry(logits: Matrix) -> Matrix:
    """How each remark's wording compares with the rest: a recap outranks what it sums up."""
    columns = []
    for own in np.maximum(logits, _LEAST_LOGIT).T:
        chance = _chance(own)
        for order in (slice(None), slice(None, None, -1)):
            best = np.maximum.accumulate(np.append(_LEAST_LOGIT, own[order]))[:-1][order]
            so_far = np.cumsum(chance[order])[order]
            columns += [best, np.maximum(best - own, 0), np.log(so_far + 0.5)]
        near = sliding_window_view(np.pad(own, 4, constant_values=_LEAST_LOGIT), 9)
        stretch = _around(chance, -5, 5)
        columns += [
            near[:, :4].max(axis=1),
            near[:, 5:].max(axis=1),
            own - near.max(axis=1),
            np.log(stretch / stretch.max() + 0.01),
            np.log1p(np.searchsorted(np.sort(-own), -own)),
            np.full(len(own), _leaders(own)),
        ]
    return np.column_stack(columns).astype(np.float32)


def _chance(logits: Matrix) -> NDArray[np.float64]:
    return np.exp(-np.logaddexp(0, -logits), dtype=np.float64)


def _leaders(logits: Matrix) -> float:
    return float(np.sort(logits)[-_LEADERS:].mean())


def _around(values: NDArray[np.generic], first: int, last: int) -> NDArray[np.float64]:
    """For each place, the mean of the values from `first` to `last` places after it."""
    totals = np.concatenate([[0], np.cumsum(values, dtype=np.float64)])
    at = np.arange(len(values))
    ends, starts = (np.clip(at + offset, 0, len(values)) for offset in (last + 1, first))
    means: NDArray[np.float64] = (totals[ends] - totals[starts]) / (last - first + 1)
    return means


def _prominence(remarks: Sequence[Remark], subjects: Sequence[set[str]]) -> NDArray[np.float64]:
    """How much the meeting talks of each remark's subject: in all, just before, and afterwards."""
    places = defaultdict(list)
    for at, words in enumerate(subjects):
        for word in words:
            places[word].append(at)
    voices = {word: len({remarks[at].speaker for at in ats}) for word, ats in places.items()}
    rows = np.zeros((len(subjects), 16))
    for at, words in enumerate(subjects):
        figures = []
        for word in sorted(words):
            ats = places[word]
            early, before, soon = (bisect_left(ats, at + step) for step in (-_NEAR, 0, _NEAR))
            counts = (len(ats) - 1, before - early, soon - before - 1, early, len(ats) - soon)
            figures.append([*counts, voices[word] - 1, 3 <= len(ats) <= 15, before == early])
        if figures:
            logs = np.log1p(np.array(figures, dtype=float))
            rows[at] = [*logs.mean(axis=0), *np.log1p(logs.sum(axis=0))]
    return rows
