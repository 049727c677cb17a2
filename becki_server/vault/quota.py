"""How much one vault may hold."""

from collections.abc import Iterator
from contextlib import contextmanager

from becki_core.model.errors import QuotaExceededError
from becki_server.vault.indexes import CODE, MEMORY, index_size
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.wordings import wordings_size


@contextmanager
def within_quota(write: VaultWrite, most_rows: int, most_words: int) -> Iterator[None]:
    """Undoes a write that grows the vault past a limit. One that shrinks it always passes."""
    if not (most_rows or most_words):
        yield
        return
    before = _size(write)
    yield
    after = _size(write)
    has_lost_rows = after[0] < before[0]
    limits = zip(("rows", "words"), (most_rows, most_words), before, after, strict=True)
    for unit, limit, was, now in limits:
        if limit and now > max(limit, was) and not has_lost_rows:
            raise QuotaExceededError(
                f"The vault would hold more than its {limit:,} {unit}, so nothing was stored.",
                "Forget what you no longer need, or ask the server's operator for more room.",
            )
    if write.has_added_wordings:
        _require_room_for_wordings(write, most_rows, most_words)


def _require_room_for_wordings(write: VaultWrite, most_rows: int, most_words: int) -> None:
    """They have as much room again, so that a full vault can still be corrected."""
    limits = zip(("rows", "words"), (most_rows, most_words), wordings_size(write), strict=True)
    for unit, limit, now in limits:
        if limit and now > limit:
            raise QuotaExceededError(
                f"The vault would hold more than {limit:,} {unit} of earlier versions, so nothing"
                " was changed.",
                "Forget a page with a long history and write it anew, or ask the server's operator"
                " for more room.",
            )


def _size(write: VaultWrite) -> list[int]:
    return [a + b for a, b in zip(index_size(write, MEMORY), index_size(write, CODE), strict=True)]
