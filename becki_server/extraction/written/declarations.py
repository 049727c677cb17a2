"""Finds entries in notes and conversations, where only a person's own declaration counts.

A manual says "use X instead of Y" on every page, and so does somebody who directs an agent. So a
sentence must have the form of a declaration before the heads are asked whether it is one.
"""

import re
from collections.abc import Collection, Sequence

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding
from becki_server.extraction.written.cues import cues_in
from becki_server.extraction.written.features import Features, meant_words, sentence_features
from becki_server.extraction.written.judging import Candidate, is_statement, judge
from becki_server.extraction.written.owners import named_promise
from becki_server.extraction.written.prose import Sentence
from becki_server.extraction.written.wording import tells_outcome, word_finding
from becki_server.language.embedder import Embedder
from becki_server.language.english import english_among

_WE = r"(?:we|i)(?:'ve|'re|'m|'ll| have| are| am| will)? (?:\w+ )?"
_CHOOSE = r"(?:go with|stick (?:with|to)|switch to|stay on|use|adopt|standardi[sz]e on)"
_FORMS = {
    Kind.DECISION: (
        r"(?:^|(?:we|i|team|board|was)(?:'ve| have| has)? (?:\w+ )?)(?:decided|agreed)"
        rf"|{_WE}(?:chose|chosen|picked|opted|went with|(?:settled|landed) on|ruled out)"
        r"|^(?:final )?decision(?=:)|decision (?:is|was)|from now on|going forward"
        r"|(?:^|(?:we|i)(?:'re|'m| are| am) )(?:not )?(?:going with|sticking with|switching to"
        r"|moving to|dropping|going to (?:use|support))"
        rf"|(?:we|i)(?:'ll| will| won't) {_CHOOSE}|let's (?:\w+ )?{_CHOOSE}"
        r"|^(?:go|stick) with|^(?:\w+,? )?\w+ it is(?=[.,!]|$)"
    ),
    Kind.DEAD_END: (
        r"tried|attempted|experimented|gave up|abandoned|dead end"
        r"|(?:didn't|did not) (?:work|help)|(?:approach|attempt|experiment) failed"
    ),
    Kind.COMMITMENT: (
        r"(?:i|we)(?:'ll| will|'m going to| am going to| promised)(?! not| never)|i agreed to"
        r"|^will (?!not)\w+|i (?:need|have) to (?:\S+ ){1,12}by"
    ),
    Kind.OPEN_LOOP: (
        r"^(?:to ?do|fixme|action item|follow[- ]up|open (?:question|issue)|unresolved)(?=:)|^todo"
        r"|still (?:need|have to|don't know|waiting|undecided)"
        r"|(?:haven't|not yet) (?:decided|agreed)"
        r"|need to (?:figure out|follow up|decide)|blocked on|remind me to|^don't forget"
        r"|(?:let's|we'll) (?:come back to|revisit)"
    ),
}
_DECLARES = {kind: re.compile(rf"\b(?:{form})(?!\w)") for kind, form in _FORMS.items()}
_SUPPOSES = re.compile(
    r"^(?:if|unless|when|once|say|for example|e\.g)\b|\b(?:if|whether|unless) (?:we|i|you)\b.{0,12}"
    r"\b(?:decided|chose|agreed|went|tried)|\b(?:never|not|n't|nobody) (?:\w+ )?(?:chose|tried)"
    r"|\b(?:maybe|perhaps|might|probably)\b.{0,30}\b(?:go|use|switch|stick)"
    r"|\byou(?:'ll| \w+)? (?:still|need to)"
)
_UNDECIDED = re.compile(r"(?:\bnever|\bnot|n't) (?:\w+ )?(?:decided|agreed|chosen|settled)")
_POINTS_AT_A_LIST = re.compile(
    r"\b(?:with|use) (?:the )?(?:first|second|third|last|latter|former|your|(?:option|number) \w)"
    r"(?: \w+)?\W*\Z"
)
_NEEDED_CHANCE = 0.5
_MOST_SENTENCES = 12


def note_features(sentence: str) -> Features:
    words = meant_words(sentence)
    cues = cues_in(words)
    return sentence_features(words, cues, {"note", *(f"note+{cue}" for cue in cues)})


def promise_candidate(
    number: int, sentence: str, embedder: Embedder, present: Collection[str] = ()
) -> Candidate | None:
    """For a sentence that says what a named person will do."""
    promise = named_promise(sentence, embedder, present)
    if promise is None or Kind.COMMITMENT not in _declared_kinds(promise.own_words):
        return None
    if _SUPPOSES.search(meant_words(sentence)):
        return None
    features = note_features(promise.own_words)
    needed = {Kind.COMMITMENT: _NEEDED_CHANCE}
    return Candidate(number, promise.own_words, features, needed, promise.owner)


def find_declared(
    text: str,
    sentences: Sequence[Sentence],
    embedder: Embedder,
    kinds: Collection[Kind] = tuple(_FORMS),
    present: Collection[str] = (),
) -> list[Finding]:
    """At most one finding for each sentence, in the text's order."""
    is_english = english_among(text)
    candidates: list[Candidate] = []
    for number, sentence in enumerate(sentences):
        said = _with_outcome(sentence.text, sentences[number + 1 : number + 2]).replace("**", "")
        if len(candidates) >= _MOST_SENTENCES or not is_statement(said) or not is_english(said):
            continue
        may_promise = Kind.COMMITMENT in kinds
        if may_promise and (promised := promise_candidate(number, said, embedder, present)):
            candidates.append(promised)
        elif declared := [kind for kind in _declared_kinds(said) if kind in kinds]:
            needed = dict.fromkeys(declared, _NEEDED_CHANCE)
            candidates.append(Candidate(number, said, note_features(said), needed))
    likeliest = {
        verdict.number: verdict
        for verdict in reversed(judge(candidates, embedder, _MOST_SENTENCES))
    }
    findings: list[Finding] = []
    for number in sorted(likeliest):
        finding = word_finding(text, sentences, likeliest[number], taken=likeliest)
        if finding and all(finding.quote != other.quote for other in findings):
            findings.append(finding)
    return findings


def _declared_kinds(sentence: str) -> list[Kind]:
    words = meant_words(sentence)
    kinds = [kind for kind, form in _DECLARES.items() if form.search(words)]
    if not kinds or _SUPPOSES.search(words):
        return []
    names_no_choice = _UNDECIDED.search(words) or _POINTS_AT_A_LIST.search(words)
    return [kind for kind in kinds if kind != Kind.DECISION or not names_no_choice]


def _with_outcome(attempt: str, following: Sequence[Sentence]) -> str:
    """In "Tried Redis. It lost writes." the first sentence alone reports no failure."""
    return " ".join([attempt, *(each.text for each in following if tells_outcome(attempt, each))])
