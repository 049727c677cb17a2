"""Telling a request to go off the record from a mere mention of those words."""

import re

from becki_core.model.own_output import strip_own_output
from becki_core.sources.conversations.fields import without_blocks

_PHRASE = re.compile(r"\boff(?:\s{1,4}|-)the(?:\s{1,4}|-)record\b", re.IGNORECASE)
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)")
_SET_APART = re.compile(r" {4}|\t| {0,3}(?:>|//|\+\+\+|@@)")
_QUOTED = re.compile(r"""`[^`\n]{0,500}`|["“][^"“”]{0,500}["”]|(?<!\w)['‘]off.the.record['’]""")
_CLAUSE_END = re.compile(r"[.!?,:;()\[\]\n—–…*]| - ")
_WORD = re.compile(r"[^\W_]+")
_without_pasted = without_blocks("pasted[a-z_-]{0,20}")

# The last word before a request, if it does not open its clause.
_LEADS_IN = frozenset(
    """
    ok okay so and but also please btw well hey now just strictly totally completely entirely fully
    is s are re m be go going stay stays staying remain remains keep get we
    talk talking speak speaking chat continue
    this that it these everything all something things rest following next bit part one
    conversation session thread question message discussion
    """.split()  # noqa: SIM905
)
# The first word after it, when the phrase is what is being talked about.
_MAKES_A_NAME = frozenset(
    """
    mode feature flag setting option button command phrase detection handling support logic rule
    marker test tests messaging protocol means mean meant works
    """.split()  # noqa: SIM905
)
_ALWAYS_A_REQUEST = frozenset({"please", "question", "chat"})
# Of a turn that is too long to have been typed, only each end is taken for the user's own words.
_TYPED_CHARACTERS = 2_000


def asks_off_record(text: str) -> bool:
    if not _PHRASE.search(text):
        return False
    own = _own_words(_without_pasted(strip_own_output(text)).strip("\n").casefold())
    return any(_is_request(own, found) for found in _PHRASE.finditer(own))


def mentions_off_record(text: str) -> bool:
    return bool(_PHRASE.search(strip_own_output(text)))


def _own_words(text: str) -> str:
    """Less code, quotations and pasted text."""
    # A prompt that was given on a command line may be recorded inside quotes.
    if text.count('"') == 2 and text[0] == text[-1] == '"':
        text = text[1:-1]
    lines, is_code = [], False
    for line in text.split("\n"):
        if _FENCE.match(line) and line.count("```") < 2:
            is_code = not is_code
        elif not (is_code or _SET_APART.match(line)):
            lines.append(line)
    own = _QUOTED.sub(" quoted ", "\n".join(lines))
    end = _TYPED_CHARACTERS // 4
    return own if len(own) <= _TYPED_CHARACTERS else f"{own[:end]} pasted {own[-end:]}"


def _is_request(text: str, phrase: re.Match[str]) -> bool:
    before = _WORD.findall(_CLAUSE_END.split(text[: phrase.start()])[-1])
    after = _WORD.findall(_CLAUSE_END.split(text[phrase.end() :])[0])
    following = after[0] if after else ""
    if following in _MAKES_A_NAME:
        return False
    return not before or before[-1] in _LEADS_IN or following in _ALWAYS_A_REQUEST
