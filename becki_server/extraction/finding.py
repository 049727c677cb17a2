"""What an extractor infers from a source."""

from dataclasses import dataclass
from typing import NamedTuple

from becki_core.model.kinds import Kind


@dataclass(frozen=True)
class Finding:
    """`quote` is verbatim. Forgetting blanks only the quote, so the rest uses no other words,
    except those of the turns next to it in a conversation or meeting.
    """

    kind: Kind
    quote: str
    content: str
    why: str | None
    # Who is to do it, if not whoever wrote or said it.
    owner: str | None = None


class Turn(NamedTuple):
    speaker: str | None
    text: str
