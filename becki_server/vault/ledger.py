"""The order of a vault's writes, and the feed of changes that follows from it."""

import hmac
import json
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from functools import cache
from typing import Any, NotRequired
from weakref import WeakValueDictionary

from sqlalchemy import Insert, Integer, Table, bindparam, exc, func, insert, select, text
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.dialects.postgresql import insert as upsert
from typing_extensions import TypedDict

from becki_core.model.errors import NotFoundError, UnavailableError
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.vault.tables import changes, ledgers

_WRITERS_PER_VAULT = 3
_PATIENCE_SECONDS = 30
_writers = WeakValueDictionary[int, threading.Semaphore]()
_finding_writers = threading.Lock()

_LOCK = select(ledgers).with_for_update()
_FINISH = text("""
    with advanced as (update ledgers set last_change = :last)
    insert into changes (vault, number, subject, action)
    select :vault, number, subject, action
    from json_to_recordset(:changes) as given(number bigint, subject text, action text)
""")


class Action(StrEnum):
    STORED = "stored"
    CHANGED = "changed"
    FORGOTTEN = "forgotten"
    # Gone with its file or project. It may come back.
    REMOVED = "removed"


class VaultWrite(VaultTransaction):
    """A vault's transaction that holds its lock.

    Changes are numbered under that lock, so they commit in the order of their numbers. With a
    sequence a reader of the feed could pass a number whose transaction had not yet committed.
    """

    def __init__(self, transaction: VaultTransaction) -> None:
        super().__init__(
            transaction.seat, transaction.vault, transaction.name, transaction.has_veil
        )
        ledger = self.execute(_LOCK).first()
        if ledger is None:
            try:
                self._open_ledger()
            except exc.IntegrityError:
                raise NotFoundError("The vault has just been deleted.", "Try again.") from None
            ledger = self.execute(_LOCK).one()
        self.hash_key: bytes = ledger.hash_key
        self._last_change: int = ledger.last_change
        self._changes: list[dict[str, Any]] = []
        # They are in no index, so the quota counts them only when there are new ones.
        self.has_added_wordings = False

    def record(self, subject: str, action: Action) -> int:
        """Put a change to the row, source or project with this public id in the feed."""
        self._last_change += 1
        self._changes.append({"number": self._last_change, "subject": subject, "action": action})
        return self._last_change

    def stored(self, *prefixes: str) -> list[int]:
        """The numbers of what this write has stored so far, of the sorts whose ids start so."""
        new = (own for own in self._changes if own["action"] == Action.STORED)
        return [own["number"] for own in new if own["subject"].startswith(prefixes)]

    def insert_many(self, table: Table, records: Sequence[dict[str, Any]]) -> None:
        """One statement however many records: COPY is refused under row-level security."""
        if records:
            columns = {name: [record[name] for record in records] for name in records[0]}
            self.execute(_inserting(table, *columns), {"vault": self.vault, **columns})

    def finish(self) -> None:
        if self._changes:
            given = {"last": self._last_change, "changes": json.dumps(self._changes)}
            self.execute(_FINISH, {"vault": self.vault, **given})

    def _open_ledger(self) -> None:
        self.execute(
            upsert(ledgers)
            .values(
                vault=self.vault,
                last_change=0,
                epoch=secrets.token_hex(4),
                hash_key=secrets.token_bytes(32),
                indexed_rows=0,
                indexed_terms=0,
            )
            .on_conflict_do_nothing()
        )


@cache
def _inserting(table: Table, *names: str) -> Insert:
    columns = (func.unnest(bindparam(name, type_=ARRAY(_plain(table, name)))) for name in names)
    given = select(bindparam("vault", type_=Integer), *columns)
    return insert(table).from_select(["vault", *names], given)


def _plain(table: Table, column: str) -> Any:
    """A column's type without its collation, which has no place in an array's cast."""
    column_type = table.c[column].type
    return type(column_type)() if getattr(column_type, "collation", None) else column_type


@contextmanager
def writing(database: Database, vault: int) -> Iterator[VaultWrite]:
    with _turn_to_write(vault), database.vault(vault, whole=True) as transaction:
        write = VaultWrite(transaction)
        yield write
        write.finish()


@contextmanager
def writing_both(database: Database, one: int, other: int) -> Iterator[dict[int, VaultWrite]]:
    """In one transaction, so that a death leaves no row in both vaults, or in neither."""
    # In one order, or two moves in opposite directions would wait for each other.
    first, second = sorted((one, other))
    with _turn_to_write(first), _turn_to_write(second), database.pair(first, second) as both:
        writes = {own.vault: VaultWrite(own) for own in both}
        yield writes
        for write in writes.values():
            write.finish()


@contextmanager
def _turn_to_write(vault: int) -> Iterator[None]:
    """More would only wait for the lock, and meanwhile hold connections that other vaults need."""
    with _finding_writers:
        writers = _writers.setdefault(vault, threading.Semaphore(_WRITERS_PER_VAULT))
    if not writers.acquire(timeout=_PATIENCE_SECONDS):
        raise UnavailableError("The vault is busy with other writes.", "Try again shortly.")
    try:
        yield
    finally:
        writers.release()


def keyed_hash(key: bytes, *parts: str) -> bytes:
    """Recognises text that is no longer kept. Without the vault's key it says nothing."""
    return hmac.digest(key, "\0".join(parts).encode(), "sha256")[:16]


class Change(TypedDict):
    id: str
    action: str


class ChangePage(TypedDict):
    changes: list[Change]
    cursor: str
    more: bool
    # The cursor was from another history, so the feed starts over and any copy must too.
    full_sync: NotRequired[bool]


def latest_cursor(transaction: VaultTransaction) -> str:
    return "{}.{}".format(*_head(transaction))


def _head(transaction: VaultTransaction) -> tuple[str, int]:
    ledger = transaction.execute(select(ledgers.c.epoch, ledgers.c.last_change)).first()
    return (ledger.epoch, ledger.last_change) if ledger else ("new", 0)


def changes_since(transaction: VaultTransaction, cursor: str | None, limit: int) -> ChangePage:
    epoch, last_change = _head(transaction)
    cursor_epoch, _, number = (cursor or "").partition(".")
    valid = cursor_epoch == epoch and number.isascii() and number.isdigit()
    valid = valid and int(number) <= last_change
    after = int(number) if valid else 0
    found = transaction.execute(
        select(changes)
        .where(changes.c.number > after, changes.c.number <= last_change)
        .order_by(changes.c.number)
        .limit(limit)
    ).all()
    # Emptying a vault leaves a gap, which may be at the end.
    reached = found[-1].number if len(found) == limit else last_change
    page = ChangePage(
        changes=[Change(id=change.subject, action=change.action) for change in found],
        cursor=f"{epoch}.{reached}",
        more=reached < last_change,
    )
    if cursor and not valid:
        page["full_sync"] = True
    return page
