"""Fitting rows into the tokens that a caller will spend on them."""

import json
from collections.abc import Collection, Mapping, Sequence

from becki_core.model.rows import Row
from becki_server.recall.snippets import cut, snippet
from becki_server.vault.rows import StoredRow

CHARACTERS_PER_TOKEN = 4
# The lengths that a row's text is tried at before a row is left out altogether.
_TEXT_SIZES = (32_000, 8_000, 4_000, 2_000, 1_200, 800, 500, 350, 240)
_LAST_RESORT_SIZE = 80
# For replies that have no budget of their own. `becki_why` gives any row whole.
LISTED_SIZE = 1_200
_LABELS_SHOWN = 5
# An excerpt is shown if it says this many characters more than the entry does.
_EXCERPT_ADDS = 40


def to_json(reply: object) -> str:
    """A reply as it is sent."""
    return json.dumps(reply, ensure_ascii=False, separators=(",", ":"))


def cost(value: object) -> int:
    """Counted with a space after each comma and colon: some clients print a reply that way."""
    return len(json.dumps(value, ensure_ascii=False)) + len(", ")


def abridge(row: StoredRow, size: int, terms: Collection[str] = (), start: int = 0) -> Row:
    """The row with at most `size` characters of each text, marked if anything was cut."""
    whole = row.shown()
    shown = whole.copy()
    offset = max(row.text.find(row.content), 0)
    shown["content"] = snippet(row.content, terms, size, max(start - offset, 0))
    for text in ("why", "note", "title"):
        if text in shown:
            shown[text] = cut(shown[text], size)
    for labels in ("paths", "tags", "replaces", "cites"):
        if labels in shown:
            shown[labels] = shown[labels][: _LABELS_SHOWN if size < 2_000 else 4 * _LABELS_SHOWN]
    if shown != whole:
        shown["truncated"] = True
    return shown


def fit(
    rows: Sequence[StoredRow], room: int, terms: Collection[str], starts: Mapping[int, int]
) -> list[Row]:
    """As many of the first rows as `room` characters hold, each as whole as can be."""

    first_of_passage = {row.passage: row.id for row in reversed(rows) if row.inferred}

    def at(size: int, row: StoredRow) -> Row:
        shown = abridge(row, size, terms, starts.get(row.id, 0))
        passage = row.passage_text if first_of_passage.get(row.passage) == row.id else None
        if passage and terms and len(passage) > len(row.text) + _EXCERPT_ADDS:
            shown["excerpt"] = snippet(passage, terms, size)
            if len(passage) > size:
                shown["truncated"] = True
        return shown

    fitted: list[Row] = []
    for row in rows:
        shown = at(_TEXT_SIZES[-1], row)
        if not fitted and cost(shown) > room:
            shown = at(_LAST_RESORT_SIZE, row)
        if cost(shown) > room:
            break
        fitted.append(shown)
        room -= cost(shown)
    # What is left goes round by round to the rows that were cut, the best ones first.
    for size in reversed(_TEXT_SIZES[:-1]):
        for place, shown in enumerate(fitted):
            if shown.get("truncated") and room > 0:
                longer = at(size, rows[place])
                if (extra := cost(longer) - cost(shown)) <= room:
                    fitted[place], room = longer, room - extra
    return fitted
