"""A decision record as one decision, or as a dead end if it was rejected."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from becki_core.model.kinds import Kind
from becki_core.model.limits import NAME_CHARACTERS
from becki_core.model.note_names import tags_in
from becki_server.extraction.note_finding import NoteFinding
from becki_server.extraction.note_lines import BULLET, Line, plain
from becki_server.extraction.record_parts import Part, Record, records_in
from becki_server.extraction.record_paths import named_paths
from becki_server.extraction.record_status import Standing, relations_of, standing_of
from becki_server.language.sentences import sentence_spans
from becki_server.vault.tombstones import FORGOTTEN

_SENTENCES, _CHARACTERS = 3, 500
_SENTENCES_READ, _LONGEST_SENTENCE = 40, 1_500
_BULLET = re.compile(BULLET)
_NOT_PROSE = re.compile(r"\||!\[|\[!|</?\w[^<>]*+>\Z|\[[^\[\]]++\]: |[-*+] \[.\] |:::")
_UNWRITTEN = re.compile(
    r"\W*+(?:tb[acd]|todo|n/a|none|pending|undecided|to be (?:decided|determined)|xxx)?[\W_]*+"
    r"|(?:chosen option:)?[\s\"]*+(?:\{|<%|\[(?:option|title)\b).*|\[[^\[\]]*+\]|<[^<>:]*+>",
    re.IGNORECASE,
)
_CHOSEN = re.compile(r"(?:chosen option[*_]*+:[*_]*+ *+)", re.IGNORECASE)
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
    # With its first sentence forgotten, the decision would come back under its second.
    opening = next((line.text for line in record.lines(part) if line.text), "")
    if not said or FORGOTTEN in opening[: len(FORGOTTEN) + 4]:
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
    return Part.PROPOSAL if standing and record.support and is_named else None


def _content(title: str, said: list[_Sentence]) -> str:
    first = plain(said[0].text)
    if chosen := _CHOSEN.match(first):
        option = _BECAUSE.split(first[chosen.end() :])[0].strip(" ,.:")
        if len(re.findall('["“”]', option)) == 2:
            option = re.sub('["“”]', "", option)
        content = f"{option}." if option else ""
    else:
        taken = _opening(said)
        if not any(_RESOLVE.search(sentence.text) for sentence in taken):
            resolves = (one for one in said if _RESOLVE.search(one.text) and one.text[-1] != ":")
            if resolve := next(resolves, None):
                taken = [*taken[: _SENTENCES - 1], resolve]
        content = plain(_joined(taken, ";")).rstrip(":")
    words = set(re.findall(r"\w{3,}", title.casefold()))
    missing = words - set(re.findall(r"\w{3,}", content.casefold()))
    if content and len(missing) * 2 <= len(words):
        return content
    return f"{title.rstrip('.:')}: {content}".strip(": ")


def _why(
    passages: Sequence[str], record: Record, said: list[_Sentence], is_rejected: bool
) -> str | None:
    candidates = [
        _reasons(said),
        _opening(_sentences(passages, record.lines(Part.RATIONALE))),
    ]
    if is_rejected:
        # The context says why it was proposed, and not why it was turned down.
        status = _sentences(passages, record.lines(Part.STATUS))
        candidates.insert(0, _opening([one for one in status if len(one.text.split()) > 4]))
    else:
        candidates += [
            _opening(_sentences(passages, record.lines(part)))
            for part in (Part.DRIVERS, Part.CONTEXT)
        ]
        if not _BECAUSE.search(said[0].text):
            candidates[:2] = reversed(candidates[:2])
    return _joined(next(filter(None, candidates), []), "") or None


def _reasons(said: list[_Sentence]) -> list[_Sentence]:
    for place, sentence in enumerate(said):
        if _BECAUSE.search(sentence.text):
            return _opening(said[place:], most=1)
    return []


def _opening(sentences: list[_Sentence], most: int = _SENTENCES) -> list[_Sentence]:
    """The first few sentences. The items of a list count with the sentence that leads to them."""
    taken: list[_Sentence] = []
    size = count = 0
    for sentence in sentences:
        size += len(plain(sentence.text))
        is_led_to = bool(taken) and sentence.is_item and (taken[-1].is_item or _leads_on(taken[-1]))
        count += not is_led_to
        if taken and (count > most or size > _CHARACTERS):
            break
        taken.append(sentence)
    # What it led to was code, a table or too long.
    return taken[:-1] if len(taken) > 1 and _leads_on(taken[-1]) else taken


def _leads_on(sentence: _Sentence) -> bool:
    return sentence.text.rstrip("*").endswith((":", "because"))


def _joined(sentences: list[_Sentence], between_items: str) -> str:
    texts = [
        one.text + (between_items if one.is_item and one.text[-1] not in ".,;:!?" else "")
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
    return bool(line.text) and not _NOT_PROSE.match(line.text)


def _paragraph(passages: Sequence[str], lines: list[Line]) -> Iterator[_Sentence]:
    first = lines[0]
    if first.indent >= 4 and not _BULLET.match(first.text):
        return
    # Spaces stand for all between the lines, so that offsets hold.
    pieces, end = [], first.start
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
