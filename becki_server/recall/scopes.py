"""Where a statement holds. What is said of staging says nothing of production."""

import re
from collections import defaultdict

_NAMED = {
    "environment": {
        "production": "production prod",
        "staging": "staging preprod",
        "development": "development dev",
        "qa": "qa uat",
        "sandbox": "sandbox",
    },
    "platform": {"ios": "ios iphone ipad", "android": "android"},
}
_SPELLED = {
    word: (family, scope)
    for family, scopes in _NAMED.items()
    for scope, words in scopes.items()
    for word in words.split()
}
# The word before one of these says which: "the billing service".
_FAMILIES = frozenset({"app", "cluster", "environment", "region", "service", "site", "team"})
# Elsewhere such a word may be the very thing that changed: "deploys go to staging".
_LEADING_IN = frozenset({"", ".", "in", "on", "for"})
_ARTICLES = frozenset({"a", "an", "the", "our", "my", "each", "every", "this", "new", "old"})
_WORD = re.compile(r"\w+(?:-\w+)*|\.")


def are_of_different_scopes(first: str, second: str) -> bool:
    ours, theirs = _scopes(first), _scopes(second)
    return any(ours[family].isdisjoint(theirs[family]) for family in ours.keys() & theirs.keys())


def is_about_another_scope(text: str, question: str) -> bool:
    """The text names an environment or platform, and none of those that were asked about."""
    said, asked = (
        {_SPELLED[word] for word in _WORD.findall(own.casefold()) if word in _SPELLED}
        for own in (text, question)
    )
    families = {family for family, _ in said} & {family for family, _ in asked}
    return bool(families - {family for family, _ in said & asked})


def _scopes(text: str) -> dict[str, set[str]]:
    words = [word for word in _WORD.findall(text.casefold()) if word not in _ARTICLES]
    found, is_listing = defaultdict(set), False
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in ("and", "or"):
            continue
        named = _SPELLED.get(word) or (after in _FAMILIES and (after, word))
        if named and word not in _LEADING_IN and (before in _LEADING_IN or is_listing):
            found[named[0]].add(named[1])
            is_listing = True
        else:
            is_listing = False
    return found
