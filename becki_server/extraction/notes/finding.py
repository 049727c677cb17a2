"""What is inferred from a note."""

from dataclasses import dataclass, field
from datetime import date

from becki_core.model.kinds import Kind


@dataclass(frozen=True)
class NoteFinding:
    # The passage that holds the quote.
    position: int
    kind: Kind
    # Verbatim, and what the entry is known by from one edit to the next.
    quote: str
    content: str
    title: str | None = None
    # Sentences of the note, each on one line.
    why: str | None = None
    due: date | None = None
    is_done: bool = False
    # Other notes, each by one of its `names`.
    superseded_by: list[str] = field(default_factory=list)
    supersedes: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
