"""Whether a short statement replaces an earlier one, or says it again."""

import re
from collections.abc import Sequence

from becki_server.language.inference import Inference, Reading
from becki_server.language.paraphrase import Paraphrase
from becki_server.review.judges.heads import Features, logistic, reading_features
from becki_server.review.judges.wording import Statement, pair_features, share

_CONTENDERS = 2
_LEAST_COSINE = 0.25
_DOUBT_OF_OTHER_WORDS = 2.0
_GAIN = 5.0
_MEANING_GAIN = 1.5
# Numbers with their units, and names of things in code.
_VALUE = re.compile(r"[\d_/@=]|\w\.\w")
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w*")


def contenders(
    newer: str, earlier: Sequence[str], paraphrase: Paraphrase
) -> list[tuple[int, Features]]:
    """The few that may be about the same matter, and how each stands against its best rival."""
    cosines = [paraphrase.cosine(newer, own) for own in earlier]
    found = []
    for place in sorted(range(len(earlier)), key=lambda own: -cosines[own])[:_CONTENDERS]:
        cosine = cosines[place]
        rival = max([_LEAST_COSINE, *cosines[:place], *cosines[place + 1 :]])
        if cosine >= _LEAST_COSINE:
            features = {"cosine": cosine * _GAIN, "lead": (cosine - rival) * _GAIN}
            found.append((place, features | {"leads": float(cosine >= rival)}))
    return found


def replacing_features(
    older: str, newer: str, reading: Reading, paraphrase: Paraphrase
) -> Features:
    meaning = (paraphrase.vector(newer) * _MEANING_GAIN).tolist()
    return {
        "cosine": paraphrase.cosine(older, newer) * _GAIN,
        **pair_features(Statement.of(older), Statement.of(newer)),
        **reading_features(reading),
        **{f"meaning {number}": value for number, value in enumerate(meaning)},
    }


def chance_of_repeat(older: str, newer: str, reading: Reading, inference: Inference) -> float:
    """Each must follow from the other, and no value or name may differ."""
    if reading.entailment < 0 or _values(older) != _values(newer):
        return 0.0
    old, new = Statement.of(older), Statement.of(newer)
    if old.numbers != new.numbers or _names_lost(older, new) or _names_lost(newer, old):
        return 0.0
    odds = min(reading.entailment, inference.read(newer, older).entailment)
    # A word of its own on each side may be a synonym, and may be another choice.
    if max(share(old.content, new.content), share(new.content, old.content)) < 1:
        odds -= _DOUBT_OF_OTHER_WORDS
    return logistic(odds)


def _values(text: str) -> set[str]:
    return {word.strip("\"'`()[].,;:!?") for word in text.lower().split() if _VALUE.search(word)}


def _names_lost(text: str, other: Statement) -> bool:
    return not set(Statement.of(" ".join(_NAME.findall(text))).content) <= set(other.words)
