"""What every reader of transcripts gives."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

CLOCK = r"\d{1,3}:[0-5]\d(?::[0-5]\d)?"
DAY_SECONDS = 24 * 3_600

_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_HEADING = re.compile(r"\A#{1,6} +| ?\{#[^{}]{0,40}\}\Z")


class Cue(NamedTuple):
    speaker: str
    start: float
    # None if the file says only when it began.
    end: float | None
    text: str
    # The file marks a change of voice here, though it may name nobody.
    is_new_voice: bool = False


@dataclass(frozen=True)
class Script:
    cues: list[Cue]
    title: str = ""
    # Lines that may say when it was, the likeliest first.
    dated: list[str] = field(default_factory=list)
    # Its times count from midnight, not from the meeting's start.
    is_time_of_day: bool = False


def seconds_of(clock: str) -> float:
    parts = clock.replace(",", ".").split(":")
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts)))


def without_markdown(line: str) -> str:
    """A document reads the same whether it was saved as text or as Markdown."""
    return _ESCAPED.sub(r"\1", _HEADING.sub("", line.replace("**", "").strip())).strip()
