"""Cuts turns into remarks of one sentence or clause, and tidies them of the marks of speech."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from becki_server.extraction.finding import Turn
from becki_server.language.sentences import Span, chunk_spans, sentence_spans

# How many turns either side may lend words to an entry. Forgetting a turn looks this far.
REACH = 3

_LONGEST_REMARK = 500
_UNPUNCTUATED_LENGTH = 250
_LONGEST_STUTTER = 4

# "..., and Bob will book the room" is an item of its own, as is "but I'll ask".
_NEW_CLAUSE = re.compile(
    r"(?:,? (?:and|but)(?: then)?|, so|;) (?=(?:today |tomorrow )?"
    r"(?:[Ii]|we|[A-Z][a-z]{1,20},?(?: you)?)"
    r"(?:['’]ll| will|(?:['’](?:m|s|re)| am| is| are) (?:going to|gonna)|(?:['’]ve)? decided"
    r"|(?<=[^Iie]) (?:can|could) you)\b)"
)
_TWO_SUBJECTS = re.compile(r"(?:\b[A-Z]\w{0,20}|\byou)\Z")
_SUPPOSING = re.compile(r"\b(?:if|unless|suppose|imagine|maybe|perhaps|whether)\b", re.IGNORECASE)
# Where a recogniser that writes no stops would have put one.
_BREATH = re.compile(
    r" (?=(?:okay|alright|anyway|so|also|and then) )|(?<!\bso)(?<!\bthen)(?<!\balso)(?<!\band)"
    r" (?=(?:i['’]ll|i will|we(?:['’]ve)? decided|let['’]s) )",
    re.IGNORECASE,
)
# A recogniser often runs one statement into the next, with a comma or nothing between them.
_STATEMENT = re.compile(
    r"\b(?:i(?:['’]ll| will)|we(?:['’]ve| have)? (?:decided|agreed)"
    r"|(?:let['’]s|we['’]ll|we will) (?:go with|use)|we still (?:need|have|haven['’]t))\b",
    re.IGNORECASE,
)
_LEADS_ON = re.compile(
    r"\b(?:that|which|what|where|when|how|as|because|'?cause|since|until|before|after|once|while|or"
    r"|like|than|think|thought|guess|hope|sure|means?|said|says?|know|case|way|decided|agreed"
    r"|things?|u[hm]),? \Z",
    re.IGNORECASE,
)
_JOINT = re.compile(r",?(?: (?:and|but|so|then|also)){0,2},? \Z")
_FEWEST_BETWEEN = 2
_BACKCHANNEL = re.compile(r"(?:yeah|yes|yep|right|okay|ok|sure)[.,!]?", re.IGNORECASE)

_DANGLES = re.compile(
    r"(?:\b(?:to|the|a|an|with|by|of|for|decided|agreed|will|gonna|our|because)|'ll)\Z"
)
_CARRIES_ON = re.compile(r"(?:to|by|with|for|on|of|before|until|from|instead|rather|the) ")

_FILLER = re.compile(r"u+[hm]+|e+rm*|a+h+|e+h|h+m+|m+h?m+|mm-hmm|uh-huh|huh")
_ASIDE = re.compile(r"(?:\A|, )(?:you know|i mean|like|sort of|kind of),(?= )", re.IGNORECASE)
_SPELLED = re.compile(r"\b(?:[A-Z]_){1,8}(?=s?\b)")
_MAY_DOUBLE = frozenset({"had", "that", "very"})
_PUNCTUATION = ",.;:!?…-–—"
_OPENING = re.compile(
    r"(?:(?:okay|ok|'kay|so|and|but|well|yeah|yes|yep|oh|alright|all right|anyway|also|then"
    r"|basically|actually|i mean)(?:[,.!]? |[,.!]?\Z)"
    r"|(?:right|now|great|good|cool|sure|fine|no|perfect)(?:[,.!] |[,.!]?\Z))*+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Remark:
    turn: int
    speaker: str | None
    quote: str
    # The quote without fillers and stutters, and its ending if a new turn cut that off.
    text: str
    last_turn: int


def remarks_of(turns: Sequence[Turn]) -> list[Remark]:
    remarks: list[Remark] = []
    for index, (speaker, said) in enumerate(turns):
        for start, end in _clauses(said):
            if not (text := tidy(said[start:end])):
                continue
            remark = Remark(index, speaker, said[start:end], text, index)
            # A listener's "yeah" may fall in mid-sentence.
            is_crossed = (
                len(remarks) > 1
                and remarks[-1].speaker != speaker
                and is_backchannel(remarks[-1].text)
            )
            last = -2 if is_crossed else -1
            if remarks and _finishes(remarks[last], remark):
                joined = f"{remarks[last].text} {text}"
                remarks[last] = replace(remarks[last], text=joined, last_turn=index)
            else:
                remarks.append(remark)
    return remarks


def tidy(quote: str) -> str:
    text = _SPELLED.sub(lambda match: match[0].replace("_", ""), " ".join(quote.split()))
    kept: list[str] = []
    for word in _ASIDE.sub("", text.replace("’", "'")).split():
        if word.isupper() or not _FILLER.fullmatch(_bare(word)):
            kept.append(word)
            _drop_stutter(kept)
        elif kept and word[-1] in ",.?!":
            kept[-1] = kept[-1].rstrip(",") + word[-1].strip(",")
    return " ".join(kept)


def without_opening(text: str) -> str:
    """Less the "okay, so" that a speaker starts with."""
    opening = _OPENING.match(text)
    return text[opening.end() :] if opening else text


def is_backchannel(text: str) -> bool:
    return bool(_BACKCHANNEL.fullmatch(text))


def _finishes(first: Remark, second: Remark) -> bool:
    return (
        first.speaker == second.speaker
        and first.last_turn < second.turn <= first.turn + REACH
        and first.text[-1].isalnum()
        and len(first.text) + len(second.text) < _LONGEST_REMARK
        and bool(_DANGLES.search(first.text) or _CARRIES_ON.match(second.text))
    )


def _drop_stutter(words: list[str]) -> None:
    """Removes the first try, if the last words repeat or complete those before them."""
    if len(words) > 1 and _is_false_start(words[-2], _bare(words[-1])):
        del words[-2]
    for length in range(1, min(_LONGEST_STUTTER, len(words) // 2) + 1):
        first = [_bare(word) for word in words[-2 * length : -length]]
        if first == [_bare(word) for word in words[-length:]]:
            if not first[0][:1].isalpha() or (length == 1 and first[0] in _MAY_DOUBLE):
                continue
            del words[-2 * length : -length]
            return


def _is_false_start(word: str, following: str) -> bool:
    if word.endswith("-") and len(word) > 1:
        return following.startswith(word[:-1].lower())
    if word in ("I", "we", "We", "it", "you"):
        return following.startswith(word.lower() + "'")
    is_stub = word.isascii() and word.islower() and len(word) <= 2 and word.isalpha()
    return is_stub and not set(word) & set("aeiouy") and following.startswith(word)


def _bare(word: str) -> str:
    return word.strip(_PUNCTUATION).lower()


def _clauses(text: str) -> Iterator[Span]:
    for start, end in sentence_spans(text):
        unpunctuated = end - start > _UNPUNCTUATED_LENGTH and "," not in text[start:end]
        clauses = _cut(text, start, end, _BREATH if unpunctuated else _NEW_CLAUSE)
        for left, right in (own for clause in clauses for own in _statements(text, *clause)):
            if right - left <= _LONGEST_REMARK:
                yield left, right
            else:
                pieces = chunk_spans(text[left:right], _LONGEST_REMARK)
                yield from ((left + first, left + last) for first, last in pieces)


def _statements(text: str, start: int, end: int) -> Iterator[Span]:
    for first, second in pairwise(_STATEMENT.finditer(text, start, end)):
        before = text[max(start, second.start() - _LONGEST_REMARK) : second.start()]
        joint = _JOINT.search(before)
        between = tidy(text[first.end() : second.start()])
        is_whole = len(between.split()) >= _FEWEST_BETWEEN and not _DANGLES.search(
            between.rstrip(",")
        )
        if joint and is_whole and not (_LEADS_ON.search(before) or _SUPPOSING.search(before)):
            yield start, second.start() - len(joint[0])
            start = second.start()
    yield start, end


def _cut(text: str, start: int, end: int, joint: re.Pattern[str]) -> Iterator[Span]:
    for match in joint.finditer(text, start, end):
        before = text[max(start, match.start() - _LONGEST_REMARK) : match.start()]
        if joint is _NEW_CLAUSE and (
            _SUPPOSING.search(before) or (len(before.split()) < 4 and _TWO_SUBJECTS.search(before))
        ):
            continue
        yield start, match.start()
        start = match.end()
    yield start, end
