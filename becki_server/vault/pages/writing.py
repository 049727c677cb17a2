"""Storing a page and its next version. The vault's lock makes each check here free of races."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from sqlalchemy import delete, func, select

from becki_core.model.errors import ConflictError
from becki_core.model.kinds import Kind
from becki_core.model.limits import NAME_CHARACTERS
from becki_server.vault.entries import Author, Entry, change_row, fingerprint, link, live_twin
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.rows import SEVERAL_USERS, StoredRow, load_rows
from becki_server.vault.tables import links, rows


def live_page(write: VaultWrite, page: Entry, project: int | None) -> StoredRow | None:
    """The one that has this page's title there."""
    if (twin := live_twin(write, fingerprint(page, project))) is None:
        return None
    with write.veiled():
        seen = load_rows(write, [twin.id])
    if not seen:
        raise ConflictError("That title cannot be used here.", "Choose another.")
    return seen[0]


def under_free_title(
    write: VaultWrite, page: Entry, project: int | None, taken: Sequence[bytes] = ()
) -> Entry:
    """For a page that nobody is there to merge. `taken` are fingerprints not yet stored."""
    candidate, numbers = page, count(2)
    while (own := fingerprint(candidate, project)) in taken or live_twin(write, own):
        suffix = f" ({next(numbers)})"
        candidate = replace(page, title=f"{page.title}"[: NAME_CHARACTERS - len(suffix)] + suffix)
    return candidate


def require_base(row: StoredRow, base_version: int | None) -> None:
    if base_version == row.version:
        return
    if base_version is None:
        cause = f'The page "{row.title}" exists, and no `base_version` was given.'
    else:
        cause = f"{row.public_id} is at version {row.version}, not {base_version}."
    tool = "becki_write_page" if row.kind == Kind.PAGE else "becki_update"
    raise ConflictError(
        f"{cause} Nothing was written.",
        f"Merge your change into its current text, and give that to {tool} with `base_version`"
        f" {row.version}.",
        row.shown(),
    )


def sign(write: VaultWrite, page: StoredRow, author: Author) -> None:
    """Its newest version is this author's, as of now."""
    if page.user_id != author.user_id:
        author = author._replace(user_id=SEVERAL_USERS)
    change_row(write, page, occurred_at=datetime.now(UTC), **author._asdict())


def set_cites(write: VaultWrite, page: StoredRow, cited: Sequence[StoredRow]) -> None:
    """One that the caller cannot see stays."""
    if dropped := set(page.cites) - {row.public_id for row in cited}:
        targets = select(rows.c.id).where(rows.c.public_id == func.any(list(dropped)))
        write.execute(delete(links).where(links.c.row == page.id, links.c.target.in_(targets)))
        write.record(page.public_id, Action.CHANGED)
    link(write, page, cited)
