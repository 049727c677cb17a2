"""Turns in, findings out: one for each item, however often it is said."""

from collections.abc import Sequence
from dataclasses import dataclass

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Finding, Turn
from becki_server.extraction.meetings.content import content_of, open_matter_of, reason_of
from becki_server.extraction.meetings.exchanges import Exchange, is_taken_back, settled_by_reply
from becki_server.extraction.meetings.heads import MeetingHeads, fitted_heads
from becki_server.extraction.meetings.meeting import Meeting
from becki_server.extraction.meetings.open_loops import is_put_off, is_settled
from becki_server.extraction.meetings.owners import owner_of
from becki_server.extraction.meetings.scores import Pick, picks_of
from becki_server.extraction.meetings.speech import REACH
from becki_server.language.embedder import Embedder

# General words that still tell two items apart: "check the build" is not "fix the build".
_TELLING = frozenset(
    {"fix", "check", "call", "ask", "find", "share", "show", "cut", "move", "plan"}
)
_REVERSING = frozenset({"not", "no", "against", "drop", "dropping", "stop", "scrap", "without"})
# How many turns one point may take. Decisions are often summed up in a list, a turn to each.
_ONE_POINT = {Kind.DECISION: 1, Kind.COMMITMENT: REACH}


@dataclass(frozen=True)
class _Item:
    pick: Pick
    turn: int
    finding: Finding
    # The owner, or else the speaker. Only commitments have one.
    doer: str | None
    subjects: set[str]
    is_reversed: bool


def find_in_meeting(turns: Sequence[Turn], embedder: Embedder) -> list[tuple[int, Finding]]:
    """Each finding with the index of the turn that carries it, in the order spoken."""
    heads = fitted_heads()
    return findings_of(Meeting(turns, heads.vocabulary), heads, embedder)


def findings_of(
    meeting: Meeting, heads: MeetingHeads, embedder: Embedder
) -> list[tuple[int, Finding]]:
    exchanges = {
        at: exchange
        for at in range(len(meeting.remarks))
        if (exchange := settled_by_reply(meeting, at))
    }
    picks = picks_of(meeting, exchanges, heads, embedder)
    taken = {pick.at for pick in picks}
    answers = {each for at in taken & exchanges.keys() for each in exchanges[at].reply}
    kept: list[_Item] = []
    for pick in picks:
        if pick.at in answers and "<word>" not in meeting.wordings[pick.at].general:
            continue
        item = _item(meeting, pick, exchanges.get(pick.at), taken)
        if item is None:
            continue
        same = next((n for n, other in enumerate(kept) if _repeats(meeting, item, other)), None)
        if same is None:
            kept.append(item)
        elif pick.is_plain and item.subjects > kept[same].subjects:
            kept[same] = item
    decisions = [item.pick.at for item in kept if item.pick.kind == Kind.DECISION]
    return [
        (item.turn, item.finding)
        for item in sorted(kept, key=lambda item: item.pick.at)
        if item.pick.kind != Kind.OPEN_LOOP
        or not is_settled(meeting, item.pick.at, item.subjects, decisions)
    ]


def _item(meeting: Meeting, pick: Pick, exchange: Exchange | None, taken: set[int]) -> _Item | None:
    remark, is_task = meeting.remarks[pick.at], pick.kind == Kind.COMMITMENT
    if exchange:
        content, owner = content_of(meeting, pick.at, taken, exchange.content), exchange.owner
    elif pick.kind == Kind.OPEN_LOOP:
        content, owner = open_matter_of(meeting, pick.at, taken), None
    else:
        content = content_of(meeting, pick.at, taken)
        owner = owner_of(meeting, pick.at) if is_task else None
    if content is None or is_taken_back(meeting, pick.at, owner):
        return None
    why = reason_of(meeting, pick.at, pick.kind)
    wording = meeting.wording(content)
    return _Item(
        pick,
        remark.turn,
        Finding(pick.kind, remark.quote, content, why, None if owner == remark.speaker else owner),
        (owner or remark.speaker) if is_task else None,
        wording.subjects | _TELLING.intersection(wording.words),
        not _REVERSING.isdisjoint(wording.words),
    )


def _repeats(meeting: Meeting, item: _Item, other: _Item) -> bool:
    if item.finding.kind != other.finding.kind:
        return False
    is_near = abs(item.turn - other.turn) <= REACH
    if is_near and item.subjects & other.subjects and is_put_off(meeting, item.pick.at):
        return True  # A matter is raised, and then put off.
    if not item.pick.is_plain and abs(item.turn - other.turn) <= _ONE_POINT[item.pick.kind]:
        # One point made over several breaths, unless it turns to the next person.
        addresses = not {"<person>", "you"}.isdisjoint(meeting.wordings[item.pick.at].words)
        if not (addresses and item.finding.kind == Kind.COMMITMENT):
            return True
    if (item.doer, item.is_reversed) != (other.doer, other.is_reversed):
        return False
    fewer, more = sorted((item.subjects, other.subjects), key=len)
    return fewer <= more and 3 * len(fewer) >= len(more)
