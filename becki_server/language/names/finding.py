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
    r"(?=\w*?(?:[a-z]{2}[A-Z]|[A-Z]{2}[a-z]{3}|[A-Za-z\d]{2}_[A-Za-z\d]))[A-Za-z_]\w{3,47}+"
    r"|[A-Z]{2,10}+-\d{2,}+(?:-\d++)?"
)
_PARTICIPLE = re.compile(r"\w\w[^e]ed\Z")
_ENDING = re.compile(r"...(?:[^e]ed|ing|[st]ions?|ments?|ness|ity|ities|ly|able|ive|[ae]nces?)\Z")
_AMID_SENTENCE = re.compile(r"(?<=[a-z] )[A-Z][a-z]++")
_IN_NO_NAME = STOP_WORDS | lexicon.CALENDAR | lexicon.TITLES | {"let", "ok", "okay", "oh"}
_KNOWN = {
    key: Entity(key, name, kind)
    for kind, names in (
        (EntityKind.SERVICE, lexicon.SERVICES),
        (EntityKind.LIBRARY, lexicon.LIBRARIES),
        (EntityKind.NAME, lexicon.PRODUCTS),
    )
    for key, name in names.items()
}
_UPWARDS = re.compile(r"\A(?:\.{1,2}/)++")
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

    @cached_property
    def _set_apart(self) -> set[str]:
        return set(_AMID_SENTENCE.findall(self._text))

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
        if not _goes_on(word) and not _is_given_name(word):
            return None, 1
        end = place + 1
        while words[end].gap == " " and not words[end - 1].is_possessive and _goes_on(words[end]):
            end += 1
        run = words[place:end]
        if len(run) > _MOST_WORDS_IN_A_NAME:
            return None, len(run)
        name = " ".join(own.text for own in run)
        if self._is_person(before, run, words[end]):
            return Entity.called(name, EntityKind.PERSON), len(run)
        is_set_apart = not word.is_first or word.text in self._set_apart
        if is_heading or not is_set_apart or not self._is_english:
            return None, 1
        starts_another = _is_given_name(after) or after.lower in _KNOWN
        if len(run) > 1 and starts_another and after.lower not in lexicon.ALSO_WORDS:
            return None, 1
        is_phrase = len(run) > 1 and not word.is_first and not before.is_capitalised
        is_name = any(map(self._is_proper, run)) or (
            is_phrase and not all(own.lower in lexicon.COMMON for own in run)
        )
        return Entity.called(name, EntityKind.NAME) if is_name else None, len(run)

    def _is_person(self, before: _Word, run: list[_Word], after: _Word) -> bool:
        first = run[0]
        is_titled = before.is_capitalised and before.lower in lexicon.TITLES
        if _is_given_name(first) or is_titled or before.lower.endswith("ed-by"):
            return True
        is_doer = after.gap == " " and after.text in lexicon.PERSON_VERBS
        is_spoken_to = before.lower in lexicon.BEFORE_PERSONS and not first.is_first
        return (is_doer or is_spoken_to) and len(run) < 3 and self._is_proper(first)

    def _is_proper(self, word: _Word) -> bool:
        return word.lower not in self._in_lower_case and not _is_plain_word(word.lower)


def _is_plain_word(word: str) -> bool:
    parts = word.split("-")
    return all(len(own) < 3 or lexicon.is_everyday(own) or _ENDING.search(own) for own in parts)


def _goes_on(word: _Word) -> bool:
    """Whether it can be part of a proper name."""
    is_written_so = word.is_capitalised or word.text.startswith(("Mc", "Mac"))
    return is_written_so and word.lower.replace("’", "'").partition("'")[0] not in _IN_NO_NAME


def _is_given_name(word: _Word) -> bool:
    is_doubtful = word.is_first and word.lower in lexicon.ALSO_WORDS and not word.is_possessive
    return key_of(word.text) in lexicon.GIVEN_NAMES and not is_doubtful


def _known(word: _Word, *, is_heading: bool) -> Entity | None:
    key = lexicon.SPELLINGS.get(word.lower, word.lower)
    if word.lower in lexicon.ALSO_WORDS and (
        word.is_first or is_heading or not word.is_capitalised
    ):
        return None
    return _KNOWN.get(key)


def _file(word: _Word) -> Entity | None:
    name = word.text.rpartition("/")[2]
    stem, _, ending = name.rpartition(".")
    is_file = name in lexicon.FILE_NAMES or (
        len(stem) > 1 and name[0] != "." and ending in lexicon.FILE_ENDINGS
    )
    if not is_file or any(mark in word.text for mark in " *:=({<"):
        return None
    return Entity.called(_UPWARDS.sub("", word.text), EntityKind.FILE)


def _described(before: _Word, word: _Word, noun: _Word) -> Entity | None:
    """As in "the billing service" and "the regex crate"."""
    is_service = noun.lower in lexicon.SERVICE_NOUNS
    if not (is_service or noun.lower in lexicon.LIBRARY_NOUNS) or noun.gap != " ":
        return None
    is_vague = word.lower in lexicon.VAGUE or _PARTICIPLE.search(word.lower)
    if is_vague or word.is_possessive or not _CODE_NAME.fullmatch(word.text):
        return None
    is_pointed_at = before.lower in _DETERMINERS and word.gap == " "
    is_subject = word.is_first and noun.text == "service" and word.lower not in lexicon.COMMON
    if is_service and (is_pointed_at or is_subject):
        spelled = word.lower if is_subject else word.text
        return Entity.called(f"{spelled} {noun.text}", EntityKind.SERVICE)
    # "The image library" says what it is for, but nobody says that of a crate or a gem.
    is_its_name = noun.lower in ("crate", "gem") or not _is_plain_word(word.lower)
    if not is_service and (word.is_ticked or (is_pointed_at and is_its_name)):
        return Entity.called(word.text, EntityKind.LIBRARY)
    return None


def _technical(before: _Word, word: _Word, after: _Word) -> Entity | None:
    text = word.text
    if before.lower in ("bump", "bumps") and after.lower == "from" and _CODE_NAME.fullmatch(text):
        return Entity.called(text, EntityKind.LIBRARY)
    if not word.is_ticked and text.isalpha() and text.islower():
        return None
    first, _, last = word.lower.rpartition("-")
    if first and last in lexicon.SERVICE_NOUNS and first not in lexicon.COMMON:
        return Entity.called(text, EntityKind.SERVICE) if _CODE_NAME.fullmatch(text) else None
    if not (_CODE_NAME if word.is_ticked else _TECHNICAL).fullmatch(text) or _HASH.fullmatch(text):
        return None
    found = Entity.called(text.removesuffix("()"), EntityKind.NAME)
    bare = found.key.lstrip("_")
    is_one_word = bare.isalpha() and (text[1:].islower() or text.isupper())
    is_cut_off = len(bare) < 3 or (not bare[-1].isalnum() and not bare.endswith("__"))
    return None if is_cut_off or (is_one_word and _is_plain_word(bare)) else found
