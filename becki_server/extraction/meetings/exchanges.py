"""What two people settle between them: a request granted, a proposal agreed, a plan taken back."""

import re
from dataclasses import dataclass

from becki_core.model.kinds import Kind
from becki_core.model.meetings import is_placeholder
from becki_server.extraction.meetings.guards import is_question, is_readable, may_be
from becki_server.extraction.meetings.meeting import Meeting
from becki_server.extraction.meetings.people import UNNAMED
from becki_server.extraction.meetings.speech import without_opening
from becki_server.language.calendar_words import WEEKDAY

_REQUEST = re.compile(
    r"(?:\A|, |\A(?=[A-Z])\w+ )(?:(?:can|could|would|will) you(?: be able to)?|are you (?:able|okay"
    r"|happy) to|do you (?:want to|think you (?:can|could))|(?:can|could) (?:some|any)(?:one|body)"
    r"|who (?:can|will|wants to|is going to)|who's (?:going to|gonna)"
    r"|some(?:one|body) (?:needs to|has to|should))(?: (?:please|also|just|maybe))* "
    r"(?!(?:mind|guys|two|all|both|like|prefer|rather|say|agree|ever)\b)",
    re.IGNORECASE,
)
_PROPOSAL = re.compile(
    r"(?:(?:you know what|honestly|in that case), )?"
    r"(?:(?:shall|should|can) we|why don't we|how about we|i (?:say|suggest|propose|vote)"
    r"(?: that)? we|(?:i think )?(?:we should|the best (?:thing|option|plan) is to))(?: just)? ",
    re.IGNORECASE,
)
_ASSENT = re.compile(
    r"(?:(?:oh|well),? )?(?:sure|yes|yeah|yep|yup|okay|ok|of course|absolutely|certainly|definitely"
    r"|will do|can do|on it|no problem|happy to|you got it|sounds good|consider it done"
    r"|i (?:can|will)(?=[.,!]|\Z)|i(?: can| will|'ll) (?:do|take|handle) (?:it|that|this))\b",
    re.IGNORECASE,
)
_VOLUNTEERS = re.compile(r"\b(?:i (?:can|will)|i'll|on it|will do)\b", re.IGNORECASE)
_AGREEMENT = re.compile(
    r"(?:agreed|decided|deal|(?:that )?works for me|sounds like a plan"
    r"|(?:that's|it's) (?:agreed|decided|settled)"
    r"|let's (?:do|go with|go for) (?:it|that))(?: then)?(?:[.,!]|\Z)",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"\A(?:no|nope)\b(?! (?:problem|worries))|\b(?:i|we)(?: \w+)? (?:can't|cannot|won't|disagree)\b"
    r"|\b(?:not (?:sure|this|really|me|yet)|no way|rather not|don't (?:think|have|agree))\b",
    re.IGNORECASE,
)
_RETRACTION = re.compile(
    r"\b(?:scratch that|never mind|forget (?:that|it)|(?:just|only) (?:kidding|joking)"
    r"|(?:actually|wait),? no[,.])",
    re.IGNORECASE,
)
_DEADLINE = re.compile(
    r" (?:(?:by|before|on) )?"
    rf"(?:(?:next |this )?{WEEKDAY}|today|tomorrow|tonight"
    r"|(?:next|this) (?:week|month|afternoon)|(?:the )?end of (?:the )?(?:day|week|month))\b"
    r"(?!')(?: morning| afternoon)?",
    re.IGNORECASE,
)
_ADDRESSED = re.compile(r", (?:please|[A-Z]\w+)\Z| please\Z")


@dataclass(frozen=True)
class Exchange:
    kind: Kind
    # As one person would have said it outright, for the heads to judge.
    plainly: str
    content: str
    owner: str | None
    reply: list[int]


def settled_by_reply(meeting: Meeting, at: int) -> Exchange | None:
    text = without_opening(meeting.remarks[at].text)
    request, proposal = _REQUEST.search(text), _PROPOSAL.match(text)
    if not (request or proposal) or not (reply := meeting.reply(at)[:2]):
        return None
    lead = meeting.wording(text[: request.start()] if request else "").words
    if not is_readable(text) or not may_be(Kind.COMMITMENT, lead):
        return None
    answers = [meeting.remarks[other].text for other in reply]
    if not all(is_readable(each) and not _REFUSAL.search(each) for each in answers):
        return None
    words = meeting.wordings[reply[0]].words
    if is_question(answers[0], words) or not may_be(Kind.COMMITMENT, words):
        return None
    if request and _ASSENT.match(answers[0]):
        return _granted(meeting, at, text, request, reply)
    is_agreed = any(_AGREEMENT.match(without_opening(each)) for each in answers)
    if proposal and is_agreed and " or " not in text:
        agreed = text[proposal.end() :].rstrip(".?!, ")
        return Exchange(Kind.DECISION, f"We agreed to {agreed}.", f"Agreed to {agreed}.", None, [])
    return None


def is_taken_back(meeting: Meeting, at: int, owner: str | None) -> bool:
    """Its speaker withdraws it at once, or the one who was given it refuses."""
    remarks = meeting.remarks
    own = [each for each in meeting.after(at)[:2] if remarks[each].speaker == remarks[at].speaker]
    if any(_RETRACTION.search(remarks[each].text) for each in own):
        return True
    return owner is not None and any(
        remarks[each].speaker == owner and _REFUSAL.search(remarks[each].text)
        for each in meeting.reply(at)[:1]
    )


def assenter(meeting: Meeting, at: int) -> str | None:
    answers = [meeting.remarks[each] for each in meeting.reply(at)[:1]]
    return next((each.speaker for each in answers if _ASSENT.match(each.text)), None)


def _granted(
    meeting: Meeting, at: int, text: str, request: re.Match[str], reply: list[int]
) -> Exchange | None:
    asker, owner = meeting.remarks[at].speaker, meeting.remarks[reply[0]].speaker
    # A second remark with a subject of its own is no longer the answer.
    reply = reply[:1] + [at for at in reply[1:] if "<word>" not in meeting.wordings[at].general]
    answer = " ".join(meeting.remarks[other].text for other in reply)
    if "you" not in request[0].lower() and not _VOLUNTEERS.search(answer):
        return None
    called = [each for each in meeting.people.mentions(text) if each.start() <= request.start()]
    is_pointed = called or "please" in text or _DEADLINE.search(text)
    if "would you" in request[0].lower() and not is_pointed:
        return None  # "Would you pay for that?" asks an opinion.
    if called and not _VOLUNTEERS.search(answer):
        named = meeting.people.named(called[-1][0])
        if named in meeting.people.present and named != owner:
            return None  # Somebody else's "yeah" binds nobody.
    if called and not owner:
        owner = meeting.people.named(called[-1][0])
    task = _ADDRESSED.sub("", text[request.end() :].rstrip(".?!, "))
    if offered := _DEADLINE.search(answer):
        task = f"{_DEADLINE.sub('', task)} {offered[0].strip()}"
    plainly = "I'll " + re.sub(r"\bme\b", "you", re.sub(r"\byour\b", "my", task)) + "."
    # A placeholder stays out of the wording, which must hold once the speaker has a name.
    if asker and not is_placeholder(asker):
        task = re.sub(r"\b(?:me|my)\b", lambda own: asker + "'s" * (own[0] == "my"), task)
    task = re.sub(r"\byour\b", "their", task)
    content = f"{owner} will {task}." if owner and not is_placeholder(owner) else f"{task}."
    return Exchange(Kind.COMMITMENT, plainly, content, owner or UNNAMED, reply)
