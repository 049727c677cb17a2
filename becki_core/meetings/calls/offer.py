"""The offer to record a call. The agent makes it; the app and the desktop show it."""

import json
from collections.abc import Callable
from pathlib import Path

from becki_core.meetings.calls.notifications import Question
from becki_core.meetings.calls.watch import CallWatch
from becki_core.model.home import Home, write_private

CONSENT = "Tell the others that you are recording: the law may require their consent."


def offered_call(home: Home) -> str | None:
    """The call that holds the microphone, and is neither recorded nor dismissed."""
    try:
        call = str(json.loads(_file(home).read_bytes())["call"])
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return call if home.agent.is_running() and not home.recorder.is_running() else None


def dismiss_call(home: Home) -> None:
    """That call is not offered again."""
    _file(home).unlink(missing_ok=True)


class Offer:
    """Made once per call."""

    def __init__(self, home: Home, on_accept: Callable[[str], None]) -> None:
        self._home, self._on_accept = home, on_accept
        self._call: str | None = None
        self._question: Question | None = None
        self._is_shown = self._is_answered = False
        # A killed agent's.
        dismiss_call(home)

    def update(self, watch: CallWatch | None, is_paused: Callable[[], bool]) -> None:
        home = self._home
        call = watch.latest if watch and not watch.is_over else None
        if call != self._call:
            self._hide()
            self._call, self._question, self._is_answered = call, None, False
        if not (watch and call) or self._is_answered:
            return
        if home.recorder.is_running() or (self._is_shown and not _file(home).exists()):
            self._is_answered = True
        if self._is_answered or is_paused():
            self._hide()
        elif not watch.holding:
            self._hide(keeps_question=True)
        elif not self._is_shown:
            write_private(_file(home), json.dumps({"call": call}))
            self._is_shown = True
            self._question = self._question or Question(
                f"{call} is using the microphone",
                f"Becki can record it: becki meeting record. {CONSENT}",
                "Record",
                lambda: self._on_accept(call),
            )

    def _hide(self, *, keeps_question: bool = False) -> None:
        if self._is_shown:
            dismiss_call(self._home)
            self._is_shown = False
        if self._question and not keeps_question:
            self._question.withdraw()


def _file(home: Home) -> Path:
    return home.folder / "call.json"
