"""What the indexes hold for a piece of code: its words, and a short text for its meaning."""

import re
from collections import Counter

from becki_core.model.terms import index_terms

# A word of the name counts as this many of the body.
_NAME_WEIGHT = 3
_MEANING_CHARACTERS = 400
_READ_CHARACTERS = 3_000
_WORD = re.compile(r"[^\W_]++")
_HUMP = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def code_terms(path: str, title: str | None, content: str) -> Counter[str]:
    terms = index_terms(content) | Counter(index_terms(path).keys())
    terms.update(dict.fromkeys(index_terms(title or ""), _NAME_WEIGHT))
    return terms


def code_meaning(path: str, title: str | None, content: str) -> str:
    words = " ".join(plain_words(content[:_READ_CHARACTERS]))
    return f"{' '.join(plain_words(title or path))}: {words}"[:_MEANING_CHARACTERS]


def plain_words(code: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(_HUMP.sub(" ", code))]
