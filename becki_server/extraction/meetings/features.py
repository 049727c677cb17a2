"""How a remark is worded, with what it is about left out.

Only general words are kept. Any other stands as its class, so no head can learn a topic.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from becki_server.extraction.meetings.people import People
from becki_server.extraction.meetings.speech import without_opening

_WORD = re.compile(r"(?:<person>|[^\W_]+)(?:[-'][^\W_]+)*|\?")
_LONG_FORMS = {
    "gonna": "going to",
    "wanna": "want to",
    "gotta": "got to",
    "won't": "will not",
    "can't": "can not",
    "cannot": "can not",
    "let's": "let us",
    "ok": "okay",
    "kay": "okay",
    "alright": "okay",
    "cause": "because",
    "yep": "yeah",
}
_ENDINGS = {"'ll": "will", "'re": "are", "'m": "am", "'ve": "have", "'d": "would", "'s": "is"}
_CLASSES = {
    "<when>": "monday tuesday wednesday thursday friday saturday sunday tomorrow tonight afternoon "
    "evening morning noon weekend month quarter sprint january february march april june july "
    "august september october november december eod",
    "<number>": "two three four five six seven eight nine ten eleven twelve fifteen twenty thirty "
    "forty fifty sixty seventy eighty ninety hundred thousand million",
    "<money>": "price prices pricing cost costs budget profit revenue fee fees margin sell selling "
    "spend dollar dollars euro euros pound pounds cents",
    "<errand>": "send email write draft prepare update review schedule book arrange organise "
    "organize contact ping chase investigate research deliver submit file order create set deploy "
    "merge ship publish upload circulate document test handle reach report collect gather provide "
    "finalise finalize complete sign renew rewrite redo rerun migrate raise post invite notify "
    "verify audit estimate install configure implement build run clean dig sync pay refund",
}
_CLASS_OF = {word: name for name, words in _CLASSES.items() for word in words.split()}
_UNKNOWN = "<word>"
_SKIPPED = frozenset({"just", "also", "actually", "basically", "really", "then", "definitely"})
_PAIR_REACH = 8
_PAIR_ANCHORS = frozenset(
    {"will", "going", "let", "can", "tried", "still", "not", "need", "<person>", "decided"}
)


def words_of(text: str, people: People) -> list[str]:
    """Lower case, with contractions spelt out and each mention of a person as one word."""
    words: list[str] = []
    for word in _WORD.findall(people.masked(without_opening(text)).lower()):
        stem, mark, ending = word.rpartition("'")
        if word in _LONG_FORMS:
            words += _LONG_FORMS[word].split()
        elif word.endswith("n't"):
            words += [word[:-3], "not"]
        elif mark + ending in _ENDINGS:
            words += [stem, _ENDINGS[mark + ending]]
        else:
            words.append(word)
    return words


def general_words(words: Iterable[str], vocabulary: Collection[str]) -> list[str]:
    return [word if word in vocabulary else _class_of(word) for word in words]


def subject_words(words: Iterable[str], vocabulary: Collection[str]) -> set[str]:
    """The stems of the words that say what a remark is about."""
    return {
        word.removesuffix("s")[:6] if word.isalpha() else word
        for word in words
        if (len(word) > 1 or word.isdigit()) and word not in vocabulary and word != "<person>"
    }


def wording_features(general: Sequence[str]) -> set[str]:
    kept = [word for word in general if word not in _SKIPPED]
    line = ["^", *(b for a, b in pairwise(["", *kept]) if not a == b == _UNKNOWN), "$"]
    features = {*general, f"length {min(len(general) // 3, 8)}"}
    features.add(f"subjects {min(general.count(_UNKNOWN), 5)}")
    for size in (2, 3, 4):
        features.update(" ".join(line[at : at + size]) for at in range(len(line) - size + 1))
    for at, word in enumerate(line):
        if word in _PAIR_ANCHORS:
            features.update(f"{word} … {later}" for later in line[at + 2 : at + _PAIR_REACH])
    return features


def _class_of(word: str) -> str:
    if word in ("<person>", "?"):
        return word
    if word[:1].isdigit():
        return "<number>"
    if word in _CLASS_OF:
        return _CLASS_OF[word]
    return next((f"<{end}>" for end in ("ing", "ed") if word[3:].endswith(end)), _UNKNOWN)
