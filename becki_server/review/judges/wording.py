"""What the words of two short statements show about how they are related."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from becki_core.model.english import STOP_WORDS, stem
from becki_server.language.calendar_words import WEEKDAY
from becki_server.review.judges.heads import Features

_WORD = re.compile(r"\d+(?:[.:,]\d+)*|[^\W\d_]+")
_MOST_WORDS = 60
_NUMBER_WORDS = re.compile(
    r"\d.*|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|forty"
    r"|fifty|sixty|hundred|thousand|half|twice|(?:hour|dai|night|week|month|quarter|year)l[iy]"
    rf"|{WEEKDAY}"
)
_REASON = re.compile(r"\b(?:because|since|so that)\b|, (?:as|so|which) ", re.IGNORECASE)
# Where the subject of a plain statement ends.
_VERB = re.compile(
    r"\b(?:is|are|was|were|will|must|should|can|may|has|have|do|does|uses?|runs?|gets?|go|goes"
    r"|lives?|stays?|needs?|takes?|lasts?|keeps?|costs?|expires?|supports?|stores?|sends?)\b",
    re.IGNORECASE,
)
_PURPOSE = re.compile(r"\b(?:for|as)\b", re.IGNORECASE)
_LIGHT = frozenset(map(stem, ["use", "decide", "choose", "now", "every", "new", "go", "per"]))


def _cue(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})(?!\w)", re.IGNORECASE)


CUES = {
    "doubt": _cue(
        r"might|maybe|perhaps|probably|possibly|could|would|whether|what if|consider(?:ing)?"
        r"|suggest(?:s|ed)?|propos(?:es|ed|al)|float(?:s|ed)|wonder(?:s|ing)?|wants?|asked|idea"
        r"|thinking|tempted|evaluating|exploring|looking into|undecided|unclear|eventually|tbd"
        r"|some (?:day|point)|to be (?:discussed|decided)|(?:no|nothing|not|n't) (?:yet )?deci\w+"
        r"|open question|spike|parked|revisit"
    ),
    "keeping": _cue(
        r"stay(?:s|ing)?|stick(?:s|ing)?|remains?|keeping|still|stands|holds|continues?|unchanged"
        r"|(?:re)?confirmed|reaffirmed|renewed|again|no change|nothing changes|declined|refused"
        r"|not (?:switching|moving|changing)|(?:to|will|we) keep|reminder"
    ),
    "change": _cue(
        r"mov(?:e|es|ed|ing)|switch(?:es|ed|ing)?|migrat(?:ed|ing)|replac(?:e|es|ed|ing)|swapped"
        r"|raised?|lowered|cut|bumped|increased?|reduced?|upgraded|changed|renamed|now|from next"
        r"|tak(?:es|en|ing) over|took over|goes up|(?:up|down) to|after all|as of"
    ),
    "ending": _cue(
        r"no longer|no more|any ?more|stop(?:s|ped)?|drop(?:s|ped|ping)?|removed?|retired|gone"
        r"|cancell?ed|g[ai]ven? up|ended|lifted|abandon(?:ed|ing)?|instead|rather than|in favou?r"
    ),
    "adding": _cue(r"also|too\.|as well|in addition|added|each|additionally|alongside"),
    "negation": _cue(r"no|not|never|cannot|without|nothing|\w+n['’]t"),
    "unfinished": _cue(
        r"wip|todo|fixme|still|yet|will|should|must|needs?|plan(?:s|ned)?|prepar(?:e|es|ing)"
        r"|start(?:ed)? (?:on|to)|first step|towards?|partial(?:ly)?|for now|temporar\w+|failing"
        r"|failed|blocked|forgot|tried|work ?around|skip|revert(?:s|ed)?|draft(?:ing)?|again"
    ),
    "undoing": _cue(r"remov\w+|delet\w+|drop\w*|disabl\w+|revert\w*|deprecat\w+"),
    "fixing": _cue(r"fix\w*|resolv\w+|solved?|handles?|avoid|prevent|correct(?:s|ed)?"),
}


def plain_words(text: str) -> list[str]:
    return _WORD.findall(text)[:_MOST_WORDS]


class Statement(NamedTuple):
    text: str
    # Stems in order, stop words among them.
    words: list[str]
    content: list[str]
    numbers: frozenset[str]

    @classmethod
    def of(cls, text: str) -> "Statement":
        words = [stem(word.lower()) for word in plain_words(text)]
        content = [word for word in words if word not in STOP_WORDS and word not in _LIGHT]
        content = [word for word in content if len(word) > 1 or word.isdigit()]
        return cls(text, words, content, frozenset(filter(_NUMBER_WORDS.fullmatch, words)))

    def has(self, cue: str) -> bool:
        return CUES[cue].search(self.text) is not None

    def without_reason(self) -> "Statement":
        return Statement.of(_REASON.split(self.text, 1)[0] or self.text)

    def subject(self) -> list[str]:
        """What it is about: the words before its verb, or the Y of "use X for Y"."""
        before, *after = _VERB.split(self.text, 1)
        if after and (named := Statement.of(before).content):
            return named
        purpose = _PURPOSE.split(self.text, 1)[1:]
        if purpose and (named := Statement.of(purpose[0]).content):
            return named[:3]
        return self.content[:2]


def share(words: list[str], among: list[str]) -> float:
    return len(set(words).intersection(among)) / (len(set(words)) or 1)


def pair_features(older: Statement, newer: Statement) -> Features:
    old, new = older.without_reason(), newer.without_reason()
    subject, new_subject = old.subject(), new.subject()
    value = [word for word in old.content if word not in subject]
    names = [stem(name.lower()) for name in plain_words(old.text)[1:] if not name.islower()]
    names = [name for name in names if name in value]
    features = {
        "old words kept": share(old.content, newer.content),
        "new words known": share(new.content, older.content),
        "subject kept": share(subject, newer.content),
        "whole subject kept": share(subject, newer.content) == 1,
        "new subject known": share(new_subject, older.content),
        "whole new subject known": share(new_subject, older.content) == 1,
        "subjects differ in part": (
            0 < share(subject, newer.content) < 1 and share(new_subject, older.content) < 1
        ),
        "value kept": share(value, newer.content),
        "name kept": share(names, newer.content),
        "name lost": bool(names) and not share(names, newer.content),
        "first word kept": share(old.content[:1], newer.content),
        "last word kept": share(old.content[-1:], newer.content),
        "new first word known": share(new.content[:1], older.content),
        "numbers differ": bool(old.numbers - newer.numbers and new.numbers - older.numbers),
        "numbers kept": bool(old.numbers) and old.numbers <= newer.numbers,
        "numbers lost": bool(old.numbers) and not newer.numbers,
        "numbers added": bool(new.numbers) and not older.numbers,
        "question": "?" in newer.text,
        "negation differs": old.has("negation") != new.has("negation"),
        **{cue: newer.has(cue) for cue in ("doubt", "keeping", "change", "ending", "adding")},
    }
    features["ends the value"] = features["ending"] * features["value kept"]
    features["changes the value"] = features["change"] * features["value kept"]
    return {name: float(own) for name, own in (features | _frame(old, new, subject)).items()}


def _frame(old: Statement, new: Statement, subject: list[str]) -> Features:
    """One sentence with a word swapped is a change; with its subject swapped, another matter."""
    matcher = SequenceMatcher(None, old.words, new.words, autojunk=False)
    swapped = [
        set(old.words[start:end]).intersection(old.content).difference(new.words)
        for action, start, end, _, _ in matcher.get_opcodes()
        if action == "replace"
    ]
    swapped = [words for words in swapped if words]
    likeness = matcher.ratio()
    in_subject = any(words.intersection(subject) for words in swapped)
    return {
        "same frame": likeness,
        "same frame, one swap": likeness * (len(swapped) == 1),
        "same frame, more swaps": likeness * (len(swapped) > 1),
        "same frame, other subject": likeness * in_subject,
        "same frame, other subject and value": likeness * (in_subject and len(swapped) > 1),
    }
