"""Repairing what is made of a row's words: its terms, entities and page links, and their counts.

Each step compares without the vault's lock, and takes it only to write what it has found wrong.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Column, Select, bindparam, delete, func, select, update

from becki_core.model.kinds import Kind
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.vault.index_tables import mentions, row_terms
from becki_server.vault.indexes import CODE, MEMORY, Document, Index, add_terms, remove_terms
from becki_server.vault.labels import Label
from becki_server.vault.ledger import VaultWrite, writing
from becki_server.vault.pages.linking import index_links, link_targets
from becki_server.vault.repair.span import Span, Tally, delete_records
from becki_server.vault.rows import load_rows
from becki_server.vault.tables import labels, ledgers, rows

_ROWS = 200
# Postings have no index by row, so each search for strays passes over all of them.
_ROWS_SEARCHED = 10_000
_MOST_STRAYS = 1_000
_POSTED = """
    select t."row", array(
        select (select p.frequency from {postings} p
            where p.term = w.term collate "C" and p."row" = t."row" and p.length = t.length)
        from unnest(t.terms) with ordinality as w(term, place) order by place
    ) from row_terms t where t."row" = any(:ids)
"""
_CLEAR_PLACES = """
    delete from {postings} where ctid = any(array(
        select p.ctid
        from unnest(cast(:terms as text[]), cast(:rows as bigint[])) as w(term, "row"), lateral (
            select ctid from {postings} where term = w.term collate "C" and "row" = w."row" offset 0
        ) p
    ))
"""

_ByRow = Mapping[int, object]


def repair_words(database: Database, vault: int, after: int, tally: Tally) -> int | None:
    """As each step, it returns the id to go on after, or None at the end."""
    with database.vault(vault, snapshot=True) as transaction:
        span = Span.of(transaction, after, _ROWS)
        found = span.rows(transaction)
        documents = [Document.of(row) for row in found]
        terms = _stored_terms(transaction, span, documents)
        entities = _by_row(
            transaction,
            select(*mentions.c["row", "key", "name", "kind", "short", "in_entry"]).where(
                span.holds(mentions.c.row)
            ),
        )
        links = _by_row(
            transaction,
            select(*labels.c["row", "position", "value"]).where(
                span.holds(labels.c.row), labels.c.kind == Label.PAGE
            ),
        )
    pages = [row for row in found if row.kind == Kind.PAGE]
    bad_terms = _differing(terms, {own.row: _terms_of(own) for own in documents})
    bad_entities = _differing(entities, {own.row: _entities_of(own) for own in documents})
    bad_links = _differing(links, {page.id: set(enumerate(link_targets(page))) for page in pages})
    if bad_terms or bad_entities or bad_links:
        with writing(database, vault) as write:
            _index_again(write, bad_terms | bad_entities)
            of_pages = labels.c.row.in_(bad_links), labels.c.kind == Label.PAGE
            write.execute(delete(labels).where(*of_pages))
            index_links(write, load_rows(write, bad_links))
    tally.note("words", len(found), bad_terms)
    tally.note("entities", sum(own.index is MEMORY for own in documents), bad_entities)
    tally.note("page_links", len(pages), bad_links)
    return span.until


def remove_strays(database: Database, vault: int, after: int, tally: Tally) -> int | None:
    """The postings that no row's terms lead to."""
    with database.vault(vault) as transaction:
        span = Span.of(transaction, after, _ROWS_SEARCHED)
    for index in (MEMORY, CODE):
        term, row = index.postings.c["term", "row"]
        owner = select(row_terms.c.row).join_from(row_terms, rows).correlate(index.postings)
        owner = owner.where(
            row_terms.c.row == row, term == func.any(row_terms.c.terms), index.holds
        )
        is_stray = owner.scalar_subquery().is_(None)
        with database.vault(vault) as transaction:
            searching = select(term, row).where(span.holds(row), is_stray).limit(_MOST_STRAYS)
            strays = transaction.execute(searching).all()
        if strays:
            with writing(database, vault) as write:
                is_it = term == bindparam("stray"), row == bindparam("of"), is_stray
                named = [{"stray": own.term, "of": own.row} for own in strays]
                write.execute(delete(index.postings).where(*is_it), named)
            tally.note("words", 0, {own.row for own in strays})
        if len(strays) == _MOST_STRAYS:
            return after
    return span.until


def repair_counts(database: Database, vault: int, _after: int, tally: Tally) -> None:
    """Those by which words are weighed and the quota is kept."""
    with database.vault(vault, snapshot=True) as transaction:
        wrong = _miscounted(transaction)
    if wrong:
        with writing(database, vault) as write:
            if wrong := _miscounted(write):
                write.execute(update(ledgers).values(wrong))
    tally.note("counts", 4, wrong)


def _stored_terms(
    transaction: VaultTransaction, span: Span, documents: Sequence[Document]
) -> _ByRow:
    frequencies: dict[int, list[int | None]] = {}
    for index in (MEMORY, CODE):
        if ids := [own.row for own in documents if own.index is index]:
            frequencies.update(transaction.execute(index.sql(_POSTED), {"ids": ids}).all())
    listed = select(*row_terms.c["row", "terms", "length"]).where(span.holds(row_terms.c.row))
    return {
        row: (length, dict(zip(terms, frequencies.get(row, ()), strict=False)))
        for row, terms, length in transaction.execute(listed)
    }


def _terms_of(document: Document) -> object:
    counts = document.terms()
    return counts.total(), dict(counts)


def _entities_of(document: Document) -> object:
    return {(*entity, entity.short, document.is_entry) for entity in document.entities()}


def _by_row(transaction: VaultTransaction, query: Select[Any]) -> _ByRow:
    found = defaultdict(set)
    for row, *record in transaction.execute(query):
        found[row].add(tuple(record))
    return found


def _differing(stored: _ByRow, wanted: _ByRow) -> set[int]:
    either = stored.keys() | wanted.keys()
    return {row for row in either if (stored.get(row) or None) != (wanted.get(row) or None)}


def _index_again(write: VaultWrite, ids: set[int]) -> None:
    """From the rows as they are now. The ledger's counts stay, as they may well be right."""
    documents = [Document.of(row) for row in load_rows(write, ids)]
    for index in (MEMORY, CODE):
        if own := [document for document in documents if document.index is index]:
            remove_terms(write, index, [document.row for document in own])
            _clear_places(write, index, own)
            add_terms(write, index, own)
    for table in (row_terms, mentions):
        delete_records(write, table, ids - {document.row for document in documents})


def _clear_places(write: VaultWrite, index: Index, documents: Sequence[Document]) -> None:
    """Of the postings that their damaged terms no longer led to."""
    places = [(term, own.row) for own in documents for term in own.terms()]
    given = {"terms": [term for term, _ in places], "rows": [row for _, row in places]}
    write.execute(index.sql(_CLEAR_PLACES), given)


def _miscounted(transaction: VaultTransaction) -> dict[Column[int], int]:
    """The right value for each count that is wrong."""
    wrong: dict[Column[int], int] = {}
    for index in (MEMORY, CODE):
        columns = index.row_count, index.term_count
        counting = select(func.count(), func.coalesce(func.sum(row_terms.c.length), 0))
        right = transaction.execute(counting.join_from(row_terms, rows).where(index.holds)).one()
        stored = transaction.execute(select(*columns)).first() or (0, 0)
        counts = zip(columns, right, stored, strict=True)
        wrong |= {column: count for column, count, now in counts if count != now}
    return wrong
