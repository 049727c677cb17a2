"""Spending a briefing's few tokens on the rows that are worth most, each in its short form."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from typing_extensions import TypedDict

from becki_core.model.kinds import USER, Kind, SourceKind
from becki_core.model.rows import Row
from becki_server.recall.briefing.sections import STOPPED, Title, is_from_elsewhere
from becki_server.recall.budget import abridge, cost
from becki_server.recall.snippets import cut
from becki_server.vault.rows import StoredRow


class Section(TypedDict):
    title: str
    rows: list[Row]


class _Share(NamedTuple):
    # What the section's first row is worth, and each next one as a part of the one before.
    first: float
    decay: float
    # Characters of text at first. Half a rule or half a message is of little use.
    size: int = 180
    # What is left of its worth in another project.
    elsewhere: float = 0.3


_SHARES: dict[str, _Share] = {
    Title.MESSAGES: _Share(10, 0.75, 400, 0.7),
    Title.PREFERENCES: _Share(9, 0.9, 300),
    Title.PINNED: _Share(9, 0.8, 300),
    Title.DUE: _Share(8, 0.7, elsewhere=0.8),
    Title.CHANGED: _Share(7, 0.65),
    Title.DECISIONS: _Share(6.5, 0.8),
    Title.DEAD_ENDS: _Share(6.5, 0.75),
    Title.OPEN: _Share(6, 0.7),
    Title.FACTS: _Share(4, 0.7),
    Title.RECENT: _Share(3, 0.5, 120),
}
_LAST_TURNS, _OLD_TURNS = _Share(6.5, 0.6, 200), _Share(3, 0.6, 200)
_TURNS_ARE_OLD = timedelta(days=7)
_INFERRED_WORTH = 0.75
_LONGER_SIZE = 400
_WHY_SHARE = 0.7
_PATHS_SHOWN = 2


def fit_briefing(
    sections: dict[str, list[StoredRow]], room: int, project: int | None = None
) -> list[Section]:
    offers = []
    for title, found in sections.items():
        for place, row in enumerate(found):
            share = _share(title, row)
            worth = share.first * share.decay**place * (_INFERRED_WORTH if row.inferred else 1)
            worth *= share.elsewhere if is_from_elsewhere(row, project) else 1
            offers.append((worth, title, row, share.size))
    offers.sort(key=lambda offer: -offer[0])

    fitted: dict[int, Row] = {}
    opened: set[str] = set()
    for _, title, row, size in offers:
        shown = _short_form(title, row, size)
        needed = cost(shown) + (0 if title in opened else cost(Section(title=title, rows=[])))
        if needed <= room:
            fitted[row.id], room = shown, room - needed
            opened.add(title)
    for _, title, row, _ in offers:
        if row.id in fitted and "truncated" in fitted[row.id] and title != Title.RECENT:
            longer = _short_form(title, row, _LONGER_SIZE)
            if (extra := cost(longer) - cost(fitted[row.id])) <= room:
                fitted[row.id], room = longer, room - extra
    return [
        Section(title=title, rows=_in_reading_order(title, found, fitted))
        for title, found in sections.items()
        if title in opened
    ]


def _share(title: str, row: StoredRow) -> _Share:
    is_old = datetime.now(UTC) - row.occurred_at > _TURNS_ARE_OLD
    return _SHARES.get(title) or (_OLD_TURNS if is_old else _LAST_TURNS)


def _in_reading_order(title: str, found: list[StoredRow], fitted: dict[int, Row]) -> list[Row]:
    shown = [fitted[row.id] for row in found if row.id in fitted]
    if title == Title.DUE:
        return sorted(shown, key=lambda row: row["due"])
    return shown[::-1] if title.startswith(STOPPED) else shown


def _short_form(title: str, row: StoredRow, size: int) -> Row:
    """Without the fields that would take another row's room. `becki_why` has them."""
    content = row.content
    if title.startswith(STOPPED) and row.speaker != USER:
        # What comes next is mostly said at an answer's end.
        content = cut(content, size, len(content))
    elif row.is_passage and row.source_kind == SourceKind.COMMIT:
        content = content.partition("\n")[0]
    why = None if row.why and row.why in content else row.why
    shown = abridge(
        replace(
            row,
            content=content,
            why=why and cut(why, int(size * _WHY_SHARE)),
            agent=row.agent if row.kind in (Kind.PREFERENCE, Kind.MESSAGE) else None,
            paths=[] if row.source else row.paths[:_PATHS_SHOWN],
            tags=[],
            replaces=row.replaces[-1:] if title == Title.CHANGED else [],
            expires_at=None,
            source_author=None,
        ),
        size,
    )
    if content != row.content or shown.get("why") != why:
        shown["truncated"] = True
    return shown
