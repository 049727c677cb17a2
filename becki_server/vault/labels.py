"""The lists that hang on a row."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, delete, func, select

from becki_core.model.limits import LABELS_PER_ROW
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.tables import labels, rows


class Label(StrEnum):
    PATH = "path"
    TAG = "tag"
    # What a passage points at, and on a note's first passage what links call that note. They are
    # matched when they are read, so it does not matter which of the two is stored first.
    LINK = "link"
    NAME = "name"
    # On a page: the titles that it links to.
    PAGE = "page"
    # On the entry of a decision record: the names of other records.
    SUPERSEDES = "supersedes"
    SUPERSEDED_BY = "superseded_by"


def label_records(row: int, lists: Mapping[Label, Sequence[str]]) -> list[dict[str, Any]]:
    return [
        {"row": row, "kind": kind, "position": position, "value": value}
        for kind, values in lists.items()
        for position, value in enumerate(values[:LABELS_PER_ROW])
    ]


def set_labels(write: VaultWrite, row: int, lists: Mapping[Label, Sequence[str]]) -> None:
    write.execute(delete(labels).where(labels.c.row == row, labels.c.kind.in_(lists)))
    write.insert_many(labels, label_records(row, lists))


def labels_of_row(kind: Label) -> ColumnElement[Any]:
    """An array, for a query over `rows`."""
    values = select(labels.c.value).where(labels.c.row == rows.c.id, labels.c.kind == kind)
    return func.array(values.order_by(labels.c.position).scalar_subquery())
