"""The backfill as it goes: the agent's reading, and then the server's understanding."""

import math
import time
from collections import deque
from typing import TYPE_CHECKING, Any

from textual import getters
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from becki_core.model.errors import BeckiError
from becki_tui.app.becki import BeckiApp
from becki_tui.phrases import describe_amounts, plural
from becki_tui.widgets.text import MUTED, dotted, failure, line, lines, text

if TYPE_CHECKING:
    from becki_core.client.api import Api

Json = dict[str, Any]

_LOOK_SECONDS = 1
_NOUNS = {"commits": "commit", "notes": "note", "code": "code file"}
# Enough to span several batches, and few enough to follow a change of pace.
_SAMPLES = 60
# A guess reaches no further ahead than so many times the stretch that it rests on.
_FARTHEST = 100


class Countdown:
    """The time left, from how fast what remains has lately shrunk."""

    def __init__(self) -> None:
        self._of: object = None
        self._seen: deque[tuple[float, int]] = deque(maxlen=_SAMPLES)

    def seconds_left(self, of: object, remaining: int, now: float) -> float | None:
        if of != self._of or (self._seen and remaining > self._seen[-1][1]):
            self._of = of
            self._seen.clear()
        if not self._seen or remaining < self._seen[-1][1]:
            self._seen.append((now, remaining))
        # The first was seen at some time after it came true, and so tells no pace.
        if len(self._seen) < 3:
            return None
        (began, before), (ended, _) = self._seen[1], self._seen[-1]
        times = remaining / (before - remaining)
        return times * (ended - began) if times <= _FARTHEST else None


class Surveyed(Message):
    def __init__(self, survey: Json) -> None:
        super().__init__()
        self.survey = survey


class BackfillMeter(Static):
    """It looks by itself while it is seen, and passes on what `becki projects` would list."""

    app = getters.app(BeckiApp)

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._reading, self._understanding = Countdown(), Countdown()
        self._most_pending = 0
        self._is_looking = False

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self._look_if_seen)

    def reload(self) -> None:
        self._is_looking = True
        self.app.read(self, _survey, self._show, self._show_failure)

    def _look_if_seen(self) -> None:
        if self.screen.is_active and self.is_on_screen and not self._is_looking:
            self.reload()

    def _show_failure(self, error: BeckiError) -> None:
        self._is_looking = False
        self.update(failure(error))

    def _show(self, survey: Json) -> None:
        self._is_looking = False
        self.update(lines([self._reading_line(survey), self._understanding_line()]))
        self.post_message(Surveyed(survey))

    def _reading_line(self, survey: Json) -> Content:
        due = [own for own in survey["projects"] if is_due(own)]
        now = next((own for own in due if "reading" in own), None)
        if survey["paused"]:
            return self._row("Reading", 0, text("Paused, until you resume", "$warning"))
        if not due:
            is_whole = not any("cancelled" in own or "problem" in own for own in survey["projects"])
            said = (
                "✓ Every folder is read" if survey["projects"] and is_whole else "Nothing to read"
            )
            return self._row("Reading", float(said.startswith("✓")), text(said, MUTED))
        if not survey["has_agent"]:
            return self._row("Reading", 0, text("The agent is stopped; ^r starts it", "$warning"))
        others = text(f"then {len(due) - 1:,} more" * (len(due) > 1), MUTED)
        if now is None or not now["reading"]["total"]:
            return self._row("Reading", 0, dotted([line((now or due[0])["project"]), others]))
        what, done, total = now["reading"].values()
        seconds = self._reading.seconds_left((now["path"], what), total - done, time.monotonic())
        share = text(f"{done / total:.0%} of ") + line(now["project"])[:24] + f"'s {what}"
        return self._row("Reading", done / total, dotted([share, time_left(seconds), others]))

    def _understanding_line(self) -> Content:
        name, health = "Understanding", self.app.health
        if health.problem or not health.status:
            return self._row(name, 0, text("Waiting for the server", MUTED))
        state, work = health.status["models"]["state"], health.status["work"]
        if state == "failed":
            return self._row(name, 0, text("No model, so search is by words alone", "$warning"))
        if state != "ready":
            doing = (
                "Downloading models (220 MB, once)" if state == "downloading" else "Loading models"
            )
            return self._row(name, 0, text(f"{doing}…"))
        pending = work["pending"]
        self._most_pending = pending and max(self._most_pending, pending)
        seconds = self._understanding.seconds_left(None, pending, time.monotonic())
        if not pending:
            return self._row(name, 1, text("✓ Nothing is waiting", MUTED))
        left = dotted([text(f"{plural(pending, 'passage')} to go"), time_left(seconds)])
        return self._row(name, 1 - pending / self._most_pending, left)

    def _row(self, name: str, share: float, words: Content) -> Content:
        width = 30 if self.size.width > 100 else 14
        full = int(share * width)
        bar = text("━" * full, "$success" if share >= 1 else "$primary")
        return (
            text(f"{name:<15}", "bold") + bar + text("─" * (width - full), "$line") + "  " + words
        )


def is_due(folder: Json) -> bool:
    """Being read, or waiting its turn."""
    is_stopped = not folder["on"] or "cancelled" in folder
    is_waiting = "unfinished" in folder and "problem" not in folder
    return not is_stopped and ("reading" in folder or is_waiting)


def standing(folder: Json) -> Content:
    """In a few words, for a list."""
    amounts = text(describe_amounts(folder), MUTED)
    if not folder["on"]:
        return dotted([text("off", "$warning"), amounts])
    if "cancelled" in folder:
        return dotted([text("cancelled", "$warning"), amounts])
    if stage := folder.get("reading"):
        if not stage["total"]:
            return text("reading…", "$primary")
        total = plural(stage["total"], _NOUNS[stage["what"]])
        return text(f"reading {stage['done']:,} of {total}", "$primary")
    if "problem" in folder:
        return text("✗ cannot be read", "$error")
    if "unfinished" in folder:
        return text("waiting its turn", MUTED)
    skipped = len(folder.get("skipped", []))
    return dotted([text(f"{skipped:,} skipped" * bool(skipped), "$warning"), amounts])


def time_left(seconds: float | None) -> Content | None:
    if not seconds:
        return None
    if seconds < 55:
        return text(f"{5 * math.ceil(seconds / 5)} s left", "$primary")
    hours, minutes = divmod(round(seconds / 60), 60)
    return text(f"{hours} h " * bool(hours) + f"{minutes} min left", "$primary")


def _survey(api: "Api") -> Json:
    from becki_core.agent.projects import describe

    login = api.connection.login
    return describe(api.home) | {
        "off": api.known_rules().projects,
        "has_agent": api.home.agent.is_running(),
        "is_hosted": login is not None,
        "sends_all_code": login is not None and "code" in login.sends,
    }
