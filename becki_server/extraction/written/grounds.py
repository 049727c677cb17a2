"""Finds the sentence of a commit message that says why, when the one with the choice does not."""

import re
from collections.abc import Sequence

from becki_server.extraction.written.features import meant_words
from becki_server.extraction.written.prose import Sentence
from becki_server.extraction.written.reasons import GIVES_REASON, reason_in

# A gain sought, or a fault of the old way.
_JUDGES = re.compile(
    r"\b(?:because|so (?:we|it|they|there|let's)|avoid\w*|no longer|any ?more|nobody|no one"
    r"|too \w+|better|worse|[a-z]{2,12}ier|simpl(?:er|if\w+)|faster|slow\w*|safer|cheaper|smaller"
    r"|(?:more|less) \w+(?:able|ible|ent|ure|ust|ive)|deprecated|dead|(?:un)?maintain\w*"
    r"|maintenance|unsupported|broken|burden|buggy|fragile|confus\w+|pain\w*|useless|pointless"
    r"|unnecessary|superfluous|redundant|obsolete|overhead|risk\w*|vulnerab\w+|insecure|worth"
    r"|no (?:need|point|reason|benefit)|caus(?:es|ed|ing)|problems?|in order to|end of life"
    r"|(?:allows?|lets|helps|gives|saves) (?:us|users|people)|(?:means|meant) (?:that|we))\b"
    r"|(?:\bnot|n't) (?:\w+ )?(?:need|necess|want|work|useful|support|used|scale)"
)
_MAY_EXPLAIN = re.compile(
    r"\b(?:since|so|as|but|not|never|no|cannot|only|already|more|less|want|needs?|allows?|lets"
    r"|makes?|means|prevents?|reduces?|improves?|requires?|fail\w*|break\w*)\b|n't\b"
)
_ASIDE = re.compile(r"\W*(?:also|and|additionally|while (?:at|here)|note|see|cc|wip|todo|thanks)\b")
_WORD = re.compile(r"\w+")
_FEWEST_NEW_WORDS = 4
_SENTENCES_AFTER_SUBJECT = 6


def grounds_for(sentences: Sequence[Sentence], number: int) -> int | None:
    """The number of the sentence that best explains sentence `number`."""
    choice = sentences[number]
    if choice.is_subject:
        near = range(number + 1, min(number + 1 + _SENTENCES_AFTER_SUBJECT, len(sentences)))
    else:
        near = range(max(number - 1, 0), min(number + 2, len(sentences)))
    others = [own for own in near if _may_speak_of(sentences, own, number)]
    for own in others:
        if argues(sentences[own].text):
            return own
    hints = (own for own in others if _MAY_EXPLAIN.search(meant_words(sentences[own].text)))
    return next(hints, None) if choice.is_subject else None


def argues(text: str) -> bool:
    return bool(_JUDGES.search(meant_words(text)) or GIVES_REASON.match(text) or reason_in(text))


def _may_speak_of(sentences: Sequence[Sentence], other: int, number: int) -> bool:
    sentence, choice = sentences[other], sentences[number]
    if not choice.is_subject:
        later = sentences[max(other, number)]
        if sentence.is_subject or later.is_bullet or not later.adjoins_previous:
            return False
        if later.opens_paragraph and other > number:
            return False
    words = meant_words(sentence.text)
    new_words = set(_WORD.findall(words)) - set(_WORD.findall(meant_words(choice.text)))
    is_apart = sentence.is_squashed or sentence.text.endswith((":", "?")) or _ASIDE.match(words)
    return not is_apart and len(new_words) >= _FEWEST_NEW_WORDS
