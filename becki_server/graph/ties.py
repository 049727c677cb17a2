"""The edges that somebody made: supersessions, links, a note's links and reverts."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from sqlalchemy import or_, select

from becki_core.model.kinds import Kind, SourceKind
from becki_server.database.transactions import VaultTransaction
from becki_server.graph.nodes import is_graph_kind
from becki_server.graph.tables import EdgeType, any_of
from becki_server.recall.filters import is_entry
from becki_server.vault.labels import Label
from becki_server.vault.pointers import rows_pointing_at, sources_called
from becki_server.vault.sources import find_sources
from becki_server.vault.tables import labels, links, rows, source_aliases, sources

# A link names a whole note or commit. It leads to the first few entries in it.
_MOST_OF_A_SOURCE = 3

Tie = tuple[int, int, EdgeType]


def ties_of(transaction: VaultTransaction, ids: Collection[int]) -> set[Tie]:
    """Between entries, and in both directions, so it does not matter which end came first."""
    here = any_of(ids)
    replacing = select(rows.c.superseded_by, rows.c.id).where(
        rows.c.superseded_by.is_not(None), or_(rows.c.id == here, rows.c.superseded_by == here)
    )
    linking = select(links.c.row, links.c.target).where(
        or_(links.c.row == here, links.c.target == here)
    )
    linked = [*transaction.execute(linking), *_pointers(transaction, ids)]
    ties = {(row, target, EdgeType.LINK) for row, target in linked if row != target}
    ties |= {(newer, older, EdgeType.SUPERSEDES) for newer, older in transaction.execute(replacing)}
    ends = list({end for row, target, _ in ties for end in (row, target)})
    entries = select(rows.c.id).where(rows.c.id == any_of(ends), is_entry)
    known = set(transaction.execute(entries).scalars())
    return {tie for tie in ties if tie[0] in known and tie[1] in known}


def _pointers(transaction: VaultTransaction, ids: Collection[int]) -> Iterator[tuple[int, int]]:
    """Few sources point or are pointed at, and only those cost queries of their own."""
    own = transaction.execute(
        select(rows.c.passage, rows.c.source).where(
            rows.c.id == any_of(ids), rows.c.passage.is_not(None), is_graph_kind
        )
    ).all()
    if not own:
        return
    passages = {entry.passage for entry in own}
    named = _named_somewhere(transaction, list({entry.source for entry in own}))
    for source in find_sources(transaction, sources.c.id == any_of(named)):
        passages.update(rows_pointing_at(transaction, source, Label.LINK))

    names, pointing = defaultdict(list), defaultdict(list)
    written = select(labels.c.row, labels.c.value).where(
        labels.c.row == any_of(passages), labels.c.kind == Label.LINK
    )
    for passage, name in transaction.execute(written):
        names[passage].append(name)
    inferred = select(rows.c.id, rows.c.passage, rows.c.source).where(
        rows.c.passage == any_of(names), is_graph_kind
    )
    for entry, passage, source_id in transaction.execute(inferred):
        pointing[source_id, passage].append(entry)
    holders = find_sources(transaction, sources.c.id == any_of([own for own, _ in pointing]))
    by_id = {source.id: source for source in holders}
    meant = {
        (source_id, passage): sources_called(transaction, names[passage], by_id[source_id])
        for source_id, passage in pointing
        if source_id in by_id
    }
    first = _first_entries(transaction, {source for own in meant.values() for source in own})
    for key, targets in meant.items():
        reached = [entry for source in targets for entry in first[source]]
        yield from ((entry, target) for entry in pointing[key] for target in reached)


def _named_somewhere(transaction: VaultTransaction, source_ids: list[int]) -> list[int]:
    """Those of these sources whose name some link has, whether or not it means them."""
    here, link = any_of(source_ids), labels.alias("link")
    aliases = select(
        source_aliases.c.source, source_aliases.c.ref.collate("C").label("name")
    ).where(source_aliases.c.source == here, source_aliases.c.kind == SourceKind.COMMIT)
    titles = select(rows.c.source, labels.c.value).join_from(rows, labels)
    names = aliases.union_all(titles.where(rows.c.source == here, labels.c.kind == Label.NAME))
    called = names.subquery()
    having = select(link.c.row).where(link.c.kind == Label.LINK, link.c.value == called.c.name)
    named = select(called.c.source).where(having.limit(1).scalar_subquery().is_not(None))
    return list(set(transaction.execute(named).scalars()))


def _first_entries(transaction: VaultTransaction, source_ids: set[int]) -> dict[int, list[int]]:
    """A linked note's tasks are its own affair; what a reverted commit decided is the point."""
    telling = or_(sources.c.kind == SourceKind.COMMIT, rows.c.kind == Kind.DECISION)
    found = transaction.execute(
        select(rows.c.source, rows.c.id)
        .join(sources)
        .where(rows.c.source == any_of(source_ids), is_graph_kind, telling)
        .order_by(rows.c.id)
    )
    first: dict[int, list[int]] = defaultdict(list)
    for source, entry in found:
        if len(first[source]) < _MOST_OF_A_SOURCE:
            first[source].append(entry)
    return first
