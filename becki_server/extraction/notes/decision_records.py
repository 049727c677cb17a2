"""A decision record as one decision, or as a dead end if it was rejected."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from becki_core.model.kinds import Kind
from becki_core.model.limits import NAME_CHARACTERS
from becki_core.model.note_names import tags_in
from becki_server.extraction.notes.finding import NoteFinding
from becki_server.extraction.notes.lines import BULLET, Line, plain
from becki_server.extraction.notes.record_parts import Part, Record, records_in
from becki_server.extraction.notes.record_paths import named_paths
from becki_server.extraction.notes.record_status import Standing, relations_of, standing_of
from becki_server.language.sentences import sentence_spans
from becki_server.vault.tombstones import FORGOTTEN

_SENTENCES, _CHARACTERS = 3, 500
_BACKGROUND = (Part.DRIVERS, Part.CONTEXT)
_SENTENCES_READ, _LONGEST_SENTENCE = 40, 1_500
_BULLET = re.compile(BULLET)
_NOT_PROSE = re.compile(r"\||!\[|\[!|</?\w[^<>]*+>\Z|\[[^\[\]]++\]: |[-*+] \[.\] |:::")
_UNWRITTEN = re.compile(
    r"\W*+(?:tb[acd]|todo|n/a|none|pending|undecided|to be (?:decided|determined)|xxx)?[\W_]*+"
    r"|(?:chosen option:)?[\s\"]*+(?:\{|<%|\[(?:option|title)\b).*|\[[^\[\]]*+\]|<[^<>:]*+>",
    re.IGNORECASE,
)
_CHOSEN = re.compile(
    r"""chosen\ option:\ *+
        (?:["“'](?P<quoted>.+?)["”'](?=,?\ because|\W*+\Z) | (?P<bare>.*?)(?=\bbecause\b|\Z))""",
    re.IGNORECASE | re.VERBOSE,
)
_OPTION_NUMBER = re.compile(r"\Aoption \w\d?(?::| [–—-]) ", re.IGNORECASE)
_SEE_BELOW = re.compile(r"because (?:it )?comes out best|because,? \(?see below", re.IGNORECASE)
_BECAUSE = re.compile(r"\bbecause\b", re.IGNORECASE)
_RESOLVE = re.compile(r"\bwe(?: have|'ve)? (?:will|shall|decided?|chose|agreed?)\b", re.IGNORECASE)
_NUMBERING = re.compile(
    r"\A(?:\[?adr[ _#-]{0,2}\d++\]?[\s:.–—-]*+|(?:\d{1,5}(?:[.:]| [–—-])|0\d++|adr:|decision:) ++)",
    re.IGNORECASE,
)
_NAMED_A_RECORD = re.compile(r"(?<![a-z])adrs?(?![a-z])|decision", re.IGNORECASE)


@dataclass(frozen=True)
class _Sentence:
    position: int
    quote: str
    # On one line.
    text: str
    is_item: bool


def find_decisions(
    path: str, title: str | None, passages: Sequence[str], lines: list[Line]
) -> list[NoteFinding]:
    found = (_finding(path, title, passages, record) for record in records_in(lines))
    return list({(one.kind, one.quote): one for one in found if one}.values())


def _finding(
    path: str, title: str | None, passages: Sequence[str], record: Record
) -> NoteFinding | None:
    standing = standing_of(record)
    title = record.heading or title or ""
    part = _deciding_part(record, standing, f"{path} {title}")
    if not part or standing is Standing.UNDECIDED:
        return None
    said = _sentences(passages, record.lines(part))
    if part is Part.HEAD:
        said = [sentence for sentence in said if _RESOLVE.search(sentence.text)][:1]
    # With its first sentence forgotten, the decision would come back under its second.
    opening = next((line.text for line in record.lines(part) if _is_prose(line)), "")
    if not said or opening.lstrip("-*+. 0123456789").startswith(FORGOTTEN):
        return None
    title = "" if FORGOTTEN in title else _NUMBERING.sub("", plain(title[:NAME_CHARACTERS]))
    is_rejected = standing is Standing.REJECTED
    superseded_by, supersedes = relations_of(path, record)
    named = record.lines(part, Part.RATIONALE, Part.CONTEXT, Part.CONSEQUENCES)
    prose = "\n".join(line.text for line in named)
    return NoteFinding(
        said[0].position,
        Kind.DEAD_END if is_rejected else Kind.DECISION,
        said[0].quote,
        ("Rejected: " if is_rejected else "") + _content(title, said),
        title or None,
        _why(passages, record, said, is_rejected),
        is_done=standing is Standing.ENDED or bool(superseded_by),
        superseded_by=superseded_by,
        supersedes=[] if is_rejected else supersedes,
        paths=named_paths(path, prose),
        tags=tags_in(prose),
    )


def _deciding_part(record: Record, standing: Standing | None, name: str) -> Part | None:
    """The part that holds the decision, if there is enough around it to make this a record."""
    signs = record.support + (standing is not None)
    is_named = _NAMED_A_RECORD.search(name) is not None
    if Part.DECISION in record.parts:
        return Part.DECISION if signs + is_named else None
    if not (standing and is_named):
        return None
    return Part.PROPOSAL if Part.PROPOSAL in record.parts and record.support else Part.HEAD


def _content(title: str, said: list[_Sentence]) -> str:
    if option := _chosen_option(said):
        content = f"{_OPTION_NUMBER.sub('', option)}."
    else:
        taken = _opening(said)
        if not any(_RESOLVE.search(sentence.text) for sentence in taken):
            resolves = (one for one in said if _RESOLVE.search(one.text) and one.text[-1] != ":")
            if resolve := next(resolves, None):
                taken = [*taken[: _SENTENCES - 1], resolve]
        content = plain(_joined(taken)).rstrip(":")
    words = set(re.findall(r"\w{3,}", title.casefold()))
    missing = words - set(re.findall(r"\w{3,}", content.casefold()))
    # An option is a few words, which say little without the whole question.
    if content and len(missing) * 2 <= (0 if option else len(words)):
        return content
    return f"{title.rstrip('.:')}: {content}".strip(": ")


def _chosen_option(said: list[_Sentence]) -> str:
    chosen = _CHOSEN.match(plain(said[0].text))
    return (chosen["quoted"] or chosen["bare"]).strip(" ,.:") if chosen else ""


def _why(
    passages: Sequence[str], record: Record, said: list[_Sentence], is_rejected: bool
) -> str | None:
    def under(part: Part) -> list[_Sentence]:
        return _sentences(passages, record.lines(part))

    reasons = _reasons(said)
    if reasons and _SEE_BELOW.search(reasons[0].text):
        about = _sentences(passages, _about_option(record, _chosen_option(said)))
        reasons = [sentence for sentence in about if sentence.text.startswith("Good")]
    if is_rejected:
        # The context says why it was proposed, and not why it was turned down.
        verdict = [sentence for sentence in under(Part.STATUS) if len(sentence.text.split()) > 4]
        candidates = [verdict, under(Part.RATIONALE), reasons]
    else:
        first = [reasons] if _BECAUSE.search(said[0].text) else []
        candidates = [*first, under(Part.RATIONALE), reasons, *map(under, _BACKGROUND)]
    taken = _opening(next(filter(None, candidates), []))
    return "".join(("\n" if one.is_item else " ") + one.text for one in taken).strip() or None


def _reasons(said: list[_Sentence]) -> list[_Sentence]:
    for place, sentence in enumerate(said[:_SENTENCES]):
        if _BECAUSE.search(sentence.text):
            return said[place:] if _leads_on(sentence) else [sentence]
    return []


def _about_option(record: Record, option: str) -> list[Line]:
    """What stands under the option's own heading, among the pros and cons."""
    lines = record.lines(Part.OPTIONS)
    for start, heading in enumerate(lines):
        if heading.level and _letters(plain(heading.text)) == _letters(option):
            ends = (
                end for end in range(start + 1, len(lines)) if 0 < lines[end].level <= heading.level
            )
            return lines[start + 1 : next(ends, None)]
    return []


def _letters(text: str) -> list[str]:
    return re.findall(r"\w++", text.casefold())


def _opening(sentences: list[_Sentence]) -> list[_Sentence]:
    """The first few sentences. The items of a list count with the sentence that leads to them."""
    taken: list[_Sentence] = []
    size = count = 0
    for sentence in sentences:
        size += len(plain(sentence.text))
        is_led_to = bool(taken) and sentence.is_item and (taken[-1].is_item or _leads_on(taken[-1]))
        count += not is_led_to
        if taken and (count > _SENTENCES or size > _CHARACTERS):
            break
        taken.append(sentence)
    # What it led to was code, a table or too long.
    return taken[:-1] if len(taken) > 1 and _leads_on(taken[-1]) else taken


def _leads_on(sentence: _Sentence) -> bool:
    return sentence.text.rstrip("*").endswith((":", "because"))


def _joined(sentences: list[_Sentence]) -> str:
    texts = [
        one.text + (";" if one.is_item and one.text[-1] not in ".,;:!?" else "")
        for one in sentences[:-1]
    ]
    return " ".join([*texts, *(one.text for one in sentences[-1:])])


def _sentences(passages: Sequence[str], lines: list[Line]) -> list[_Sentence]:
    every = (
        sentence
        for is_prose, run in groupby(lines, _is_prose)
        if is_prose
        for sentence in _paragraph(passages, list(run))
    )
    return list(islice(every, _SENTENCES_READ))


def _is_prose(line: Line) -> bool:
    return bool(line.text) and not line.level and not _NOT_PROSE.match(line.text)


def _paragraph(passages: Sequence[str], lines: list[Line]) -> Iterator[_Sentence]:
    first = lines[0]
    if first.indent >= 4 and not _BULLET.match(first.text):
        return
    # Spaces stand for all between the lines, so that offsets hold.
    pieces: list[str] = []
    end = first.start
    for line in lines:
        gap = line.start - end
        pieces.append("\n".ljust(gap) + line.text if pieces else line.text)
        end = line.start + len(line.text)
    prose = "".join(pieces)
    is_item = False
    for start, end in sentence_spans(prose):
        if bullet := _BULLET.match(prose, start, end):
            start, is_item = bullet.end(), True
        text = " ".join(prose[start:end].split())
        if len(text) > _LONGEST_SENTENCE or FORGOTTEN in text or _UNWRITTEN.fullmatch(text):
            continue
        quote = passages[first.position][first.start + start : first.start + end]
        yield _Sentence(first.position, quote, text, is_item)
