"""Pages of one project that are about the same thing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import cast

import numpy as np
from sqlalchemy import func, select

from becki_core.model.pages import Named
from becki_core.model.terms import is_stop_term, query_terms
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.stored_vectors import gists_at, vectors_of
from becki_server.vault.index_tables import row_terms

_NEAREST = 3
# Of all the words that the two have.
_SHARED_WORDS = 0.6
_SAME_GIST = 0.85
_COPY_NUMBER = re.compile(r" \(\d+\)\Z")

Pair = tuple[int, int]


def find_duplicates(transaction: VaultTransaction, pages: Sequence[Named]) -> list[Pair]:
    by_id = {cast(int, page.id): page for page in pages}
    words = {row: title_words(page.title) for row, page in by_id.items()}
    namesakes = defaultdict(list)
    for row, page in by_id.items():
        namesakes[page.project, words[row] or page.title].append(row)
    pairs = {pair for own in namesakes.values() for pair in pairwise(own)}

    gists = gists_at(transaction, dict.fromkeys(by_id, 0))
    found = select(*row_terms.c["row", "terms"]).where(row_terms.c.row == func.any(list(by_id)))
    terms = {
        row: {term for term in own if not is_stop_term(term)}
        for row, own in transaction.execute(found)
    }
    for one, other in _near(transaction, by_id):
        # Pages of a series are alike but for a number: "Release 1.2", "Release 1.3".
        if any(map(str.isdigit, "".join(words[one] ^ words[other]))):
            continue
        first, second = terms.get(one, set()), terms.get(other, set())
        shares_words = len(first & second) > _SHARED_WORDS * len(first | second)
        gist = gists[one] @ gists[other] if one in gists and other in gists else 0
        if shares_words or gist >= _SAME_GIST:
            pairs.add((min(one, other), max(one, other)))
    return sorted(pairs)


def title_words(title: str) -> frozenset[str]:
    return frozenset(query_terms(_COPY_NUMBER.sub("", title)))


def _near(transaction: VaultTransaction, pages: dict[int, Named]) -> Iterator[Pair]:
    """Each with the few that are nearest to it in its project."""
    for vectors in vectors_of(transaction, pages).values():
        by_project = defaultdict(list)
        for row in vectors:
            by_project[pages[row].project].append(row)
        for ids in by_project.values():
            matrix = np.stack([vectors[row] for row in ids])
            for row in ids:
                nearest = np.argsort(-(matrix @ vectors[row]))[: _NEAREST + 1]
                yield from ((row, ids[place]) for place in nearest if ids[place] != row)
