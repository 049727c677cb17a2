"""Writes that happen once, however often they are sent."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import bindparam, insert, select

from becki_core.model.errors import ConflictError
from becki_server.vault.ledger import VaultWrite, keyed_hash
from becki_server.vault.tables import idempotency_keys

# Ids, counts and statuses. Never text: an outcome outlives a forget.
Outcome = dict[str, Any]

_FIND = select(idempotency_keys).where(idempotency_keys.c.key == bindparam("key"))
_ADD = insert(idempotency_keys)


def once(
    write: VaultWrite, key: str | None, request: str, act: Callable[[VaultWrite], Outcome]
) -> Outcome:
    """Act, unless this key has been used: then give the outcome that it had."""
    if key is None:
        return act(write)
    key_hash = keyed_hash(write.hash_key, "key", key)
    request_hash = keyed_hash(write.hash_key, "request", request)
    earlier = write.execute(_FIND, {"key": key_hash}).first()
    if earlier is None:
        outcome = act(write)
        used = {"vault": write.vault, "key": key_hash, "request": request_hash, "outcome": outcome}
        write.execute(_ADD, used)
        return outcome
    if earlier.request != request_hash:
        raise ConflictError(
            "This Idempotency-Key was used for a different request.",
            "Make a new key for each write, and repeat it only when you retry that write.",
        )
    return dict(earlier.outcome)
