"""Reading a text for names. Precision comes first: the word index finds what is missed here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from becki_core.model.english import STOP_WORDS
from becki_server.language.english import is_english
from becki_server.language.names import lexicon
from becki_server.language.names.entity import Entity, EntityKind, key_of

_LONGEST_WORD = 120
_MOST_WORDS_IN_A_NAME = 4
_SAMPLE = 600

_UNSPACED = r"\u0e00-\u0eff\u3000-\u9fff\uac00-\ud7ff"
_LETTER = rf"[^\W{_UNSPACED}]"
_PIECE = re.compile(
    r"`(?P<ticked>[^`]{1,200}+)`"
    rf"|(?P<word>(?:\.{{1,2}}/|[.@])?{_LETTER}++(?:(?:[-.'’@]|::|://|/[.@]?){_LETTER}++)*+"
    r"(?:\+\+|#(?!\w))?)"
)
_LINK = re.compile(r"https?://\S++")
_POSSESSIVE = re.compile(r"['’]s\Z")
_CODE_NAME = re.compile(r"@?[A-Za-z_][\w./:-]*+(?:\(\))?")
_HASH = re.compile(r"[\da-f]{7,}+")
# RetryPolicy, useEffect, ERR_CONN_42, max_retries, PAY-123.
_TECHNICAL = re.compile(
    r"(?=\w*?(?:[a-z]{2}[A-Z]|[A-Z]{2}[a-z]{3}|[A-Za-z\d]_[A-Za-z\d]))[A-Za-z_]\w{3,47}+"
    r"|[A-Z]{2,10}+-\d{2,}+(?:-\d++)?"
)
_COMMON_ENDING = re.compile(
    r"(?:[^e]ed|ing|[st]ions?|ments?|ness|ity|ities|ly|able|ive|[ae]nces?)\Z"
)
_DETERMINERS = ("the", "our", "their", "my", "your", "its")
_OPENS_NOTHING = re.compile(r"[,;&]? ?\(?")


@dataclass(slots=True)
class _Word:
    text: str
    lower: str
    # What stands between it and the word before.
    gap: str
    is_first: bool
    is_ticked: bool
    is_possessive: bool

    @property
    def is_capitalised(self) -> bool:
        text = self.text
        plain = text.replace("-", "").replace("'", "").replace("’", "")
        return text.istitle() and len(text) > 1 and plain.isalpha() and not self.is_ticked


_NO_WORD = _Word("", "", "", is_first=True, is_ticked=False, is_possessive=False)


def names_in(text: str) -> Iterator[Entity]:
    """In order, and as often as they occur."""
    reader, is_fenced = _Reader(text), False
    for line in text.splitlines():
        if line.lstrip().startswith(("```", "~~~")):
            is_fenced = not is_fenced
        elif not is_fenced:
            yield from reader.names(_words(line))


def _words(line: str) -> list[_Word]:
    words: list[_Word] = []
    line, end = _LINK.sub("|", line), 0
    for piece in _PIECE.finditer(line):
        written, gap, end = piece["word"] or piece["ticked"], line[end : piece.start()], piece.end()
        text = _POSSESSIVE.sub("", written) if len(written) <= _LONGEST_WORD else ""
        is_first = not words or not _OPENS_NOTHING.fullmatch(gap)
        words.append(
            _Word(text, text.casefold(), gap, is_first, not piece["word"], text != written)
        )
    return words


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _is_english(self) -> bool:
        """German gives every noun a capital."""
        return is_english(self._text[:_SAMPLE])

    @cached_property
    def _in_lower_case(self) -> set[str]:
        return {word.rstrip(".,;:!?") for word in self._text.split() if word.islower()}

    def names(self, words: list[_Word]) -> Iterator[Entity]:
        plain = [word for word in words if word.text.isalpha() and word.lower not in STOP_WORDS]
        is_heading = not any(word.text.islower() for word in plain)
        padded, place = [_NO_WORD, _NO_WORD, *words, _NO_WORD, _NO_WORD], 2
        while place < len(padded) - 2:
            found, taken = self._at(padded, place, is_heading=is_heading)
            if found:
                yield found
            place += taken

    def _at(self, words: list[_Word], place: int, *, is_heading: bool) -> tuple[Entity | None, int]:
        """The name that starts here, and how many words it takes."""
        before, word, after = words[place - 1 : place + 2]
        if found := _known(word, is_heading=is_heading) or _file(word):
            return found, 1
        if found := _described(before, word, after):
            return found, 2
        if not word.is_capitalised:
            return _technical(before, word, after), 1
        if word.lower in lexicon.COMMON and not _is_given_name(word):
            return None, 1
        end = place + 1
        while words[end].gap == " " and not words[end - 1].is_possessive and _goes_on(words[end]):
            end += 1
        run = words[place:end]
        name = " ".join(own.text for own in run)
        if len(run) > _MOST_WORDS_IN_A_NAME:
            return None, len(run)
        if _is_person(before, run, words[end]):
            return Entity.called(name, EntityKind.PERSON), len(run)
        if word.is_first or is_heading or not self._is_english:
            is_owner = run[-1].is_possessive and len(run) == 1 and self._is_proper(word)
            if not is_owner:
                return None, 1
        if any(map(self._is_proper, run)):
            return Entity.called(name, EntityKind.NAME), len(run)
        return None, len(run)

    def _is_proper(self, word: _Word) -> bool:
        return not (
            word.lower in self._in_lower_case
            or word.lower.removesuffix("s") in lexicon.COMMON
            or _COMMON_ENDING.search(word.lower)
            or len(word.text) < 3
        )


def _goes_on(word: _Word) -> bool:
    is_surname = word.is_capitalised or word.text.startswith(("Mc", "Mac"))
    return is_surname and word.lower not in STOP_WORDS and word.lower not in lexicon.CALENDAR


def _is_given_name(word: _Word) -> bool:
    is_doubtful = word.is_first and word.lower in lexicon.ALSO_WORDS and not word.is_possessive
    return key_of(word.text) in lexicon.GIVEN_NAMES and not is_doubtful


def _is_person(before: _Word, run: list[_Word], after: _Word) -> bool:
    if run[0].lower in lexicon.TITLES or len(run) > 3:
        return False
    return (
        _is_given_name(run[0])
        or before.lower in lexicon.TITLES
        or (after.gap == " " and after.text in lexicon.PERSON_VERBS and len(run) == 1)
        or (before.lower in lexicon.BEFORE_PERSONS and not run[0].is_first)
    )


def _known(word: _Word, *, is_heading: bool) -> Entity | None:
    key = lexicon.SPELLINGS.get(word.lower, word.lower)
    name = lexicon.SERVICES.get(key) or lexicon.LIBRARIES.get(key)
    is_set_apart = word.is_ticked or (word.text == name and not (word.is_first or is_heading))
    if not name or (word.lower in lexicon.ALSO_WORDS and not is_set_apart):
        return None
    return Entity(key, name, EntityKind.SERVICE if key in lexicon.SERVICES else EntityKind.LIBRARY)


def _file(word: _Word) -> Entity | None:
    name = word.text.rpartition("/")[2]
    stem, _, ending = name.rpartition(".")
    is_file = name in lexicon.FILE_NAMES or (len(stem) > 1 and ending in lexicon.FILE_ENDINGS)
    if not is_file or any(mark in word.text for mark in " *:=({<"):
        return None
    return Entity.called(word.text.removeprefix("./"), EntityKind.FILE)


def _described(before: _Word, word: _Word, noun: _Word) -> Entity | None:
    """ "The billing service", "the `regex` crate"."""
    if noun.gap != " " or word.lower in lexicon.VAGUE or word.is_possessive:
        return None
    is_service, is_library = (
        noun.lower in lexicon.SERVICE_NOUNS,
        noun.lower in lexicon.LIBRARY_NOUNS,
    )
    if not (is_service or is_library) or not _CODE_NAME.fullmatch(word.text):
        return None
    is_pointed_at = before.lower in _DETERMINERS and word.gap == " "
    if is_service and (is_pointed_at or (word.is_first and noun.lower == "service")):
        spelled = word.lower if word.is_first and word.is_capitalised else word.text
        return Entity.called(f"{spelled} {noun.text}", EntityKind.SERVICE)
    if is_library and (word.is_ticked or (is_pointed_at and not _COMMON_ENDING.search(word.lower))):
        return Entity.called(word.text, EntityKind.LIBRARY)
    return None


def _technical(before: _Word, word: _Word, after: _Word) -> Entity | None:
    text = word.text
    if before.lower in ("bump", "bumps") and after.lower == "from" and _CODE_NAME.fullmatch(text):
        return Entity.called(text, EntityKind.LIBRARY)
    if len(text) < 3 or (text.isalpha() and text.islower() and not word.is_ticked):
        return None
    first, _, last = word.lower.rpartition("-")
    if first and last in lexicon.SERVICE_NOUNS and first not in lexicon.COMMON:
        return Entity.called(text, EntityKind.SERVICE) if _CODE_NAME.fullmatch(text) else None
    if word.lower in lexicon.COMMON or _HASH.fullmatch(text):
        return None
    if (_CODE_NAME if word.is_ticked else _TECHNICAL).fullmatch(text):
        return Entity.called(text.removesuffix("()"), EntityKind.NAME)
    return None
