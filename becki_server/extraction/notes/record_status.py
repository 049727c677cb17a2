"""Where a decision record stands, and which records it replaces or is replaced by."""

import re
from enum import Enum

from becki_core.model.note_names import LINK, linked_names, number_name
from becki_server.extraction.notes.lines import plain
from becki_server.extraction.notes.record_parts import Part, Record


class Standing(Enum):
    """In the order of a record's life, each with the words for it."""

    UNDECIDED = "propos|draft|pending|open|wip|rfc|(?:in|under) (?:review|discussion)|on hold"
    ACCEPTED = (
        "accept|approved|adopted|agreed|decided|active|implemented|final|done|complete|current"
        "|amended|ratified|(?:part(?:ial)?ly|in part) (?:super[sc]eded|implemented|accepted)"
        "|akzeptiert|angenommen|aceptad|aceit|承認|已接受|принят"
    )
    REJECTED = "rejected|declined|abandoned|withdrawn|not (?:accepted|adopted)|abgelehnt"
    ENDED = "super[sc]eded|replaced|deprecated|obsolete|retired|reverted|outdated"


_STANDING = re.compile(
    r"[\W\d_]*+(?:this (?:adr|decision|record|proposal) (?:is|was|has been) )?(?:{})".format(
        "|".join(f"(?P<{standing.name}>{standing.value})" for standing in Standing)
    ),
    re.IGNORECASE,
)
_STRUCK = re.compile(r"~~[^~]*+~~|^[-*+] \[ \].*|(?<=^[-*+] )\[[xX]\]")
_CHANGE = re.compile(r"->|→|=>")
_CHOICES = re.compile(r"[a-z] ?[|/] ?(?:accepted|rejected|deprecated)", re.IGNORECASE)
_RELATION = re.compile(
    r"\b(?:(?P<by>(?:super[sc]eded|replaced)(?: (?:on|in) [\d-]++)? by)|super[sc]edes|replaces"
    r"|amend(?:s|ed)|relate[sd]|see|extends|refine[sd])\b",
    re.IGNORECASE,
)
# Outside the status, only a sentence about the record itself counts.
_ABOUT_ITSELF = re.compile(
    r"[\W_]*+(?:(?:note|update|warning)[\W_]++)?(?:super[sc]ede[sd]"
    r"|(?:this (?:\w++ ){0,2}?|it )(?:is |was |has been )?(?:now )?"
    r"(?:super[sc]ede[sd]|replace[sd]))",
    re.IGNORECASE,
)
_IN_PART = re.compile(r"\b(?:part(?:ial)?ly|in part|parts? of)\b", re.IGNORECASE)
_NUMBER = re.compile(
    r"\b(?:adr|decision|record)s?[ _#-]{0,2}(\d{1,5})\b(?!-\d)|(?<![\w.-])(0\d{2,4})\b", re.I
)
_ONLY_NUMBERS = re.compile(r"(?:[\s,:#&.*]|and|\d{1,5}\b)++")
_SENTENCE_END = re.compile(r"(?<=[^\d\s])\.\s(?![^\[\]]{0,200}\])")
_LONGEST_LINE = 1_000


def standing_of(record: Record) -> Standing | None:
    """None if it gives no status. A status that is not known decides nothing."""
    texts = [line.text[:_LONGEST_LINE] for line in record.lines(Part.STATUS) if line.text]
    if not texts:
        return None
    if _CHOICES.search(texts[0]):
        return Standing.UNDECIDED  # A template's list, with nothing chosen yet.
    steps = (step for text in texts for step in _CHANGE.split(plain(_STRUCK.sub("", text))))
    named = {match.lastgroup for step in steps if (match := _STANDING.match(step))}
    return next((one for one in reversed(Standing) if one.name in named), Standing.UNDECIDED)


def relations_of(path: str, record: Record) -> tuple[list[str], list[str]]:
    """The names of the records that supersede this one, and of those that it supersedes."""
    later: list[str] = []
    earlier: list[str] = []
    for part, names in ((Part.SUPERSEDED_BY, later), (Part.SUPERSEDES, earlier)):
        for line in record.lines(part):
            if not _IN_PART.search(plain(line.text)):
                names += _records_named(path, line.text)
    for part in record.parts.keys() - {Part.OPTIONS}:
        for sentence in _sentences(record, part):
            is_said = part is Part.STATUS or _ABOUT_ITSELF.match(sentence)
            if not is_said or _IN_PART.search(LINK.sub("", sentence)):
                continue
            # A word in a link's label is part of another record's title.
            marks = list(_RELATION.finditer(LINK.sub(lambda link: "_" * len(link[0]), sentence)))
            for mark, following in zip(marks, [*marks[1:], None], strict=False):
                if mark["by"] or mark[0].lower().startswith(("super", "replace")):
                    named = sentence[mark.end() : following.start() if following else None]
                    (later if mark["by"] else earlier).extend(_records_named(path, named))
    return sorted(set(later)), sorted(set(earlier))


def _sentences(record: Record, part: Part) -> list[str]:
    """A line stands alone, unless the one before it breaks off."""
    texts = [""]
    for line in record.lines(part):
        if texts[-1].endswith((" by", "edes", " and", ",")) and len(texts[-1]) < _LONGEST_LINE:
            texts[-1] += " " + line.text[:_LONGEST_LINE]
        else:
            texts.append(line.text[:_LONGEST_LINE])
    return [sentence for text in texts if text for sentence in _SENTENCE_END.split(text)]


def _records_named(path: str, text: str) -> list[str]:
    unlinked = LINK.sub(lambda link: "" if linked_names(path, link[0]) else plain(link[0]), text)
    if _ONLY_NUMBERS.fullmatch(unlinked):
        numbers = re.findall(r"\d++", unlinked)
    else:
        numbers = ["".join(groups) for groups in _NUMBER.findall(unlinked)]
    files = re.findall(r"(?<!\S)[\w./-]{1,200}\.md\b", unlinked)
    if files:
        return linked_names(path, text + "".join(f"[]({file})" for file in files))
    return [*linked_names(path, text), *(number_name(path, int(number)) for number in numbers)]
