"""The people, services, libraries and files that rows are about.

No table lists them. An entity is there while a row mentions it, and so goes with the last one.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, false, func, or_, select, text, union_all

from becki_core.model.english import STOP_WORDS
from becki_core.model.meetings import is_placeholder
from becki_core.model.terms import index_terms, is_stop_term
from becki_server.database.transactions import VaultTransaction
from becki_server.language.names.entity import LONGEST_NAME, Entity, EntityKind, key_of
from becki_server.language.names.finding import names_in
from becki_server.language.names.lexicon import ALSO_WORDS, SERVICE_NOUNS
from becki_server.vault.index_tables import mentions, postings
from becki_server.vault.tables import labels, rows, sources

__all__ = ["Entity", "EntityKind"]

_MOST_PER_ROW = 24
_MOST_WORDS_ASKED = 100
# Past this many rows an entity is simply common, and counting stops.
COMMON_FROM = 500
_ROWS_SAMPLED = 100
_MOST_COMPANIONS_WEIGHED = 40
_NOBODY = frozenset({"me", "i", "we", "us", "you", "user", "assistant", "human", "team", "unknown"})

# Each `limit` or `offset 0` in a lateral query keeps its scan on an index, and short.
_ENTRIES = text("""
    select w.place, m."row"
    from unnest(cast(:keys as text[]), cast(:shorts as text[]))
        with ordinality as w(key, short, place), lateral (
        (select "row" from mentions where key = w.key collate "C" and in_entry
            order by "row" desc limit :most)
        union all
        (select "row" from mentions where short = w.key collate "C" and in_entry
            order by "row" desc limit :most)
        union all
        (select "row" from mentions where key = w.short collate "C" and in_entry
            order by "row" desc limit :most)
    ) m
""")
_KNOWN = text("""
    select w.key from unnest(cast(:keys as text[])) as w(key),
        lateral (select from mentions where key = w.key collate "C" limit 1) m
""")
_COUNTS = text("""
    select w.key, (select count(*) from (
        select from mentions where key = w.key collate "C" limit :most
    ) m) from unnest(cast(:keys as text[])) as w(key)
""")
_TOGETHER = text("""
    select w.key as own, other.key, min(other.name) as name, max(other.kind) as kind, count(*)
    from unnest(cast(:keys as text[])) as w(key),
        lateral (
            select "row" from mentions where key = w.key collate "C"
            order by in_entry desc, "row" desc limit :sampled
        ) sample,
        lateral (select key, name, kind from mentions where "row" = sample."row" offset 0) other
    where other.key <> all(cast(:keys as text[]))
    group by w.key, other.key having count(*) > 1
    order by count(*) desc, other.key limit :most
""")


def find_entities(said: str, paths: Sequence[str], people: Sequence[str | None]) -> list[Entity]:
    """A row's entities, each once and under its fullest name."""
    named = (name.strip() for own in people if own for name in own.split(" and "))
    given = [Entity.called(name, EntityKind.PERSON) for name in named if is_somebody(name)]
    given += [Entity.called(path, EntityKind.FILE) for path in paths]
    written = list(names_in(said))
    counts = Counter(entity.key for entity in written)
    # Where a long text has too many, bare names make way.
    written.sort(key=lambda own: (own.kind == EntityKind.NAME, -counts[own.key]))
    found: dict[str, Entity] = {}
    for entity in (*given, *written):
        if 0 < len(entity.key) <= LONGEST_NAME:
            found.setdefault(entity.key, entity)
    shortened = {entity.short for entity in found.values()}
    return [entity for entity in found.values() if entity.key not in shortened][:_MOST_PER_ROW]


def is_somebody(name: str) -> bool:
    return not (name.casefold() in _NOBODY or is_placeholder(name) or name.endswith("[bot]"))


def entities_of(transaction: VaultTransaction, row_ids: Iterable[int]) -> dict[int, list[Entity]]:
    """Rows that have none are left out."""
    found = transaction.execute(
        select(*mentions.c["row", "key", "name", "kind"])
        .where(mentions.c.row == func.any(list(row_ids)))
        .order_by(mentions.c.row, mentions.c.key)
    )
    by_row = defaultdict(list)
    for row, *entity in found:
        by_row[row].append(Entity(*entity))
    return dict(by_row)


def services_meant(transaction: VaultTransaction, question: str) -> set[str]:
    """Its words that are the names of known services: "billing", for the billing service."""
    words = set(re.findall(r"\w+", question.casefold())[:_MOST_WORDS_ASKED]) - STOP_WORDS
    keys = [f"{word} {noun}" for word in words for noun in SERVICE_NOUNS]
    return {key.partition(" ")[0] for key in transaction.execute(_KNOWN, {"keys": keys}).scalars()}


def about(name: str) -> ColumnElement[bool]:
    """Rows that have this entity, or that spell its name where it was not taken for one."""
    key = key_of(name)
    if not key:
        return false()
    is_short = mentions.c.short == key.rpartition("/")[2]
    if "/" in key:
        is_short &= mentions.c.key.endswith(f"/{key}", autoescape=True)
    sure = [
        select(mentions.c.row).where(mentions.c.key == key),
        select(mentions.c.row).where(is_short),
        select(labels.c.row).where(labels.c.kind == "tag", labels.c.value == key),
    ]
    terms = [term for term in index_terms(key) if term.isalnum() and not is_stop_term(term)]
    if not terms:
        return rows.c.id.in_(union_all(*sure))
    first, *others = (select(postings.c.row).where(postings.c.term == term) for term in terms)
    likely = first.where(*(postings.c.row.in_(own.correlate(None)) for own in others))
    is_sure = (own.where(own.selected_columns[0] == rows.c.id).exists() for own in sure)
    is_surname = select(mentions.c.row).where(
        mentions.c.row == rows.c.id,
        mentions.c.kind == EntityKind.PERSON,
        mentions.c.key.endswith(f" {key}", autoescape=True),
    )
    is_meant = or_(*is_sure, _spells(name, key), is_surname.offset(0).exists())
    return rows.c.id.in_(union_all(*sure, likely)) & is_meant


def _spells(name: str, key: str) -> ColumnElement[bool]:
    """Whole and in order, since by their stems "Bill" would find "billing"."""
    source = sources.alias("titled")
    title = select(source.c.title).where(source.c.id == rows.c.source).scalar_subquery()
    said = func.concat_ws("\n", title, *rows.c["title", "content", "why", "owner", "recipient"])
    patterns = []
    for own in {key, " ".join(name.split()).lower()}:
        words = r"[\s_-]+".join(map(_escaped, own.split()))
        before = "(?:^|[^A-Za-z0-9_])" if own[0].isascii() else ""
        after = "(?:$|[^A-Za-z0-9_])" if own[-1].isascii() else ""
        patterns.append(before + (words.capitalize() if key in ALSO_WORDS else words) + after)
    return (said if key in ALSO_WORDS else func.lower(said)).regexp_match("|".join(patterns))


def _escaped(word: str) -> str:
    return "".join(f"\\{own}" if own.isascii() and not own.isalnum() else own for own in word)


def entries_with(
    transaction: VaultTransaction, entities: Sequence[Entity], most: int
) -> dict[Entity, set[int]]:
    """The entries last stored with each, under its own name or a longer or shorter one."""
    asked = {"keys": [own.key for own in entities], "shorts": [own.short for own in entities]}
    found: dict[Entity, set[int]] = {entity: set() for entity in entities}
    for place, row in transaction.execute(_ENTRIES, asked | {"most": most}):
        found[entities[place - 1]].add(row)
    return found


def mention_counts(transaction: VaultTransaction, keys: Iterable[str]) -> dict[str, int]:
    """How many rows have each, up to `COMMON_FROM`."""
    asked = {"keys": list(keys), "most": COMMON_FROM}
    return dict(transaction.execute(_COUNTS, asked).all()) if asked["keys"] else {}


def companions(
    transaction: VaultTransaction, entities: Sequence[Entity], limit: int
) -> list[tuple[Entity, float]]:
    """What is named along with one of these, the strongest first, judged by their latest rows.

    The strength is the cosine of the two sets of rows, less where they have met only a few times.
    """
    keys = list({entity.key for entity in entities})
    asked = {"keys": keys, "sampled": _ROWS_SAMPLED, "most": max(limit, _MOST_COMPANIONS_WEIGHED)}
    pairs = transaction.execute(_TOGETHER, asked).all() if keys else []
    if not pairs:
        return []
    counts = mention_counts(transaction, {*keys, *(pair.key for pair in pairs)})
    best: dict[str, tuple[Entity, float]] = {}
    for own, key, name, kind, together in pairs:
        # A forget may have come between the two queries.
        own_rows, other_rows = max(counts[own], together), max(counts[key], together)
        shared = together * own_rows / min(own_rows, _ROWS_SAMPLED)
        strength = min(shared / math.sqrt(own_rows * other_rows), 1) * together / (together + 1)
        if key not in best or strength > best[key][1]:
            best[key] = (Entity(key, name, kind), strength)
    return sorted(best.values(), key=lambda pair: -pair[1])[:limit]
