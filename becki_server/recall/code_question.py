"""Understanding a question about code."""

import re
from dataclasses import dataclass, field
from typing import Any

from becki_core.model.terms import index_terms, is_stop_term, query_terms
from becki_server.vault.code_text import name_term, plain_words

_MOST_NAMES = 8
_NAME = re.compile(r"[\w$]++(?:(?:[.#-]|::)[\w$]++)*+")
_QUALIFIER = re.compile(r"::|#")
_ASKS_FOR_TESTS = re.compile(r"\b(?:tests?(?! if| whether)|tested)\b", re.IGNORECASE)
# What is said around a name: "show me the definition of the function …".
_FILLER = frozenset(
    index_terms("find show function method class code defined definition implemented named called")
)
# Words that programmers use for one another.
_SAME = """
    check verify validate ensure, remove delete strip drop discard, create make build construct,
    get fetch retrieve, find locate lookup search, convert turn transform translate,
    start begin init initialize initialise setup, stop halt abort cancel quit exit,
    save store persist, read load, show display reveal print render, merge combine join,
    replace substitute, choose select pick, compute calculate, run execute exec invoke,
    raise throw, error err exception failure, add append insert register, sort order,
    directory dir folder, configuration config settings options, argument arg, parameter param,
    message msg, string str, integer int, number num, length len size, buffer buf, index idx,
    database db, environment env, authentication auth, request req, response resp, context ctx,
    maximum max, minimum min, previous prev, temporary temp tmp, source src, destination dest dst,
    attribute attr, element elem, command cmd, function func, variable var, character char,
    extension ext, statistics stats, specification spec, repository repo, application app,
    address addr, connection conn, transaction tx txn, dictionary dict, image img, button btn,
    navigation nav, package pkg, library lib, document doc, reference ref, identifier id,
    expression expr, format fmt, compare cmp, colour color, synchronize synchronise sync
"""
SYNONYMS = {
    term: terms - {term} for terms in map(set, map(index_terms, _SAME.split(","))) for term in terms
}


@dataclass(frozen=True)
class CodeQuestion:
    text: str
    terms: list[str]
    # If it is nothing but a name, with a dot after each qualifier.
    name: str | None
    # The name terms of the identifiers in it, and of its words run together.
    mentioned: frozenset[str]
    wants_tests: bool
    # What the models make of its text, so that they read it once for all vaults.
    embedded: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)


def read_question(query: str) -> CodeQuestion:
    words = [_QUALIFIER.sub(".", word) for word in _NAME.findall(query)]
    telling = [word for word in words if not _is_filler(word)] or words
    wants_tests = len(words) > 1 and bool(_ASKS_FOR_TESTS.search(query))
    identifiers = [word for word in telling if len(plain_words(word)) > 1][:_MOST_NAMES]
    name = telling[0] if len(telling) == 1 and not wants_tests else None
    return CodeQuestion(
        text=" ".join(plain_words(query)) if identifiers else query,
        terms=query_terms(name or query),
        name=name,
        mentioned=frozenset(map(name_term, [*identifiers, query, " ".join(telling)])),
        wants_tests=wants_tests,
    )


def _is_filler(word: str) -> bool:
    return all(term in _FILLER or is_stop_term(term) for term in index_terms(word))
