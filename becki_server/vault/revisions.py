"""What happens to an entry after it is stored: corrected, resolved, superseded, reopened."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from becki_core.model.errors import ConflictError, InvalidInputError
from becki_core.model.kinds import LIFETIMES, Kind, Status, live_status
from becki_server.vault.entries import Author, change_row, fingerprint, live_twin
from becki_server.vault.indexes import reindex
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.pages.linking import index_links
from becki_server.vault.pages.writing import sign
from becki_server.vault.rows import StoredRow, load_rows, successors
from becki_server.vault.wordings import WORDING, keep_wording


def correct(
    write: VaultWrite, row: StoredRow, wanted: dict[str, Any], author: Author | None = None
) -> None:
    """Set the given columns. A new wording keeps the old one, and is no longer a guess."""
    _require_entry(row)
    changes = {name: value for name, value in wanted.items() if getattr(row, name) != value}
    if not changes:
        return
    if "kind" in changes and Kind.PAGE in (row.kind, changes["kind"]):
        raise InvalidInputError(
            "A page cannot become another kind of entry, nor another kind a page.",
            f"Write a new one, and supersede {row.public_id} with it.",
        )
    reworded = any(name in changes for name in WORDING)
    if reworded:
        keep_wording(write, row)
        changes |= {"version": row.version + 1, "inferred": False}
    if "kind" in changes and row.is_live:
        changes["status"] = live_status(changes["kind"])
        if row.kind in LIFETIMES or changes["kind"] in LIFETIMES:
            changes["expires_at"] = _expiry_from_now(changes["kind"])
    if row.source is None:
        corrected = replace(row, **changes)
        changes["fingerprint"] = fingerprint(corrected, corrected.project)
        if row.status == Status.EXPIRED:
            changes["status"] = Status.EXPIRED
        elif row.is_live:
            _refuse_twin(write, row, changes["fingerprint"])
    change_row(write, row, **changes)
    if reworded:
        if author and row.kind == Kind.PAGE:
            sign(write, row, author)
        changed = load_rows(write, [row.id])
        reindex(write, changed)
        index_links(write, changed)


def resolve(write: VaultWrite, row: StoredRow, newer: StoredRow | None, note: str | None) -> None:
    """Mark an entry as done, or as replaced by a newer one."""
    _require_entry(row)
    if row.superseded_by and row.superseded_by != (newer and newer.id):
        raise ConflictError(
            f"{row.public_id} is already superseded by {row.successor_id}.",
            f"Resolve {row.successor_id} instead, or reopen {row.public_id} first.",
        )
    if newer:
        _require_entry(newer)
        if newer.branch and not row.branch:
            raise ConflictError(
                f"{newer.public_id} comes from a branch that is not merged, so it cannot"
                f" supersede {row.public_id} yet.",
                "Merge that branch first, or state the decision as an entry of its own.",
            )
        if row.id in (later.id for later in (newer, *successors(write, newer))):
            raise ConflictError(
                f"{newer.public_id} cannot supersede {row.public_id}: that would be a cycle.",
                "To go back to an earlier decision, state it again and supersede with the new row.",
            )
    status = Status.SUPERSEDED if newer else Status.RESOLVED
    after = {"status": status, "superseded_by": newer and newer.id, "note": note or row.note}
    if any(getattr(row, name) != value for name, value in after.items()):
        change_row(write, row, **after)


def reopen(write: VaultWrite, row: StoredRow, note: str | None) -> None:
    _require_entry(row)
    if row.is_live:
        return
    if row.source is None and row.fingerprint:
        _refuse_twin(write, row, row.fingerprint)
    has_time_left = row.expires_at and row.expires_at > datetime.now(UTC)
    expires_at = row.expires_at if has_time_left else _expiry_from_now(row.kind)
    status = live_status(row.kind)
    change_row(write, row, status=status, superseded_by=None, note=note, expires_at=expires_at)


def _expiry_from_now(kind: str) -> datetime | None:
    return datetime.now(UTC) + LIFETIMES[kind] if kind in LIFETIMES else None


def _refuse_twin(write: VaultWrite, row: StoredRow, wanted: bytes) -> None:
    twin = live_twin(write, wanted)
    if twin and twin.id != row.id:
        likeness = "has the same title" if row.kind == Kind.PAGE else "says just the same"
        raise ConflictError(
            f"{twin.public_id} is live and {likeness}.",
            f"Use that row, or resolve it before you change {row.public_id}.",
        )


def _require_entry(row: StoredRow) -> None:
    if row.is_passage:
        raise InvalidInputError(
            f"{row.public_id} is a passage of a source, which is kept as it came.",
            "State what holds now as a new entry, or forget the passage.",
        )
