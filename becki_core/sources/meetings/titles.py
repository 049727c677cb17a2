"""A meeting's title, less what the tool added to it."""

import re
from collections.abc import Iterable

from becki_core.model.secrets import blank_secrets
from becki_core.sources.meetings.starts import STAMP

_ADDED = re.compile(
    r"(?<![^\W_])(?:meeting[ _]saved[ _]closed[ _]caption|closed[ _]caption|notes by gemini"
    r"|otter[._]ai|\d{3,4}x\d{3,4})(?![^\W_])|\((?:\d{0,3}|\s*)\)",
    re.IGNORECASE,
)
_LAST_WORD = re.compile(
    r"(?:\A|[._–-] ?)(?:(?:meeting |audio[ _])?(?:recording|transcript)|captions?|subtitles"
    r"|(?<=\.)cc|[a-z]{2}-(?-i:[A-Z]{2}))[\s._-]*\Z",
    re.IGNORECASE,
)
_EDGES = " -–_.,"
_LONGEST = 200


def title_from(names: Iterable[str]) -> str:
    """The first that says anything."""
    return next(filter(None, map(_tidied, names)), "")


def _tidied(name: str) -> str:
    # First, as a key that has lost its underscores would not be known for one.
    name = blank_secrets(name[: 10 * _LONGEST])
    name = _ADDED.sub(" ", STAMP.sub("", " ".join(name[:_LONGEST].split())))
    while (shorter := _LAST_WORD.sub("", name)) != name:
        name = shorter
    return " ".join(name.replace("_", " ").split()).strip(_EDGES)
