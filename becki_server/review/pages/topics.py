"""What many of a project's entries are about."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from sqlalchemy import func, select

from becki_core.model.english import stem
from becki_core.model.kinds import LIVE, Kind
from becki_core.model.terms import query_terms
from becki_server.database.transactions import VaultTransaction
from becki_server.language.embedder import Vectors
from becki_server.language.names.entity import EntityKind
from becki_server.language.names.lexicon import COMMON
from becki_server.recall.stored_vectors import gists_at
from becki_server.vault.entities import entities_of
from becki_server.vault.labels import Label, labels_of_row
from becki_server.vault.rows import status_now
from becki_server.vault.tables import projects, rows

# From so many commits, notes or statements.
LEAST_ENTRIES = 5
_KINDS = (Kind.DECISION, Kind.DEAD_END, Kind.FACT, Kind.INSIGHT, Kind.OPEN_LOOP)
_SUBJECT_KINDS = (EntityKind.SERVICE, EntityKind.LIBRARY, EntityKind.NAME)
_NEWEST_READ = 2_000
_CLAIM_CHARACTERS = 400
_MOST_TOPICS = 50
# A word is a subject only if the entries that have it mean something alike. This is their mean
# cosine, after what all of the project's entries share is taken out.
_LEAST_COHESION = 0.3
_SMALLEST_PROJECT = 40
_WORD = r"[^\W\d_][\w+#]*(?:[-./'’]\w+)*"
_UNBROKEN_WORDS = re.compile(rf"{_WORD}(?: {_WORD})*")
# The part of a program that a commit's subject opens with: "parser: ...", "fix(parser): ...".
_SCOPE = re.compile(r"(?:\w+\((?P<inner>[\w/-]{2,30})\)!?|(?P<outer>[\w/-]{2,30})): ")
# What entries do to a subject, and so none themselves.
_OF_DECIDING = frozenset(
    stem(word)
    for word in """abandon attempt chore choose decide decision deprecate disable favor favour feat
    longer migrate prefer refactor switch""".split()  # noqa: SIM905
) | frozenset(map(stem, COMMON))


@dataclass
class Topic:
    rows: set[int] = field(default_factory=set)
    spellings: Counter[str] = field(default_factory=Counter)
    # Somebody has used it as a tag or a name, and not merely as a word.
    named: int = 0

    @property
    def name(self) -> str:
        return self.spellings.most_common(1)[0][0]


def find_topics(transaction: VaultTransaction) -> Iterator[Topic]:
    for project, name in [*transaction.execute(select(*projects.c["id", "name"])), (None, "")]:
        yield from _topics_in(transaction, project, set(query_terms(name)))


def _topics_in(
    transaction: VaultTransaction, project: int | None, own_name: set[str]
) -> list[Topic]:
    claim = func.left(func.concat_ws("\n", rows.c.title, rows.c.content), _CLAIM_CHARACTERS)
    tags = labels_of_row(Label.TAG)
    entries = transaction.execute(
        select(rows.c.id, rows.c.source, claim.label("claim"), tags.label("tags"))
        .where(rows.c.project == project, rows.c.kind.in_(_KINDS), status_now.in_(LIVE))
        .order_by(rows.c.occurred_at.desc())
        .limit(_NEWEST_READ)
    ).all()
    if len(entries) < LEAST_ENTRIES:
        return []
    origins = {entry.id: entry.source or -entry.id for entry in entries}
    entities = entities_of(transaction, origins)
    candidates: defaultdict[tuple[str, ...], Topic] = defaultdict(Topic)
    for entry in entries:
        subjects = (e for e in entities.get(entry.id, ()) if e.kind in _SUBJECT_KINDS)
        names = [*entry.tags, *(own.name for own in subjects), *_scope(entry.claim)]
        for phrase in dict.fromkeys([*names, *_phrases(entry.claim)]):
            if not set(key := tuple(query_terms(phrase))) <= own_name:
                candidates[key].rows.add(entry.id)
                candidates[key].spellings[phrase] += 1
                candidates[key].named += phrase in names
    many = [
        own for own in candidates.values() if len({origins[r] for r in own.rows}) >= LEAST_ENTRIES
    ]
    gists = _distinctive(gists_at(transaction, dict.fromkeys(origins, 0))) if many else {}
    return _apart([own for own in many if _is_named(own) or _coheres(own, gists)])


def _scope(claim: str) -> list[str]:
    scope = _SCOPE.match(claim)
    name = scope and (scope["inner"] or scope["outer"])
    return [name] if name and _is_telling(name) else []


def _phrases(claim: str) -> Iterator[str]:
    """Its telling words, alone and in pairs."""
    for unbroken in _UNBROKEN_WORDS.findall(claim):
        words = unbroken.split()
        yield from filter(_is_telling, words)
        yield from (" ".join(pair) for pair in pairwise(words) if all(map(_is_telling, pair)))


def _is_telling(word: str) -> bool:
    plain = re.sub("['’]", "", word.casefold())
    return len(word) > 1 and stem(plain) not in _OF_DECIDING


def _distinctive(gists: Mapping[int, Vectors]) -> dict[int, Vectors]:
    # A small project may be all about one thing, which is then not to be taken out.
    common = sum(gists.values()) / max(len(gists), _SMALLEST_PROJECT)
    left = {row: gist - common for row, gist in gists.items()}
    return {row: own / max(float(np.linalg.norm(own)), 1e-6) for row, own in left.items()}


def _is_named(topic: Topic) -> bool:
    return 2 * topic.named >= len(topic.rows)


def _coheres(topic: Topic, gists: Mapping[int, Vectors]) -> bool:
    own = [gists[row] for row in topic.rows if row in gists]
    if (count := len(own)) < LEAST_ENTRIES:
        return False
    whole = np.sum(own, axis=0)
    return bool((whole @ whole - count) / (count * (count - 1)) >= _LEAST_COHESION)


def _apart(topics: list[Topic]) -> list[Topic]:
    """One name for each set of entries: the largest, a proper name first, and then the fullest."""
    kept: list[Topic] = []
    topics.sort(key=lambda own: (-len(own.rows), not _is_named(own), -own.name.count(" ")))
    for topic in topics:
        if all(2 * len(topic.rows & other.rows) <= len(topic.rows) for other in kept):
            kept.append(topic)
        if len(kept) == _MOST_TOPICS:
            break
    return kept
