"""What this machine remembers of the conversations that it has sent: none of their text."""

import hashlib
import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from becki_core.client.state import open_state
from becki_core.model.home import Home
from becki_core.sources.conversations import Turn

_MARK = struct.Struct("<8si")
# In place of a count: it was said in a pause, and stays out for good.
WITHHELD = -1


class Mark(NamedTuple):
    digest: bytes
    # How many the turn became: a long one is cut, and an ignored one gives none.
    passages: int

    def pack(self) -> bytes:
        return _MARK.pack(*self)


class Sent(NamedTuple):
    vault: str
    project: str
    updated_at: float
    seen_at: float
    packed_marks: bytes

    @property
    def turns(self) -> int:
        return len(self.packed_marks) // _MARK.size

    def marks(self) -> Iterator[Mark]:
        return map(Mark._make, _MARK.iter_unpack(self.packed_marks))

    def has_just(self, turns: list[Turn]) -> bool:
        pairs = enumerate(zip(turns, self.marks(), strict=True))
        return len(turns) == self.turns and all(
            digest_of(turn, position) == mark.digest for position, (turn, mark) in pairs
        )


def digest_of(turn: Turn, position: int) -> bytes:
    return _hash(f"{turn.ref or position}\0{turn.speaker}\0{turn.text}")[:8]


def last_sent(home: Home, ref: str) -> Sent | None:
    with open_state(home) as state:
        row = state.execute("select * from conversations where ref_hash = ?", [_hash(ref)])
        return Sent(*found[1:]) if (found := row.fetchone()) else None


def record_sent(home: Home, conversations: Iterable[tuple[str, Sent]]) -> None:
    with open_state(home) as state:
        state.executemany(
            "replace into conversations values (?, ?, ?, ?, ?, ?)",
            ((_hash(ref), *sent) for ref, sent in conversations),
        )


def off_record_since(home: Home, ref: str, parent: str, own: float | None) -> float | None:
    """The earliest time that is known for it or its parent. Its own forks will learn of it."""
    with open_state(home) as state:
        query = "select min(since) from off_record where ref_hash in (?, ?)"
        (known,) = state.execute(query, [_hash(ref), _hash(parent)]).fetchone()
        since = min((time for time in (known, own) if time is not None), default=None)
        if since is not None:
            state.execute("replace into off_record values (?, ?)", [_hash(ref), since])
    return since


def _hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
