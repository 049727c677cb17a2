"""What is said in so many words to be left open, and whether the meeting then settles it."""

import re
from collections.abc import Collection

from becki_core.model.kinds import Kind
from becki_server.extraction.meetings.guards import is_question, is_readable, may_be
from becki_server.extraction.meetings.meeting import Meeting
from becki_server.extraction.meetings.speech import REACH

# Each is matched against a remark's words: lower case, with contractions spelt out.
_HEDGES = r"(?: (?:still|yet|also|really|actually|fully|finally|quite|even|just)){0,2}"
_ANNOUNCED = r"\bopen (?:question|issue|item|point)s?(?: \w+){0,3}? (?:is|are|remains)\b"
_UNDECIDED = re.compile(
    rf"\b(?:we|i|they){_HEDGES} have{_HEDGES} not{_HEDGES}"
    r" (?:decided|agreed|settled|chosen|picked|resolved|(?:figured|worked|sorted) out)\b(?! to\b)"
    rf"|\bwe{_HEDGES} (?:still (?:need|have|have got)|have yet) to"
    r" (?:decide|agree|settle|choose|pick|resolve|(?:figure|work|find|sort) (?:\w+ )?out)\b"
    r"|\b(?:is|are|remains)(?: still)? (?:undecided|unresolved|up in the air|tbd"
    r"|to be (?:decided|determined)|an open (?:question|issue|item|point))\b"
    rf"|{_ANNOUNCED}"
)
_WE_WILL = (
    r"\b(?:let us|we (?:will|can|should|(?:will )?(?:have|need) to|are going to))(?: just| also)?"
)
_PUT_OFF = re.compile(
    rf"{_WE_WILL} (?:(?:park|table|shelve)\b(?!(?: \w+){{0,2}} (?:in|at|by|outside|behind)\b)"
    r"|take(?: \w+){1,4} offline\b|leave(?: \w+){1,4} open\b)"
)
_RETURN = re.compile(rf"{_WE_WILL} (?:(?:come|circle) back (?:to|on)|revisit)\b")
_ANOTHER_DAY = re.compile(
    r"<when>|\b(?:next|another) (?:week|time|meeting|day)\b|\b(?:after|once)\b"
)
_THIS_MEETING = re.compile(
    r"\bin a (?:minute|moment|second|sec|bit)\b|\bat the end\b(?! of)"
    r"|\b(?:slides?|presentations?)\b"
)
_DENIED = re.compile(r"\b(?:no|not|any|only because)(?: \w+){0,2} open\b")
_A_TASK = re.compile(r"\btake (?:the|our|my|their) (?!.*\b(?:discussion|question|topic|debate)\b)")
_TURNS_AWAY = frozenset({"next", "anyway", "other", "another", "separately", "meanwhile", "moving"})
_LEAD_WORDS = 12


def leaves_open(meeting: Meeting, at: int) -> bool:
    text, wording = meeting.remarks[at].text, meeting.wordings[at]
    line = " ".join(wording.words)
    cue = _UNDECIDED.search(line) or _put_off(meeting, at)
    if cue is None or _DENIED.search(line) or not is_readable(text):
        return False
    # "The open question is, do we ship?" asks nothing of those present.
    if is_question(text, wording.words) and not re.fullmatch(_ANNOUNCED, cue[0]):
        return False
    # The doubts that follow are what is open.
    return may_be(Kind.OPEN_LOOP, line[: cue.end()].split()[-_LEAD_WORDS:])


def is_settled(meeting: Meeting, at: int, subjects: set[str], decisions: Collection[int]) -> bool:
    """By a later decision on its subject, or by a choice that the talk leads straight to."""
    later = sorted(other for other in decisions if other > at)
    shared = (len(subjects & meeting.wordings[other].subjects) for other in later)
    if any(count and 2 * count >= len(subjects) for count in shared):
        return True
    if not later or meeting.remarks[later[0]].turn > meeting.remarks[at].turn + REACH:
        return False
    talk = range(at, later[0])
    if any(is_put_off(meeting, each) for each in talk) or any(
        _TURNS_AWAY.intersection(meeting.wordings[each + 1].words[:2]) for each in talk
    ):
        return False
    chosen = meeting.wordings[later[0]].subjects
    is_bare = len(chosen) <= 1 and meeting.remarks[later[0]].turn > meeting.remarks[at].turn
    return is_bare or chosen <= set().union(*(meeting.wordings[each].subjects for each in talk))


def is_put_off(meeting: Meeting, at: int) -> bool:
    return _put_off(meeting, at) is not None


def _put_off(meeting: Meeting, at: int) -> re.Match[str] | None:
    wording = meeting.wordings[at]
    line = " ".join(wording.words)
    if _THIS_MEETING.search(line):
        return None
    if cue := _PUT_OFF.search(line):
        # A server is taken offline too.
        return None if _A_TASK.search(cue[0]) else cue
    # A bare "we'll come back to that" is mostly kept within minutes.
    cue = _RETURN.search(line)
    names_it = cue and cue[0].startswith("let") and line[cue.end() :].startswith(" the ")
    return cue if cue and (names_it or _ANOTHER_DAY.search(" ".join(wording.general))) else None
