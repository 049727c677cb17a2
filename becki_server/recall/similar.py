"""Live entries that a new one may replace, repeat or finish. Similar text is never merged."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, or_, select, text

from becki_core.model.kinds import LIVE, TASK_KINDS, Kind, live_status
from becki_core.model.terms import query_terms
from becki_server.database.transactions import VaultTransaction
from becki_server.language.embedder import Vectors
from becki_server.recall.dead_ends import repeats
from becki_server.recall.nearness import Probe
from becki_server.recall.scopes import are_of_different_scopes
from becki_server.recall.words import Words
from becki_server.vault.indexes import Embedded, as_text
from becki_server.vault.rows import StoredRow, load_rows
from becki_server.vault.tables import rows

_STANDING_KINDS = (Kind.DECISION, Kind.FACT, Kind.INSIGHT, Kind.PREFERENCE)
_REPLACING_KINDS = (*_STANDING_KINDS, Kind.DEAD_END)
_CLOSING_KINDS = (Kind.DECISION, Kind.FACT, Kind.INSIGHT, Kind.DEAD_END)
_HINTS = 3
_COMPARED = 12
_SKETCHED = 40
_CLAIM_CHARACTERS = 1_000
_WEIGHT_OF_WORDS = 0.25
# Alike enough: by gist and words together, or by sharing this much of the shorter one's words.
_LEAST_SCORE = 0.46
_SHARED_WORDS = 0.5
# With an embedder that gives no gist: this near, with a word in common.
_NEAR_COSINE = 0.86
_NOT_YET = re.compile(
    r"(?:\bnot|n['’]t)\b[^.]{0,80}\byet\b|\bha(?:s|ve)(?: not|n['’]t)\b|\byet to\b"
    r"|\bstill (?:needs?|has to|have to|not|open|waiting)\b",
    re.IGNORECASE,
)
# Every write waits for it, so it is one statement, whose scans need only their indexes.
_BY_GIST = text(f"""
    with wanted as materialized (select cast(:gist as halfvec) as gist),
    near as (
        select "row", -(
            select gist <#> (select gist from wanted) from vectors
            where "row" = sketched."row" and start = sketched.start
        ) as cosine
        from (
            select "row", start from vectors
            where sketch is not null and "row" in (
                select id from rows
                where kind not in ('passage', 'code') and kind = any(:kinds) and status = :status
                    and id <> :new and occurred_at <= :occurred_at
                    and (project = :project or project is null)
                    and (expires_at is null or expires_at > now())
            )
            order by sketch <~> (select binary_quantize(gist) from wanted) limit {_SKETCHED}
        ) sketched
        order by cosine desc limit {_COMPARED}
    )
    select id, kind, title, left(content, {_CLAIM_CHARACTERS}), cosine
    from near,
        lateral (select id, kind, title, content from rows where id = near."row" offset 0) old
""")


class Hints(NamedTuple):
    may_replace: list[StoredRow]
    may_close: list[StoredRow]
    may_repeat: list[StoredRow]


class _Candidate(NamedTuple):
    row: int
    kind: str
    title: str | None
    content: str
    gist_cosine: float = 0.0
    is_near: bool = False


def hints_for(
    transaction: VaultTransaction, new: StoredRow, meaning: Vectors | Embedded | None
) -> Hints:
    """`meaning` is the entry's gists or, from an embedder that gives none, its vectors."""
    replaces = new.kind in _REPLACING_KINDS
    closes = new.kind in _CLOSING_KINDS and not _NOT_YET.search(new.content[:_CLAIM_CHARACTERS])
    # Dead ends are looked for in the same statement, as every write waits for it.
    kinds = _REPLACING_KINDS if new.kind == Kind.DECISION else _STANDING_KINDS
    alike = _alike(transaction, new, meaning, kinds) if replaces else []
    return Hints(
        [own for own in alike if own.kind != Kind.DEAD_END],
        _alike(transaction, new, meaning, TASK_KINDS) if closes else [],
        [own for own in alike if own.kind == Kind.DEAD_END],
    )


def _alike(
    transaction: VaultTransaction,
    new: StoredRow,
    meaning: Vectors | Embedded | None,
    kinds: Sequence[Kind],
) -> list[StoredRow]:
    """The likest few dead ends that it repeats, and the likest few of the other kinds."""
    claim = _claim(new.title, new.content)
    terms = query_terms(claim)
    if meaning is None or isinstance(meaning, Embedded):
        candidates = _without_gist(transaction, new, meaning, kinds, terms)
    else:
        candidates = _by_gist(transaction, new, meaning[0], kinds)
    dead_ends: dict[int, float] = {}
    others: dict[int, float] = {}
    for old in candidates:
        old_claim = _claim(old.title, old.content)
        old_terms = set(query_terms(old_claim))
        shared = len(old_terms.intersection(terms))
        overlap = shared / max(min(len(old_terms), len(terms)), 1)
        score = old.gist_cosine + _WEIGHT_OF_WORDS * overlap
        mostly_shared = shared >= 2 and overlap >= _SHARED_WORDS
        is_alike = score >= _LEAST_SCORE or mostly_shared or (old.is_near and shared > 0)
        if not is_alike or are_of_different_scopes(old_claim, claim):
            continue
        if old.kind != Kind.DEAD_END:
            others[old.row] = max(score, others.get(old.row, score))
        elif repeats(claim, old_claim):
            dead_ends[old.row] = score
    return load_rows(transaction, [*_likest(others), *_likest(dead_ends)])


def _likest(scores: dict[int, float]) -> list[int]:
    return sorted(scores, key=lambda row: (-scores[row], -row))[:_HINTS]


def _by_gist(
    transaction: VaultTransaction, new: StoredRow, gist: Vectors, kinds: Sequence[Kind]
) -> list[_Candidate]:
    given = {"gist": as_text(gist), "kinds": list(kinds), "status": live_status(kinds[0])}
    beside = {"new": new.id, "occurred_at": new.occurred_at, "project": new.project}
    return [_Candidate(*found) for found in transaction.execute(_BY_GIST, {**given, **beside})]


def _without_gist(
    transaction: VaultTransaction,
    new: StoredRow,
    embedded: Embedded | None,
    kinds: Sequence[Kind],
    terms: Sequence[str],
) -> list[_Candidate]:
    conditions = [
        rows.c.kind.in_(kinds),
        rows.c.status.in_(LIVE),
        rows.c.id != new.id,
        rows.c.occurred_at <= new.occurred_at,
        or_(rows.c.project == new.project, rows.c.project.is_(None)),
    ]
    probe = embedded and Probe(embedded.model, embedded.vectors[0])
    near = probe.nearest(transaction, conditions) if probe else {}
    by_words = Words(transaction, terms).search(transaction, conditions, _COMPARED)
    ids = [*list(near)[:_COMPARED], *by_words]
    claims = select(*rows.c["id", "kind", "title"], func.left(rows.c.content, _CLAIM_CHARACTERS))
    return [
        _Candidate(
            row, kind, title, content, is_near=row in near and near[row].cosine >= _NEAR_COSINE
        )
        for row, kind, title, content in transaction.execute(claims.where(rows.c.id.in_(ids)))
    ]


def _claim(title: str | None, content: str) -> str:
    content = content[:_CLAIM_CHARACTERS]
    return f"{title}. {content}" if title else content
