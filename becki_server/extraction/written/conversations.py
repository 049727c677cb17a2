"""Finds entries in a turn of a conversation, with an AI tool or between people."""

import re
from collections.abc import Sequence

from becki_core.model.kinds import ASSISTANT, USER, Kind
from becki_server.extraction.finding import Finding, Turn
from becki_server.extraction.written.declarations import find_declared
from becki_server.extraction.written.judging import is_statement
from becki_server.extraction.written.prose import Sentence, markdown_sentences
from becki_server.extraction.written.reasons import reason_in
from becki_server.language.embedder import Embedder
from becki_server.language.english import is_english

_YES = r"(?:yes|yeah|yep|ok|okay|sure|agreed|alright|right|great|good|fine|perfect|sounds good)"
_ACCEPTS = re.compile(
    rf"(?P<yes>{_YES}[,.!]? (?:then,? |please )?)?(?:let['’]s |we['’]ll |i['’]ll )?"
    r"(?:(?P<firmly>go with|stick with)|use|switch to|adopt) (?:the |an? )?"
    r"(?P<choice>option \w\b|[\w`@][\w`@./+#-]{0,40})"
    rf"|(?:{_YES}[,.!]? )?(?P<named>[\w.+#-]{{1,40}})"
    r" (?:it is|sounds good|works for me)(?:[.,!]|\Z)",
    re.IGNORECASE,
)
_ACCEPTS_UNNAMED = re.compile(
    rf"(?:{_YES}[,.!]? )?(?:let['’]s |please )?(?:go with|do) (?:that|this|it)[.!]?", re.IGNORECASE
)
_RECOMMENDS = re.compile(
    r"\b(?:I(?:['’]d| would)? (?:recommend|suggest|go with)|we should use)\b(?P<what>.*)"
)
_PRODUCT = re.compile(r"\b[A-Z]\w")
_SUGGESTS = re.compile(
    r"\b(?:recommend|suggest|propos|option|alternative|prefer|consider|could|should|would|how about"
    r"|what about|better|best|choice|fit|either|or\b)|['’]d\b",
    re.IGNORECASE,
)
_NAMES_NOTHING = re.compile(
    r"that|this|it|those|these|them|your?|my|what\w*|which\w*|first|second|last|one|same|i", re.I
)
_HESITATES = re.compile(r"\b(?:if|unless|maybe|perhaps|but)\b", re.IGNORECASE)
_LATER = re.compile(
    r"\b(?:by|tomorrow|tonight|next|later|after|[a-z]{3,6}day"
    r"|this (?:week|month|evening|afternoon))\b",
    re.IGNORECASE,
)
_TURNS_IN_VIEW = 2
_WORDS_THAT_STAND_ALONE = 9


def find_in_turn(turn: Turn, before: Sequence[Turn], embedder: Embedder) -> list[Finding]:
    """`before` holds the turns that lead up to it, oldest first."""
    sentences = markdown_sentences(turn.text)
    if turn.speaker == ASSISTANT:
        # What it proposes or announces binds nobody.
        return find_declared(turn.text, sentences, embedder, kinds=[Kind.DEAD_END])
    present = {each.speaker for each in (*before, turn) if each.speaker} - {USER, ASSISTANT}
    findings = find_declared(turn.text, sentences, embedder, present=present)
    if turn.speaker == USER:
        findings = [finding for finding in findings if not _is_next_move(finding)]
    for sentence in sentences[:2]:
        accepted = _acceptance(turn, sentence, before) or _assent(turn, sentence, before)
        if accepted:
            others = (each for each in findings if accepted.quote not in each.quote)
            return [accepted, *others]
    return findings


def _is_next_move(finding: Finding) -> bool:
    """What users tell an agent that they will do, with no time set, they do within the minute."""
    return (
        finding.kind == Kind.COMMITMENT and not finding.owner and not _LATER.search(finding.quote)
    )


def _acceptance(turn: Turn, sentence: Sentence, before: Sequence[Turn]) -> Finding | None:
    """A decision, if the sentence takes up by name what somebody else has just suggested."""
    match = _ACCEPTS.match(sentence.text)
    if not match or not is_statement(sentence.text) or not is_english(sentence.text):
        return None
    choice = (match["choice"] or match["named"]).strip("`.")
    agrees = (
        match["yes"] or match["firmly"] or match["named"] or re.match(rf"(?i){_YES}", turn.text)
    )
    if not agrees or _NAMES_NOTHING.fullmatch(choice) or _HESITATES.search(sentence.text):
        return None
    mention = re.compile(rf"(?<!\w){re.escape(choice)}(?!\w)", re.IGNORECASE)
    offers = [
        offer.text.replace("**", "")
        for earlier in reversed(before[-_TURNS_IN_VIEW:])
        if earlier.speaker != turn.speaker and _SUGGESTS.search(earlier.text)
        for offer in markdown_sentences(earlier.text)
        # "Yes, use a loop" is an order. A product has a capital.
        if (named := mention.search(offer.text)) and (match["firmly"] or not named[0].islower())
    ]
    if not choice or not offers:
        return None
    offer = max(offers, key=lambda text: (bool(reason_in(text)), bool(_SUGGESTS.search(text))))
    content = sentence.text[match.end("yes") :] if match["yes"] else sentence.text
    content = content[0].upper() + content[1:]
    if len(content.split()) < _WORDS_THAT_STAND_ALONE:
        content = f"{content.rstrip('.!')}, in answer to: {offer}"
    quote = turn.text[sentence.start : sentence.end]
    return Finding(Kind.DECISION, quote, content, reason_in(sentence.text) or reason_in(offer))


def _assent(turn: Turn, sentence: Sentence, before: Sequence[Turn]) -> Finding | None:
    """The same for "go with that", if just one product was recommended, and with a reason."""
    if not (before and _ACCEPTS_UNNAMED.fullmatch(sentence.text)) or _HESITATES.search(turn.text):
        return None
    said = [own.text.replace("**", "") for own in markdown_sentences(before[-1].text)]
    offers = [(text, found["what"]) for text in said if (found := _RECOMMENDS.search(text))]
    if len(offers) != 1 or before[-1].speaker == turn.speaker:
        return None
    ((offer, what),) = offers
    if not (_PRODUCT.search(what) and (why := reason_in(offer))):
        return None
    quote = turn.text[sentence.start : sentence.end]
    return Finding(Kind.DECISION, quote, f"Agreed to this suggestion: {offer}", why)
