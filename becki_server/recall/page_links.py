"""The pages that a page links to, and those that link to it."""

from typing import NotRequired, cast

from sqlalchemy import func, select
from typing_extensions import TypedDict

from becki_core.model.pages import links_in, may_be_page, title_key
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.pages.linking import backlinks, load_directory
from becki_server.vault.rows import StoredRow
from becki_server.vault.tables import rows


class PageLink(TypedDict):
    title: str
    # Left out while no page has that title.
    row_id: NotRequired[str]


def links_around(
    transaction: VaultTransaction, page: StoredRow
) -> tuple[list[PageLink], list[PageLink]]:
    """Those that lead out, in the order of the text, and those that lead in."""
    directory = load_directory(transaction)
    # By the page's number, or for one that is not written by its title's key.
    titles: dict[object, str] = {}
    for link in links_in(page.content):
        if other := directory.follow(link.target, page.project)[0]:
            titles.setdefault(other.id, other.title)
        elif may_be_page(link.target):
            title = link.target.partition("#")[0].strip()
            titles.setdefault(title_key(title), title)
    titles.pop(page.id, None)
    linking = {cast(int, own.id): own.title for own in backlinks(transaction, directory, page.id)}
    numbers = [own for own in (*titles, *linking) if isinstance(own, int)]
    named = select(rows.c.id, rows.c.public_id).where(rows.c.id == func.any(numbers))
    ids = dict(transaction.execute(named).all())

    def shown(key: object, title: str) -> PageLink:
        return PageLink(title=title, row_id=ids[key]) if key in ids else PageLink(title=title)

    return [shown(*own) for own in titles.items()], [shown(*own) for own in linking.items()]
