"""Words a finding from the sentence that carries it and the neighbours that it needs."""

import re
from collections.abc import Collection, Sequence

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding
from becki_server.extraction.prose import Sentence

_LEANS_BACK = re.compile(
    r"(?:(?:for now|unfortunately|however),? )?"
    r"(?:this(?! (?:commit|patch|pr)\b)|that|it|these|those|they|instead(?! of)|so|but|therefore)\b"
    r"|(?:\S+ ){1,4}(?:it|this|that|them)(?:[,.]| (?:in|for|by|once|when|after|later|until)\b)"
    r"|will \w+ (?:by|in|on|once|when|after|later|tomorrow|next)\b",
    re.IGNORECASE,
)
_REASON = re.compile(
    r"[,;:]? \(?(?:because(?: of)?|due to|(?=so that )|(?=in order to )|(?=to avoid )"
    r"|(?<!ever )since(?! (?:v?\d|then|last|version|the last))"
    r"|(?<!such )(?<!soon )(?<!long )(?<!well )(?<!same )(?<!far )"
    r"as(?= (?:it|they|we|i|there|nobody)\b\S* \S+ \S)"
    r"|(?<=, )as(?! (?:well|\w+ed|in|per|of|an?)\b)) ?",
    re.IGNORECASE,
)
_LEADING_REASON = re.compile(
    r"(?:because|since|given that|as(?= (?:it|they|we|the) )) (?P<why>[^,]+), ", re.IGNORECASE
)
_SETBACK = re.compile(r" (?:but|(?<=, )which) (?P<why>.+?)(?:[,;] (?:and )?so .*)?$", re.IGNORECASE)
_GIVES_REASON = re.compile(
    r"(?:because|the (?:main )?reason|reason:|rationale|(?:this|that) way"
    r"|(?:this|that|it) (?:\w+ )?(?:is because|avoids|allows|lets|makes|saves|reduces|keeps"
    r"|gives|simplifies|broke|breaks|caused|causes|failed)"
    r"|(?:it is|it's|they are|this is) (?:\w+ )?(?:faster|simpler|smaller|safer|easier|cheaper))\b",
    re.IGNORECASE,
)
_SHORTEST_CLAIM_WORDS = 4


def word_finding(
    kind: Kind, message: str, sentences: Sequence[Sentence], index: int, taken: Collection[int]
) -> tuple[Finding, range]:
    """The finding and the sentences that it quotes, none of which is in `taken`."""
    sentence = sentences[index]
    first = last = index
    content, why = _claim_and_reason(kind, sentence.text)
    if index - 1 not in taken and _needs_previous(sentence):
        first -= 1
        content = f"{_with_full_stop(sentences[first].text)} {content}"
    if index + 1 < len(sentences) and index + 1 not in taken:
        following = sentences[index + 1]
        explainable = why is None and kind in (Kind.DECISION, Kind.DEAD_END)
        if sentence.text.endswith(":") and (following.adjoins_previous or following.is_bullet):
            last += 1
            content = f"{content} {following.text}"
        elif explainable and _explains(following, sentence):
            last += 1
            why = following.text
    quote = message[sentences[first].start : sentences[last].end]
    return Finding(kind, quote, content, why), range(first, last + 1)


def _needs_previous(sentence: Sentence) -> bool:
    return (
        sentence.adjoins_previous
        and not sentence.is_bullet
        and _LEANS_BACK.match(sentence.text) is not None
    )


def _explains(following: Sentence, claim: Sentence) -> bool:
    return (
        following.adjoins_previous
        and not following.is_bullet
        and (claim.is_subject or not following.opens_paragraph)
        and _GIVES_REASON.match(following.text) is not None
    )


def _claim_and_reason(kind: Kind, text: str) -> tuple[str, str | None]:
    if leading := _LEADING_REASON.match(text):
        return text, leading["why"]
    if (marker := _REASON.search(text)) and (why := _trimmed(text[marker.end() :])):
        claim = text[: marker.start()]
        # For the other kinds, what follows the reason may be the outcome or the date.
        stands_alone = (
            kind == Kind.DECISION
            and marker[0].strip(",;: ").lower() in ("because", "since", "as")
            and len(claim.split()) >= _SHORTEST_CLAIM_WORDS
            and ", so " not in why
        )
        return (_with_full_stop(claim) if stands_alone else text), why
    if kind == Kind.DEAD_END and (setback := _SETBACK.search(text)):
        return text, _trimmed(setback["why"]) or None
    return text, None


def _trimmed(clause: str) -> str:
    clause = clause.rstrip(" .!:;,")
    return clause.removesuffix(")") if "(" not in clause else clause


def _with_full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", ":")) else f"{text}."
