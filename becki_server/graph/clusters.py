"""Where several attempts have failed, and what to call the place.

They are found when they are read, so that no label outlasts the words that it was made of.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from typing_extensions import TypedDict

from becki_core.model.terms import is_stop_term, query_terms

_MOST_CLUSTERS = 12
_MOST_MEMBERS = 25
# A group is about the terms that so many of its members have.
_MOST_OF_THEM = 0.75
# So alike, two say the same thing even with no word in common.
_SAME_IN_OTHER_WORDS = 0.75
_LABEL_WORDS = 4
_LABEL_CHARACTERS = 40
_WORD = r"\w+(?:[-./'’]\w+)*"
_UNBROKEN_WORDS = re.compile(rf"{_WORD}(?: {_WORD})*")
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


@dataclass
class _Group:
    ids: list[str]
    # How many members have each.
    terms: Counter[str]

    @property
    def about(self) -> set[str]:
        least = _MOST_OF_THEM * len(self.ids)
        return {term for term, count in self.terms.items() if count >= least}


def clusters_of(
    pairs: Iterable[tuple[str, str, float]], labels: Mapping[str, str]
) -> list[Cluster]:
    """Largest first. `pairs` are dead ends and how near they are."""
    nearest_first = sorted(pairs, key=lambda pair: (-pair[2], pair))
    same = {frozenset(pair[:2]) for pair in nearest_first if pair[2] >= _SAME_IN_OTHER_WORDS}
    members = dict.fromkeys(end for pair in nearest_first for end in pair[:2])
    group_of = {own: _Group([own], Counter(_telling_terms(labels[own]))) for own in members}
    for one, other, _ in nearest_first:
        first, second = group_of[one], group_of[other]
        if first is not second and _belong_together(first, second, same):
            first.ids += second.ids
            first.terms.update(second.terms)
            group_of |= dict.fromkeys(second.ids, first)
    groups = [own for member, own in group_of.items() if own.ids[0] == member and own.ids[1:]]
    return [
        Cluster(label=_name([labels[member] for member in own.ids], own.about), ids=own.ids)
        for own in sorted(groups, key=lambda own: -len(own.ids))[:_MOST_CLUSTERS]
    ]


def _belong_together(first: _Group, second: _Group, same: set[frozenset[str]]) -> bool:
    """As wholes. By one pair alone, neighbours of neighbours would run on into other subjects."""
    if len(first.ids) + len(second.ids) > _MOST_MEMBERS:
        return False
    if first.about & second.about:
        return True
    across = [frozenset(pair) in same for pair in product(first.ids, second.ids)]
    return 2 * sum(across) > len(across)


def _name(texts: Sequence[str], about: set[str]) -> str:
    """Words that stand together in one of the texts, so that they read as somebody wrote them."""
    phrases = [phrase for text in texts for phrase in _phrases(text, about)]
    said = Counter(map(str.casefold, phrases))

    def worth(phrase: str) -> tuple[int, ...]:
        covered = _telling_terms(phrase) & about
        return len(covered), -phrase.count(" "), said[phrase.casefold()], len(phrase)

    name = max(phrases, key=worth, default="") or min(texts, key=len).rstrip(".") or texts[0]
    opening = name.partition(" ")[0]
    # A path or a name from code keeps its spelling.
    if opening.islower() and re.sub("['’-]", "", opening).isalpha():
        name = name[0].upper() + name[1:]
    if len(name) <= _LABEL_CHARACTERS:
        return name
    return (name[:_LABEL_CHARACTERS].rpartition(" ")[0] or name[: _LABEL_CHARACTERS - 1]) + "…"


def _phrases(text: str, about: set[str]) -> Iterator[str]:
    """Those that have only words of the subject, and little words between them."""
    for unbroken in _UNBROKEN_WORDS.findall(text):
        words = unbroken.split()
        for start in range(len(words)):
            for end, word in enumerate(words[start : start + _LABEL_WORDS], start + 1):
                if _telling_terms(word) & about:
                    yield " ".join(words[start:end])
                elif end == start + 1 or not all(map(is_stop_term, query_terms(word))):
                    break


def _telling_terms(text: str) -> set[str]:
    return {
        term
        for term in query_terms(text)
        if len(term) > 1 and not (term.isdigit() or is_stop_term(term) or term in _OF_FAILING)
    }
