"""Words a remark so that it reads well alone."""

import re
from collections.abc import Collection

from becki_core.model.kinds import Kind
from becki_server.extraction.meetings.guards import is_question, is_readable
from becki_server.extraction.meetings.meeting import Meeting
from becki_server.extraction.meetings.speech import without_opening

_LONGEST_JOINED = 300
_REASON = re.compile(r"(?:\A|,? )(?:because(?! of)|'?cause(?= (?:it|we|they|the)\b))\b,? |, since ")
_NEXT_REASON = re.compile(
    r"(?:(?:that's|mainly|mostly|just) )?(?:because|'?cause|the reason is(?: that)?|that way),? ",
    re.IGNORECASE,
)
_FAILURE = re.compile(r",? but ")
_POINTS_BACK = re.compile(
    r"\b(?:it|them|that one|(?:that|this|those)(?=[.,!?]|\Z| (?:by|to|with|for|on|today|tomorrow"
    r"|tonight|up|out|over|after|before|this|next|last|then|and|but)\b))(?![\w'])"
)
_NAMES_A_THING = re.compile(r"\b(?:the|an?|our|my|your|their)\b|(?<= )(?!I\b)[A-Z]")
_THINGS = frozenset({"<word>", "<ing>"})


def content_of(
    meeting: Meeting, at: int, taken: Collection[int], restated: str | None = None
) -> str | None:
    """None if neither the remark nor those next to it say what it is about."""
    text = restated or without_opening(meeting.remarks[at].text)
    if text.endswith(","):
        text = _finished(meeting, at, text, taken)
    if _leans_back(meeting, text):
        subject = _subject(meeting, at)
        return f"{_sentence(subject)} {_sentence(text)}" if subject else None
    return _sentence(text)


def reason_of(meeting: Meeting, at: int, kind: Kind) -> str | None:
    remark = meeting.remarks[at]
    joint = _REASON.search(remark.text)
    if not joint and kind == Kind.DEAD_END:
        joint = _FAILURE.search(remark.text)
    if joint and joint.start():
        return remark.text[joint.end() :].rstrip(",.;! ") or None
    for following in (meeting.remarks[other] for other in meeting.after(at)[:1]):
        text = without_opening(following.text)
        opening = _NEXT_REASON.match(text)
        if opening and following.speaker == remark.speaker and is_readable(text):
            return text[opening.end() :].rstrip(",.;! ") or None
    return None


def _sentence(text: str) -> str:
    text = re.sub(r"\bi\b(?!\.)", "I", text.rstrip(",;:-–— "))
    first = text.partition(" ")[0]
    if first.islower():
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "?", "!", "…")) else f"{text}."


def _finished(meeting: Meeting, at: int, text: str, taken: Collection[int]) -> str:
    for other in meeting.after(at):
        remark = meeting.remarks[other]
        if remark.speaker != meeting.remarks[at].speaker:
            continue
        if (
            other in taken
            or not text.endswith(",")
            or len(text) + len(remark.text) > _LONGEST_JOINED
            or not meeting.wordings[other].subjects
            or not is_readable(remark.text)
            or is_question(remark.text, meeting.wordings[other].words)
        ):
            break
        text = f"{text} {remark.text}"
    return text


def _leans_back(meeting: Meeting, text: str) -> bool:
    pointer = _POINTS_BACK.search(text)
    lead = text[: pointer.start()] if pointer else text
    if _NAMES_A_THING.search(lead) and meeting.wording(lead).subjects:
        return False
    things = sum(word in _THINGS or word == "<money>" for word in meeting.wording(lead).general)
    if pointer:
        return things <= 1 and not re.search(r"\b(?:but|and)\b", lead)
    return not things


def _subject(meeting: Meeting, at: int) -> str | None:
    for other in meeting.before(at):
        text = without_opening(meeting.remarks[other].text)
        if not is_readable(text):
            return None
        general = meeting.wordings[other].general
        if len(general) > 2 and not _THINGS.isdisjoint(general):
            return text if len(text) <= _LONGEST_JOINED else None
    return None
