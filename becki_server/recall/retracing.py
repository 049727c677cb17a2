"""Whether a change takes up what a dead end's words gave up. By words alone, so with no model."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from becki_core.model.english import stem
from becki_core.model.guard.dependencies import DEPENDENCY_TAG
from becki_core.model.guard.given_up import Named, package_key, packages_named
from becki_core.model.guard.outline import Outline
from becki_core.model.terms import index_terms, is_stop_term
from becki_server.language.names.lexicon import ALSO_WORDS, LIBRARIES, SERVICES, is_everyday

# What a package's name has beside the name that people call it by.
_AFFIXES = re.compile(
    r"\A(?:python|py|node|go|rust|ruby|php)-|-(?:python|py|js|go|rs|rb|php|binary|client|sdk)\Z"
    r"|(?<=[a-z]{4})\d\Z"
)
_IDENTIFIER = re.compile(r"(?<![\w./-])[^\W\d]\w*+(?:\.[^\W\d]\w++)*+(?![\w/-])")
_IS_CODE = re.compile(r"[^\W_]_++[^\W_]|[a-z]{2}[A-Z][a-z]{2}|\w\w\.\w{3}")
_LONGEST_ACRONYM = 5
_REASON = re.compile(r"\b(?:because|since|as it|which|due to)\b.*|\(#\d++\)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{3,}")
# They tell of trying and failing, and not of what was tried.
_EMPTY_STEMS = frozenset(
    map(
        stem,
        "abandon add approach attempt bad broke consider dead doesn didn drop end evaluate"  # noqa: SIM905
        " experiment fail fix gave give given instead make never new reject remove revert slow"
        " support try tried turn use via work".split(),
    )
)


class Retracing:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._dependencies = {own for name in outline.dependencies for own in _called(name)}
        self._imports = {own for name in outline.imports for own in _called(_package_of(name))}
        self._new_words = set(outline.new_words)

    def is_tagged(self, tags: Iterable[str]) -> bool:
        named = (tag.removeprefix(DEPENDENCY_TAG) for tag in tags if tag.startswith(DEPENDENCY_TAG))
        added = {package_key(own) for own in self._outline.dependencies}
        return any(package_key(own) in added or _called(own) & self._imports for own in named)

    def adds_dependency(self, clauses: Sequence[str]) -> bool:
        return _names_any(clauses, self._dependencies)

    def adds_import(self, clauses: Sequence[str]) -> bool:
        return _names_any(clauses, self._imports)

    def takes_approach(self, clause: str, *, is_inferred: bool) -> float:
        """From 0 to 1. An identifier of it is new here, or most of its words are added together."""
        approach = _REASON.sub("", clause)
        if not self._new_words.isdisjoint(identifiers(approach)):
            return 1
        telling = telling_stems(approach)
        if len(telling) < 2 + is_inferred or telling.isdisjoint(self._new_terms):
            return 0
        most = max((len(telling & added) for added in self._additions), default=0)
        share = most / len(telling)
        return share if most >= 2 + is_inferred and share >= (0.8 if is_inferred else 0.6) else 0

    @cached_property
    def _additions(self) -> list[set[str]]:
        runs = (set(index_terms(own)) for own in self._outline.additions)
        return [own for own in runs if not own.isdisjoint(self._new_terms)]

    @cached_property
    def _new_terms(self) -> set[str]:
        return set(index_terms(" ".join(self._new_words)))


def telling_stems(clause: str) -> set[str]:
    """Those that say what was done, less the reason."""
    stems = {stem(word) for word in _WORD.findall(_REASON.sub("", clause).casefold())}
    return {own for own in stems - _EMPTY_STEMS if not is_stop_term(own)}


def tools_in(clause: str) -> set[str]:
    """The packages and services that it names."""
    return {own.key for own in packages_named(clause) if own.is_called_one or _is_name(own)}


def _is_name(word: Named) -> bool:
    is_known = word.key in LIBRARIES or word.key in SERVICES
    is_capitalised = word.start > 0 and word.written != word.key
    return (is_known or is_capitalised) and not _is_plain(word.key)


def identifiers(text: str) -> Iterator[str]:
    """Names that only code has: `pool_size`, `poolSize`, `pool.size`, `SIGTERM`."""
    for own in _IDENTIFIER.findall(text):
        is_constant = own.isupper() and len(own) > _LONGEST_ACRONYM and not is_everyday(own.lower())
        if is_constant or _IS_CODE.search(own):
            yield own


def _names_any(clauses: Sequence[str], keys: set[str]) -> bool:
    """ "Retrying requests" says nothing of the package `requests`."""
    return bool(keys) and any(
        named.key in keys and (named.is_marked or not _is_plain(named.key))
        for clause in clauses
        for named in packages_named(clause)
    )


def _is_plain(key: str) -> bool:
    # Developers' everyday words include `lodash` and `pytest`.
    is_only_a_name = (key in LIBRARIES or key in SERVICES) and key not in ALSO_WORDS
    return len(key) < 3 or (is_everyday(key) and not is_only_a_name)


def _called(package: str) -> set[str]:
    scope, _, last = package.replace(":", "/").rpartition("/")
    if scope == "@types":
        return {package_key(package)}
    # The last part of `@scope/core` says less than the first.
    short = scope[1:] if scope.startswith("@") and _is_plain(last) else last
    plain = _AFFIXES.sub("", _AFFIXES.sub("", package_key(short)))
    return {package_key(package), package_key(short), plain}


def _package_of(module: str) -> str:
    first, *rest = module.split("/")
    if rest and (first.startswith("@") or "." in first):
        return "/".join([first, *rest[: 1 if first.startswith("@") else 2]])
    parts = first.split(".")
    # A Java package starts with its makers' domain.
    return parts[:3][-1] if parts[0] in ("com", "org", "io", "net") else parts[0]
