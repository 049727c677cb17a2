"""Telling a speaker's name from other words that stand before a colon."""

import re
from collections import Counter
from collections.abc import Iterable

_LABELLED = re.compile(r"([^:：?!。\n]{1,80})(?::(?:\s|\Z)|：)")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PRONOUNS = re.compile(
    r" ?[(\[](?:she|he|they)(?: ?[/|,] ?[a-z]{2,6}){1,3}[)\]]\Z", flags=re.IGNORECASE
)
_SHARED_SCREEN = re.compile(r"['’]s presentation\Z", re.IGNORECASE)
_NUMBERED = re.compile(r"speaker[ _]?\d+", re.IGNORECASE)
_PARTICLES = frozenset("al bin da de del den der di dos du el la le van von y".split())  # noqa: SIM905
_HEADINGS = re.compile(
    r"(?:(?:action|agenda|next|open|key|side) )?(?:action|agenda|answer|attendee|caution|chapter"
    r"|conclusion|date|decision|error|example|fyi|goal|idea|important|item|lesson|location|note"
    r"|option|part|phase|plan|point|problem|ps|question|reason|reminder|result|rule|slide|solution"
    r"|source|status|step|subject|summary|task|time|tip|title|to-?do|topic|update|warning"
    r"|first|second|third|finally|next|also|again|remember|okay|so|now|one|two|three|yes|no"
    r"|today|tomorrow|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?"
    r"(?: (?:\d+|\w|one|two))?",
    re.IGNORECASE,
)
_MOST_WORDS = 6
_LONGEST_CASELESS = 20
_AMPLE_PROOF = 20


def split_label(line: str) -> tuple[str, str]:
    """What may be a speaker, and the rest. The first is empty if nothing may be."""
    found = _LABELLED.match(line)
    label = found[1].strip() if found else ""
    if not found or _HEADINGS.fullmatch(label) or len(_words(label)) > _MOST_WORDS:
        return "", line
    return label, line[found.end() :].strip()


def looks_like_name(label: str) -> bool:
    words = [word for word in _words(label) if word not in _PARTICLES]
    if not 0 < len(words) <= _MOST_WORDS or _HEADINGS.fullmatch(label):
        return False
    if label.upper() == label.lower():
        return len(label) <= _LONGEST_CASELESS and any(map(str.isalpha, label))
    return not any(word.islower() for word in words)


def is_numbered(label: str) -> bool:
    return bool(_NUMBERED.fullmatch(label.strip("[]")))


def speakers_among(labels: Iterable[str]) -> set[str]:
    """For a file that names a speaker on most lines. People also go by "ana" or a phone number."""
    counts = Counter(filter(None, labels))
    sure = {
        label
        for label, count in counts.items()
        if count > 1 or looks_like_name(label) or _SHARED_SCREEN.search(label)
    }
    most_words = 3 if sum(counts[label] for label in sure) > _AMPLE_PROOF else 1
    return sure and sure | {label for label in counts if len(label.split()) <= most_words}


def speaker_name(label: str) -> str:
    """Empty for a shared screen, which is nobody."""
    name = " ".join(label.split())
    if name.startswith("[") and name.find("]") == len(name) - 1:
        name = name[1:-1]
    return "" if _SHARED_SCREEN.search(name) else _PRONOUNS.sub("", name)


def _words(label: str) -> list[str]:
    return _BRACKETED.sub(" ", label).split() or label.split()
