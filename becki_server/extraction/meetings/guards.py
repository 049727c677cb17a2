"""What a remark must be before any head is asked: asserted, in English, and not forgotten."""

import re

from becki_core.model.kinds import Kind
from becki_server.language.english import is_english
from becki_server.vault.tombstones import FORGOTTEN

_NAME = re.compile(r"(?<= )[A-ZÀ-ÖØ-Þ]\w+|\A\w+(?= will | is going |'ll |,)")
_LEAD_WORDS = 10

# Each is matched against a remark's words: lower case, with contractions spelt out.
_QUESTION = re.compile(
    r"\?|\A(?:<person> )?(?:(?:can|could|would|will|shall|should|do|does|did|have|has|are|is)"
    r" (?:not )?(?:i|we|you|they|he|she|there|anyone|anybody|someone)|who|why|how|what about)\b"
)
_TAG = re.compile(r", (?:okay|ok|alright|all right)\?\Z", re.IGNORECASE)
_SUPPOSED = re.compile(
    r"\b(?:maybe|perhaps|might|possibly|probably|hopefully|ideally|hypothetically|suppose|supposing"
    r"|imagine|assuming|pretend|wonder|wondering|wish|hope|doubt|unless|in case|in theory"
    r"|let us say|say we|not (?:think|sure|know|remember|recall|believe|say|saying|mean)"
    r"|(?:i|we|you) could(?! not)|(?:i|we) may|(?:once|until|before|when|whether) we (?:have )?"
    r"(?:decided|agreed)|(?:i thought|not like|not true that) we)\b"
)
_CONDITION = re.compile(r"\bif\b")
_ASKS_IF = re.compile(r"\b(?:see|check|ask|out|know|confirm|test|unclear)(?: [\w<>]+){0,2} if\b")
_COURTESY = re.compile(
    r"\bif (?:you (?:like|want|do not mind)|that (?:is (?:okay|fine|all right)|works|helps))\b"
)
_DECIDED = re.compile(
    r"\b(?:we|the team)(?: have| has)?(?: (?:all|now|just|also|already|both|\w+ly)){0,2} decided"
    r" (?=(?:to|that|on|against|not|we) \S)"
    r"|\A(?:the|our|my)(?: final)? decision is (?=(?:that|to|we) \S)"
)
# Against the general words: what is chosen must be named at once, as a product is.
_CHOSEN = re.compile(
    r"\A(?:(?:we will|we are going to|let us) (?:use|go with)|we (?:have )?settled on) <word>"
)
_REASON = re.compile(r" because .*")
_UNSETTLED = re.compile(
    r"\b(?:not|never|nothing|nobody|no one|none of us|no|yet to)(?: \w+){0,3}"
    r" (?:decided?|decisions?|agreed?|agreement|settled?|chosen|approved)\b"
    r"|\b(?:need|needs|have|has|got|going|try|trying|want|here) to (?:decide|agree|choose)\b"
    r"|\bto be (?:decided|agreed)\b|\bwill decide\b"
)
_DECLINED = re.compile(
    r"\A(?:(?!\b(?:will|going to|can)\b).){0,200}+"
    r"(?:(?:will|can)(?: \w+ly| still| just)? (?:not|never|no longer)|(?<=not )going to)\b"
    r"|\b(?:nobody|no one|neither of us|none of us) (?:will|is going)|\b(?:was|were) going to\b"
    r"|\Ayou will (?:get|receive) (?:an?|it|them)\b"
)
_NEVER_TRIED = re.compile(r"\b(?:not|never)(?: \w+)? (?:tried|try|tested)\b")
_RULED_OUT = {Kind.DECISION: _UNSETTLED, Kind.COMMITMENT: _DECLINED, Kind.DEAD_END: _NEVER_TRIED}


def is_readable(text: str) -> bool:
    # Names say nothing of the language: "I'll email José" is English.
    return FORGOTTEN not in text and is_english(_NAME.sub("", text))


def says_decided(words: list[str]) -> bool:
    """A plain "we've decided to", which stands whatever doubts or conditions follow it."""
    line = " ".join(words)
    match = _DECIDED.search(line)
    if match is None:
        return False
    lead = line[: match.end()].rpartition(" but ")[2]
    return may_be(Kind.DECISION, lead.split()[-_LEAD_WORDS:])


def says_chosen(general: list[str]) -> bool:
    """A bare "we will use X", which is too short for the heads to be sure of."""
    return bool(_CHOSEN.match(" ".join(general))) and may_be(Kind.DECISION, general)


def is_question(text: str, words: list[str]) -> bool:
    if _TAG.search(text):
        return False
    return _QUESTION.search(" ".join(words)) is not None


def may_be(kind: Kind, words: list[str]) -> bool:
    """False for what is only supposed, and for the denial of an item of this kind."""
    claim = _REASON.sub("", " ".join(words))
    if kind == Kind.OPEN_LOOP:
        claim = claim.replace("not know", "")
    if _SUPPOSED.search(claim) or _CONDITION.search(_ASKS_IF.sub("", _COURTESY.sub("", claim))):
        return False
    return kind not in _RULED_OUT or not _RULED_OUT[kind].search(claim)
