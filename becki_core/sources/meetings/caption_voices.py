"""Who says what in a caption: by its tags, by a name before it, or by a dash."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from becki_core.sources.meetings.cues import Cue
from becki_core.sources.meetings.speakers import (
    is_numbered,
    looks_like_name,
    speaker_name,
    speakers_among,
    split_label,
)

_VOICE = re.compile(r"<v(?:\.[^\s<>]{0,100})?(?:\s([^<>]{0,200}))?>")
# Only these: Zoom and SRT escape nothing, so `List<String>` is speech.
_MARKUP = re.compile(
    r"</?(?:[vcibu]|ruby|rt)(?:\.[^\s<>]{0,100})?>|</?(?:lang|font)\b[^<>]{0,200}>"
    r"|<\d[\d:.]{4,14}>|\{\\[^{}]{0,100}\}",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,32};")
_NEW_VOICE = re.compile(r"(?:>>+|[-–](?![\d-])) ?")
_SOUND = re.compile(r"\[[^\[\]]*\]|[♪♫\s]*")
_TEAMS_PART = re.compile(r"(.{1,100}/\d+)-\d+")


class Caption(NamedTuple):
    name: str
    start: float
    end: float
    lines: list[str]


def cues_of(captions: list[Caption]) -> list[Cue]:
    captions = [own for own in _with_parts_joined(captions) if own.lines]
    if any(_VOICE.search(line) for own in captions for line in own.lines):
        cues = [cue for own in captions for cue in _by_tags(own)]
    else:
        plain = [own._replace(lines=list(map(_plain, own.lines))) for own in captions]
        cues = list(_by_first_line(plain) if _opens_with_names(plain) else _by_labels(plain))
    return [cue for cue in cues if not _SOUND.fullmatch(cue.text)]


def _with_parts_joined(captions: list[Caption]) -> list[Caption]:
    """Teams cuts an utterance into parts, between which others may speak."""
    joined: dict[str | int, Caption] = {}
    for at, own in enumerate(captions):
        part = _TEAMS_PART.fullmatch(own.name)
        key = part[1] if part else at
        if first := joined.get(key):
            first.lines.extend(own.lines)
            joined[key] = first._replace(end=max(first.end, own.end))
        else:
            joined[key] = own
    return list(joined.values())


def _by_tags(caption: Caption) -> Iterator[Cue]:
    parts = ["", *_VOICE.split(" ".join(caption.lines))]
    voices: list[tuple[str, list[str]]] = []
    for label, marked in zip(parts[::2], parts[1::2], strict=True):
        speaker = speaker_name(_plain(label or ""))
        if not voices or voices[-1][0] != speaker:
            voices.append((speaker, []))
        voices[-1][1].append(_plain(marked))
    return (Cue(who, caption.start, caption.end, " ".join(said).strip()) for who, said in voices)


def _opens_with_names(captions: list[Caption]) -> bool:
    """As in the Word files that Teams used to write."""
    return all(
        not own.name and len(own.lines) > 1 and not own.lines[0].endswith((".", ",", "?", "!"))
        for own in captions
    ) and 2 * sum(looks_like_name(own.lines[0]) for own in captions) > max(len(captions), 2)


def _by_first_line(captions: list[Caption]) -> Iterator[Cue]:
    for own in captions:
        yield Cue(speaker_name(own.lines[0]), own.start, own.end, " ".join(own.lines[1:]))


def _by_labels(captions: list[Caption]) -> Iterator[Cue]:
    labels = [split_label(_unmarked(own.lines[0]))[0] for own in captions]
    known = speakers_among(labels)
    # Zoom names the speaker of every cue, if it can. Others name one only when the voice changes.
    names_each = 2 * sum(label in known for label in labels) > len(labels)
    if not names_each:
        known = _taking_turns(labels)
    speaker = ""
    for own in captions:
        speaker = "" if names_each else speaker
        voices: list[tuple[str, bool, list[str]]] = []
        for line in own.lines:
            text = _unmarked(line)
            label, rest = split_label(text)
            is_marked = text != line
            if label in known:
                speaker, text = speaker_name(label), rest
            elif is_marked:
                speaker = ""
            if not voices or is_marked or label in known:
                voices.append((speaker, is_marked, []))
            voices[-1][2].append(text)
        for who, is_marked, said in voices:
            yield Cue(who, own.start, own.end, " ".join(said).strip(), is_marked and not who)


def _taking_turns(labels: list[str]) -> set[str]:
    counts = Counter(filter(looks_like_name, labels))
    opens = labels[0] in counts if labels else False
    if len(counts) > 1 and opens and max(counts.values()) > 1:
        return set(counts)
    again = {label for label, count in counts.items() if count > 1}
    return (again if len(again) > 1 else set()) | set(filter(is_numbered, counts))


def _unmarked(line: str) -> str:
    mark = _NEW_VOICE.match(line)
    return line[mark.end() :] if mark else line


def _plain(text: str) -> str:
    return _ENTITY.sub(lambda found: html.unescape(found[0]), _MARKUP.sub("", text)).strip()
