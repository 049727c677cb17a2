"""What both sides know of a meeting: its id, who spoke, and when."""

import hashlib
import re
import secrets

from typing_extensions import TypedDict

# Whoever holds the microphone.
YOU = "You"
# Where a meeting goes until it is moved.
DEFAULT_PROJECT = "meetings"

_ID = re.compile(r"m_[0-9a-f]{16}")
_UNNAMED = re.compile(r"Speaker \d+")


class SpokenTurn(TypedDict):
    # Empty if the transcript names nobody.
    speaker: str
    # Seconds from the meeting's start.
    start: float
    end: float
    text: str


def new_meeting_id() -> str:
    return f"m_{secrets.token_hex(8)}"


def meeting_id_of(content: bytes) -> str:
    """The same for the same file, so that taking it in again makes no second meeting."""
    return f"m_{hashlib.sha256(content).hexdigest()[:16]}"


def is_meeting_id(ref: str) -> bool:
    """Such a ref means one meeting in the whole vault, whichever project it is in."""
    return bool(_ID.fullmatch(ref))


def unnamed_speaker(number: int) -> str:
    return f"Speaker {number}"


def is_placeholder(speaker: str) -> bool:
    """A label that nobody is called by."""
    return speaker == YOU or bool(_UNNAMED.fullmatch(speaker))
