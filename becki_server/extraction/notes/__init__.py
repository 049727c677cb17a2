"""The decisions and tasks that a note holds, found by its structure alone."""

from collections.abc import Sequence

from becki_server.extraction.notes.decision_records import find_decisions
from becki_server.extraction.notes.finding import NoteFinding
from becki_server.extraction.notes.lines import note_lines
from becki_server.extraction.notes.tasks import find_tasks


def find_in_note(path: str, title: str | None, passages: Sequence[str]) -> list[NoteFinding]:
    """`passages` are all of the note's, in order. No two findings share a kind and a quote."""
    lines = note_lines(passages)
    return [
        *find_decisions(path, title, passages, lines),
        *find_tasks(path, title, passages, lines),
    ]
