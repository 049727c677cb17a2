"""A recorder in this process, with real listeners on a sound system of the test's own."""

import errno
import os
import shutil
import threading
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import psutil
import pytest

from becki_core.meetings.calls import watch
from becki_core.meetings.folder import Details, MeetingFolder, Track
from becki_core.meetings.recording import channel, clock, recorder
from becki_core.meetings.tracks import RATE, TrackWriter, count_samples, read_samples
from becki_core.model.errors import BeckiError
from becki_core.model.home import Home
from becki_core.model.meetings import new_meeting_id
from becki_core.model.settings import Settings
from tests.rig.speech import write_wav
from tests.rig.waiting import eventually

MICROPHONE, SYSTEM = Track.MICROPHONE, Track.SYSTEM


class Running:
    def __init__(self, opened):
        self.folder, self.warnings, self.why = opened.folder, None, None
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[opened])
        self._thread.start()

    def _run(self, opened):
        self.why = opened.run(self._stopped.is_set, lambda own: setattr(self, "warnings", own))

    def stop(self):
        self._stopped.set()
        self._thread.join()

    def warns(self, words):
        return words in " ".join(self.warnings or [])

    def seconds(self, track):
        return count_samples(self.folder.audio(track)) / RATE

    def times_of(self, pitch, track):
        """Every fiftieth of a second in which that tone sounds."""
        sound, size = read_samples(self.folder.audio(track), 0, 10**9), RATE // 50
        frames = sound[: len(sound) // size * size].reshape(-1, size)
        return np.flatnonzero(np.abs(np.fft.rfft(frames))[:, pitch // 50] > size / 8) / 50

    def hears(self, pitch, track):
        return bool(len(self.times_of(pitch, track)))


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "höme")
    home.create()
    return home


@pytest.fixture
def record(home):
    @contextmanager
    def recording(in_person=False, **settings):
        with closing(recorder.Recorder(Settings(home, settings), new_meeting_id())) as opened:
            opened.open(Details("", in_person=in_person), lambda: True)
            running = Running(opened)
            try:
                yield running
            finally:
                running.stop()

    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(recording(**settings))


@pytest.fixture
def tone(tmp_path):
    def write(pitch, seconds=0.5):
        sound = 0.5 * np.sin(2 * np.pi * pitch * np.arange(round(seconds * RATE)) / RATE)
        return write_wav(tmp_path / f"{pitch}.wav", sound)

    return write


def listeners():
    children = psutil.Process().children()
    return [own for own in children if any("recording.listener" in word for word in own.cmdline())]


def test_each_side_has_its_track_and_a_stalled_one_stays_in_step(sound, record, tone, capfd):
    running = record()
    sound.speak(tone(400)), sound.play(tone(800))
    eventually(lambda: running.hears(400, MICROPHONE) and running.hears(800, SYSTEM))
    assert (running.hears(800, MICROPHONE), running.hears(400, SYSTEM)) == (False, False)

    sound.pactl("load-module", "module-combine-sink", "slaves=speakers,air_at_microphone")
    (stalled,) = [own for own in listeners() if "system" in own.cmdline()[-1]]
    stalled.suspend()
    until = running.seconds(MICROPHONE) + 1.5
    eventually(lambda: running.seconds(MICROPHONE) > until)
    stalled.resume()
    sound.play(tone(1200), "combined")
    eventually(lambda: running.hears(1200, MICROPHONE) and running.hears(1200, SYSTEM))
    starts = [running.times_of(1200, track)[0] for track in (MICROPHONE, SYSTEM)]
    assert starts[0] == pytest.approx(starts[1], abs=0.75)
    assert capfd.readouterr() == ("", "")


def test_silence_is_reported_until_sound_comes(sound, record, tone, monkeypatch):
    monkeypatch.setattr(channel, "_FIRST_SILENCE_SECONDS", 0.3)
    running = record()
    eventually(lambda: running.warns("The microphone is silent. Check that it is not muted"))
    sound.speak(tone(400))
    eventually(lambda: not running.warns("The microphone"))
    running.stop()
    (warning,) = running.folder.details().warnings
    assert warning.startswith("System audio was silent throughout.")


def test_it_goes_on_through_an_unplugged_microphone_and_a_restarted_server(
    sound, record, tone, monkeypatch
):
    monkeypatch.setattr(channel, "_NOTED_GAP_SECONDS", 0)
    monkeypatch.setattr(channel, "_LONGEST_PAUSE_SECONDS", 0.5)
    running = record(microphone="Microphone")
    sound.unplug(sound.microphone)
    eventually(lambda: running.warns("The microphone is lost"))
    sound.play(tone(800))
    eventually(lambda: running.hears(800, SYSTEM))

    sound.stop()
    eventually(lambda: running.warns("System audio is lost"))
    sound.start()
    eventually(lambda: not running.warns("lost"))
    sound.speak(tone(400))
    eventually(lambda: running.hears(400, MICROPHONE))
    running.stop()
    assert not running.hears(800, MICROPHONE)
    assert running.times_of(400, MICROPHONE)[0] > running.times_of(800, SYSTEM)[0]
    assert "The microphone was lost from 0:00:" in running.folder.details().warnings[0]


@pytest.mark.parametrize("fallback", ["speakers", "air_at_microphone"])
def test_each_track_keeps_its_side_when_the_microphone_is_plugged_in_again(
    sound, record, tone, monkeypatch, fallback
):
    monkeypatch.setattr(channel, "_LONGEST_PAUSE_SECONDS", 0)
    feeds = Mock(wraps=channel.Feed)
    monkeypatch.setattr(channel, "Feed", feeds)
    running = record()
    sound.play(tone(800, 120))
    eventually(lambda: running.hears(800, SYSTEM))
    sound.unplug(sound.microphone)
    sound.pactl("set-default-source", f"{fallback}.monitor")
    sound.speak(tone(1200, 120))
    # A second try shows that the first has refused what was left.
    eventually(lambda: [own.args[0] for own in feeds.call_args_list].count(MICROPHONE) > 1)
    assert (running.warns("The microphone is lost"), running.hears(1200, MICROPHONE)) == (
        True,
        False,
    )

    sound.plug_in("microphone")
    sound.pactl("set-default-source", "microphone")
    sound.play(tone(400, 120))
    eventually(lambda: running.hears(1200, MICROPHONE) and running.hears(400, SYSTEM))
    assert (running.hears(800, MICROPHONE), running.hears(1200, SYSTEM)) == (False, False)


def test_a_named_microphone_is_kept_when_another_becomes_the_default(sound, record, tone):
    running = record(microphone="Microphone", system_audio="off")
    sound.plug_in("headset")
    sound.speak(tone(800, 120), "headset")
    sound.pactl("set-default-source", "headset")
    sound.speak(tone(400, 120))
    eventually(lambda: running.hears(400, MICROPHONE))
    assert not running.hears(800, MICROPHONE)


def test_it_follows_the_defaults_to_a_headset(sound, record, tone):
    running = record()
    sound.plug_in("headset")
    sound.pactl("load-module", "module-null-sink", "sink_name=earphones", "norewinds=1")
    sound.pactl("set-default-source", "headset")
    sound.pactl("set-default-sink", "earphones")
    sound.speak(tone(400, 120), "headset"), sound.play(tone(800, 120), "earphones")
    eventually(lambda: running.hears(400, MICROPHONE) and running.hears(800, SYSTEM))


def test_without_system_audio_it_records_the_microphone_and_says_so(
    sound, record, tone, tmp_path, monkeypatch
):
    (tmp_path / "alsa.conf").write_text("pcm.default { type pulse }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    running = record()
    sound.speak(tone(400))
    eventually(lambda: running.hears(400, MICROPHONE))
    assert running.folder.tracks() == [MICROPHONE]
    assert running.warns("Only the microphone is recorded")
    assert "libasound2-plugins" in running.folder.details().warnings[0]


def test_it_ends_with_the_call_but_not_with_a_moments_release(sound, record, monkeypatch):
    running = record(system_audio="off")
    zoom = sound.hold_microphone("ZOOM VoiceEngine")

    def has_noticed_release():
        nonlocal zoom
        until = running.seconds(MICROPHONE) + 1
        eventually(lambda: running.seconds(MICROPHONE) > until)
        zoom.kill()
        until += 2
        eventually(lambda: running.warns("let go") or running.seconds(MICROPHONE) > until)
        zoom = sound.hold_microphone("ZOOM VoiceEngine")
        return running.warns("let go")

    monkeypatch.setattr(watch, "GRACE_SECONDS", 1000)
    eventually(has_noticed_release)
    eventually(lambda: not running.warns("let go"))
    monkeypatch.setattr(watch, "GRACE_SECONDS", 0)
    assert running.why is None
    zoom.kill()
    assert eventually(lambda: running.why) == "The call is over."


@pytest.mark.parametrize("words", ["disk is", "nearly full", "slept for over", "longest length"])
def test_it_ends_by_itself_at_a_limit_and_says_why(sound, record, monkeypatch, words):
    running = record(in_person=True)
    eventually(lambda: running.seconds(MICROPHONE))
    if "disk" in words:
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    elif "full" in words:
        monkeypatch.setattr(TrackWriter, "write", Mock(side_effect=OSError(errno.ENOSPC, "")))
    elif "slept" in words:
        monkeypatch.setattr(clock, "now", lambda now=clock.now: now() + 3600)
    else:
        monkeypatch.setattr(recorder, "LONGEST_HOURS", 0)
    assert words in eventually(lambda: running.why)
    assert running.folder.details().warnings[-1] == running.why
    assert running.folder.tracks() == [MICROPHONE]
    assert running.seconds(MICROPHONE) < 600
    assert not listeners()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"microphone": "yeti"}, r"No device is called 'yeti'.*Set microphone.*'Microphone'"),
        ({"system_audio": "yeti"}, "Set system_audio to one of these"),
        ({"microphone": "off", "system_audio": "False"}, "nothing to record"),
        ({"detect_calls": "maybe"}, "on or off"),
    ],
)
def test_a_bad_setting_is_refused_and_leaves_nothing(sound, record, home, settings, words):
    with pytest.raises(BeckiError, match=words):
        record(**settings)
    assert (MeetingFolder.all(home), listeners()) == ([], [])


def test_the_loudspeakers_are_never_taken_for_a_missing_microphone(sound, record, home, capfd):
    sound.unplug(sound.microphone)
    sound.pactl("set-default-source", "speakers.monitor")
    with pytest.raises(BeckiError, match="There is no microphone"):
        record()
    sound.stop()
    with pytest.raises(BeckiError, match="There is no microphone"):
        record()
    assert (MeetingFolder.all(home), capfd.readouterr()) == ([], ("", ""))


def test_a_portaudio_that_hangs_is_given_up(record, tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("import time; time.sleep(1000)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(recorder, "OPEN_SECONDS", 0.5)
    with pytest.raises(BeckiError, match="does not answer"):
        record()
    assert not listeners()
