"""Importing what surrounds the rows: wordings, links, proposals, and merged or forgotten ids."""

from collections.abc import Sequence

from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.kinds import Status
from becki_core.model.proposals import ProposalStatus
from becki_server.vault.entries import record_changes
from becki_server.vault.importing.batch import Batch
from becki_server.vault.importing.pages import signature_of, still_cited
from becki_server.vault.importing.records import (
    LinkRecord,
    MergedRecord,
    ProposalRecord,
    WordingRecord,
)
from becki_server.vault.ledger import Action
from becki_server.vault.tables import (
    earlier_wordings,
    kept_personal,
    links,
    merged_ids,
    projects,
    proposals,
    rows,
    sources,
)


def import_wordings(batch: Batch, given: Sequence[WordingRecord]) -> None:
    """Only into a gap in an entry's history: its next correction needs its present version."""
    numbers = batch.find(rows, (record.entry for record in given))
    wanted = func.any(list(numbers.values()))
    entries = select(*rows.c["id", "public_id", "version"]).where(rows.c.id == wanted)
    by_number = {entry.id: entry for entry in batch.write.execute(entries)}
    kept = select(*earlier_wordings.c["row", "version"]).where(earlier_wordings.c.row == wanted)
    taken = {tuple(wording) for wording in batch.write.execute(kept)}
    new = []
    for record in given:
        entry = by_number.get(numbers.get(record.entry))
        if entry and record.version < entry.version and (entry.id, record.version) not in taken:
            taken.add((entry.id, record.version))
            said = record.model_dump(exclude={"entry", "origin"}) | {"row": entry.id}
            new.append(said | signature_of(batch, record) | {"vault": batch.write.vault})
    if new:
        batch.write.execute(upsert(earlier_wordings), new)
        batch.write.has_added_wordings = True
    record_changes(batch.write, {wording["row"] for wording in new})


def import_links(batch: Batch, given: Sequence[LinkRecord]) -> None:
    numbers = batch.find(rows, (end for record in given for end in (record.row, record.target)))
    standing = still_cited(batch, given, numbers)
    ends = {(numbers.get(record.row), numbers.get(record.target)) for record in standing}
    kept = select(links.c.row, links.c.target).where(
        links.c.row == func.any(list(numbers.values()))
    )
    ends -= {(link.row, link.target) for link in batch.write.execute(kept)}
    new = [
        {"row": row, "target": target} for row, target in ends if row and target and row != target
    ]
    batch.write.insert_many(links, new)
    record_changes(batch.write, {link["row"] for link in new})


def import_proposals(batch: Batch, given: Sequence[ProposalRecord]) -> None:
    numbers = batch.find(rows, (end for record in given for end in (record.older, record.newer)))
    has_ended = rows.c.status.in_([Status.RESOLVED, Status.SUPERSEDED])
    ends = select(rows.c.id).where(rows.c.id == func.any(list(numbers.values())))
    ended = set(batch.write.execute(ends.where(has_ended)).scalars())
    new = [
        record.model_dump(exclude={"id"})
        | {"vault": batch.write.vault, "public_id": record.id, "older": older, "newer": newer}
        for record in given
        if (older := numbers.get(record.older)) and (newer := numbers.get(record.newer))
        if older != newer
    ]
    for own in new:
        if own["status"] == ProposalStatus.PENDING and ended & {own["older"], own["newer"]}:
            own["status"] = ProposalStatus.LAPSED
    if new:
        adding = upsert(proposals).on_conflict_do_nothing().returning(proposals.c.older)
        record_changes(batch.write, batch.write.execute(adding, new).scalars())


def import_kept_personal(batch: Batch, given: Sequence[str]) -> None:
    numbers = {number for table in (sources, rows) for number in batch.find(table, given).values()}
    if numbers and batch.is_personal_vault:
        marks = [{"vault": batch.write.vault, "id": number} for number in numbers]
        batch.write.execute(upsert(kept_personal).on_conflict_do_nothing(), marks)


def import_merged_ids(batch: Batch, given: Sequence[MergedRecord]) -> None:
    twins = {record.id: record.into for record in given}
    merged = batch.merged([*twins, *twins.values()])
    known = _present(batch, list(twins)) | set(merged)
    new = [
        {"public_id": own, "merged_into": merged.get(twin, twin)}
        for own, twin in twins.items()
        if own not in known
    ]
    batch.write.insert_many(merged_ids, new)


def import_forgotten_ids(batch: Batch, given: Sequence[str]) -> None:
    known = _present(batch, given) | batch.forgotten(given)
    for public_id in dict.fromkeys(given):
        if public_id not in known:
            batch.write.record(public_id, Action.FORGOTTEN)


def import_forget_keys(batch: Batch, given: Sequence[str]) -> None:
    batch.tombstones.add_keys(batch.write, set(map(bytes.fromhex, given)))


def import_forget_hashes(batch: Batch, given: Sequence[str]) -> None:
    batch.tombstones.add_hashes(batch.write, set(map(bytes.fromhex, given)))


def _present(batch: Batch, ids: Sequence[str]) -> set[str]:
    return {own for table in (projects, sources, rows) for own in batch.find(table, ids)}
