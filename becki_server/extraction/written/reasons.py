"""Picks out the reason that a sentence gives."""

import re

from becki_core.model.kinds import Kind

_REASON = re.compile(
    r"[,;:]? \(?(?:because(?: of)?|due to|(?=so that )|(?=in order to )|(?=to avoid )"
    r"|(?<!ever )since(?! (?:v?\d|then|last|version|the last))"
    r"|(?<!such )(?<!soon )(?<!long )(?<!well )(?<!same )(?<!far )"
    r"as(?= (?:it|they|we|i|there|nobody)\b\S* \w+ \S)"
    r"|(?<=, )as(?! (?:well|\w+ed|in|per|of|an?)\b)) ?",
    re.IGNORECASE,
)
_LEADING_REASON = re.compile(
    r"(?:because|since|given that|as(?= (?:it|they|we|the) )) (?P<why>[^,]+), ", re.IGNORECASE
)
_SETBACK = re.compile(r" (?:but|(?<=, )which) (?P<why>.+?)(?:[,;] (?:and )?so .*)?$", re.IGNORECASE)
GIVES_REASON = re.compile(
    r"(?:because|the (?:main )?reason|reason:|rationale|(?:this|that) way"
    r"|(?:this|that|it) (?:\w+ )?(?:is because|avoids|allows|lets|makes|saves|reduces|keeps"
    r"|gives|simplifies|broke|breaks|caused|causes|failed)"
    r"|(?:it is|it's|they are|this is) (?:\w+ )?(?:faster|simpler|smaller|safer|easier|cheaper))\b",
    re.IGNORECASE,
)
_HAS_BEEN = re.compile(r"(?:\bhave|\bhas|['’]ve|['’]s) been \w+ing\b")
_SHORTEST_CLAIM_WORDS = 4


def reason_in(text: str) -> str | None:
    return claim_and_reason(Kind.DECISION, text)[1]


def claim_and_reason(kind: Kind, text: str) -> tuple[str, str | None]:
    if leading := _LEADING_REASON.match(text):
        return text, leading["why"]
    if (marker := _reason_marker(text)) and (why := _trimmed(text[marker.end() :])):
        claim = text[: marker.start()]
        # For the other kinds, what follows the reason may be the outcome or the date.
        stands_alone = (
            kind == Kind.DECISION
            and marker[0].strip(",;: ").lower() in ("because", "since", "as")
            and len(claim.split()) >= _SHORTEST_CLAIM_WORDS
            and ", so " not in why
            and not claim.endswith((" but", " and", " is", " just", " mostly", " only", " partly"))
        )
        return (with_full_stop(claim) if stands_alone else text), why
    if kind == Kind.DEAD_END and (setback := _SETBACK.search(text)):
        return text, _trimmed(setback["why"]) or None
    return text, None


def _reason_marker(text: str) -> re.Match[str] | None:
    """After "have been", "since" tells when."""
    marker = _REASON.search(text)
    tells_when = marker and marker[0] == " since " and _HAS_BEEN.search(text, 0, marker.start())
    return None if tells_when else marker


def _trimmed(clause: str) -> str:
    clause = clause.rstrip(" .!:;,")
    return clause.removesuffix(")") if "(" not in clause else clause


def with_full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", ":")) else f"{text}."
