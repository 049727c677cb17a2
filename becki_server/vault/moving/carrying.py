"""One parcel: imported into one vault, and as far as it arrived removed from the other."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from becki_core.model.kinds import SourceKind
from becki_core.model.rules import Rules
from becki_server.vault.entries import Author, change_row
from becki_server.vault.importing import history
from becki_server.vault.importing.batch import Batch
from becki_server.vault.importing.entries import import_entries
from becki_server.vault.importing.sources import import_passages, import_sources
from becki_server.vault.known_projects import known_projects
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.meetings.items import drop, pass_on_drops
from becki_server.vault.moving.crossing import Crossing
from becki_server.vault.moving.derived import copy_derived
from becki_server.vault.moving.parcels import Parcel, Piece, entries_in_order, pack
from becki_server.vault.moving.projects import counterpart
from becki_server.vault.moving.twins import Twins, add_judgement
from becki_server.vault.removal import delete_rows, remove_sources
from becki_server.vault.rows import StoredRow, find_rows, load_rows
from becki_server.vault.tables import projects, rows, sources
from becki_server.vault.tombstones import lineage_of


@dataclass(frozen=True)
class Arrivals:
    """Each one's number in the vault that has it now, by the id that it had."""

    sources: dict[str, int]
    entries: dict[str, int]


def carry(
    crossing: Crossing, numbers: Collection[int], own_rules: Rules, *, keeps_authors: bool
) -> Arrivals:
    """These sources and entries, less what the user's rules or the target's refuse."""
    parcel = pack(crossing.leaving, numbers)
    pieces = [piece for piece in parcel.pieces if piece.admit(own_rules)]
    batch = _batch(crossing, parcel, pieces, keeps_authors)
    pieces = [piece for piece in pieces if piece.admit(batch.rules) and _is_on(batch, piece)]

    twins = Twins(batch, pieces)
    source_ids = [(piece, piece.source.id if piece.source else None) for piece in pieces]
    admitted = [
        (piece, source_id)
        for piece, source_id in source_ids
        if (twins.join(piece) if twins.has(piece) else _is_whole_there(batch, piece))
    ]
    pieces = [piece for piece, _ in admitted]
    entries = entries_in_order(parcel, pieces)
    held_before = batch.find(rows, parcel.rows)
    import_sources(batch, [piece.source for piece in pieces if piece.source])
    import_passages(batch, [own for piece in pieces for own in piece.passages])
    import_entries(batch, entries)
    arrivals = Arrivals(
        batch.find(sources, (source_id for _, source_id in admitted)),
        _arrived(batch, parcel, [entry.id for entry in entries]),
    )
    wordings = (own for piece in pieces for own in piece.wordings)
    history.import_wordings(batch, [own for own in wordings if own.entry in arrivals.entries])
    history.import_links(batch, parcel.links)
    history.import_proposals(batch, parcel.proposals)

    unheld = [own for own in parcel.rows if own not in held_before]
    new = select(rows.c.public_id, rows.c.id).where(rows.c.public_id == func.any(unheld))
    numbered = {parcel.rows[own].id: number for own, number in batch.write.execute(new)}
    copy_derived(crossing.leaving, crossing.arriving, numbered)
    _leave(crossing, parcel, arrivals, {entry.id for entry in entries})
    return arrivals


def _batch(
    crossing: Crossing, parcel: Parcel, pieces: Sequence[Piece], keeps_authors: bool
) -> Batch:
    leaving, arriving = crossing.leaving, crossing.arriving
    named = {own.project for piece in pieces for own in (piece.source, *piece.entries) if own}
    wanted = select(projects.c.id, projects.c.public_id).where(projects.c.public_id.in_(named))
    public_ids = dict(leaving.execute(wanted).all())
    numbers = {
        public_ids[known.id]: counterpart(arriving, known)
        for known in known_projects(leaving)
        if known.id in public_ids
    }
    # An entry that leaves its source is stated by whoever moves it.
    authors = {
        own: Author(row.user_id, row.user_login, row.agent)
        if row.source is None or row.source_id in parcel.sources
        else crossing.mover
        for own, row in parcel.rows.items()
        if keeps_authors
    }
    return Batch(arriving, crossing.mover, False, authors=authors, project_numbers=numbers)


def _is_on(batch: Batch, piece: Piece) -> bool:
    project = batch.project((piece.source or piece.entries[0]).project)
    return not batch.rules.paused and project not in batch.projects_off


def _is_whole_there(batch: Batch, piece: Piece) -> bool:
    """What the target has forgotten it would blank, and the user would lose it."""
    if (source := piece.source) is None:
        return True
    lineage = lineage_of(source)
    said = (own.content for own in piece.passages)
    return all(batch.tombstones.blank(text, lineage, source.kind) == text for text in said)


def _arrived(batch: Batch, parcel: Parcel, public_ids: Sequence[str]) -> dict[str, int]:
    """The entries of which the target now has all that the user said."""
    numbers = batch.find(rows, public_ids)
    theirs = {row.id: row for row in load_rows(batch.write, numbers.values())}

    def is_there(ours: StoredRow, number: int) -> bool:
        if theirs[number].public_id == ours.public_id or not _is_judged(ours):
            return True
        (twin,) = load_rows(batch.write, [number])
        return add_judgement(batch, ours, twin, numbers.get(ours.successor_id or ""))

    return {own: number for own, number in numbers.items() if is_there(parcel.rows[own], number)}


def _is_judged(entry: StoredRow) -> bool:
    return bool(entry.pinned or entry.note or not (entry.inferred and entry.is_live))


def _leave(crossing: Crossing, parcel: Parcel, arrivals: Arrivals, offered: set[str]) -> None:
    write = crossing.leaving
    gone = [parcel.sources[own] for own in arrivals.sources]
    for source in gone:
        if source.kind == SourceKind.MEETING:
            pass_on_drops(write, source, crossing.arriving)
    entries = [parcel.rows[own] for own in arrivals.entries]
    alone = [row for row in entries if row.source_id not in parcel.sources]
    # So that no second reading of their meeting brings them back.
    items = [row for row in alone if row.source_kind == SourceKind.MEETING]
    drop(write, [row.public_id for row in items])
    dropped = {row.id for row in items}
    going = load_rows(write, (row.id for row in entries if row.id not in dropped))
    delete_rows(write, going, Action.REMOVED)
    _keep_the_users(write, parcel, [source.id for source in gone], offered)
    remove_sources(write, gone)


def _keep_the_users(write: VaultWrite, parcel: Parcel, gone: list[int], offered: set[str]) -> None:
    """An entry that the user has acted on, and that did not arrive, outlasts its source."""
    for row in find_rows(write, rows.c.source == func.any(gone), rows.c.inferred, order=()):
        if row.public_id not in parcel.rows or (row.public_id in offered and _is_judged(row)):
            change_row(write, row, inferred=False)
