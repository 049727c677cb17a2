"""What of a project follows a routing rule, and in which parcels.

Sources and stated entries are named by their numbers here, which one count gives to both.
"""

from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, Select, func, select, union, union_all

from becki_core.model.kinds import PASSAGE_KINDS, Kind, SourceKind
from becki_core.model.proposals import ProposalStatus
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.tables import kept_personal, links, proposals, rows, sources

# So that a parcel holds both vaults' locks for less than a second.
_AT_ONCE = 100
_CARRIED = (SourceKind.COMMIT, SourceKind.NOTE)
# A message is for the user's own agents.
_STAYING = (Kind.PREFERENCE, Kind.MESSAGE)


def keep_personal(write: VaultWrite) -> None:
    """The user has named this vault for what this write stored, so no rule takes it away."""
    write.insert_many(kept_personal, [{"id": number} for number in write.stored("e_", "s_")])


def count_movable(transaction: VaultTransaction, project: int) -> dict[str, int]:
    """Sources by kind, and entries by whether the user stated them."""
    movable = _sources_of(project, (*_CARRIED, SourceKind.CODE))
    kinds = movable.with_only_columns(sources.c.kind, func.count()).group_by(sources.c.kind)
    entries = select(rows.c.inferred, func.count()).where(
        rows.c.project == project,
        rows.c.kind.not_in([*PASSAGE_KINDS, *_STAYING]),
        rows.c.source.in_(movable.correlate(None)) | _is_stated_in(project),
    )
    counted = transaction.execute(entries.group_by(rows.c.inferred)).all()
    return dict(transaction.execute(kinds).all()) | {
        "inferred" if inferred else "stated": count for inferred, count in counted
    }


def newest_before(transaction: VaultTransaction, project: int, before: int | None) -> list[int]:
    newest = (
        own.where(*([own.selected_columns.id < before] if before else []))
        .order_by(own.selected_columns.id.desc())
        .limit(_AT_ONCE)
        for own in _movable(project)
    )
    return sorted(transaction.execute(union_all(*newest)).scalars(), reverse=True)[:_AT_ONCE]


def with_related(transaction: VaultTransaction, project: int, numbers: Iterable[int]) -> set[int]:
    """Those that may move, and all that they are tied to: no tie can lead to another vault."""
    parcel: set[int] = set()
    asked = set(numbers)
    while asked:
        among = (
            own.where(own.selected_columns.id == func.any(list(asked))) for own in _movable(project)
        )
        new = set(transaction.execute(union_all(*among)).scalars())
        parcel |= new
        asked = _tied_to(transaction, new) - parcel
    return parcel


def _tied_to(transaction: VaultTransaction, numbers: Collection[int]) -> set[int]:
    given = func.any(list(numbers))
    inside = select(rows.c.id).where((rows.c.id == given) | (rows.c.source == given))
    own = func.any(list(transaction.execute(inside).scalars()))
    counts = proposals.c.status != ProposalStatus.LAPSED
    ends = union(
        select(rows.c.superseded_by).where(rows.c.id == own),
        select(rows.c.id).where(rows.c.superseded_by == own),
        select(links.c.target).where(links.c.row == own),
        select(links.c.row).where(links.c.target == own),
        select(proposals.c.newer).where(proposals.c.older == own, counts),
        select(proposals.c.older).where(proposals.c.newer == own, counts),
    )
    others = func.any(list(filter(None, transaction.execute(ends).scalars())))
    holders = select(func.coalesce(rows.c.source, rows.c.id)).where(rows.c.id == others)
    return set(transaction.execute(holders).scalars())


def _movable(project: int) -> tuple[Select[int], Select[int]]:
    return _sources_of(project, _CARRIED), select(rows.c.id).where(_is_stated_in(project))


def _sources_of(project: int, kinds: Collection[str]) -> Select[int]:
    return select(sources.c.id).where(
        sources.c.project == project, sources.c.kind.in_(kinds), _is_free(sources.c.id)
    )


def _is_stated_in(project: int) -> ColumnElement[bool]:
    # One without a fingerprint has outlived its source, which may have been a meeting.
    is_stated = rows.c.source.is_(None) & rows.c.fingerprint.is_not(None)
    is_shareable = is_stated & rows.c.kind.not_in(_STAYING) & _is_free(rows.c.id)
    return (rows.c.project == project) & is_shareable


def _is_free(number: ColumnElement[int]) -> ColumnElement[bool]:
    return number.not_in(select(kept_personal.c.id))
