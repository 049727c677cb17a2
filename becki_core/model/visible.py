"""Text in which a person sees everything that a model would read."""

import re

# Blank or without width, though Python counts them printable: fillers and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    "\U0001d159\U000e0100-\U000e01ef]"
)
_UNUSUAL = re.compile("[^\t -~]")


def visible(line: str) -> str:
    """A byte that `surrogateescape` has kept is shown as that byte."""
    return _UNUSUAL.sub(lambda found: _shown(found[0]), line)


def _shown(character: str) -> str:
    if "\udc80" <= character <= "\udcff":
        return f"<0x{ord(character) - 0xDC00:02X}>"
    if character.isprintable() and not _BLANK.match(character):
        return character
    return f"<U+{ord(character):04X}>"
