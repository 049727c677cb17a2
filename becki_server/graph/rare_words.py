"""What the rare words that two entries share add to their likeness.

Within one project, vectors alone put many unrelated entries near each other. A word or a file that
few other rows have tells the related ones from those.
"""

import math
from collections.abc import Collection

from sqlalchemy import select, text

from becki_core.model.terms import is_stop_term
from becki_server.database.transactions import VaultTransaction
from becki_server.graph.tables import any_of
from becki_server.vault.index_tables import row_terms

MOST_ADDED = 0.25
# A word in so many rows adds nothing, and counting stops.
_COMMON_FROM = 100
# The rarity, as the log of how far below that a word is, which adds half of the most.
_HALF_WAY = 3
_COUNTS = text("""
    select w.term, (select count(*) from (
        select from postings where term = w.term collate "C" limit :most
    ) p) from unnest(cast(:terms as text[])) as w(term)
""")

Pair = tuple[int, int]


def added_by_words(transaction: VaultTransaction, pairs: Collection[Pair]) -> dict[Pair, float]:
    ids = {row for pair in pairs for row in pair}
    found = select(row_terms.c.row, row_terms.c.terms).where(row_terms.c.row == any_of(ids))
    terms = {row: set(own) for row, own in transaction.execute(found).all()}
    shared = {pair: terms.get(pair[0], set()) & terms.get(pair[1], set()) for pair in pairs}
    telling = [term for term in set().union(*shared.values()) if not is_stop_term(term)]
    counted = transaction.execute(_COUNTS, {"terms": telling, "most": _COMMON_FROM}).all()
    rarity = {term: math.log(_COMMON_FROM / count) for term, count in counted if count}
    sums = {pair: sum(rarity.get(term, 0) for term in own) for pair, own in shared.items()}
    return {pair: MOST_ADDED * own / (own + _HALF_WAY) for pair, own in sums.items()}
