"""A recording, from the opening of its devices to the last sample on disk."""

import errno
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from becki_core.client.api import Api
from becki_core.client.connection import Connection
from becki_core.client.rules import known_rules
from becki_core.meetings.calls.watch import CallWatch, detects_calls
from becki_core.meetings.folder import Details, MeetingFolder, Track
from becki_core.meetings.recording import clock
from becki_core.meetings.recording.channel import Channel
from becki_core.meetings.recording.devices import BLOCK_SECONDS
from becki_core.meetings.recording.feed import OPEN_SECONDS, Feed, chosen_devices, no_answer
from becki_core.model.errors import BeckiError, ConflictError, InvalidInputError, UnavailableError
from becki_core.model.settings import Settings

LONGEST_HOURS = 8
# After a longer sleep the meeting is over, and whoever opens the lid expects no recording.
LONGEST_SLEEP_MINUTES = 15
# Left free for the transcript, and for the vault that takes it.
RESERVE_BYTES = 100_000_000
_TICK_SECONDS = 0.1
_SYNC_SECONDS = 2
_RULES_SECONDS = 2
# Sound is on its way for this long.
_TAIL_SECONDS = 0.3
_FULL = "the disk is nearly full"


class Recorder:
    """`open`, then `run`, and `close` in any case."""

    def __init__(self, settings: Settings, meeting: str) -> None:
        self.folder = MeetingFolder(settings.home, meeting)
        self._settings = settings
        self._feeds: list[Feed] = []
        self._channels: list[Channel] = []
        self._calls: CallWatch | None = None
        self._missing: list[str] = []
        self._zero = 0.0
        self._closed = threading.Event()

    def open(self, details: Details, is_wanted: Callable[[], bool]) -> None:
        """Returns once sound is coming. If it raises, nothing is left on disk."""
        if known_rules(self.folder.home).paused:
            raise ConflictError("Becki is paused, so it records nothing.", "Run `becki resume`.")
        names = chosen_devices(self._settings)
        if details.in_person:
            names.pop(Track.SYSTEM, None)
        if not names:
            raise InvalidInputError("There is nothing to record.", "Unset the setting microphone.")
        if self._free_bytes() < RESERVE_BYTES:
            raise UnavailableError(
                f"The disk of {self.folder.home.folder} is nearly full.",
                f"Make room: an hour takes 230 MB, and {RESERVE_BYTES // 10**6} MB are left free.",
            )
        if detects_calls(self._settings) and not details.in_person:
            self._calls = CallWatch()
        self._feeds = [Feed(track, name) for track, name in names.items()]
        working = self._await_sound(is_wanted)
        self._zero = min(own.pieces[0].at for own in working if own.pieces) - BLOCK_SECONDS
        started = datetime.now(UTC) - timedelta(seconds=self._seconds())
        started_at = started.astimezone().isoformat(timespec="milliseconds")
        details = replace(details, started_at=started_at, warnings=self._missing)
        try:
            MeetingFolder.create(self.folder.home, self.folder.id, details)
            for feed in working:
                self._channels.append(Channel(feed, self.folder.audio(feed.track), self._zero))
        except OSError:
            self.folder.delete()
            raise

    def run(self, is_stopped: Callable[[], bool], on_warnings: Callable[[list[str]], None]) -> str:
        """Until it is stopped, or ends by itself. Then it returns why, for the user."""
        threading.Thread(target=self._sync, name="sync", daemon=True).start()
        threading.Thread(target=self._follow_rules, name="rules", daemon=True).start()
        shown: list[str] | None = None
        at, fault, is_call_over = self._seconds(), "", False
        while not (is_stopped() or is_call_over):
            now = self._seconds()
            if fault := self._limit(at, now):
                break
            try:
                for channel in self._channels:
                    # A recorder that was held up knows nothing of how long a device was.
                    channel.advance(now, min(now - at, 5 * _TICK_SECONDS))
                if (warnings := self._warnings(now)) != shown:
                    # Windows refuses while somebody reads the last ones.
                    with suppress(PermissionError):
                        on_warnings(warnings)
                        shown = warnings
            except OSError as error:
                is_full = error.errno == errno.ENOSPC
                fault = _FULL if is_full else f"its audio cannot be written: {error.strerror}"
                break
            at, is_call_over = now, bool(self._calls and self._calls.is_over)
            time.sleep(_TICK_SECONDS)
        if not fault:
            time.sleep(_TAIL_SECONDS)
        self._end_tracks(keeps_rest=not fault)
        ending = f"The recording ended because {fault}." if fault else ""
        lasting = [own for channel in self._channels for own in channel.lasting_warnings(at)]
        with suppress(OSError, BeckiError):
            self.folder.change(warnings=[*self._missing, *lasting, *filter(None, [ending])])
        return "The call is over." if is_call_over else ending

    def close(self) -> None:
        self._closed.set()
        if self._calls:
            self._calls.close()
        for feed in self._feeds:
            feed.close()

    def _await_sound(self, is_wanted: Callable[[], bool]) -> list[Feed]:
        """The first feed must work. One beside it may be missing, unless it is named wrongly."""
        first, *others = self._feeds
        deadline = time.monotonic() + OPEN_SECONDS
        while is_wanted() and time.monotonic() < deadline and not first.error:
            if all(feed.pieces or feed.error for feed in self._feeds):
                break
            if first.pieces:
                deadline = min(deadline, time.monotonic() + OPEN_SECONDS / 3)
            time.sleep(_TICK_SECONDS / 4)
        if not is_wanted():
            raise UnavailableError("The recording was called off.", "Start it again.")
        if first.error or not first.pieces:
            raise first.error or no_answer()
        working = [first]
        for feed in others:
            if feed.error is None:
                working.append(feed)
            elif isinstance(feed.error, InvalidInputError):
                raise feed.error
            else:
                cause = f"{feed.error.cause} {feed.error.next_step}"
                self._missing.append(f"Only the microphone is recorded, not system audio. {cause}")
        return working

    def _limit(self, before: float, now: float) -> str:
        # An upgrade during the meeting may leave rules that this process cannot read.
        with suppress(ConflictError):
            if known_rules(self.folder.home).paused:
                return "Becki was paused"
        if now - before > 60 * LONGEST_SLEEP_MINUTES:
            return f"the machine slept for over {LONGEST_SLEEP_MINUTES} minutes"
        if now > 3600 * LONGEST_HOURS:
            return f"it had reached the longest length, {LONGEST_HOURS} hours"
        if not self.folder.path.exists():
            return "its folder was deleted"
        return _FULL if self._free_bytes() < RESERVE_BYTES else ""

    def _warnings(self, at: float) -> list[str]:
        warnings = [*self._missing, *filter(None, (own.warning(at) for own in self._channels))]
        if self._calls and self._calls.latest and not self._calls.holding:
            warnings.append("The call has let go of the microphone, so the recording ends soon.")
        return warnings

    def _end_tracks(self, *, keeps_rest: bool) -> None:
        self._closed.set()
        for channel in self._channels:
            channel.close(keeps_rest=keeps_rest)

    def _sync(self) -> None:
        """Against a loss of power. Apart, since a busy disk takes seconds."""
        while not self._closed.wait(_SYNC_SECONDS):
            for channel in self._channels:
                with suppress(OSError, ValueError):
                    channel.writer.sync()

    def _follow_rules(self) -> None:
        """For a pause from another machine. The agent asks seldom, and may not be running."""
        with closing(Connection(self._settings)) as connection:
            while not self._closed.wait(_RULES_SECONDS):
                with suppress(BeckiError, OSError):
                    if connection.login:
                        Api(connection).refresh_rules()

    def _seconds(self) -> float:
        return clock.now() - self._zero

    def _free_bytes(self) -> int:
        home = self.folder.home
        return shutil.disk_usage(home.meetings if home.meetings.exists() else home.folder).free
