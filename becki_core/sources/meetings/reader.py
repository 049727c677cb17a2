"""Telling a transcript by its content, and reading it."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from becki_core.model.errors import TooLargeError, unreadable
from becki_core.model.meetings import SpokenTurn, meeting_id_of
from becki_core.model.text import clean_text, decode_text, normalise
from becki_core.sources.meetings.captions import read_captions
from becki_core.sources.meetings.cues import DAY_SECONDS, Cue, Script
from becki_core.sources.meetings.headed import read_headed, read_zoom_captions
from becki_core.sources.meetings.meet import read_meet
from becki_core.sources.meetings.starts import Start, start_in
from becki_core.sources.meetings.titles import title_from
from becki_core.sources.meetings.turns import turns_of
from becki_core.sources.meetings.word import word_text

# Some days of talk.
TRANSCRIPT_BYTES = 8 * 1024**2

_HEAD_BYTES = 64 * 1024
_BINARY = re.compile("[\x01-\x08]")
_MOST_STRAY_BYTES = 20
_UNTITLED = "Meeting"


@dataclass(frozen=True)
class Transcript:
    # Of its words alone, so that another encoding, name or format of it is the same meeting.
    meeting_id: str
    title: str
    started_at: datetime
    # False if only the file's own time says when it was.
    is_dated: bool
    turns: list[SpokenTurn]


def read_transcript(
    path: Path, *, is_named: bool = True, start: Start | None = None
) -> Transcript | None:
    """None if it is no transcript. One that was only found in a folder must be plainly so."""
    try:
        saved_at = datetime.fromtimestamp(int(path.stat().st_mtime), UTC)
        script = _script(path, is_named)
    except OSError as error:
        raise unreadable(path, error) from None
    if script is None:
        return None
    names = [clean_text(path.stem)]
    # Zoom gives every file one name, and its folder the meeting's time and topic.
    folder = clean_text(path.absolute().parent.name)
    if (own := start_in([folder])) and (own.clock or not title_from(names)):
        names.append(folder)
    if start is None and (start := start_in([*script.dated, *names])) and script.is_time_of_day:
        # Captions may have been switched on late.
        start = start._replace(clock=None)
    cues, started_at = script.cues, start.moment() if start else saved_at
    if script.is_time_of_day and cues:
        cues, started_at = _from_first(cues), _at_time_of_day(cues[0].start, start, saved_at)
    turns = turns_of(cues)
    words = "".join(normalise(" ".join(turn["text"] for turn in turns)).split())
    title = title_from([script.title, *names]) or _UNTITLED
    return Transcript(meeting_id_of(words.encode()), title, started_at, bool(start), turns)


def _script(path: Path, is_named: bool) -> Script | None:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
        if head.startswith(b"PK\x03\x04"):
            text = word_text(file, path)
            is_too_large = len(text) > TRANSCRIPT_BYTES
        elif len(_BINARY.findall(decode_text(head))) > _MOST_STRAY_BYTES:
            return None
        else:
            is_too_large = path.stat().st_size > TRANSCRIPT_BYTES
            text = decode_text(head if is_too_large else head + file.read(TRANSCRIPT_BYTES))
    if not is_too_large:
        return _read(text, path, is_named)
    # Without the last block, which is cut.
    opening = text[:_HEAD_BYTES]
    if _read(opening.rpartition("\n\n")[0] or opening.rpartition("\n")[0], path, is_named):
        raise TooLargeError(
            f"{path} is over the limit of {TRANSCRIPT_BYTES // 1024**2} MiB for a transcript.",
            "Split it, and import the parts.",
        )
    return None


def _read(text: str, path: Path, is_named: bool) -> Script | None:
    lines = [line.strip() for line in text.replace("\ufeff", "").splitlines()]
    return (
        read_captions(lines, path, is_named=is_named)
        or read_zoom_captions(lines)
        or read_headed(lines, is_named=False)
        or read_meet(lines, is_named=is_named)
        or (read_headed(lines, is_named=True) if is_named else None)
    )


def _from_first(cues: list[Cue]) -> list[Cue]:
    def since(clock: float) -> float:
        # Past midnight, the clock starts again. A cue may also come a little out of order.
        seconds = (clock - cues[0].start) % DAY_SECONDS
        return seconds if seconds < DAY_SECONDS - 3_600 else 0

    return [
        cue._replace(start=since(cue.start), end=None if cue.end is None else since(cue.end))
        for cue in cues
    ]


def _at_time_of_day(seconds: float, start: Start | None, saved_at: datetime) -> datetime:
    clock = (datetime.combine(saved_at, time()) + timedelta(seconds=seconds)).time()
    if start:
        return start.moment(clock)
    moment = Start(saved_at.astimezone().date(), clock).moment()
    return moment if moment <= saved_at else moment - timedelta(days=1)
