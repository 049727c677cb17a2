"""What a question names exactly. To the models `ERR_CONN_99` and `ERR_CONN_42` are alike, and so
are the shipping service and the billing service."""

import re
from collections.abc import Set
from dataclasses import dataclass

from becki_core.model.terms import MIXED_HEX, SHORT_HASH_LENGTH, is_stop_term, query_terms
from becki_server.language.names.entity import EntityKind
from becki_server.language.names.finding import names_in

_NUMBER = re.compile(r"\d+(?:\.\d+)*")
# With an underscore, or letters and then digits. "v2" is only a number.
_IDENTIFIER = re.compile(r"(?a)[a-z\d]+(?:_+[a-z\d]+)+|(?!v\d)[a-z]+\d[a-z\d]*")
_HASH = re.compile(rf"\b{MIXED_HEX}[\da-f]{{7,40}}\b")
# `getUserToken`, and the end of a path.
_IN_CODE = re.compile(r"\b[a-z]{2,}[A-Z][a-z]\w*|(?<=\w/)[\w-]++\.[a-z]{1,5}\b(?![./]\w)")
_TICKET = re.compile(r"\b[A-Z]{2,10}-\d+\b")
# German nouns, and Japanese words that are not in hiragana.
_FOREIGN_NOUN = re.compile(
    r"(?<=\w )[A-ZÄÖÜ]\w+"
    r"|(?<![\u30a1-\u30fc\u4e00-\u9fff])[\u30a1-\u30fc\u4e00-\u9fff]{2,}+(?=[\u3041-\u3096])"
)
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Specifics:
    numbers: frozenset[str]
    identifiers: frozenset[str]
    hashes: frozenset[str]
    nouns: frozenset[str]
    # The terms of each service and ticket, and of each other entity.
    services: tuple[frozenset[str], ...]
    names: tuple[frozenset[str], ...]

    def are_all_in(self, terms: Set[str]) -> bool:
        """Names aside, as a thing has several."""
        return all(own <= terms for own in (self.numbers, self.identifiers, *self.services))

    def share_in(self, terms: Set[str]) -> float:
        """Of its entities, the share that these terms spell."""
        entities = (*self.services, *self.names)
        return sum(own <= terms for own in entities) / len(entities) if entities else 1.0

    def are_mistaken_in(self, text: str, terms: Set[str]) -> bool:
        """It has no code that was asked for, but one with another number."""
        if self.identifiers & terms:
            return False
        codes = (own for own in self.identifiers if "_" in own and _DIGITS.search(own))
        patterns = (r"\d+".join(_DIGITS.split(code)) for code in codes)
        return any(re.search(rf"\b{pattern}\b", text, re.IGNORECASE) for pattern in patterns)


def specifics_of(question: str) -> Specifics:
    hashes = frozenset(_HASH.findall(question.lower()))
    # A row may have a longer or a shorter form of a hash. All have its first seven digits.
    terms = query_terms(_HASH.sub(lambda found: found[0][:SHORT_HASH_LENGTH], question))
    entities = [(entity.kind, _words(entity.name)) for entity in names_in(question)]
    in_code = [max(query_terms(own), key=len) for own in _IN_CODE.findall(question)]
    tickets = [_words(own)[1] for own in _TICKET.findall(question)]
    return Specifics(
        numbers=frozenset(filter(_NUMBER.fullmatch, terms))
        - {own[:SHORT_HASH_LENGTH] for own in hashes},
        identifiers=frozenset([*filter(_IDENTIFIER.fullmatch, terms), *in_code]),
        nouns=frozenset(
            term for own in _FOREIGN_NOUN.findall(question) for term in query_terms(own)
        ),
        hashes=hashes,
        services=(*tickets, *(own[0] for kind, own in entities if kind == EntityKind.SERVICE)),
        names=tuple(own[1] for kind, own in entities if kind != EntityKind.SERVICE),
    )


def _words(name: str) -> tuple[frozenset[str], frozenset[str]]:
    """Its terms without and with the last: the billing service may be called just "billing"."""
    terms = [term for term in query_terms(name) if term.isalnum() and not is_stop_term(term)]
    return frozenset(terms[:-1] or terms), frozenset(terms)
