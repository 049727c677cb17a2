"""Sending conversations to the vault, whether they are imported or followed."""

import math
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from becki_core.agent.conversations.projects import Projects
from becki_core.agent.conversations.sent_turns import (
    WITHHELD,
    Mark,
    Sent,
    digest_of,
    last_sent,
    off_record_since,
    record_sent,
)
from becki_core.agent.conversations.transcripts import TOOLS
from becki_core.agent.pauses import Pauses
from becki_core.agent.reading import InterruptedReading
from becki_core.client.api import Api
from becki_core.client.credentials import not_sent
from becki_core.model.exports import ALREADY_THERE, LEFT_OUT
from becki_core.model.kinds import USER, SourceKind
from becki_core.model.sources import Passage, Source, screen_name, screen_source
from becki_core.sources.conversations import Conversation, Turn

# Conversations that were new or had changed, and their new turns; those with no turn in them; and
# those that end where the user went off the record.
CONVERSATIONS, TURNS, SKIPPED, OFF_RECORD = "conversations", "turns", "skipped", "off_record"
# Counted in place of a conversation, and listed by ref.
MEETINGS, MEETING_IDS = "meetings", "meeting_ids"
# Turns of an earlier version that a later one does not have.
REPLACED = "replaced_turns"

_PART_CHARACTERS = 300_000
_AROUND_A_PASSAGE = 200
_MOST_PARTS = 200
_TITLE_CHARACTERS = 120
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


@dataclass
class _Progress:
    """One conversation on its way."""

    ref: str
    sent: Sent
    marks: bytearray = field(default_factory=bytearray)
    turns: int = 0
    passages: int = 0
    # Of those, the ones that this machine has not sent before.
    new_turns: int = 0
    new_passages: int = 0
    is_changed: bool = False
    is_unknown: bool = False


class Sender:
    """An import sends each conversation whole; following sends what has changed, and may queue it.

    Raises InterruptedReading if the rules change, with nothing recorded of what was under way.
    """

    def __init__(self, api: Api, project: str | None = None, *, follows: bool = False) -> None:
        self.counts: Counter[str] = Counter()
        self.meeting_ids: list[str] = []
        # When the transcripts were last seen without what is new in them now.
        self.unchanged_at = 0.0
        self._api, self._follows, self._rules = api, follows, api.known_rules()
        self._projects, self._pauses = Projects(api, self._rules, project), Pauses(api.home)
        self._vault = vault_of(api)
        self._target = ("", SourceKind.CONVERSATION)
        self._parts: list[tuple[Source, _Progress]] = []
        self._size = 0

    def add(
        self, conversation: Conversation, fallback: str, *, whole: bool = True, leads: bool = False
    ) -> None:
        """`fallback` names the project of one that has neither a repository nor a tool.

        One that `leads` is the newest version, even if its last turns were taken out of it.
        """
        own, home = conversation, self._api.home
        if not self._api.may_send(own.kind, ""):
            raise not_sent(own.kind)
        if own.is_aside or (own.tool is None and not own.id):
            self.counts[SKIPPED] += 1
            return
        if any(progress.ref == own.ref for _, progress in self._parts):
            self.flush()
        own, before = self._on_record(own), last_sent(home, own.ref)
        if own.tool and not (own.turns or before):
            self.counts[OFF_RECORD if own.is_off_record else SKIPPED] += 1
            return
        former = before.project if before and before.vault == self._vault else None
        if before and former and not whole and before.has_just(own.turns):
            return
        if before and leads and _seconds(own.updated_at) < before.updated_at:
            own = replace(own, updated_at=datetime.fromtimestamp(before.updated_at, UTC))
        project = self._projects.find(own, own.tool or fallback, former)
        if not (project and (head := self._head(own))):
            self.counts[LEFT_OUT] += 1
            return
        now = Sent(self._vault, project, _seconds(own.updated_at), time.time(), b"")
        if before and former == project and self._is_behind(own, now, before, whole):
            self.counts[ALREADY_THERE] += 1
            return
        if self._target != (project, own.kind):
            self.flush()
            self._target = (project, own.kind)
        progress = _Progress(own.ref, now)
        for part in self._cut(own, head, progress, before, whole or former != project):
            self._parts.append((part, progress))
            self._size += sum(map(_size, part.passages))
            if self._size > _PART_CHARACTERS or len(self._parts) >= _MOST_PARTS:
                self.flush()
        self.counts[OFF_RECORD] += own.is_off_record

    def flush(self) -> None:
        parts, self._parts, self._size = self._parts, [], 0
        if not parts:
            return
        api, (project, kind) = self._api, self._target
        if not self._follows:
            starts = [part.ref for part, _ in parts if not part.first_position]
            unknown = api.unknown_refs(project, kind, starts)
            for part, progress in parts:
                progress.is_unknown |= part.ref in unknown
        sources = (part for part, _ in parts)
        self.counts["sources"] += api.store_sources(project, sources, may_queue=self._follows)
        if replace(api.known_rules(), stamp="") != replace(self._rules, stamp=""):
            raise InterruptedReading
        done = [progress for part, progress in parts if part.complete]
        marked = ((own.ref, own.sent._replace(packed_marks=bytes(own.marks))) for own in done)
        record_sent(api.home, marked)
        for own in done:
            self._count(own)

    def _count(self, own: _Progress) -> None:
        if own.is_unknown and own.turns:
            self.counts.update({TURNS: own.turns, "passages": own.passages})
        elif own.is_changed:
            self.counts.update({TURNS: own.new_turns, "passages": own.new_passages})
        else:
            self.counts[ALREADY_THERE] += bool(own.turns)
            return
        if self._target[1] == SourceKind.MEETING:
            self.counts[MEETINGS] += 1
            self.meeting_ids.append(screen_name(own.ref))
        else:
            self.counts[CONVERSATIONS] += 1

    def _is_behind(self, own: Conversation, now: Sent, before: Sent, whole: bool) -> bool:
        """Whether this is an earlier or partial copy of what was sent from another file."""
        is_cut = (
            whole and bool(own.tool) and not own.is_off_record and len(own.turns) < before.turns
        )
        if now.updated_at < before.updated_at or (is_cut and now.updated_at == before.updated_at):
            # The project may have been purged since.
            return not (whole and self._api.unknown_refs(now.project, own.kind, [own.ref]))
        return own.is_copy and len(own.turns) <= before.turns

    def _on_record(self, own: Conversation) -> Conversation:
        """A resumed or forked copy need not contain the request."""
        if own.tool not in TOOLS:
            return own
        asked_at = _seconds(own.updated_at) if own.is_off_record else None
        since = off_record_since(self._api.home, own.ref, f"{own.tool}:{own.parent}", asked_at)
        if since is None or since == asked_at:
            return own
        turns = [turn for turn in own.turns if _seconds(turn.at) < since or not turn.at]
        return replace(own, turns=turns, is_off_record=True)

    def _head(self, own: Conversation) -> Source | None:
        """The source without its passages."""
        updated_at = own.updated_at or datetime.now(UTC)
        first = own.turns[0].at if own.turns else None
        # A tool's title may sum up what came later, and is then not to be stored.
        is_all_kept = not own.is_off_record and not (
            own.tool in TOOLS and self._pauses.overlap(_seconds(first), updated_at.timestamp())
        )
        source = Source(
            own.kind,
            own.ref,
            first or own.started_at or updated_at,
            [],
            title=own.title if is_all_kept and own.title else None,
            author=own.tool,
            modified_at=updated_at,
            followed=self._follows,
        )
        admitted = self._rules.admit(source)
        return admitted and screen_source(admitted)

    def _cut(
        self, own: Conversation, head: Source, progress: _Progress, before: Sent | None, whole: bool
    ) -> Iterator[Source]:
        """Its parts, from the first turn that differs unless it is wanted whole."""
        earlier = before.marks() if before else iter(())
        known = {mark.digest: mark for mark in before.marks()} if before and own.tool else {}
        passages: list[Passage] = []
        start = size = 0
        is_same, at = True, None
        for position, turn in enumerate(own.all_turns()):
            digest, former, at = digest_of(turn, position), next(earlier, None), turn.at or at
            is_same = is_same and former is not None and former.digest == digest
            is_withheld = self._is_withheld(own, turn, known.get(digest), before)
            if head.title is None and turn.speaker == USER and own.tool and not is_withheld:
                head = replace(head, title=_title(self._screened(head, turn, position, at)))
            if former and is_same and not whole:
                start += max(former.passages, 0)
                progress.marks += former.pack()
                continue
            pieces = [] if is_withheld else self._screened(head, turn, position, at)
            progress.marks += Mark(digest, WITHHELD if is_withheld else len(pieces)).pack()
            self._tally(progress, len(pieces), is_new=not is_same and digest not in known)
            if size > _PART_CHARACTERS and pieces:
                yield _part(head, passages, start, complete=False)
                passages, start, size = [], start + len(passages), 0
            passages += pieces
            size += sum(map(_size, pieces))
        if before and before[:2] == progress.sent[:2]:
            progress.is_changed = before.packed_marks != progress.marks
            if progress.is_changed:
                now = progress.sent._replace(packed_marks=bytes(progress.marks))
                present = {mark.digest for mark in now.marks()}
                gone = (own for own in before.marks() if own.digest not in present)
                self.counts[REPLACED] += sum(mark.passages > 0 for mark in gone)
        yield _part(head, passages, start, complete=True)

    def _tally(self, progress: _Progress, passages: int, *, is_new: bool) -> None:
        self.counts[LEFT_OUT] += not passages
        progress.turns += bool(passages)
        progress.passages += passages
        progress.new_turns += bool(passages) and is_new
        progress.new_passages += passages * is_new

    def _is_withheld(
        self, own: Conversation, turn: Turn, mark: Mark | None, before: Sent | None
    ) -> bool:
        """Whether it was said in a pause or, if it has no time, may have been."""
        if mark or own.tool not in TOOLS:
            return mark is not None and mark.passages == WITHHELD
        if turn.at:
            return self._pauses.overlap(turn.at.timestamp(), turn.at.timestamp())
        latest = _seconds(own.updated_at)
        earliest = max(_seconds(own.started_at), before.seen_at if before else 0, self.unchanged_at)
        return self._pauses.overlap(min(earliest or math.inf, latest), latest)

    def _screened(
        self, head: Source, turn: Turn, position: int, at: datetime | None
    ) -> list[Passage]:
        ref, speaker = turn.ref or str(position), turn.speaker or None
        passage = Passage(turn.text, ref, speaker=speaker, occurred_at=at)
        admitted = self._rules.admit(Source(head.kind, "", head.occurred_at, [passage]))
        return screen_source(admitted).passages if admitted else []


def vault_of(api: Api) -> str:
    return f"{api.connection.destination} {api.known_rules().stamp.partition('.')[0]}"


def _part(head: Source, passages: list[Passage], start: int, *, complete: bool) -> Source:
    return replace(
        head, title=head.title or None, passages=passages, first_position=start, complete=complete
    )


def _title(opening: list[Passage]) -> str | None:
    """Whole sentences only: a forgotten one that was cut short would not be recognised."""
    if not opening:
        return None
    line = opening[0].text.partition("\n")[0].strip()
    options = (line, _SENTENCE_END.split(line, maxsplit=1)[0])
    return next((own for own in options if len(own) <= _TITLE_CHARACTERS), "")


def _size(passage: Passage) -> int:
    return _AROUND_A_PASSAGE + len(passage.text)


def _seconds(moment: datetime | None) -> float:
    return moment.timestamp() if moment else 0
