"""What every reader of conversations gives."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from becki_core.model.kinds import USER, SourceKind
from becki_core.sources.conversations.fields import Record
from becki_core.sources.conversations.off_record import asks_off_record


class Turn(NamedTuple):
    speaker: str
    text: str
    # Its own id, if it has one.
    ref: str = ""
    at: datetime | None = None


@dataclass
class Conversation:
    # None for a turns file.
    tool: str | None
    id: str = ""
    title: str = ""
    kind: SourceKind = SourceKind.CONVERSATION
    # The folders that the agent worked in, from the one that it started in.
    folders: list[str] = field(default_factory=list)
    started_at: datetime | None = None
    # It never goes back, not even with a rewind.
    updated_at: datetime | None = None
    # The id of the one that it was resumed or forked from.
    parent: str = ""
    # Part of another file's conversation, repeated in this one.
    is_copy: bool = False
    # Between two agents, so that its "user" is not the user.
    is_aside: bool = False
    # Nothing is added once the user has gone off the record.
    is_off_record: bool = False
    turns: list[Turn] = field(default_factory=list)
    _visited: set[str] = field(default_factory=set, repr=False, compare=False)

    @property
    def ref(self) -> str:
        return f"{self.tool}:{self.id}" if self.tool else self.id

    def all_turns(self) -> Iterable[Turn]:
        return self.turns

    def add(self, speaker: str, text: str, ref: str = "", at: datetime | None = None) -> bool:
        """Whether it became a turn."""
        if self.is_off_record or not (text := text.strip()):
            return False
        self.touch(at)
        self.is_off_record = speaker == USER and asks_off_record(text)
        if not self.is_off_record:
            self.turns.append(Turn(speaker, text, ref, at))
        return not self.is_off_record

    def touch(self, at: datetime | None) -> None:
        if at and not self.is_off_record:
            self.updated_at = max(at, self.updated_at or at)

    def visit(self, folder: str) -> None:
        if folder and folder not in self._visited:
            self._visited.add(folder)
            self.folders.append(folder)


class Log:
    """A transcript with one record a line, which can be read on as it grows."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @staticmethod
    def recognises(record: Record) -> bool:
        raise NotImplementedError

    def feed(self, record: Record) -> None:
        raise NotImplementedError

    def conversations(self) -> list[Conversation]:
        raise NotImplementedError
