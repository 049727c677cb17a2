"""Cursors that keep their place while rows come and go."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement, Table, literal, tuple_

from becki_core.model.errors import InvalidInputError

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def make_cursor(*numbers: int) -> str:
    return "c" + "_".join(map(str, numbers))


def read_cursor(cursor: str, count: int) -> list[int]:
    try:
        numbers = [int(part) for part in cursor[1:].split("_")]
    except ValueError:
        numbers = []
    if not cursor.startswith("c") or len(numbers) != count or max(map(abs, numbers)) > 2**55:
        raise unknown_cursor()
    return numbers


def unknown_cursor() -> InvalidInputError:
    return InvalidInputError(
        "`cursor` is not from this list.", "Pass `next_cursor` as it came, or leave it out."
    )


def time_cursor(occurred_at: datetime, row_id: int) -> str:
    return make_cursor((occurred_at - _EPOCH) // _MICROSECOND, row_id)


def read_time_cursor(cursor: str) -> tuple[datetime, int]:
    microseconds, row_id = read_cursor(cursor, 2)
    return _EPOCH + microseconds * _MICROSECOND, row_id


def older_than(table: Table, cursor: str) -> list[ColumnElement[bool]]:
    """What follows a `time_cursor` in a list that has the newest first."""
    if not cursor:
        return []
    moment, row_id = read_time_cursor(cursor)
    return [tuple_(table.c.occurred_at, table.c.id) < tuple_(literal(moment), literal(row_id))]
