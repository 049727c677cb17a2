"""The turns file: JSON Lines, one turn a line.

All of it is checked before any is given out. It waits in a temporary database meanwhile, since its
sources may be interleaved and of any length.
"""

import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from becki_core.model.errors import InvalidInputError
from becki_core.model.kinds import ASSISTANT, SPOKEN_KINDS, USER, SourceKind
from becki_core.model.limits import NAME_CHARACTERS
from becki_core.model.text import clean_text
from becki_core.sources.conversations.conversation import Conversation, Turn
from becki_core.sources.conversations.fields import Record, moment, parse, string
from becki_core.sources.conversations.off_record import asks_off_record

_IN_ORDER = "select speaker, text, ref, at from turns where source = ? order by rowid"


@dataclass
class _Spooled(Conversation):
    stream: Iterable[Turn] = field(default_factory=list)

    def all_turns(self) -> Iterable[Turn]:
        return self.stream


def recognises(record: Record) -> bool:
    return "source" in record and "text" in record


def read_turns(lines: Iterable[str], path: Path) -> Iterator[Conversation]:
    """Each conversation's turns can be read once, and only until the next is asked for."""
    with closing(sqlite3.connect("")) as spool:
        spool.execute("create table turns (source, kind, speaker, text, ref, at)")
        rows = (_row(line, number, path) for number, line in enumerate(lines, 1) if line.strip())
        spool.executemany("insert into turns values (?, ?, ?, ?, ?, ?)", rows)
        spool.execute("create index by_source on turns (source)")
        for source, kind, first, last in spool.execute(
            "select source, max(kind), min(at), max(at) from turns"
            " group by source order by min(rowid)"
        ):
            own = _Spooled(None, source, source, SourceKind(kind))
            own.started_at, own.updated_at = moment(first), moment(last)
            own.stream = _turns(own, spool.execute(_IN_ORDER, [source]))
            yield own


def _turns(own: Conversation, rows: Iterable[tuple[str, str, str, str]]) -> Iterator[Turn]:
    for position, (speaker, text, ref, at) in enumerate(rows):
        # In a meeting, only a speaker who is called so is known to be the user.
        name = speaker.casefold()
        may_ask = name in (USER, "me") if own.kind == SourceKind.MEETING else name != ASSISTANT
        if may_ask and asks_off_record(text):
            own.is_off_record = True
            return
        if text.strip():
            yield Turn(speaker, text, ref or str(position), moment(at))


def _row(line: str, number: int, path: Path) -> tuple[str | None, ...]:
    def refusal(fault: str, next_step: str) -> InvalidInputError:
        return InvalidInputError(f"Line {number:,} of {path} {fault}.", next_step)

    record = parse(line)
    if not isinstance(record, dict):
        raise refusal("is not a whole JSON object", "Put one turn on each line.")
    source, speaker, text, ref, kind = (
        clean_text(string(record.get(name))).strip()
        for name in ("source", "speaker", "text", "ref", "source_kind")
    )
    # A Mac spells accents apart in what comes from a file's name.
    source, speaker = (unicodedata.normalize("NFC", own) for own in (source, speaker))
    if not source or "text" not in record or isinstance(record["text"], dict | list):
        raise refusal("lacks `source` or `text`", "Give each turn both, as strings.")
    if len(source) > NAME_CHARACTERS:
        raise refusal(f"has a `source` of over {NAME_CHARACTERS} characters", "Shorten it.")
    if (kind := kind.casefold() or SourceKind.CONVERSATION.value) not in SPOKEN_KINDS:
        raise refusal("has an unknown `source_kind`", "Give `conversation` or `meeting`.")
    at = moment(record.get("time"))
    if record.get("time") and not at:
        raise refusal("has a `time` that cannot be read", "Write it as 2026-03-02T10:15:00Z.")
    return source, kind, speaker, text, ref, at.isoformat(timespec="microseconds") if at else None
