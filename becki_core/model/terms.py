"""The BM25 tokenizer. Stored postings hold its terms, so changing it means indexing again.

The index keeps stop words, so that a query made of nothing else still finds its row.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from becki_core.model.english import STOP_WORDS, stem
from becki_core.model.folding import fold

MAX_TERM_LENGTH = 64
_MAX_CACHED_LENGTH = 80
SHORT_HASH_LENGTH = 7

_NON_SPACE = re.compile(r"\S+")
_HAN = re.compile(r"[\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
# Thai, Lao, Myanmar, Khmer, kana and Hangul, where spaces do not set each word apart.
_UNSPACED = re.compile(
    r"[\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u3040-\u30ff\u31f0-\u31ff\uac00-\ud7ff]"
)
_CONTRACTION = re.compile(r"'(?:s|d|m|re|ve|ll)\Z", re.IGNORECASE)
# A word of hexadecimal digits is taken for a hash only if it has both letters and numbers.
MIXED_HEX = r"(?=\d*+[a-f])(?=[a-f]*+\d)"
_HASH = re.compile(rf"{MIXED_HEX}[\da-f]{{7,}}+")
_VERSION = re.compile(r"v\d++\.")

# These patterns read a text's shape, which has one letter for each character: A upper case,
# a any other letter, 0 digit, m combining mark, H Han, U another unspaced script.
_WORD_SHAPE = r"[Aa0][Aa0m]*+(?:\+\+(?![Aa+])|(?<![Aa0m]{2})(?<=[Aa])#(?![Aa]))?"
_WORD = re.compile(_WORD_SHAPE)
_TOKEN = re.compile(
    rf"(?P<unspaced>[HU][HUm]*+)|{_WORD_SHAPE}(?:[-_./\\:@']{{1,3}}{_WORD_SHAPE})*+"
)
# Ever smaller pieces of a compound: the whole, a path's segments, a dotted name's members.
_COMPOUND_LEVELS = [
    re.compile(rf"[Aa0](?:[^{separators}]*[Aa0m+#])?") for separators in (" ", r"/\\:@", r"/\\:@.")
]
# An acronym keeps one trailing lower-case letter: "URLs", "IPv6".
_WORD_PART = re.compile(r"A+?(?=Aaa)|A*+[am]++|A++|0++")
_SYLLABLE = re.compile(r"[HU]m{0,8}")


class _Term(NamedTuple):
    text: str
    offset: int
    # Single characters inside a run are indexed only to answer one-character queries.
    index_only: bool = False


def index_terms(text: str) -> Counter[str]:
    """Each term of a stored text, with how often it occurs."""
    counts: dict[str, int] = {}
    for piece, occurrences in Counter(text.split()).items():
        for term, _, _ in _terms(piece):
            counts[term] = counts.get(term, 0) + occurrences
    return Counter(counts)


def query_terms(text: str) -> list[str]:
    """A query's distinct terms in order, without stop words unless it has no others."""
    terms = dict.fromkeys(
        term.text for piece in text.split() for term in _terms(piece) if not term.index_only
    )
    return [term for term in terms if not is_stop_term(term)] or list(terms)


def term_spans(text: str) -> Iterator[tuple[str, int]]:
    """Every indexed term with the offset in `text` where it starts, in order of offset."""
    for piece in _NON_SPACE.finditer(text):
        for term, offset, _ in _terms(piece[0]):
            yield term, piece.start() + offset


def is_stop_term(term: str) -> bool:
    return term in STOP_WORDS


def _terms(piece: str) -> tuple[_Term, ...]:
    return _read_cached(piece) if len(piece) <= _MAX_CACHED_LENGTH else _read(piece)


def _read(piece: str) -> tuple[_Term, ...]:
    """The terms of a run of non-space characters."""
    if len(piece) <= MAX_TERM_LENGTH and piece.isascii() and piece.isalpha() and piece.islower():
        return (_Term(stem(piece), 0),)
    folded, offsets = fold(piece)
    shape = "".join(map(_shape, folded))
    terms = []
    for token in _TOKEN.finditer(shape):
        start, end = token.span()
        split = _split_unspaced if token["unspaced"] else _split_compound
        for text, offset, index_only in dict.fromkeys(split(folded[start:end], token[0])):
            terms.append(_Term(text[:MAX_TERM_LENGTH], offsets[start + offset], index_only))
    return tuple(sorted(terms, key=lambda term: term.offset))


_read_cached = lru_cache(maxsize=32_768)(_read)


@lru_cache(maxsize=16_384)
def _shape(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] == "M":
        return "m"
    if category[0] not in "LN":
        return character if character in "-_./\\:@'+#" else " "
    if _HAN.match(character):
        return "H"
    if _UNSPACED.match(character):
        return "U"
    if category[0] == "N":
        return "0"
    return "A" if category == "Lu" else "a"


def _split_unspaced(run: str, shape: str) -> Iterator[_Term]:
    syllables = [match.span() for match in _SYLLABLE.finditer(shape)]
    for start, end in syllables:
        # In Japanese, a kanji between kana is a word of its own.
        lone_han = shape[start] == "H" and "HH" not in shape[max(0, start - 1) : end + 1]
        yield _Term(run[start:end], start, index_only=len(syllables) > 1 and not lone_han)
    for (start, _), (_, end) in pairwise(syllables):
        yield _Term(run[start:end], start)


def _split_compound(compound: str, shape: str) -> Iterator[_Term]:
    if "'" in shape:
        compound = _CONTRACTION.sub("", compound)
        shape = shape[: len(compound)]
        if compound.lower().endswith("n't") and len(compound) <= MAX_TERM_LENGTH:
            yield _Term(compound.casefold().replace("'", ""), 0)
            return
    if not shape.isalnum():
        for level in _COMPOUND_LEVELS:
            for match in level.finditer(shape):
                if len(match[0]) <= MAX_TERM_LENGTH and not match[0].isalnum():
                    whole = compound[match.start() : match.end()].casefold()
                    yield _Term(whole, match.start())
                    if _VERSION.match(whole):
                        yield _Term(whole[1:], match.start() + 1)
    for match in _WORD.finditer(shape):
        for text, offset in _split_word(compound[match.start() : match.end()], match[0]):
            yield _Term(text, match.start() + offset)


def _split_word(word: str, shape: str) -> Iterator[tuple[str, int]]:
    whole = word.casefold()
    yield stem(whole[:MAX_TERM_LENGTH]), 0
    if _HASH.fullmatch(whole):
        yield whole[:SHORT_HASH_LENGTH], 0
        return
    parts = list(_WORD_PART.finditer(shape))
    # Digits scattered through a word mean that it is encoded data, whose parts are noise.
    if sum(part[0][0] == "0" for part in parts) <= 2:
        for part in parts:
            if 1 < len(part[0]) < len(word):
                text = word[part.start() : part.end()].casefold()
                yield stem(text[:MAX_TERM_LENGTH]), part.start()
