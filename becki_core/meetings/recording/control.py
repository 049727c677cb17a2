"""Starting, watching and stopping a recording, from any process."""

import math
import signal
import threading
import time
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from becki_core.client.background import launch, start_agent
from becki_core.meetings.folder import Details, MeetingFolder, Track
from becki_core.meetings.recording.request import WAIT_SECONDS, ask, lives, withdraw
from becki_core.meetings.tracks import RATE, count_samples
from becki_core.model.errors import BeckiError, ConflictError, NotFoundError, UnavailableError
from becki_core.model.home import Home
from becki_core.model.meetings import new_meeting_id
from becki_core.model.settings import Settings

ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGINT", "SIGHUP") if hasattr(signal, name)
]
_POLL_SECONDS = 0.05
_STOP_SECONDS = 60
_FRESH_SECONDS = 1
_METER_SAMPLES = RATE // 5
_METER_DECIBELS = 60


@dataclass(frozen=True)
class Recording:
    folder: MeetingFolder
    seconds: float
    # From 0 to 1, on a scale of decibels. Only the tracks that are recorded.
    levels: dict[Track, float]
    # What is wrong at this moment.
    warnings: list[str]


def start_recording(settings: Settings, details: Details) -> MeetingFolder:
    """Through the agent. Returns once sound is being captured; `started_at` is set to then."""
    return _start(settings, details, is_foreground=False)


def record_here(
    settings: Settings, details: Details, on_start: Callable[[MeetingFolder], object]
) -> MeetingFolder:
    """With this terminal's permissions, until it is stopped from anywhere or this process ends.

    The recorder is a child of this process, so `becki stop` ends no more than the recording.
    """
    folder = _start(settings, details, is_foreground=True)
    try:
        with _stopping_on_signals(folder):
            on_start(folder)
            while folder.is_recording():
                time.sleep(2 * _POLL_SECONDS)
    finally:
        _stop(folder)
    return folder


def stop_recording(home: Home, speakers: int | None = None) -> MeetingFolder:
    """Returns once the tracks are whole."""
    recording = recording_now(home)
    if recording is None or not recording.folder.is_recording():
        raise NotFoundError("Nothing is being recorded.", "Start with `becki meeting record`.")
    try:
        if speakers is not None:
            recording.folder.change(speakers=speakers)
    finally:
        _stop(recording.folder)
    return recording.folder


def await_end(folder: MeetingFolder) -> None:
    """Of a recording that has been given a reason to end."""
    deadline = time.monotonic() + _STOP_SECONDS
    while folder.is_recording():
        if time.monotonic() > deadline:
            raise UnavailableError("The recorder does not answer.", "End it with `becki stop`.")
        time.sleep(_POLL_SECONDS)


def recording_now(home: Home) -> Recording | None:
    record = home.recorder.read()
    if "warnings" not in record:
        return None
    folder = MeetingFolder(home, record["meeting"])
    files = {track: folder.audio(track) for track in folder.tracks()}
    growing = {track for track, file in files.items() if _is_growing(file)}
    # Trying the lock takes far longer than all the rest.
    if not (growing and lives(record["pid"])) and not home.recorder.is_running():
        return None
    return Recording(
        folder,
        max(map(count_samples, files.values()), default=0) / RATE,
        {track: _level(file) if track in growing else 0.0 for track, file in files.items()},
        record["warnings"],
    )


def launch_recorder(settings: Settings, meeting: str) -> None:
    launch(settings, settings.home.recorder, "becki_core.meetings.recording", meeting)


def stop_file(home: Home, meeting: str) -> Path:
    """The recorder ends when it appears. It is empty, so that it can be made on a full disk."""
    return home.folder / f"{meeting}.stop"


def _start(settings: Settings, details: Details, *, is_foreground: bool) -> MeetingFolder:
    home, meeting = settings.home, new_meeting_id()
    if home.recorder.is_running():
        raise _second_recording()
    try:
        ask(settings, meeting, asdict(details), is_foreground=is_foreground)
        if is_foreground:
            launch_recorder(settings, meeting)
        else:
            start_agent(settings)
        _await_start(home, meeting)
    except OSError as error:
        raise unwritable(home, error) from None
    except KeyboardInterrupt:
        withdraw(home, meeting)
        _stop(MeetingFolder(home, meeting))
        raise
    finally:
        with suppress(OSError):
            withdraw(home, meeting)
    return MeetingFolder(home, meeting)


def unwritable(home: Home, error: OSError) -> BeckiError:
    return UnavailableError(
        f"Nothing can be written in {home.folder}: {error.strerror}.",
        "Make room on that disk, or check the folder.",
    )


def _await_start(home: Home, meeting: str) -> None:
    # A little longer than the request holds, so that nothing starts after this has given up.
    deadline = time.monotonic() + WAIT_SECONDS + 2
    while time.monotonic() < deadline:
        before, is_running = home.recorder.read(), home.recorder.is_running()
        record = home.recorder.read()
        if record.get("meeting") != meeting:
            if is_running and record.get("meeting") and record == before:
                raise _second_recording()
        elif "warnings" in record:
            return
        elif not is_running and record == before:
            if "error" in record:
                raise BeckiError.from_json(record["error"])
            if MeetingFolder.find(home, meeting):
                return
            raise UnavailableError("The recorder ended at once.", f"See {home.recorder.log}.")
        time.sleep(_POLL_SECONDS)
    raise UnavailableError(
        "The recording did not start in time.",
        "Run `becki stop` and try again, or use `becki meeting record --foreground`.",
    )


def _stop(folder: MeetingFolder) -> None:
    if not folder.is_recording():
        return
    file = stop_file(folder.home, folder.id)
    try:
        file.touch(0o600)
    except OSError as error:
        raise unwritable(folder.home, error) from None
    await_end(folder)
    file.unlink(missing_ok=True)


@contextmanager
def _stopping_on_signals(folder: MeetingFolder) -> Iterator[None]:
    def stop(*_: object) -> None:
        stop_file(folder.home, folder.id).touch(0o600)

    is_main = threading.current_thread() is threading.main_thread()
    before = {number: signal.signal(number, stop) for number in ENDING_SIGNALS if is_main}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _second_recording() -> BeckiError:
    return ConflictError("A meeting is being recorded already.", "Stop that recording first.")


def _is_growing(file: Path) -> bool:
    try:
        return abs(time.time() - file.stat().st_mtime) < _FRESH_SECONDS
    except OSError:
        return False


def _level(file: Path) -> float:
    samples = array("h")
    with suppress(OSError, ValueError), file.open("rb") as audio:
        length = samples.itemsize * min(count_samples(file), _METER_SAMPLES)
        audio.seek(-length, 2)
        samples.frombytes(audio.read(length))
    if not any(samples):
        return 0.0
    loudness = math.hypot(*samples) / math.sqrt(len(samples)) / 32_768
    return max(1 + 20 * math.log10(loudness) / _METER_DECIBELS, 0.0)
