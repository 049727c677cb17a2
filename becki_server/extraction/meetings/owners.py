"""Whose a commitment is."""

import re

from becki_server.extraction.meetings.exchanges import assenter
from becki_server.extraction.meetings.meeting import Meeting
from becki_server.extraction.meetings.people import UNNAMED
from becki_server.extraction.meetings.speech import without_opening

_OWN = re.compile(
    r"\b(?:(?:i|we)(?:'ll| will| can| need to| have to| plan| promise| owe| commit|'m|'re| am| are)"
    r"|let me|let's|(?:on|from|with) (?:me|us)|my action)\b",
    re.IGNORECASE,
)
_YOURS = re.compile(
    r"\b(?:you(?:'ll|'re| will| are| can| should| have to| need to| to)(?! (?:get|receive) )"
    r"(?! have (?:it|the|them) )|for you|please|your (?:task|job|action))\b",
    re.IGNORECASE,
)
_THEIRS = re.compile(r"\b(?:he|she|they)(?:'ll| will|'s| is|'re| are)\b", re.IGNORECASE)
_ACTS = re.compile(
    r"(?:'ll|'s go|(?: and \w+| also| then)? (?:will|is|are|has|should|can|needs|must|to|owns"
    r"|volunteered|said)\b|, (?:you|please|i need you|i'd like you|i want you)\b)",
    re.IGNORECASE,
)
_CALLS = re.compile(r"(?:\A|, |\b(?:for|from|you|as|ask|like|want|on) )\Z", re.IGNORECASE)
_PARTNER = re.compile(r" and (?!I\b)([A-Z]\w+)")
_INTRODUCTION_WORDS = 6


def owner_of(meeting: Meeting, at: int) -> str | None:
    """None if it is the speaker's own."""
    text, people = without_opening(meeting.remarks[at].text), meeting.people
    own, yours, theirs = (cue.search(text) for cue in (_OWN, _YOURS, _THEIRS))
    mentions = people.mentions(text)
    first = min((cue.start() for cue in (own, yours, theirs) if cue), default=len(text))
    for mention in mentions:
        if mention.start() <= first and _ACTS.match(text, mention.end()):
            partner = _PARTNER.match(text, mention.end())
            names = [mention[0], *([partner[1]] if partner else [])]
            return " and ".join(map(people.named, names))
    if own and own.start() == first:
        return None
    for mention in mentions:
        if _CALLS.search(text, 0, mention.start()) and (yours or mention.start() < first):
            return people.named(mention[0])
    if theirs and theirs.start() == first:
        return _just_named(meeting, at) or UNNAMED
    if yours or re.search(r"(?i)\Ayou ", text):
        addressee = _just_named(meeting, at) or _only_other(meeting, at) or assenter(meeting, at)
        return addressee or UNNAMED
    return None


def _just_named(meeting: Meeting, at: int) -> str | None:
    for other in meeting.before(at)[:1]:
        remark = meeting.remarks[other]
        mentions = meeting.people.mentions(remark.text)
        is_brief = len(meeting.wordings[other].words) <= _INTRODUCTION_WORDS
        if len(mentions) == 1 and is_brief and remark.speaker == meeting.remarks[at].speaker:
            return meeting.people.named(mentions[0][0])
    return None


def _only_other(meeting: Meeting, at: int) -> str | None:
    speaker = meeting.remarks[at].speaker
    others = [name for name in meeting.people.present if name != speaker]
    return others[0] if speaker and len(others) == 1 else None
