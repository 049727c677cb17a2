"""Whether a decision record replaces an earlier one.

Records explain more than they assert, so inference is no use here. A successor is very like the
record that it replaces, and comes long after it; what comes soon after is mostly a companion.
"""

import math
import re
from datetime import datetime
from typing import NamedTuple

from becki_server.language.paraphrase import Paraphrase
from becki_server.language.sentences import sentence_spans
from becki_server.review.judges.heads import Features
from becki_server.review.judges.shelf import Shelf
from becki_server.review.judges.wording import Statement, share

_CONTENDERS = 4
_SOON_DAYS = 14
_LONG_AFTER_DAYS = 180
_FAR_APART_ENTRIES = 10
# The spread of likeness in a usual project, which steadies that of a small one.
_USUAL_SPREAD = 0.15
_LOOKS_BACK = re.compile(
    r"\b(?:replac|migrat|instead of|switch|no longer|previous|mov(?:e|ing) (?:to|from|away)"
    r"|revert|retir|remov|deprecat|revis|original|earlier|stop|supersed)",
    re.IGNORECASE,
)


class Record(NamedTuple):
    row: int
    title: str
    text: str
    occurred_at: datetime


def likest_earlier(shelf: Shelf, row: int) -> list[int]:
    likeness = shelf.neighbours(row).earlier
    return sorted(shelf.earlier(row), key=lambda own: -likeness[own])[:_CONTENDERS]


def record_features(older: Record, newer: Record, shelf: Shelf, paraphrase: Paraphrase) -> Features:
    old, new = shelf.neighbours(older.row), shelf.neighbours(newer.row)
    likeness = new.earlier[older.row]
    spread = (old.spread + new.spread + _USUAL_SPREAD) / 3
    rival = max([0.0, *(own for row, own in old.later.items() if row != newer.row)])
    days = (newer.occurred_at - older.occurred_at).days
    apart = shelf.places[newer.row] - shelf.places[older.row]
    title = Statement.of(older.title).content
    sentences = [Statement.of(newer.text[start:end]) for start, end in sentence_spans(newer.text)]
    looking_back = [own for own in sentences if _LOOKS_BACK.search(own.text)]
    return {
        "likeness": (likeness - (old.mean + new.mean) / 2) / spread,
        "lead": (likeness - rival) / spread,
        "texts": paraphrase.cosine(older.text, newer.text) * 5,
        "titles": paraphrase.cosine(older.title, newer.title) * 5,
        "title recurs": share(title, [word for own in sentences for word in own.content]) * 2,
        "time": math.log1p(min(days, _LONG_AFTER_DAYS)) / 2,
        "distance": math.log(min(apart, _FAR_APART_ENTRIES)),
        "looks back": float(bool(looking_back)),
        "looks back at it": max([0.0, *(share(title, own.content) for own in looking_back)]) * 2,
        "soon": (days < _SOON_DAYS) * 2.0,
    }
