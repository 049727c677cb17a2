"""What a dead end gave up, apart from what was done instead."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LONGEST = 2_000
_CLAUSE_END = re.compile(r"[.;:!?](?:\s|\Z)|\n\n|,? (?:but|so|and then|then)\b| [-–—] ")
_TELLS_OF_TRYING = re.compile(
    r"\b(?:tried|trying|attempt\w*|experiment\w*|considered|evaluated|revert\w*+ [\"'])"
    r"|\A\W*(?!using\b.*\binstead\W*\Z)\w{2,}ing\b",
    re.IGNORECASE,
)
_REST = r"[^,;]*"
_WHAT_WAS_THERE = re.compile(
    rf"\b(?:instead of|rather than|in place of|to replace) {_REST}"
    r"|\b(?:from|replac\w++) [^,;]{1,80}?(?= (?:to|with|by)\b)",
    re.IGNORECASE,
)
_REMEDY = re.compile(
    rf"\bin favou?r of {_REST}"
    r"|\b(?:switch|mov|migrat|went|go|revert|return|f[ae]ll|chang)\w*+(?: back| over)?"
    rf" (?:to|with) {_REST}"
    rf"|\b(?:st[iu]ck|stay)\w*+ (?:with|to|on) {_REST}|\b(?:kept|keep|chose|now uses?) {_REST}"
    r"|\b(?:use[sd]?|using|prefer) [^,;]{1,80}?(?:\binstead\b|\brather than\b|, not\b|\bnow\b)"
    rf"|(?<!not )(?<!n't )(?<!never )(?<!to )\buse {_REST}|\bunlike {_REST}",
    re.IGNORECASE,
)
_EXCHANGE = re.compile(
    rf"\b((?:replac\w++|from) [^,;]{{0,80}}?)\b(?:with|by|to) {_REST}", re.IGNORECASE
)
_NAME = re.compile(r"@?\w++(?:[-./:]\w++)*+")
_PARTICIPLE = re.compile(r"-(?:based|backed|powered|driven|style)\Z")
_NOUNS = r"(?:librar(?:y|ies)|packages?|crates?|gems?|modules?|dependenc(?:y|ies)|deps?)"
_NOUN_BEFORE = re.compile(rf"\b(?:{_NOUNS} `|depend\w* on `?)\Z", re.IGNORECASE)
_NOUN_AFTER = re.compile(rf"`? (?:as an? )?{_NOUNS}\b", re.IGNORECASE)
_MARK_BEFORE = re.compile(
    r"(?:`|\b(?:import\w*|us(?:e|ed|ing)|tried|adopt\w*|switch\w* to|with|via) )\Z", re.IGNORECASE
)


class Named(NamedTuple):
    """A word that may be a package's name."""

    written: str
    start: int
    key: str
    # It is called a library or the like.
    is_called_one: bool
    # It is in backticks, or is what was imported, used or tried.
    is_marked: bool


def package_key(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name.casefold())


def packages_named(clause: str) -> Iterator[Named]:
    for word in _NAME.finditer(clause):
        written, before = _PARTICIPLE.sub("", word[0]), clause[: word.start()][-20:]
        is_called_one = bool(_NOUN_BEFORE.search(before) or _NOUN_AFTER.match(clause, word.end()))
        is_marked = is_called_one or bool(_MARK_BEFORE.search(before))
        yield Named(written, word.start(), package_key(written), is_called_one, is_marked)


def given_up(text: str) -> list[str]:
    """Its clauses. "Tried A instead of B" gave up A, and "Use A instead of B" gave up B."""
    clauses = (" ".join(own.split()) for own in _CLAUSE_END.split(text[:_LONGEST]))
    left = (
        _WHAT_WAS_THERE.sub(" ", clause)
        if _TELLS_OF_TRYING.search(clause)
        else _EXCHANGE.sub(r"\1", _REMEDY.sub(" ", clause))
        for clause in clauses
    )
    return [clause for clause in left if clause.strip()]
