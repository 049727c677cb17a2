"""Meetings as wholes: finding, moving and renaming them."""

from datetime import timedelta

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.errors import ConflictError, NotFoundError
from becki_core.model.kinds import SourceKind
from becki_core.model.meetings import is_meeting_id
from becki_server.database.jobs import defer
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.entries import lapse_proposals
from becki_server.vault.index_tables import pending
from becki_server.vault.indexes import DIGEST_TASK, reindex
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.projects import Project
from becki_server.vault.rows import find_rows
from becki_server.vault.sources import StoredSource, find_sources
from becki_server.vault.tables import rows, source_aliases, sources

is_meeting = sources.c.kind == SourceKind.MEETING
is_turn = rows.c.position.is_not(None)


def id_of(meeting: StoredSource) -> str:
    return str(meeting.ref if is_meeting_id(meeting.ref) else meeting.public_id)


def get_meeting(transaction: VaultTransaction, given: str) -> StoredSource:
    """By its own id, or its source's."""
    named = sources.c.ref if is_meeting_id(given) else sources.c.public_id
    with transaction.veiled():
        found = find_sources(transaction, is_meeting, named == given)
    for meeting in found:
        return meeting
    raise NotFoundError(f'There is no meeting "{given}".', "`becki meeting list` lists them.")


def note_edit(write: VaultWrite, meeting: StoredSource, **columns: object) -> None:
    """From now on the transcript as it was sent is behind, and only a later one replaces it."""
    if not meeting.complete:
        raise ConflictError(
            "Only a part of this meeting has arrived.", "Try again once it is whole."
        )
    later = (meeting.modified_at or meeting.occurred_at) + timedelta(microseconds=1)
    edit = update(sources).where(sources.c.id == meeting.id)
    write.execute(edit.values(modified_at=later, **columns))
    write.record(meeting.public_id, Action.CHANGED)


def rename(write: VaultWrite, meeting: StoredSource, title: str) -> None:
    if title != meeting.title:
        note_edit(write, meeting, title=title)
        # Its rows are searched under it.
        reindex(write, find_rows(write, rows.c.source == meeting.id, order=()))


def move(write: VaultWrite, meeting: StoredSource, project: Project) -> None:
    """An entry that the user has put in a third project stays there."""
    if project.id == meeting.project:
        return
    if find_sources(
        write, is_meeting, sources.c.project == project.id, sources.c.ref == meeting.ref
    ):
        raise ConflictError(
            f'{project.name} has another meeting that was imported as "{meeting.ref}".',
            "Delete one of the two, or choose another project.",
        )
    note_edit(write, meeting, project=project.id)
    # The old alias stays, so that importing it there again finds it.
    alias = {"project": project.id, "kind": meeting.kind, "ref": meeting.ref, "source": meeting.id}
    write.execute(
        upsert(source_aliases).values(vault=write.vault, **alias).on_conflict_do_nothing()
    )
    moved = write.execute(
        update(rows)
        .where(rows.c.source == meeting.id, rows.c.project == meeting.project)
        .values(project=project.id)
        .returning(*rows.c["id", "public_id"])
    ).all()
    for row in moved:
        write.record(row.public_id, Action.CHANGED)
    lapse_proposals(write, [row.id for row in moved])


def read_again(write: VaultWrite, meeting: int) -> None:
    """A meeting is read for entries when its last turn comes up."""
    own = rows.c.source == meeting
    last = select(func.max(rows.c.position)).where(own).correlate(None).scalar_subquery()
    turn = select(*rows.c["vault", "id", "occurred_at"]).where(own, rows.c.position == last)
    again = upsert(pending).from_select(["vault", "row", "occurred_at"], turn)
    write.execute(again.on_conflict_do_nothing())
    defer(write, DIGEST_TASK)
