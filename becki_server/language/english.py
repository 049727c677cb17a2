"""Tells English from other languages, which the fitted heads would misread."""

import re
from collections.abc import Callable

_NOT_WORDS = re.compile(r"`[^`\n]{0,200}`|(?<![\w./-])[\w-]++(?:[./:]+[\w-]++)++")
_WORD = re.compile(r"(?<![\w'’])[^\W\d_]++(?![\d_])")
_UNSPACED = re.compile(r"(?=[^\x00-\u2e7f])[^\W\d_]")
_ENGLISH = frozenset(
    """the an and or but of to for with from by on at it this that these is are be been has have
    not now when because instead until still should use add fix remove i you they were would
    if as so my our your about which what there did does can let up out""".split()  # noqa: SIM905
)
# Common words of the other languages in Latin script that are rare in English.
_FOREIGN = frozenset(
    """der die das den dem und nicht noch ich wir ist ein eine einen mit auf weil wird werden statt
    bis zu zum zur von im aus bei nach aber auch oder wenn dass sind haben muss kein keine morgen
    le la les des du une est pas nous pour que qui dans avec sur je encore au aux et ce cette sont
    mais faut faire demain el los las del de en una por para porque con se es lo pero esto falta hay
    um uma em da dos mas ainda foi il di che della sono ancora het een niet van voor nog omdat wij
    ik naar zijn moet moeten gaan hebben dat deze ook te och att inte ikke og nie jest na bir yang
    untuk""".split()  # noqa: SIM905
)
_FOREIGN_ENDING = re.compile(
    r"(?:ieren|iert|ungen|[^orsl]ung|keit|heit|lich|isch|lijk|eren|ssen|[zk]ken"
    r"|izar|[cg]ar|mente|ados?|endo|iser|eurs?|eaux?)\Z"
)
_SHORTEST_WITH_ENDING = 7
_TEXT_CHARACTERS = 2_000


def is_english(sentence: str) -> bool:
    """True unless there is more sign of another language: terse English has few common words."""
    return _lead(sentence) >= 0


def english_among(text: str) -> Callable[[str], bool]:
    """The test for one text's sentences. Amid another language, no sign of either is not enough."""
    needed = 0 if is_english(text[:_TEXT_CHARACTERS]) else 2
    return lambda sentence: _lead(sentence) >= needed


def _lead(text: str) -> float:
    # Chinese and Japanese leave no space between words, nor before a number.
    text, unspaced = _UNSPACED.subn(" ", _NOT_WORDS.sub(" ", text))
    lead = -unspaced / 2
    for word in _WORD.findall(text):
        lowered = word.lower()
        if lowered in _ENGLISH:
            lead += 1
        elif not word.isascii():
            lead -= 0.5 if word[0].isupper() else 1  # It may be a name.
        elif lowered in _FOREIGN or (
            len(word) >= _SHORTEST_WITH_ENDING and _FOREIGN_ENDING.search(word)
        ):
            lead -= 1
    return lead
