"""Words a remark so that it reads well alone."""

import re
from collections.abc import Collection

from becki_core.model.kinds import Kind
from becki_server.extraction.meetings.guards import is_question, is_readable, says_decided
from becki_server.extraction.meetings.meeting import Meeting, Wording
from becki_server.extraction.meetings.speech import is_backchannel, without_opening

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
_A_MATTER = re.compile(r"\b(?:the|an?|our) (?!open|air|moment|time|next|other)")
_THINGS = frozenset({"<word>", "<ing>", "<money>"})


def content_of(
    meeting: Meeting, at: int, taken: Collection[int], restated: str | None = None
) -> str | None:
    """None if neither the remark nor those next to it say what it is about."""
    text = restated or without_opening(meeting.remarks[at].text)
    if text.endswith(","):
        text = _finished(meeting, at, text, taken)
    if not _leans_back(meeting, text):
        return _sentence(text)
    if subject := _subject(meeting, at):
        return f"{_sentence(subject)} {_sentence(text)}"
    wording = meeting.wording(text)
    return _sentence(text) if _count_things(wording) or says_decided(wording.words) else None


def open_matter_of(meeting: Meeting, at: int, taken: Collection[int]) -> str | None:
    """A bare "that's still open" names nothing, and so needs the question that it answers."""
    if _count_things(meeting.wordings[at]) or _A_MATTER.search(meeting.remarks[at].text):
        return content_of(meeting, at, taken)
    for other in meeting.before(at):
        text, wording = without_opening(meeting.remarks[other].text), meeting.wordings[other]
        if not is_readable(text) or len(text) > _LONGEST_JOINED:
            break
        if _count_things(wording):
            said = _sentence(without_opening(meeting.remarks[at].text))
            return f"{_sentence(text)} {said}" if is_question(text, wording.words) else None
    return None


def reason_of(meeting: Meeting, at: int, kind: Kind) -> str | None:
    remark = meeting.remarks[at]
    joint = _REASON.search(remark.text)
    if not joint and kind == Kind.DEAD_END:
        joint = _FAILURE.search(remark.text)
    if joint and joint.start():
        return remark.text[joint.end() :].rstrip(",.;! ") or None
    later = (meeting.remarks[other] for other in meeting.after(at))
    for following in [each for each in later if not is_backchannel(each.text)][:1]:
        text = without_opening(following.text)
        opening = _NEXT_REASON.match(text)
        if opening and following.speaker == remark.speaker and is_readable(text):
            return text[opening.end() :].rstrip(",.;! ") or None
    return None


def _sentence(text: str) -> str:
    text = re.sub(r"\bi\b(?!\.)", "I", text.removesuffix(",…").rstrip(",;:-–— "))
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
    """Whether it needs an earlier remark to say what "it" or "that" is."""
    pointer = _POINTS_BACK.search(text)
    lead = text[: pointer.start()] if pointer else text
    things = _count_things(meeting.wording(lead))
    if _NAMES_A_THING.search(lead):
        return False
    if pointer:
        return things <= 1 and _count_things(meeting.wording(text)) <= 3
    return not things


def _count_things(wording: Wording) -> int:
    return sum(word in _THINGS for word in wording.general)


def _subject(meeting: Meeting, at: int) -> str | None:
    for other in meeting.before(at):
        text = without_opening(meeting.remarks[other].text)
        if not is_readable(text):
            return None
        if len(meeting.wordings[other].words) > 2 and _count_things(meeting.wordings[other]):
            return text if len(text) <= _LONGEST_JOINED else None
    return None
