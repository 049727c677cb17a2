"""Turns in, findings out."""

import re
from collections.abc import Sequence

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding, Turn
from becki_server.language.embedder import Embedder
from becki_server.language.sentences import sentence_spans

_PLAIN = {
    Kind.DECISION: re.compile(r"\b[Ww]e(?:'ve| have)? (?:decided|agreed)\b"),
    Kind.COMMITMENT: re.compile(r"\b(?:I'll|I will|(?!We|It)(?P<owner>[A-Z][a-z]+) will) (?!not)"),
}


def find_in_meeting(turns: Sequence[Turn], embedder: Embedder) -> list[tuple[int, Finding]]:
    """Each finding with the index of the turn that carries it, in the order spoken."""
    found = []
    for index, turn in enumerate(turns):
        for start, end in sentence_spans(turn.text):
            said = turn.text[start:end]
            for kind, cue in _PLAIN.items():
                if (match := cue.search(said)) and "?" not in said and "[forgotten]" not in said:
                    owner = match.groupdict().get("owner")
                    found.append((index, Finding(kind, said, said, None, owner)))
                    break
    return found
