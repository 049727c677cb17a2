"""Tells English from other languages, which the fitted heads would misread."""

import re

_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = re.compile(
    r"the|an|and|or|but|of|to|for|with|from|by|on|at|it|this|that|these|we|is|are|be|been|has|have"
    r"|not|now|when|because|instead|until|still|should|use|add|fix|remove"
)
# Common words of the other languages in Latin script that are rare in English commits.
_FOREIGN = re.compile(
    r"der|die|das|den|dem|und|nicht|noch|ich|wir|ist|ein|eine|mit|auf|weil|wird|werden|statt|bis"
    r"|le|la|les|des|du|une|est|pas|nous|pour|que|qui|dans|avec|sur|je|encore"
    r"|el|los|las|del|de|en|una|por|para|porque|con|se|es|lo|pero|esto|todav[ií]a|falta"
    r"|um|uma|em|da|dos|mas|ainda|foi|il|di|che|della|non|sono|ancora"
    r"|het|een|niet|van|voor|nog|omdat|och|att|inte|ikke|og|nie|jest|na|bir|ve|yang|dan|untuk"
)


def is_english(sentence: str) -> bool:
    """True unless there is more sign of another language: terse English has few common words."""
    words = _WORD.findall(sentence.lower())
    english = sum(_ENGLISH.fullmatch(word) is not None for word in words)
    foreign = sum(not word.isascii() or _FOREIGN.fullmatch(word) is not None for word in words)
    return foreign <= english
