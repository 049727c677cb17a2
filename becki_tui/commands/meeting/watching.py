"""A recording as it goes on: its levels, its warnings and its words."""

import time
from collections import Counter
from collections.abc import Iterator

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.segment import SegmentLines
from rich.text import Text

from becki_core.meetings.folder import MeetingFolder
from becki_core.meetings.recording.control import Recording, recording_now
from becki_core.meetings.speech.live import turns_so_far
from becki_core.model.meetings import SpokenTurn
from becki_tui.phrases import TRACK_NAMES, stopwatch
from becki_tui.printing.meetings import turns_table
from becki_tui.printing.terminal import err, inert, one_line, out

_TICK_SECONDS = 0.1
_WORDS_SECONDS = 0.5
_METER_CELLS = 30
_MOST_LINES = 16
_HOW_TO_STOP = "Ctrl-C or `becki meeting stop` ends it."


def watch(folder: MeetingFolder, *, as_json: bool) -> None:
    """Until the recording ends."""
    if not folder.is_recording():
        return
    if err.is_terminal and not err.is_dumb_terminal:
        with Live(console=err, transient=True, auto_refresh=False) as live:
            for recording, turns, notes in _moments(folder):
                live.update(_screen(recording, turns, notes), refresh=True)
    else:
        _print_lines(folder, err if as_json else out)


def _moments(folder: MeetingFolder) -> Iterator[tuple[Recording, list[SpokenTurn], list[str]]]:
    turns: list[SpokenTurn] = []
    step, read_at = None, 0.0
    while (recording := recording_now(folder.home)) and recording.folder.id == folder.id:
        if time.monotonic() - read_at >= _WORDS_SECONDS:
            turns, step = turns_so_far(folder), folder.transcriber.read().get("step")
            read_at = time.monotonic()
        yield recording, turns, [*recording.warnings, *filter(None, [step])]
        time.sleep(_TICK_SECONDS)


def _screen(recording: Recording, turns: list[SpokenTurn], notes: list[str]) -> RenderableType:
    status = f"● Recording {stopwatch(recording.seconds)}"
    below = Group(
        Text.assemble((status, "bold red"), (f"  {_HOW_TO_STOP}", "dim")),
        *(_meter(TRACK_NAMES[track], level) for track, level in recording.levels.items()),
        *(inert(note, "yellow") for note in notes),
    )
    room = min(err.height - len(err.render_lines(below)) - 3, _MOST_LINES)
    if not turns or room < 1:
        return below
    # One turn may be longer than the screen, so it is cut by lines.
    last = turns[-room:]
    lines = err.render_lines(turns_table(last, len(turns) - len(last) + 1))[-room:]
    return Group(SegmentLines(lines, new_lines=True), Text(), below)


def _meter(name: str, level: float) -> Text:
    lit = round(min(level, 1) * _METER_CELLS)
    return Text.assemble(f"{name:13}", ("█" * lit, "green"), ("·" * (_METER_CELLS - lit), "dim"))


def _print_lines(folder: MeetingFolder, console: Console) -> None:
    err.print(f"Recording {folder.id}. {_HOW_TO_STOP}")
    warned: set[str] = set()
    # By words, since turns are cut anew as they grow.
    printed: Counter[str] = Counter()
    seen: list[SpokenTurn] = []
    for _, turns, notes in _moments(folder):
        for note in (own for own in notes if own not in warned):
            err.print(inert(note), soft_wrap=True)
        warned = set(notes)
        passed: Counter[str] = Counter()
        for turn in turns if turns != seen else ():
            speaker, words = turn["speaker"], turn["text"].split()
            if new := words[max(printed[speaker] - passed[speaker], 0) :]:
                said = f"{stopwatch(turn['start'])} {speaker}: {' '.join(new)}"
                console.print(one_line(said), soft_wrap=True)
            passed[speaker] += len(words)
        printed, seen = printed | passed, turns
