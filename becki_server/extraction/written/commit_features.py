"""A commit's sentences with their setting: the same words mean less in a list of small fixes."""

import re
from collections.abc import Sequence

from becki_server.extraction.written.cues import cues_in
from becki_server.extraction.written.features import Features, meant_words, sentence_features
from becki_server.extraction.written.prose import Sentence, is_revert

_TYPE = re.compile(r"(fix|feat|refactor|docs?|tests?|chore|ci|build|deps|perf|style)\b", re.I)
_CHOICES = frozenset(
    {"switch", "replace", "withdraw", "favour", "instead", "policy", "removes", "requires"}
)
_SETBACKS = frozenset({"harm", "no_gain", "turned_out"})
_OF_SUBJECT = _CHOICES | {"went_back", "disabled", "workaround", "routine", "code", "tooling"}
_OF_BODY = _SETBACKS | {"reason", "upkeep", "pain", "tooling", "trade", "better", "we"}


def commit_features(message: str, sentences: Sequence[Sentence]) -> list[Features]:
    words = [meant_words(sentence.text) for sentence in sentences]
    cues = [cues_in(own) for own in words]
    subject: set[str] = set()
    body: set[str] = set()
    for sentence, own in zip(sentences, cues, strict=True):
        (subject if sentence.is_subject else body).update(own)
    shared = {f"sentences:{len(sentences).bit_length()}"}
    if label := _TYPE.match(message):
        shared.add(f"type:{label[1].lower().removesuffix('s')}")
    goes_back = "revert" if is_revert(message) else "back" if "went_back" in subject else None

    features = []
    for sentence, text, own in zip(sentences, words, cues, strict=True):
        if sentence.is_subject:
            setting = {"subject", *(f"subject+{cue}" for cue in own & _CHOICES)}
            if own & _CHOICES:
                setting |= {f"body:{cue}" for cue in body & _OF_BODY}
        else:
            setting = {f"subject:{cue}" for cue in subject & _OF_SUBJECT}
            if subject & _CHOICES:
                setting |= {f"subject:choice+{cue}" for cue in own & _OF_BODY}
            if goes_back:
                setting |= {goes_back, *(f"{goes_back}+{cue}" for cue in own & _SETBACKS)}
            if sentence.is_bullet:
                setting.add("bullet")
        features.append(sentence_features(text, own, shared | setting))
    return features
