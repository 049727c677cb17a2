"""Understanding a query: what it is about, and which kind and time it asks for."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from becki_core.model.kinds import TASK_KINDS, Kind
from becki_core.model.terms import index_terms, is_stop_term, query_terms
from becki_server.language.english import is_english
from becki_server.language.periods import Period, find_period, is_about_the_past
from becki_server.recall.specifics import Specifics, specifics_of
from becki_server.recall.tasks import Tasks, tasks_asked_for

_ABOUT_ME = re.compile(
    r"(?:(?:so|hey|hi|ok|please|becki),? )*"
    r"(?:(?:what|how much|tell me(?: what| everything| all)?|show me(?: what| everything)?) ?"
    r"(?:all |else )?(?:do |does |have |has |can )?(?:you |becki |she )?(?:already |actually )?"
    r"(?:know|knows|remember|remembers|got|stored|learned|tell me)? ?(?:about|on|of) (?:me|myself)"
    r"|what (?:do|does) (?:you|becki) (?:know|remember)"
    r"|what(?:'s| is) in (?:my|your|the) (?:memory|vault)"
    r"|who am i|about me)"
    r"(?: so far| already| now)?,?(?: becki)?"
)
_WHY = re.compile(r"\b(?:why|how come|reasons?|rationale)\b")
_KIND_CUES = {
    re.compile(rf"\b(?:{words})\b"): kinds
    for words, kinds in (
        ("decided?|decisions?|choose|chosen?|choices?", (Kind.DECISION,)),
        (
            "try|tried|fail(?:ed|ures?)?|dead[ _-]ends?|abandon(?:ed)?|did(?:n't| not) work",
            (Kind.DEAD_END,),
        ),
        ("promised?|promises|commitments?|commit(?:ted)? to|owe", (Kind.COMMITMENT,)),
        (
            "open(?:[ _-]loops?)?|to-?dos?|(?:over)?due|outstanding|unfinished|unresolved|tasks",
            TASK_KINDS,
        ),
        ("prefer|preferences?", (Kind.PREFERENCE,)),
        ("(?<!commit )messages", (Kind.MESSAGE,)),
        ("commit(?:s|ted)?(?! to\\b| messages?)", (Kind.PASSAGE,)),
    )
}
# Here the kind is surely meant: "what failed?", and not "what happens if it fails?".
_ASKS_FOR_ITEMS = re.compile(
    r"(?!why\b)(?=.*\b(?:(?:we|i) (?:already )?(?:tried|try)|(?:what|that|which|has|have) failed"
    r"|did(?:n't| not) work"
    r"|dead[ -]ends?|promised?|promises|commitments|owe|to-?dos?|outstanding|unfinished|unresolved"
    r"|overdue|(?:is|are|still|'s) (?:open|due)|open (?:items|loops|tasks|questions)))"
    r"(?:what|which|list|show|any|anything|is there|are there|my|open|dead)\b"
)
_MOST_TERMS_OF_ITEMS = 4
_EVENT = re.compile(
    r"\b(?:(?P<before>before|prior to)|after|since) (?P<event>(?:the|our|we|i|my) [^,;?]{2,80})"
)
_WHAT_IS_NEW = re.compile(r"\b(?:happened|changed|new|recent(?:ly)?|late(?:ly|st))\b")
_NEXT_SENTENCE = re.compile(r"[.?!] ")
# Words that say nothing about the topic in "what happened last week" or "what is still open".
_FILLER = frozenset(
    index_terms(
        "happen work change new still left recent recently lately latest make thing item anything"
        " everything list show tell go get already far loop question project"
    )
)


class Event(NamedTuple):
    """As in "before the migration". Only the vault knows when that was."""

    phrase: str
    what: str
    is_before: bool
    # The rest of the question has no topic.
    wants_list: bool


@dataclass(frozen=True)
class Question:
    # Without its time phrase.
    text: str
    terms: list[str]
    period: Period | None
    kinds: frozenset[Kind]
    is_about_me: bool
    wants_reason: bool
    # It names a kind or a time and no topic, so the answer is a list and not a search.
    wants_list: bool
    # The words that are left when kinds, times and filler are taken out.
    topic: str
    # It asks for the tasks or dead ends on that topic.
    wants_items: bool
    tasks: Tasks
    event: Event | None
    is_english: bool
    # Numbers, identifiers and names, which only a row that has them can answer for.
    specifics: Specifics
    # What the models make of its text, so that they read it once for all vaults.
    embedded: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)


def understand(query: str, now: datetime) -> Question:
    period, text = find_period(query, now)
    plain = _plain(query)
    kinds = frozenset(kind for cue, own in _KIND_CUES.items() if cue.search(plain) for kind in own)
    tasks, rest = tasks_asked_for(_plain(text), now) if kinds & {*TASK_KINDS} else (Tasks(), text)
    topic = _topic(rest)
    return Question(
        text=text,
        terms=query_terms(text),
        period=period,
        kinds=kinds,
        is_about_me=bool(_ABOUT_ME.fullmatch(plain)),
        wants_reason=bool(_WHY.search(plain)),
        wants_list=not topic and bool(period or kinds or _WHAT_IS_NEW.search(plain)),
        topic=" ".join(topic),
        wants_items=0 < len(topic) <= _MOST_TERMS_OF_ITEMS and bool(_ASKS_FOR_ITEMS.match(plain)),
        tasks=tasks,
        event=None if period else _event(plain),
        is_english=is_english(text),
        specifics=specifics_of(text),
    )


def _topic(text: str) -> list[str]:
    """The words that name no kind and are no filler."""
    rest = _plain(text)
    for cue in _KIND_CUES:
        rest = cue.sub(" ", rest)
    return [
        word
        for word in rest.split()
        if any(term not in _FILLER and not is_stop_term(term) for term in index_terms(word))
    ]


def _event(plain: str) -> Event | None:
    """Only in the past tense: "what do we run before the release?" names no date."""
    match = _EVENT.search(plain)
    if not match or not _topic(match["event"]) or _NEXT_SENTENCE.search(plain):
        return None
    if match["event"].startswith(("i ", "we ")) and not is_about_the_past(match["event"]):
        return None
    rest = plain[: match.start()] + plain[match.end() :]
    if not is_about_the_past(rest):
        return None
    return Event(match[0], match["event"], bool(match["before"]), wants_list=not _topic(rest))


def _plain(query: str) -> str:
    return " ".join(query.casefold().replace("’", "'").split()).rstrip("?!. ")
