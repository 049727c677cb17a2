"""Reading what is left of a damaged SQLite file, even one that SQLite no longer opens.

Each page of records is put before SQLite as if it were a whole table, so that damage to the header
or to any other page hides nothing. A record is then known by the types of its values.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, NamedTuple

# From SQLite's file format: the first byte of a page of records, and where the header counts pages.
_LEAF_OF_A_TABLE = 0x0D
_PAGE_COUNT = slice(28, 32)
_MOST_COLUMNS = 16
_TYPES: dict[str, type | tuple[type, ...]] = {
    "blob": bytes,
    "text": str,
    "integer": int,
    # A whole number is stored as one.
    "real": (float, int),
}

Record = tuple[Any, ...]


class _Column(NamedTuple):
    type: str
    is_required: bool
    is_row_id: bool


def salvage(damaged: bytes, into: sqlite3.Connection, tables: Sequence[str]) -> None:
    """Fill these tables, in this order, with all of their records that can be read."""
    shapes = {table: _columns(into, table) for table in tables}
    found: dict[str, list[Record]] = {table: [] for table in tables}
    for row_id, values in _records(damaged):
        for table, columns in shapes.items():
            if record := _fitted(row_id, values, columns):
                found[table].append(record)
    for table, records in found.items():
        for record in records:
            with suppress(sqlite3.IntegrityError):  # What it belongs to is lost.
                into.execute(f"insert into {table} values ({','.join('?' * len(record))})", record)


def _columns(database: sqlite3.Connection, table: str) -> list[_Column]:
    declared = database.execute(
        'select lower(type), "notnull", pk from pragma_table_info(?)', [table]
    )
    return [
        _Column(kind, bool(is_required or is_key), bool(is_key) and kind == "integer")
        for kind, is_required, is_key in declared
    ]


def _fitted(row_id: int, values: Record, columns: Sequence[_Column]) -> Record | None:
    record = tuple(
        row_id if column.is_row_id and value is None else value
        for value, column in zip(values, columns, strict=False)
    )
    fits = all(value is None for value in values[len(columns) :]) and all(
        not column.is_required if value is None else isinstance(value, _TYPES[column.type])
        for value, column in zip(record, columns, strict=True)
    )
    return record if fits else None


def _records(damaged: bytes) -> Iterator[tuple[int, Record]]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as reader:
        reader.execute(f"create table page ({','.join(f'c{n}' for n in range(_MOST_COLUMNS))})")
        (size,) = reader.execute("pragma page_size").fetchone()
        grafted = (
            bytearray(reader.serialize()[:size]) + damaged[size:] + bytes(-len(damaged) % size)
        )
        grafted[_PAGE_COUNT] = (len(grafted) // size).to_bytes(4)
        reader.deserialize(grafted)
        reader.execute("pragma cell_size_check = on")
        for number, first in enumerate(grafted[size::size], 2):
            if first == _LEAF_OF_A_TABLE:
                reader.execute("pragma writable_schema = on")
                reader.execute("update sqlite_master set rootpage = ?", [number])
                reader.execute("pragma writable_schema = reset")
                yield from _records_of_page(reader)


def _records_of_page(reader: sqlite3.Connection) -> Iterator[tuple[int, Record]]:
    """One by one, as a long record goes on in other pages, which may be the damaged ones."""
    with suppress(sqlite3.DatabaseError):
        for (row_id,) in reader.execute("select rowid from page").fetchall():
            with suppress(sqlite3.DatabaseError):
                if found := reader.execute(
                    "select * from page where rowid = ?", [row_id]
                ).fetchone():
                    yield row_id, found
