"""Cursors that keep their place while rows come and go."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Protocol, TypeVar

from sqlalchemy import ColumnElement, Table, literal, tuple_

from becki_core.model.errors import InvalidInputError

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_LARGEST = 2**55


def make_cursor(*numbers: int) -> str:
    return "c" + "_".join(map(str, numbers))


def read_cursor(cursor: str, count: int) -> list[int]:
    try:
        numbers = [int(part) for part in cursor[1:].split("_")]
    except ValueError:
        numbers = []
    if not cursor.startswith("c") or len(numbers) != count or max(map(abs, numbers)) > _LARGEST:
        raise unknown_cursor()
    return numbers


def unknown_cursor() -> InvalidInputError:
    return InvalidInputError(
        "`cursor` is not from this list.", "Pass `next_cursor` as it came, or leave it out."
    )


class Dated(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def occurred_at(self) -> datetime: ...


D = TypeVar("D", bound=Dated)


def time_cursor(rank: int, last: Dated) -> str:
    """`rank` is that of its vault: each numbers its rows from one."""
    return make_cursor((last.occurred_at - _EPOCH) // _MICROSECOND, rank, last.id)


def read_time_cursor(cursor: str, rank: int) -> tuple[datetime, int]:
    """Where the page ended, as a place in the vault of this rank."""
    microseconds, last_rank, row_id = read_cursor(cursor, 3)
    return _EPOCH + microseconds * _MICROSECOND, id_in(rank, last_rank, row_id)


def id_in(rank: int, last_rank: int, row_id: int) -> int:
    """Among rows that are level, all of a lower vault's come below all of a higher one's."""
    return row_id if rank == last_rank else _LARGEST if rank < last_rank else 0


def older_than(table: Table, cursor: str, rank: int) -> list[ColumnElement[bool]]:
    """What follows a `time_cursor` in a list that has the newest first."""
    if not cursor:
        return []
    moment, row_id = read_time_cursor(cursor, rank)
    return [tuple_(table.c.occurred_at, table.c.id) < tuple_(literal(moment), literal(row_id))]


def newest_page(found: Iterable[tuple[int, D]], limit: int) -> tuple[list[tuple[int, D]], str]:
    """Of what each vault has given, with its rank. There is a cursor if they gave more."""
    ordered = sorted(found, key=lambda own: (own[1].occurred_at, own[0], own[1].id), reverse=True)
    page = ordered[:limit]
    return page, time_cursor(*page[-1]) if len(ordered) > limit else ""
