"""One track of a recording. It outlives its device, and opens that again."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from becki_core.meetings.folder import Track
from becki_core.meetings.recording.feed import OPEN_SECONDS, Feed
from becki_core.meetings.recording.platforms import HERE
from becki_core.meetings.recording.timeline import Timeline
from becki_core.meetings.tracks import TrackWriter

TITLES = {Track.MICROPHONE: "The microphone", Track.SYSTEM: "System audio"}
_STALL_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 8
# Of 32,767. The quietest room is louder.
_SILENT_PEAK = 2
_FIRST_SILENCE_SECONDS = 4
# Calls and noise filters send true silence between words.
_LATER_SILENCE_SECONDS = 30
# A change of device takes less, and is not worth a lasting warning.
_NOTED_GAP_SECONDS = 3


class Channel:
    def __init__(self, feed: Feed, path: Path, zero: float) -> None:
        self.track, self.writer = feed.track, TrackWriter(path)
        self._name, self._first, self._zero = feed.name, feed.device, zero
        self._feed: Feed | None = feed
        self._timeline = Timeline(self.writer)
        self._is_flowing = False
        # Seconds in which the recorder was awake, and no sound or no new feed came.
        self._waited = self._pause = 0.0
        self._heard_at: float | None = None
        self._lost_at: float | None = None
        self._gaps: list[tuple[float, float]] = []

    def advance(self, at: float, tick: float) -> None:
        """Write what has come. `at` counts from the recording's start."""
        self._waited += tick
        if self._feed is None:
            if self._waited >= self._pause:
                self._waited, self._pause = 0, min(2 * self._pause or 1, _LONGEST_PAUSE_SECONDS)
                with suppress(OSError):
                    self._feed = Feed(self.track, self._name, first=self._first)
        else:
            has_ended = self._feed.ended.is_set()
            self._take(self._feed)
            if has_ended or self._waited > (_STALL_SECONDS if self._is_flowing else OPEN_SECONDS):
                self._feed.close()
                if self._lost_at is None:
                    self._lost_at = at if has_ended else max(at - self._waited, 0)
                self._feed, self._is_flowing, self._waited = None, False, 0
        if self._lost_at is not None:
            # Short of now, to leave room for a new feed's first sound.
            self._timeline.skip_to(at - 1)

    def warning(self, at: float) -> str | None:
        title = TITLES[self.track]
        if self._lost_at is not None:
            return f"{title} is lost. Becki goes on, and takes it again once it is back."
        patience = _FIRST_SILENCE_SECONDS if self._heard_at is None else _LATER_SILENCE_SECONDS
        if at - (self._heard_at or 0) > patience:
            return f"{title} is silent. {HERE.silence[self.track]}"
        return None

    def lasting_warnings(self, at: float) -> list[str]:
        title, gaps = TITLES[self.track], list(self._gaps)
        if self._lost_at is not None and at - self._lost_at > _NOTED_GAP_SECONDS:
            gaps.append((self._lost_at, at))
        warnings = []
        if gaps:
            more = ", and again later" if len(gaps) > 1 else ""
            began, ended = (timedelta(seconds=round(own)) for own in gaps[0])
            warnings.append(f"{title} was lost from {began} to {ended}{more}.")
        if self._heard_at is None and at > _FIRST_SILENCE_SECONDS:
            warnings.append(f"{title} was silent throughout. {HERE.silence[self.track]}")
        return warnings

    def close(self, *, keeps_rest: bool) -> None:
        if self._feed:
            self._feed.close()
        with suppress(OSError):
            if self._feed and keeps_rest:
                self._take(self._feed)
            self._timeline.flush()
        with suppress(OSError):
            self.writer.close()

    def _take(self, feed: Feed) -> None:
        while feed.pieces:
            piece = feed.pieces.popleft()
            at = piece.at - self._zero
            if self._lost_at is not None and at - self._lost_at > _NOTED_GAP_SECONDS:
                self._gaps.append((self._lost_at, at))
            self._lost_at, self._is_flowing, self._waited, self._pause = None, True, 0, 0
            if piece.peak > _SILENT_PEAK:
                self._heard_at = at
            self._timeline.add(piece.pcm, at)
