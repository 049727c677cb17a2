"""Finds entries in a turn of a conversation, with an AI tool or between people."""

from collections.abc import Sequence

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding, Turn
from becki_server.extraction.sections import find_in_section
from becki_server.language.embedder import Embedder


def find_in_turn(turn: Turn, before: Sequence[Turn], embedder: Embedder) -> list[Finding]:
    findings = find_in_section(turn.text, embedder)
    if turn.speaker == "assistant":
        return [finding for finding in findings if finding.kind == Kind.DEAD_END]
    return findings
