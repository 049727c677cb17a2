"""The kinds and states of a row."""

from datetime import timedelta
from enum import StrEnum


class Kind(StrEnum):
    DECISION = "decision"
    DEAD_END = "dead_end"
    COMMITMENT = "commitment"
    OPEN_LOOP = "open_loop"
    FACT = "fact"
    INSIGHT = "insight"
    PREFERENCE = "preference"
    MESSAGE = "message"
    SCRATCH = "scratch"
    PAGE = "page"
    PASSAGE = "passage"
    CODE = "code"


class Status(StrEnum):
    OPEN = "open"
    CURRENT = "current"
    RESOLVED = "resolved"
    SUPERSEDED = "superseded"
    EXPIRED = "expired"


class SourceKind(StrEnum):
    COMMIT = "commit"
    NOTE = "note"
    MEETING = "meeting"
    CONVERSATION = "conversation"
    CODE = "code"


PASSAGE_KINDS = (Kind.PASSAGE, Kind.CODE)
ENTRY_KINDS = tuple(kind for kind in Kind if kind not in PASSAGE_KINDS)
TASK_KINDS = (Kind.COMMITMENT, Kind.OPEN_LOOP)
# How long an entry lasts unless it is told otherwise. The other kinds last for good.
LIFETIMES: dict[str, timedelta] = {
    Kind.SCRATCH: timedelta(days=1),
    Kind.MESSAGE: timedelta(days=14),
}
LIVE = (Status.OPEN, Status.CURRENT)


def live_status(kind: str) -> Status:
    """The status of a row of this kind until it is resolved, superseded or expires."""
    return Status.OPEN if kind in (*TASK_KINDS, Kind.MESSAGE) else Status.CURRENT


# Their passages are turns.
SPOKEN_KINDS = (SourceKind.CONVERSATION, SourceKind.MEETING)
# Who speaks in a conversation with an AI tool.
USER, ASSISTANT = "user", "assistant"
