"""Whose promise it is: "Bob will send the deck" is Bob's, and "Postgres will restart" nobody's."""

import re
from collections.abc import Collection
from typing import NamedTuple

from becki_server.extraction.written.heads import fitted_heads
from becki_server.language.embedder import Embedder

_WORD = r"[A-ZÀ-ÖØ-ÞĀ-Ž][^\W\d_]{1,20}(?:['-][^\W\d_]{3,20})?"
_PROMISE = re.compile(
    r"(?:\A|(?<=[:,;] )|(?<= and )|(?<= that )|(?<=Then )|(?<=And )|(?<= - ))"
    rf"(?!(?:Then|And) )(?P<name>@[\w.-]{{1,40}}|{_WORD}(?: {_WORD})?)(?: and (?:I|{_WORD}))?"
    r"(?:['’]ll| will| (?:is|are) going to| said s?he would"
    r"| (?:has |have )?(?:agreed|promised|volunteered) to|(?P<terse> to)) (?=[a-z])"
)
_NOT_A_NAME = re.compile(
    r"(?:We|You|He|She|It|They|Th(?:e|is|at|ese|ose|ere)|Wh(?:o|at|ich)|Our|My|Your|An|All|Both"
    r"|Each|Their|Other|Some|Many|Most|None|One|Neither|Either|Here|How|Also|But|So"
    r"|(?:Some|Every|No|Any)(?:one|body|thing)|[A-Z][a-z]{2,5}day|Today|Tomorrow)\b"
)
_DEADLINE = re.compile(r"\b(?:by|before|on|next|tomorrow|today|tonight)\b")
_HUMAN_WORK = re.compile(
    r"(?:draft|ask|book|chase|talk|speak|meet|follow up|look into|investigate|prepare|present"
    r"|organi[sz]e|arrange|write up|review|get back|reach out|own|lead|interview|circulate)\b"
)
# What a program will do is no promise. What will be done, or what a later change will do, is.
_THING_WILL = re.compile(
    r"(?!(?:\S++ ){0,4}(?:i|we|commits?|prs?|patch(?:es)?|changes?|follow-?ups?|work|requests?) )"
    r"(?:\S++ ){1,4}will (?!(?:\w+ )?(?:be|follow|come|land|go|have|need|happen|replace)\b)",
    re.IGNORECASE,
)
_NEEDED_CHANCE = 0.6
_NEEDED_FOR_HUMAN_WORK = 0.2


class Promise(NamedTuple):
    owner: str
    # As the owner would have put it, which is the form that the heads know.
    own_words: str


def named_promise(
    sentence: str, embedder: Embedder, present: Collection[str] = ()
) -> Promise | None:
    """`present` names those who take part in the conversation."""
    match = _PROMISE.search(sentence)
    if match is None or _NOT_A_NAME.match(name := match["name"]):
        return None
    task = sentence[match.end() :]
    has_deadline = _DEADLINE.search(task) is not None
    heads = fitted_heads()
    first = name.split()[0].casefold()
    speakers = {word.casefold() for speaker in present for word in speaker.split()[:1]}
    if name.startswith("@") or first in speakers or first in heads.people:
        is_person = has_deadline or not match["terse"]
    elif match["terse"] or first in heads.things or embedder.name != heads.embedder_name:
        is_person = False
    else:
        needed = _NEEDED_FOR_HUMAN_WORK if _HUMAN_WORK.match(task) else _NEEDED_CHANCE
        is_person = heads.of_person(embedder.embed_passages([name])[0]) >= needed
    return Promise(name.removeprefix("@"), f"I will {task}") if is_person else None


def predicts_behaviour(sentence: str) -> bool:
    """For a sentence that is no named person's promise."""
    return _THING_WILL.match(sentence) is not None
