"""As much of a long list as has been fetched, and fetching more of it or part of it anew."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from becki_core.model.rows import Row

if TYPE_CHECKING:
    from becki_core.client.api import Api

PAGE_ROWS = 50
# How far to follow the user's place when new rows have pushed it down.
_MOST_PAGES = 10


class _Page(NamedTuple):
    cursor: str | None
    rows: list[Row]
    next_cursor: str | None


@dataclass(frozen=True)
class Listing:
    query: dict[str, Any]
    pages: tuple[_Page, ...] = ()
    # The pages before this one were not fetched again when the vault last changed.
    fresh_from: int = 0

    @property
    def rows(self) -> list[Row]:
        """A row that has moved down stands where it was seen last."""
        latest = {row["row_id"]: row for page in self.pages for row in page.rows}
        return [row for page in self.pages for row in page.rows if latest[row["row_id"]] is row]

    @property
    def has_more(self) -> bool:
        return bool(self.pages and self.pages[-1].next_cursor)

    def page_of(self, row_ids: Collection[str]) -> int:
        """The first that has any of them."""
        having = (any(row["row_id"] in row_ids for row in page.rows) for page in self.pages)
        return next((number for number, has in enumerate(having) if has), 0)

    def extended(self, api: "Api") -> "Listing":
        page = self._fetch(api, self.pages[-1].next_cursor)
        return Listing(self.query, (*self.pages, page), self.fresh_from)

    def renewed(self, api: "Api", in_sight: list[str]) -> "Listing":
        """From the page that is in sight, so that it costs the same however deep that is."""
        first = self.page_of(in_sight[:1])
        ids = [row["row_id"] for page in self.pages[first:] for row in page.rows]
        # The row that was last in sight may have gone, and then one after it will do.
        beyond = set(ids[ids.index(in_sight[-1]) :]) if in_sight and in_sight[-1] in ids else set()
        pages = [self._fetch(api, self.pages[first].cursor if self.pages else None)]
        while beyond and pages[-1].next_cursor and len(pages) < _MOST_PAGES:
            if pages[-1].rows[-1]["row_id"] in beyond or _has_any(pages[:-1], beyond):
                break
            pages.append(self._fetch(api, pages[-1].next_cursor))
        return Listing(self.query, (*self.pages[:first], *pages), first)

    def _fetch(self, api: "Api", cursor: str | None) -> _Page:
        reply = api.browse(**self.query, cursor=cursor, limit=PAGE_ROWS)
        return _Page(cursor, reply["rows"], reply.get("next_cursor"))


def _has_any(pages: list[_Page], row_ids: set[str]) -> bool:
    return any(row["row_id"] in row_ids for page in pages for row in page.rows)
