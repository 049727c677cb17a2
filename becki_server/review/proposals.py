"""Keeping proposals, and doing what the user says about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, delete, func, select, tuple_, update

from becki_core.model.errors import ConflictError, NotFoundError
from becki_core.model.kinds import LIVE, Kind, Status
from becki_core.model.proposals import ProposalStatus, ProposalType
from becki_core.model.secrets import blank_secrets
from becki_server.database.ids import new_id
from becki_server.database.transactions import VaultTransaction
from becki_server.review.judges import unwanted
from becki_server.review.suggestion import Suggestion
from becki_server.vault import revisions
from becki_server.vault.entries import link
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.rows import StoredRow, load_rows, status_now
from becki_server.vault.tables import links, proposals, rows

# Likelihood is kept in thousandths, so that a cursor can hold it exactly.
_SCALE = 1_000
_REASON_CHARACTERS = 400
_ONE_SITTING = timedelta(hours=1)
# The latest decisions speak for the user's present mind.
_DECISIONS_HEEDED = 300
_PENDING_COMPARED = 1_000


@dataclass(frozen=True)
class Proposal:
    public_id: str
    status: str
    suggestion: Suggestion

    @property
    def place(self) -> tuple[int, int, int]:
        """In the order of listing, which runs downwards."""
        own = self.suggestion
        return round(own.likelihood * _SCALE), own.older.id, own.newer.id


_PLACE = proposals.c["likelihood", "older", "newer"]
_LIKELIEST_FIRST = [column.desc() for column in _PLACE]


def pending_in(project: int | None) -> list[ColumnElement[bool]]:
    """A row can expire without a write, and so without its proposals lapsing."""

    def has(end: ColumnElement[int], *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
        return select(rows.c.id).where(rows.c.id == end, *conditions).exists()

    ends = (proposals.c.older, proposals.c.newer)
    conditions = [proposals.c.status == ProposalStatus.PENDING]
    conditions += [has(end, status_now.in_(LIVE)) for end in ends]
    if project:
        conditions.append(
            has(ends[0], rows.c.project == project) | has(ends[1], rows.c.project == project)
        )
    return conditions


def after(place: Sequence[int]) -> ColumnElement[bool]:
    return tuple_(*_PLACE) < tuple_(*place)


def count_proposals(transaction: VaultTransaction, *conditions: ColumnElement[bool]) -> int:
    counted = select(func.count()).select_from(proposals).where(*conditions)
    return int(transaction.execute(counted).scalar_one())


def find_proposals(
    transaction: VaultTransaction,
    *conditions: ColumnElement[bool],
    limit: int,
    order: Sequence[ColumnElement[Any]] = _LIKELIEST_FIRST,
) -> list[Proposal]:
    found = transaction.execute(
        select(proposals).where(*conditions).order_by(*order).limit(limit)
    ).all()
    ends = {end for own in found for end in (own.older, own.newer)}
    by_id = {row.id: row for row in load_rows(transaction, ends)}
    return [
        Proposal(
            own.public_id,
            own.status,
            Suggestion(
                ProposalType(own.type),
                *(by_id[own.older], by_id[own.newer]),
                own.likelihood / _SCALE,
                own.reason,
            ),
        )
        for own in found
        if own.older in by_id and own.newer in by_id
    ]


def get_proposal(transaction: VaultTransaction, public_id: str) -> Proposal:
    with transaction.veiled():
        found = find_proposals(transaction, proposals.c.public_id == public_id, limit=1)
    for proposal in found:
        return proposal
    raise NotFoundError(
        f'There is no proposal "{public_id}".', "List the pending ones for their ids."
    )


def propose(write: VaultWrite, suggestions: Sequence[Suggestion]) -> None:
    """Not for rows that changed while the judges ran, and never a pair that was decided."""
    ends = {end.id for own in suggestions for end in (own.older, own.newer)}
    now = {row.id: row for row in load_rows(write, ends)}
    fresh = [
        own
        for own in suggestions
        if all(_is_as_judged(end, now) for end in _ends(own)) and not _is_turned_down(write, own)
    ]
    doubted = _unwanted(write, fresh)
    for place, own in sorted(enumerate(fresh), key=lambda pair: -pair[1].likelihood):
        if place not in doubted:
            _add(write, own)


def approve(write: VaultWrite, proposal: Proposal) -> None:
    own = proposal.suggestion
    if _is_decided(proposal, ProposalStatus.APPROVED):
        return
    _set_status(write, proposal, ProposalStatus.APPROVED)
    if own.type == ProposalType.RESOLVE:
        link(write, own.older, [own.newer])
    revisions.resolve(
        write, own.older, None if own.type == ProposalType.RESOLVE else own.newer, None
    )


def reject(write: VaultWrite, proposal: Proposal) -> None:
    if not _is_decided(proposal, ProposalStatus.REJECTED):
        _set_status(write, proposal, ProposalStatus.REJECTED)
        _reconsider(write)


def undo(write: VaultWrite, proposal: Proposal) -> None:
    """It is pending again, and its rows are as they were."""
    older, newer = _ends(proposal.suggestion)
    if proposal.status == ProposalStatus.PENDING:
        return
    if proposal.status == ProposalStatus.LAPSED:
        raise _lapsed(proposal)
    if proposal.status == ProposalStatus.APPROVED:
        is_resolve = proposal.suggestion.type == ProposalType.RESOLVE
        left = (Status.RESOLVED, None) if is_resolve else (Status.SUPERSEDED, newer.id)
        if not older.is_live and (older.status, older.superseded_by) != left:
            raise ConflictError(
                f"{older.public_id} has been changed again since this was approved.",
                "Reopen that row with becki_resolve, if that is what you want.",
            )
        revisions.reopen(write, older, older.note)
    # A reason is wiped when its rows are reworded.
    is_open = newer.is_live and bool(proposal.suggestion.reason)
    is_open = is_open and (older.is_live or proposal.status == ProposalStatus.APPROVED)
    _set_status(write, proposal, ProposalStatus.PENDING if is_open else ProposalStatus.LAPSED)
    if proposal.status == ProposalStatus.REJECTED:
        _reconsider(write)


def dismiss(write: VaultWrite, project: int | None) -> int:
    """All that are pending."""
    older = (
        write.execute(
            update(proposals)
            .where(*pending_in(project))
            .values(status=ProposalStatus.DISMISSED, decided_at=func.now())
            .returning(proposals.c.older)
        )
        .scalars()
        .all()
    )
    for public_id in write.execute(
        select(rows.c.public_id).where(rows.c.id == func.any(older))
    ).scalars():
        write.record(public_id, Action.CHANGED)
    return len(older)


def _ends(suggestion: Suggestion) -> tuple[StoredRow, StoredRow]:
    return suggestion.older, suggestion.newer


def _is_as_judged(row: StoredRow, now: dict[int, StoredRow]) -> bool:
    present = now.get(row.id)
    return bool(
        present and present.is_live and (present.kind, present.text) == (row.kind, row.text)
    )


def _is_turned_down(write: VaultWrite, own: Suggestion) -> bool:
    """A dead end that was stored with a decision is the option that lost, and no rival to it."""
    if own.type != ProposalType.SUPERSEDE or Kind.DEAD_END not in (own.older.kind, own.newer.kind):
        return False
    ids = [own.older.id, own.newer.id]
    is_same_sitting = abs(own.newer.occurred_at - own.older.occurred_at) < _ONE_SITTING
    linked = select(links).where(links.c.row.in_(ids), links.c.target.in_(ids))
    return is_same_sitting and write.execute(linked).first() is not None


def _add(write: VaultWrite, own: Suggestion) -> None:
    """An entry has one pending proposal of a type: the likeliest."""
    likelihood, of_older = round(own.likelihood * _SCALE), proposals.c.older == own.older.id
    either_way = (of_older & (proposals.c.newer == own.newer.id)) | (
        (proposals.c.older == own.newer.id) & (proposals.c.newer == own.older.id)
    )
    rival = (
        of_older & (proposals.c.type == own.type) & (proposals.c.status == ProposalStatus.PENDING)
    )
    is_asked = either_way & (proposals.c.status != ProposalStatus.LAPSED)
    if count_proposals(write, is_asked | (rival & (proposals.c.likelihood >= likelihood))):
        return
    write.execute(delete(proposals).where(either_way))
    write.execute(update(proposals).where(rival).values(status=ProposalStatus.LAPSED))
    record = {
        "older": own.older.id,
        "newer": own.newer.id,
        "public_id": new_id("r"),
        "type": own.type,
        "status": ProposalStatus.PENDING,
        "likelihood": likelihood,
        "reason": blank_secrets(own.reason)[:_REASON_CHARACTERS],
    }
    write.insert_many(proposals, [record])
    write.record(own.older.public_id, Action.CHANGED)


def _is_decided(proposal: Proposal, wanted: ProposalStatus) -> bool:
    """True if it is so already. Raises if it cannot be."""
    if proposal.status == wanted:
        return True
    if proposal.status in (ProposalStatus.APPROVED, ProposalStatus.REJECTED):
        raise ConflictError(f"{proposal.public_id} was {proposal.status}.", "Undo that first.")
    own = proposal.suggestion
    if proposal.status == ProposalStatus.LAPSED or not (
        own.reason and all(end.is_live for end in _ends(own))
    ):
        raise _lapsed(proposal)
    return False


def _lapsed(proposal: Proposal) -> ConflictError:
    return ConflictError(
        f"{proposal.public_id} has lapsed: a row has changed since, or a likelier one was found.",
        "List the pending ones again, or use becki_resolve.",
    )


def _set_status(write: VaultWrite, proposal: Proposal, status: ProposalStatus) -> None:
    decided_at = None if status == ProposalStatus.PENDING else func.clock_timestamp()
    own = proposals.c.public_id == proposal.public_id
    write.execute(update(proposals).where(own).values(status=status, decided_at=decided_at))
    # Its `disputed_by` has changed.
    write.record(proposal.suggestion.older.public_id, Action.CHANGED)


def _unwanted(transaction: VaultTransaction, suggestions: Sequence[Suggestion]) -> set[int]:
    def decided(status: ProposalStatus) -> list[Suggestion]:
        latest = [proposals.c.decided_at.desc()]
        found = find_proposals(
            transaction, proposals.c.status == status, limit=_DECISIONS_HEEDED, order=latest
        )
        return [own.suggestion for own in found]

    rejected = decided(ProposalStatus.REJECTED) if suggestions else []
    if not rejected:
        return set()
    return unwanted(transaction, suggestions, rejected, decided(ProposalStatus.APPROVED))


def _reconsider(write: VaultWrite) -> None:
    """Withdraw what is like the rejected ones, and bring back what no longer is."""
    undecided = proposals.c.status.in_([ProposalStatus.PENDING, ProposalStatus.WITHDRAWN])
    found = find_proposals(write, undecided, limit=_PENDING_COMPARED)
    doubted = _unwanted(write, [own.suggestion for own in found])
    for place, own in enumerate(found):
        status = ProposalStatus.WITHDRAWN if place in doubted else ProposalStatus.PENDING
        if status != own.status:
            _set_status(write, own, status)
