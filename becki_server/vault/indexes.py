"""Keeping the word index and the vectors in step with the rows."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Table,
    TextClause,
    Update,
    bindparam,
    delete,
    func,
    literal,
    select,
    text,
    update,
)
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.kinds import SPOKEN_KINDS, Kind, SourceKind
from becki_core.model.terms import index_terms
from becki_server.database.jobs import defer
from becki_server.database.transactions import VaultTransaction
from becki_server.language.embedder import Embedder, Vectors, gists_of
from becki_server.language.sentences import chunk_spans
from becki_server.vault.code_text import code_meaning, code_terms
from becki_server.vault.entities import Entity, find_entities, is_somebody
from becki_server.vault.index_tables import code_postings, code_vectors, pending, postings, vectors
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.rows import StoredRow
from becki_server.vault.tables import ledgers, rows

DIGEST_TASK = "digest"
# A pending row that has failed more often waits for the next start.
is_awaited = pending.c.failures < 3
# About 300 tokens: one vector of a longer text says little about any part of it.
PART_CHARACTERS = 1_200
# A commit that touches hundreds of files is about none of them.
_MOST_PATHS_INDEXED = 8
# Links and hashes cost dozens of tokens each and carry no meaning. The word index has them.
_NOISE = re.compile(r"https?://\S{20,}|\b[0-9a-f]{20,}\b")

_ADD_TERMS = """
    with given as (
        select * from json_to_recordset(:given)
            as g("row" bigint, counts json, length integer, entities json, is_entry boolean)
    ),
    mentioned as (
        insert into mentions (vault, "row", key, name, kind, short, in_entry)
        select :vault, "row", e ->> 0, e ->> 1, e ->> 2, e ->> 3, is_entry
        from given, json_array_elements(entities) as e
    ),
    posted as (
        insert into {postings} (vault, term, "row", frequency, length)
        select :vault, term, "row", frequency::integer, length
        from given, json_each_text(counts) as c(term, frequency)
    )
    insert into row_terms (vault, "row", terms, length)
    select :vault, "row", array(select json_object_keys(counts)), length from given
"""
_REMOVE_TERMS = """
    with removed as (delete from row_terms where "row" = any(:ids) returning "row", terms, length),
    unmentioned as (delete from mentions where "row" = any(:ids)),
    unposted as (
        delete from {postings} where ctid = any(array(
            select p.ctid from removed, unnest(terms) as t(term), lateral (
                select ctid from {postings}
                where term = t.term collate "C" and "row" = removed."row" offset 0
            ) p
        ))
    )
    select count(*), coalesce(sum(length), 0) from removed
"""
_ADD_VECTORS = """
    insert into {vectors} (vault, "row", start, model, embedding)
    select :vault, unnest(cast(:rows as bigint[])), unnest(cast(:starts as integer[])), :model,
           unnest(cast(:embeddings as halfvec[]))
"""
_ADD_VECTORS_WITH_GISTS = """
    insert into {vectors} (vault, "row", start, model, embedding, gist)
    select :vault, unnest(cast(:rows as bigint[])), unnest(cast(:starts as integer[])), :model,
           unnest(cast(:embeddings as halfvec[])), unnest(cast(:gists as halfvec[]))
"""
_parsed = cache(text)


class Index(NamedTuple):
    """Memory and code are indexed apart, so that a large repository never drowns a question."""

    postings: Table
    vectors: Table
    # The ledger's counts of its rows and of their terms.
    row_count: Column[int]
    term_count: Column[int]
    holds: ColumnElement[bool]

    def sql(self, statement: str) -> TextClause:
        return _parsed(statement.format(postings=self.postings.name, vectors=self.vectors.name))


MEMORY = Index(
    postings, vectors, ledgers.c.indexed_rows, ledgers.c.indexed_terms, rows.c.kind != Kind.CODE
)
CODE = Index(
    code_postings, code_vectors, ledgers.c.code_rows, ledgers.c.code_terms, rows.c.kind == Kind.CODE
)
# The newest rows are digested first, so this puts code behind all memory.
CODE_TIME = datetime(1800, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Document:
    """What the indexes need to know of a row."""

    row: int
    occurred_at: datetime
    text: str
    paths: Sequence[str] = ()
    # Tags and people.
    names: Sequence[str | None] = ()
    # Those of the names that are people's.
    people: Sequence[str | None] = ()
    is_entry: bool = False
    # How much of the text is not embedded, and what stands before each part that is.
    skipped: int = 0
    lead: str = ""

    @classmethod
    def of(cls, row: StoredRow) -> "Document":
        if row.kind == Kind.CODE:
            return cls.of_code(row.id, row.paths, row.title, row.content)
        names = [*row.tags, row.owner, row.recipient, row.speaker, row.source_author]
        people = [row.owner, row.speaker, human_author(row.source_kind, row.source_author)]
        whole = cls(row.id, row.occurred_at, row.text, row.paths, names, people, not row.is_passage)
        if not (row.is_passage and row.source_kind in SPOKEN_KINDS):
            return whole
        # Under its source's title, every "OK" would seem to be about that.
        skipped = len(row.text) - len(row.content)
        return replace(whole, skipped=skipped, lead=speaker_lead(row.speaker))

    @classmethod
    def of_code(cls, row: int, paths: Sequence[str], title: str | None, text: str) -> "Document":
        return cls(row, CODE_TIME, text, paths[:1] or [""], [title])

    @property
    def index(self) -> Index:
        return CODE if self.occurred_at == CODE_TIME else MEMORY

    def embed(self, embedder: Embedder) -> "Embedded":
        if self.index is MEMORY:
            return embed(embedder, self.text, skipped=self.skipped, lead=self.lead)
        meaning = code_meaning(self.paths[0], self.names[0], self.text)
        return Embedded(embedder.name, [0], embedder.embed_passages([meaning]))

    def terms(self) -> Counter[str]:
        if self.index is CODE:
            return code_terms(self.paths[0], self.names[0], self.text)
        labels = index_terms(" ".join([*self._telling_paths, *filter(None, self.names)]))
        # Once each, or a folder shared by every path would outweigh the text.
        return index_terms(self.text) | Counter(labels.keys())

    def entities(self) -> list[Entity]:
        if self.index is CODE:
            return []
        return find_entities(self.text, self._telling_paths, self.people)

    @property
    def _telling_paths(self) -> Sequence[str]:
        return self.paths if len(self.paths) <= _MOST_PATHS_INDEXED else ()


def speaker_lead(speaker: str | None) -> str:
    """People say "I", and questions say who."""
    return f"{speaker}: " if speaker and is_somebody(speaker) else ""


def human_author(source_kind: str | None, author: str | None) -> str | None:
    """A conversation's author is the tool in which it was held."""
    return None if source_kind == SourceKind.CONVERSATION else author


class Embedded(NamedTuple):
    """A text's vectors, one for each part of it."""

    model: str
    starts: list[int]
    vectors: Vectors
    gists: Vectors | None = None


def embed(embedder: Embedder, searchable: str, *, skipped: int = 0, lead: str = "") -> Embedded:
    parts = parts_of(searchable, skipped=skipped, lead=lead)
    texts = list(parts.values())
    found = embedder.embed_passages(texts)
    return Embedded(embedder.name, list(parts), found, gists_of(embedder, texts))


def parts_of(searchable: str, *, skipped: int = 0, lead: str = "") -> dict[int, str]:
    """The text after its first `skipped` characters, with `lead` before each part."""
    own = searchable[skipped:]
    spans = chunk_spans(own, PART_CHARACTERS)
    parts = {skipped + start: _NOISE.sub("", own[start:end]).strip() for start, end in spans}
    # An empty text's vector lies near every query.
    return {start: lead + part for start, part in parts.items() if part} or {0: searchable}


def index_words(write: VaultWrite, documents: Sequence[Document]) -> None:
    """Make new rows findable by their words, in the transaction that stores them."""
    for index in (MEMORY, CODE):
        if given := {own.row: own for own in documents if own.index is index}:
            _count_indexed(write, index, len(given), add_terms(write, index, given.values()))


def add_terms(write: VaultWrite, index: Index, documents: Iterable[Document]) -> int:
    """Returns their length in all. Counting them in the ledger is left to the caller."""
    given = [_indexed(own) for own in documents]
    write.execute(index.sql(_ADD_TERMS), {"vault": write.vault, "given": json.dumps(given)})
    return sum(own["length"] for own in given)


def remove_terms(write: VaultWrite, index: Index, ids: list[int]) -> tuple[int, int]:
    """Returns how many rows had any, and their length. Counting is left to the caller."""
    count, length = write.execute(index.sql(_REMOVE_TERMS), {"ids": ids}).one()
    return count, length


def _indexed(document: Document) -> dict[str, Any]:
    counts = document.terms()
    return {
        "row": document.row,
        "counts": counts,
        "length": counts.total(),
        "entities": [[*entity, entity.short] for entity in document.entities()],
        "is_entry": document.is_entry,
    }


def digest_later(write: VaultWrite, documents: Sequence[Document]) -> None:
    """Have a job embed these rows, and read those that are passages for entries."""
    if documents:
        write.insert_many(
            pending, [{"row": item.row, "occurred_at": item.occurred_at} for item in documents]
        )
        defer(write, DIGEST_TASK)


def store_vectors(write: VaultWrite, embedded: dict[int, Embedded], index: Index = MEMORY) -> None:
    """Replace these rows' vectors. They all come from one model."""
    if not embedded:
        return
    write.execute(delete(index.vectors).where(index.vectors.c.row.in_(embedded)))
    add_vectors(write, embedded, index)


def add_vectors(write: VaultWrite, embedded: dict[int, Embedded], index: Index = MEMORY) -> None:
    items = embedded.values()
    gists = [as_text(gist) for item in items if item.gists is not None for gist in item.gists]
    write.execute(
        index.sql(_ADD_VECTORS_WITH_GISTS if gists else _ADD_VECTORS),
        {
            "vault": write.vault,
            "model": next(iter(items)).model,
            "rows": [row for row, item in embedded.items() for _ in item.starts],
            "starts": [start for item in items for start in item.starts],
            "embeddings": [as_text(vector) for item in items for vector in item.vectors],
            "gists": gists,
        },
    )


def as_text(vector: Vectors) -> str:
    """For a `halfvec`, with no more digits than that keeps."""
    return "[" + ",".join(map("{:.5g}".format, vector.tolist())) + "]"


def index_names_again(write: VaultWrite, changed: Sequence[StoredRow]) -> None:
    """For rows of memory whose text stays. So do their vectors, of which a speaker is little."""
    count, length = remove_terms(write, MEMORY, [row.id for row in changed])
    _count_indexed(write, MEMORY, -count, -length)
    index_words(write, [Document.of(row) for row in changed])


def unindex(write: VaultWrite, ids: Iterable[int]) -> None:
    named = rows.c.id == func.any(list(ids))
    for index in (MEMORY, CODE):
        if own := list(write.execute(select(rows.c.id).where(named, index.holds)).scalars()):
            count, length = remove_terms(write, index, own)
            _count_indexed(write, index, -count, -length)
            for table in (index.vectors, pending):
                write.execute(delete(table).where(table.c.row == func.any(own)))


def reindex(write: VaultWrite, changed: Sequence[StoredRow]) -> None:
    if changed:
        documents = [Document.of(row) for row in changed]
        unindex(write, (row.id for row in changed))
        index_words(write, documents)
        digest_later(write, documents)


def digest_unembedded(write: VaultWrite, model: str | None = None) -> None:
    """Queue every row that has no vector (from this model), including those that failed before."""
    for index, time in ((MEMORY, rows.c.occurred_at), (CODE, literal(CODE_TIME))):
        embedded = select(index.vectors.c.row).where(index.vectors.c.row == rows.c.id)
        if model:
            embedded = embedded.where(index.vectors.c.model == model)
        missing = select(rows.c.vault, rows.c.id, time).where(index.holds, ~embedded.exists())
        write.execute(
            upsert(pending)
            .from_select(["vault", "row", "occurred_at"], missing)
            .on_conflict_do_nothing()
        )
    if write.execute(update(pending).values(failures=0)).rowcount:
        defer(write, DIGEST_TASK)


def digest_all_passages(write: VaultWrite) -> None:
    """To have them read again. Their vectors stay."""
    passages = select(*rows.c["vault", "id", "occurred_at"]).where(rows.c.kind == Kind.PASSAGE)
    again = upsert(pending).from_select(["vault", "row", "occurred_at"], passages)
    write.execute(again.on_conflict_do_nothing())


def index_size(transaction: VaultTransaction, index: Index = MEMORY) -> tuple[int, int]:
    """How many rows the word index holds, and how many terms in all."""
    found = transaction.execute(select(index.row_count, index.term_count)).first()
    return (found[0], found[1]) if found else (0, 0)


def _count_indexed(write: VaultWrite, index: Index, count: int, length: int) -> None:
    write.execute(_counting(index.row_count, index.term_count), {"count": count, "length": length})


@cache
def _counting(row_count: Column[int], term_count: Column[int]) -> Update:
    return update(ledgers).values(
        {row_count: row_count + bindparam("count"), term_count: term_count + bindparam("length")}
    )
