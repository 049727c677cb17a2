"""Where several attempts have failed, and what to call the place.

They are found when they are read, so that no label outlasts the words that it was made of.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from typing_extensions import TypedDict

from becki_core.model.terms import is_stop_term, query_terms

_MOST_CLUSTERS = 12
# Neighbours of neighbours would otherwise run together into one that is about nothing.
_MOST_MEMBERS = 25
_LABEL_WORDS = 3
_LABEL_CHARACTERS = 40
_WORD = re.compile(r"\w+(?:[-./'’]\w+)*")
# Every dead end says that it is one.
_OF_FAILING = frozenset(
    query_terms(
        "tried attempt revert abandon drop remove roll back fail broke broken work gave give use"
        " cause instead longer previous original change commit make made turned"
    )
)


class Cluster(TypedDict):
    label: str
    ids: list[str]


def clusters_of(
    pairs: Iterable[tuple[str, str, float]], labels: Mapping[str, str]
) -> list[Cluster]:
    """Largest first. `pairs` are dead ends and how near they are; `labels` has every entry's."""
    group_of: dict[str, list[str]] = {}
    for one, other, _ in sorted(pairs, key=lambda pair: (-pair[2], pair)):
        first, second = group_of.setdefault(one, [one]), group_of.setdefault(other, [other])
        if first is not second and len(first) + len(second) <= _MOST_MEMBERS:
            first += second
            group_of |= dict.fromkeys(second, first)
    groups = [group for member, group in group_of.items() if group[0] == member and group[1:]]
    if not groups:
        return []
    everywhere = Counter(_WORD.findall(" ".join(labels.values()).casefold()))
    return [
        Cluster(label=_name([labels[member] for member in group], everywhere), ids=group)
        for group in sorted(groups, key=len, reverse=True)[:_MOST_CLUSTERS]
    ]


def _name(texts: Sequence[str], everywhere: Counter[str]) -> str:
    """The words that most of them share and the rest of the vault does not, in their own order."""
    spelling: dict[str, str] = {}
    having, elsewhere = Counter[str](), Counter[str]()
    for text in texts:
        words = {term: word for word in _WORD.findall(text) if (term := _telling_term(word))}
        having.update(words.keys())
        for term, word in words.items():
            spelling.setdefault(term, word)
            elsewhere[term] = max(elsewhere[term], everywhere[word.casefold()])
    size = everywhere.total()
    shared = [term for term in spelling if having[term] >= max(2, len(texts) / 3)]
    by_worth = sorted(
        shared or spelling, key=lambda own: -having[own] * math.log(size / max(elsewhere[own], 1))
    )
    name = " ".join(word for term, word in spelling.items() if term in by_worth[:_LABEL_WORDS])
    name = name or texts[0]
    return name if len(name) <= _LABEL_CHARACTERS else name[: _LABEL_CHARACTERS - 1] + "…"


def _telling_term(word: str) -> str | None:
    term = next(iter(query_terms(word)), "")
    is_empty = len(term) < 2 or term.isdigit() or is_stop_term(term) or term in _OF_FAILING
    return None if is_empty else term
