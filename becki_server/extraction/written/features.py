"""What the heads see of a sentence: its cues, its word n-grams and where it stands."""

import re
from collections.abc import Collection
from itertools import pairwise

Features = dict[str, float]

_SCOPE = re.compile(
    r"\A(?!(?:todo|fixme|xxx|tbd|decision|caveat)\b)(?:\[[^\]]{1,30}\]:? |[^\s:]{1,40}: ){1,2}",
    re.IGNORECASE,
)
_REFERENCE = re.compile(r" ?\(#\d+\)|https?://\S+|\*\*")
_QUOTED = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^”]*”")
_WORD = re.compile(r"\w+(?:['./-]\w+)*|[,;:]")
_NAME = re.compile(r"[\d_./]")

_N_GRAM_LENGTH = 3.0


def bare_sentence(sentence: str) -> str:
    """Without links and the `area:` label, which say nothing of its kind."""
    return _SCOPE.sub("", _REFERENCE.sub("", sentence)).replace("’", "'").strip()


def meant_words(sentence: str) -> str:
    """In lower case. Words in quotation marks are mentioned, not meant, so `_` stands for them."""
    return _QUOTED.sub("_", bare_sentence(sentence)).lower()


def sentence_features(words: str, cues: Collection[str], setting: Collection[str]) -> Features:
    tokens = ["_" if _NAME.search(word) else word for word in _WORD.findall(words)]
    n_grams = {*tokens, *(" ".join(pair) for pair in pairwise(["^", *tokens]))}
    weight = _N_GRAM_LENGTH / max(len(n_grams), 16) ** 0.5
    shape = [f"words:{len(tokens).bit_length()}", f"names:{min(tokens.count('_'), 3)}"]
    marks = (f"<{mark}>" for mark in (*cues, *setting, *shape))
    return dict.fromkeys(n_grams, weight) | dict.fromkeys(marks, 1.0)
