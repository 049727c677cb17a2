"""Links between pages. They are stored as titles and followed when read, so order is no matter."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import ColumnElement, delete, false, func, or_, select

from becki_core.model.kinds import LIVE, Kind
from becki_core.model.pages import Directory, Named, links_in, title_key
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.labels import Label
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.rows import StoredRow, status_now
from becki_server.vault.tables import labels, rows

_MOST_LINKS = 5_000

is_page = rows.c.kind == Kind.PAGE


def index_links(write: VaultWrite, written: Iterable[StoredRow]) -> None:
    """Of those of these rows that are pages."""
    for page in (row for row in written if row.kind == Kind.PAGE):
        write.execute(delete(labels).where(labels.c.row == page.id, labels.c.kind == Label.PAGE))
        own = [
            {"row": page.id, "kind": Label.PAGE, "position": position, "value": target}
            for position, target in enumerate(link_targets(page))
        ]
        write.insert_many(labels, own)


def link_targets(page: StoredRow) -> list[str]:
    targets = dict.fromkeys(title_key(link.target) for link in links_in(page.content))
    return list(targets)[:_MOST_LINKS]


def load_directory(transaction: VaultTransaction) -> Directory:
    is_live = status_now.in_(LIVE)
    pages = select(*rows.c["id", "title", "project"], is_live, rows.c.superseded_by).where(is_page)
    return Directory(Named(*page) for page in transaction.execute(pages.order_by(rows.c.id)))


def all_links(
    transaction: VaultTransaction, directory: Directory, *conditions: ColumnElement[bool]
) -> Iterator[tuple[Named, Named]]:
    """Each live page with each other page that it leads to."""
    written = select(labels.c.row, labels.c.value).where(labels.c.kind == Label.PAGE, *conditions)
    for row, target in transaction.execute(written.order_by(labels.c.row)):
        if (page := directory.pages.get(row)) and page.is_live:
            other, _ = directory.follow(target, page.project)
            if other and other != page:
                yield page, other


def backlinks(transaction: VaultTransaction, directory: Directory, page: int) -> Sequence[Named]:
    may_lead_here = (func.starts_with(labels.c.value, key) for key in directory.keys_of(page))
    found = all_links(transaction, directory, or_(false(), *may_lead_here))
    return list(dict.fromkeys(linking for linking, linked in found if linked.id == page))
