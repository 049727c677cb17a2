"""LoCoMo's conversations and questions, from turns files or from its own `locomo10.json`."""

import json
import random
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from becki_core.model.errors import InvalidInputError
from becki_core.model.text import decode_text

# The fifth holds questions that the conversation does not answer.
_CATEGORIES = (1, 2, 3, 4)
_REF = re.compile(r"D:?(\d+):(\d+)")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_LEAST_WORDS = 5


class Turn(NamedTuple):
    source: str
    ref: str
    speaker: str
    time: str
    text: str

    @property
    def in_full(self) -> str:
        """For a product that has no field for the speaker or the date."""
        day = datetime.fromisoformat(self.time)
        return f"{day.day} {day:%B %Y}, {self.speaker}: {self.text}"


class Question(NamedTuple):
    text: str
    evidence: frozenset[str]


class Conversation(NamedTuple):
    name: str
    turns: list[Turn]
    questions: list[Question]


def read_conversations(path: Path) -> list[Conversation]:
    wanted = "Give LoCoMo's locomo10.json, or a folder of N.turns.jsonl and N.questions.jsonl."
    try:
        if path.is_dir():
            found = [_from_turns_file(own) for own in sorted(path.glob("*.turns.jsonl"))]
        else:
            samples = json.loads(decode_text(path.read_bytes()))
            found = [_from_sample(str(number), own) for number, own in enumerate(samples)]
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InvalidInputError(f"{path} cannot be read as LoCoMo ({error!r}).", wanted) from None
    if not (found := [own for own in found if own.turns and own.questions]):
        raise InvalidInputError(f"{path} holds no conversation with questions.", wanted)
    return found


def made_up_entries(conversations: Sequence[Conversation], count: int) -> list[str]:
    """Distinct texts with a real spread of words: a speaker, and two sentences from anywhere."""
    said = [
        (turn.speaker, sentence)
        for conversation in conversations
        for turn in conversation.turns
        for sentence in _SENTENCE_END.split(" ".join(turn.text.split()))
        if sentence.count(" ") >= _LEAST_WORDS - 1
    ]
    chance, entries = random.Random(0), dict[str, None]()
    for _ in range(10 * count if said else 0):
        (speaker, first), (_, second) = chance.choices(said, k=2)
        entries[f"{speaker}: {first} {second}"] = None
        if len(entries) == count:
            break
    if len(entries) < count:
        raise InvalidInputError(
            f"The conversations are too short to make {count:,} entries of.", "Ask for fewer."
        )
    return list(entries)


def _from_turns_file(path: Path) -> Conversation:
    name = path.name.removesuffix(".turns.jsonl")
    turns = [Turn(*(own[field] for field in Turn._fields)) for own in _lines(path)]
    asked = _lines(path.with_name(f"{name}.questions.jsonl"))
    questions = [Question(own["question"], frozenset(own["evidence"])) for own in asked]
    return Conversation(name, turns, [own for own in questions if own.evidence])


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in decode_text(path.read_bytes()).split("\n") if line.strip()]


def _from_sample(name: str, sample: dict[str, Any]) -> Conversation:
    sessions, turns = sample["conversation"], []
    for number in sorted(int(key[8:]) for key in sessions if re.fullmatch(r"session_\d+", key)):
        written = sessions[f"session_{number}_date_time"]
        time = datetime.strptime(written, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC).isoformat()
        turns += (
            Turn(f"talk-{name}-{number}", own["dia_id"], own["speaker"], time, own["text"])
            for own in sessions[f"session_{number}"]
        )
    refs, questions = {turn.ref for turn in turns}, []
    for own in sample["qa"]:
        # Some name several turns in one string, and a few name none that exists.
        named = {f"D{int(a)}:{int(b)}" for a, b in _REF.findall(" ".join(own.get("evidence", ())))}
        if own["category"] in _CATEGORIES and named & refs:
            questions.append(Question(own["question"], frozenset(named & refs)))
    return Conversation(name, turns, questions)
