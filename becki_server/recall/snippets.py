"""Cutting a long text down to the part that matches."""

from collections import Counter
from collections.abc import Collection, Mapping

from becki_core.model.terms import term_spans
from becki_server.vault.indexes import PART_CHARACTERS

ELLIPSIS = "…"


def snippet(text: str, terms: Collection[str], size: int, nearest_start: int = 0) -> str:
    """At most `size` characters, around the most of the terms, or else from `nearest_start`."""
    return cut(text, size, best_start(text, terms, size, nearest_start))


def best_start(text: str, terms: Collection[str], size: int, nearest_start: int = 0) -> int:
    if len(text) <= size:
        return 0
    weights = dict.fromkeys(terms, 1.0)
    start, found = richest_window(text, weights, size)
    if nearest_start and 2 * len(found) <= len(terms):
        # A stray word elsewhere is a poorer match than the part that is nearest in meaning.
        part = text[nearest_start : nearest_start + max(size, PART_CHARACTERS)]
        return nearest_start + richest_window(part, weights, size)[0]
    return start


def richest_window(text: str, weights: Mapping[str, float], size: int) -> tuple[int, set[str]]:
    """Where the `size` characters start whose terms weigh the most, and those terms."""
    matches = [span for span in term_spans(text) if span[0] in weights] if weights else []
    lead = size // 5
    start, most, first, found = 0, 0.0, 0, set[str]()
    inside: Counter[str] = Counter()
    for term, offset in matches:
        inside[term] += 1
        while offset - matches[first][1] > size - 2 * lead:
            inside -= Counter([matches[first][0]])
            first += 1
        if (weight := sum(weights[own] for own in inside)) > most:
            most, found = weight, set(inside)
            # The opening says what a text is about, so it is kept if the match fits with it.
            start = 0 if offset < size - lead else max(matches[first][1] - lead, 0)
    return start, found


def cut(text: str, size: int, start: int = 0) -> str:
    """At most `size` characters from about `start`, between words where there are any."""
    if len(text) <= size:
        return text
    start = max(min(start, len(text) - size + 2), 0)
    end = start + size - 2
    if start and (space := text.find(" ", start - 1, start + 20)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", max(end - 20, start + 1), end + 1)) >= 0:
        end = space
    before, after = ELLIPSIS if start else "", ELLIPSIS if end < len(text) else ""
    return before + text[start:end].strip() + after
