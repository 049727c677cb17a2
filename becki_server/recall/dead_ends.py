"""Whether a decision chooses what a dead end gave up, and is not merely on its subject."""

import re

from becki_core.model.guard.given_up import given_up
from becki_server.recall.retracing import telling_stems, tools_in

_TURNED_DOWN = re.compile(
    r"\b(?:instead of|rather than|in place of|not|no|never|without|avoid\w*|drop\w*|stop\w*"
    r"|remov\w*|because|since|after)\b[^,;]*|n['’]t\b[^,;]*"
    r"|\b(?:from|off|replac\w++) [^,;]{1,80}?(?= (?:to|with|by)\b|[,;]|\W*\Z)",
    re.IGNORECASE,
)
# "Polling the table overloaded it": what came of the attempt is no part of it.
_OUTCOME = re.compile(
    r"\A((?:\S+ ){3,}?)(?:made|was|were|is|are|broke|lost|took|did\w*|[\w-]{2,}ed)\b.*"
)


def repeats(decision: str, dead_end: str) -> bool:
    """The way out shares most of a dead end's words, so this asks for all, or for its tool."""
    chosen = _TURNED_DOWN.sub(" ", decision)
    words, names = telling_stems(chosen), tools_in(chosen)
    for clause in given_up(dead_end):
        attempt = _OUTCOME.sub(r"\1", clause)
        tried, named = telling_stems(attempt), tools_in(attempt)
        if len(tried & words) >= 2 and (tried <= words or (named and named <= names)):
            return True
    return False
