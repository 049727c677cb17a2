"""What Becki has acknowledged, and so what the vault must hold."""

import re
import threading
from collections import Counter
from dataclasses import dataclass, field

MARKER = re.compile(r"zq\d{6}")
# The states in which the vault has no row for a text.
UNSENT, FORGOTTEN, REPLACED = ABSENT = ("unsent", "forgotten", "replaced")


@dataclass
class Text:
    # "entry", "commit", "note" or "turn".
    kind: str
    # More than one after a call that failed, which may or may not have taken effect.
    states: set[str]
    row_id: str | None = None


@dataclass
class Ledger:
    """Each text has a word of its own, its marker."""

    texts: dict[str, Text] = field(default_factory=dict)
    acknowledged: Counter = field(default_factory=Counter)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def offer(self, kind, state="current"):
        """The marker for a text that is about to be sent."""
        with self._lock:
            marker = f"zq{len(self.texts):06d}"
            self.texts[marker] = Text(kind, {UNSENT, state})
        return marker

    def accept(self, marker, how):
        self.texts[marker].states.discard(UNSENT)
        self.acknowledged[how] += 1

    def change(self, marker, state, act):
        """`act` says whether it was acknowledged."""
        text = self.texts[marker]
        text.states.add(state)
        if act():
            text.states = {state}
            self.acknowledged[state] += 1

    def snapshot(self):
        with self._lock:
            return dict(self.texts)
