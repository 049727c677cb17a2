"""Deleting text wherever it lies."""

from collections.abc import Callable, Iterable, Sequence

from sqlalchemy import delete, func, select, update

from becki_core.model.kinds import SPOKEN_KINDS
from becki_core.model.terms import index_terms
from becki_core.model.text import normalise
from becki_server.database.scrubs import ask_for_scrub
from becki_server.language.sentences import sentence_spans
from becki_server.vault.entries import change_row
from becki_server.vault.indexes import Document, reindex
from becki_server.vault.intake.batch import headings_left
from becki_server.vault.labels import Label
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.pages.forgetting import blank_quotes
from becki_server.vault.removal import delete_rows
from becki_server.vault.rows import StoredRow, find_rows, get_row, load_rows
from becki_server.vault.sources import StoredSource, find_sources, get_source
from becki_server.vault.tables import earlier_wordings, labels, rows, source_aliases, sources
from becki_server.vault.tombstones import FORGOTTEN, Tombstones, is_all_forgotten, lineage_of

_TURNS_BESIDE = 3


def is_source(public_id: str) -> bool:
    return public_id.startswith(("s_", "m_"))


def forget(write: VaultWrite, public_ids: Sequence[str]) -> list[str]:
    """Forget rows and sources, all of them or none. Returns the id of all that went."""
    named_sources = [get_source(write, own) for own in public_ids if is_source(own)]
    named_rows = [get_row(write, own) for own in public_ids if not is_source(own)]
    tombstones = Tombstones(write)
    with write.as_service() as connection:
        ask_for_scrub(connection, write.vault)

    stated = [row for row in named_rows if row.source is None]
    tombstones.bury_sentences(write, _wordings(write, stated), source_lineage="")
    gone = delete_rows(write, stated, Action.FORGOTTEN)

    whole = {source.id for source in named_sources}
    touched = whole | {row.source for row in named_rows if row.source}
    named = {row.id for row in named_rows}
    for source in find_sources(write, sources.c.id.in_(touched)):
        own_rows = find_rows(write, rows.c.source == source.id)
        chosen = [row for row in own_rows if source.id in whole or row.id in named]
        gone += _forget_in_source(write, tombstones, source, own_rows, chosen)
    return gone


def _forget_in_source(
    write: VaultWrite,
    tombstones: Tombstones,
    source: StoredSource,
    own_rows: list[StoredRow],
    chosen: list[StoredRow],
) -> list[str]:
    own_lineage = lineage_of(source)
    chosen_ids = {row.id for row in chosen}
    evidence = [row.quote or row.content for row in chosen]
    evidence += [said for row in chosen for said in _around_quote(row, own_rows)]
    sentences = _sentences(evidence)
    # Another entry that quotes one of these sentences would keep it alive.
    going = {
        row.id: row
        for row in own_rows
        if {row.id, row.passage} & chosen_ids or _sentences([row.quote or ""]) & sentences
    }
    # An entry from a turn may have taken words from the turns beside it.
    places = {row.id: row.position or 0 for row in own_rows if row.is_passage}
    near = [places[row.passage or row.id] for row in chosen if source.kind in SPOKEN_KINDS]
    going |= {
        row.id: row
        for row in own_rows
        if row.inferred
        and _borrows(row)
        and any(abs(places[row.passage or 0] - place) <= _TURNS_BESIDE for place in near)
    }
    corrections = _wordings(write, [row for row in chosen if row.version > 1])
    tombstones.bury_sentences(write, [*evidence, *corrections], own_lineage)

    quotes = [row.quote for row in chosen if row.quote]

    def blank(text: str) -> str:
        text = tombstones.blank(text, own_lineage, source.kind)
        # Out of its passage, a quote may be cut into other sentences than it was inside.
        for quote in quotes:
            text = text.replace(quote, FORGOTTEN)
        return text

    for passage in (row for row in own_rows if row.is_passage and row.id not in going):
        blanked = blank(passage.content)
        if is_all_forgotten(blanked):
            going |= {row.id: row for row in own_rows if passage.id in (row.id, row.passage)}
        elif blanked != passage.content:
            change_row(write, passage, content=blanked, version=passage.version + 1)
            _drop_labels(write, passage, blanked)
            blank_quotes(write, [passage], evidence)

    gone = delete_rows(write, list(going.values()), Action.FORGOTTEN)
    staying = [row for row in own_rows if row.id not in going]
    if not staying:
        return [*gone, _delete_source(write, tombstones, source)]
    if source.title and (title := _title_left(source.title, blank, sentences)) != source.title:
        write.execute(update(sources).where(sources.c.id == source.id).values(title=title))
        write.record(source.public_id, Action.CHANGED)
    for row in staying:
        _blank_beside(write, row, blank, sentences)
    before = {row.id: Document.of(row) for row in staying}
    reindex(write, [row for row in load_rows(write, before) if Document.of(row) != before[row.id]])
    return gone


def _borrows(entry: StoredRow) -> bool:
    return (
        not index_terms(f"{entry.content} {entry.why or ''}").keys()
        <= index_terms(entry.quote or "").keys()
    )


def _around_quote(entry: StoredRow, own_rows: Sequence[StoredRow]) -> list[str]:
    """The whole sentences that its quote is part of, as a later sync will meet them."""
    text = next((row.content for row in own_rows if row.id == entry.passage), "")
    if not entry.quote or (first := text.find(entry.quote)) < 0:
        return []
    last = first + len(entry.quote)
    return [text[start:end] for start, end in sentence_spans(text) if start < last and end > first]


def _title_left(title: str, blank: Callable[[str], str], sentences: set[str]) -> str | None:
    """A title may be a sentence cut short, which no hash of whole sentences would match."""
    left = blank(title)
    is_part = any(normalise(title) in sentence for sentence in sentences)
    return None if is_part or is_all_forgotten(left) else left


def _blank_beside(
    write: VaultWrite, row: StoredRow, blank: Callable[[str], str], sentences: set[str]
) -> None:
    """Other passages repeat a heading, and a record's entry its reason."""
    left = dict(zip(("title", "ref"), headings_left(row.title, row.ref, blank), strict=True))
    left["why"] = row.why and _title_left(row.why, blank, sentences)
    changes = {name: text for name, text in left.items() if text != getattr(row, name)}
    if changes:
        change_row(write, row, **changes)


def _drop_labels(write: VaultWrite, passage: StoredRow, left: str) -> None:
    """Tags and links that stood in a forgotten sentence go with it."""
    write.execute(
        delete(labels).where(
            labels.c.row == passage.id,
            labels.c.kind.in_([Label.TAG, Label.LINK]),
            func.strpos(passage.content.casefold(), labels.c.value) > 0,
            func.strpos(left.casefold(), labels.c.value) == 0,
        )
    )


def _delete_source(write: VaultWrite, tombstones: Tombstones, source: StoredSource) -> str:
    refs = write.execute(select(source_aliases.c.ref).where(source_aliases.c.source == source.id))
    # A file is buried by its content, so that its path is free for another.
    tombstones.bury_refs(write, source.kind, [source.digest] if source.digest else refs.scalars())
    write.execute(delete(sources).where(sources.c.id == source.id))
    write.record(source.public_id, Action.FORGOTTEN)
    return str(source.public_id)


def _wordings(write: VaultWrite, entries: Sequence[StoredRow]) -> list[str]:
    """Every text that these entries have or have had."""
    earlier = write.execute(
        select(earlier_wordings.c.content, earlier_wordings.c.why).where(
            earlier_wordings.c.row.in_([entry.id for entry in entries])
        )
    )
    present = ((entry.title, entry.content, entry.why, entry.note) for entry in entries)
    return [text for texts in (*present, *earlier) for text in texts if text]


def _sentences(texts: Iterable[str]) -> set[str]:
    return {normalise(text[start:end]) for text in texts for start, end in sentence_spans(text)}
