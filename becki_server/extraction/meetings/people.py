"""Who a remark speaks of or to: those present, others by name, and roles."""

import re
from collections.abc import Iterable

from becki_core.model.meetings import is_placeholder

# For work given to somebody whom the transcript does not name. It is not the speaker's.
UNNAMED = "someone"

_TITLES = (
    "designer|manager|engineer|expert|specialist|lead|developer|analyst|architect|director"
    "|officer|accountant|lawyer|consultant|coordinator|researcher|editor|secretary|treasurer"
    "|team|department"
)
_DEPARTMENTS = "marketing|legal|finance|sales|procurement|engineering|ops|qa|hr"
_NOT_NAMES = (
    "I|We|You|He|She|It|They|This|That|These|Those|There|Here|What|Who|Which|When|Where|How|Why"
    "|The|A|An|And|But|So|Or|If|Then|Now|Next|First|Also|Yes|Yeah|No|Okay|Well|Right|Sure|Sorry"
    "|Thanks|Please|Maybe|Actually|Anyway|Great|Good|Fine|Cool|Alright|Oh|Hey|Hi|Today|Tomorrow"
    "|One|People|Users|Customers|Things|Guys|All|Both|Let|Action|Need|Have|Just|Meanwhile|Finally"
    r"|(?:Some|Every|No|Any)(?:one|body|thing)|[A-Z][a-z]{2,6}day"
    r"|\w{4,12}(?:ers|ors|ents|ants|ees|ions|ies|ings?|ists)"
)
_NAME = rf"(?!(?:{_NOT_NAMES})\b)[A-ZÀ-ÖØ-Þ][^\W\d_A-Z]{{1,20}}(?:-[^\W\d_]{{1,20}})?"
_FULL_NAME = rf"{_NAME}(?: {_NAME})?"
_ROLE = (
    rf"(?i:(?:(?:the|our) (?:(?!(?:the|of|and|to|for|is)\b)[a-z]{{2,20}} ){{0,2}})?(?:{_TITLES})"
    rf"|{_DEPARTMENTS})"
)
# An unknown capitalised word counts as a name only where it is given something to do.
_ACTS = (
    r"(?='ll\b|'s go| (?:will|is go|are go|has agreed|volunteered|said|is taking|is responsible"
    rf"|owns|to [a-z]|and {_NAME} (?:will|are)|and I\b)|, (?:you|please|can|could|would|will|I))"
)
_LONGEST_NAME = 60
_MOST_SPEAKERS = 200


class People:
    def __init__(self, speakers: Iterable[str | None]) -> None:
        names = [name for name in dict.fromkeys(speakers) if name and len(name) <= _LONGEST_NAME]
        names = [name for name in names if name.strip()][:_MOST_SPEAKERS]
        self.present = names
        self._speakers = {name.lower(): name for name in names if not is_placeholder(name)}
        # Nobody is called by a part of "Speaker B" or "Unknown Speaker".
        names = [name for name in self._speakers.values() if "speaker" not in name.lower()]
        # A directory may put the family name first.
        firsts = [(name.rpartition(", ")[2].split() or [name])[0].lower() for name in names]
        self._speakers |= {
            first: name
            for first, name in zip(firsts, names, strict=True)
            if firsts.count(first) == 1 and not re.search(rf"(?i)\b(?:{_TITLES})\b", name)
        }
        # "Will" and "Mark" are names only with a capital; "ana ruiz" is one in any case.
        known = [
            f"(?i:{re.escape(name)})" if " " in name else re.escape(name.capitalize())
            for name in sorted(self._speakers, key=len, reverse=True)
        ]
        known += [rf"{re.escape(name)}(?='ll| will| is go)" for name in self._speakers]
        # Roles are called by their initials, with or without the title's.
        for name in names:
            initials = "".join(word[0] for word in name.split()).upper()
            if len(initials) > 1 and initials.isalpha():
                self._speakers.setdefault(initials.lower(), name)
                known.append(f"{initials}[A-Z]?")
        present = rf"(?i:the )?(?:{'|'.join(known)})(?i: (?:{_TITLES}))?|" if known else ""
        self._mention = re.compile(rf"(?<![\w'])(?:{present}{_ROLE}|{_FULL_NAME}{_ACTS})(?!\w)")

    def masked(self, text: str) -> str:
        return self._mention.sub("<person>", text)

    def mentions(self, text: str) -> list[re.Match[str]]:
        return list(self._mention.finditer(text))

    def names_attendee(self, text: str) -> bool:
        """A speaker, or somebody's role."""
        return any(
            self.named(mention[0]) in self.present
            or re.search(rf"(?i) (?:{_TITLES})\Z", mention[0])
            for mention in self.mentions(text)
        )

    def named(self, mention: str) -> str:
        """The speaker who is meant, as the transcript spells them, or else the mention."""
        bare = re.sub(r"(?i)\A(?:the|our) ", "", mention)
        untitled = re.sub(rf"(?i) (?:{_TITLES})\Z", "", bare)
        forms = (bare, untitled, bare[:-1] if bare.isupper() else bare)
        return next(filter(None, (self._speakers.get(form.lower()) for form in forms)), bare)
