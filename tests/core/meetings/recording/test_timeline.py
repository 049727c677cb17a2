"""Each piece of sound is a tenth of a second of its own number, so its place can be read back."""

import numpy as np
import pytest

from becki_core.meetings.recording.timeline import Timeline
from becki_core.meetings.tracks import RATE, TrackWriter, read_samples

PIECE = RATE // 10


@pytest.fixture
def record(tmp_path):
    def record(arrivals):
        writer = TrackWriter(tmp_path / "track.wav")
        timeline, most_held = Timeline(writer), 0
        for number, at in enumerate(arrivals, 1):
            timeline.add(np.full(PIECE, number, "<i2").tobytes(), at)
            most_held = max(most_held, number * PIECE - writer.samples)
        timeline.flush()
        writer.close()
        return np.round(read_samples(tmp_path / "track.wav", 0, writer.samples) * 32_768), most_held

    return record


def steady(start, end, speed=1.0):
    return [start + n / 10 / speed for n in range(1, round((end - start) * 10 * speed) + 1)]


def end_of(track, number):
    return (np.flatnonzero(track == number)[-1] + 1) / RATE


def test_a_late_device_starts_with_silence(record):
    track, _ = record(steady(0.15, 3.15))
    assert end_of(track, 1) == pytest.approx(0.25, abs=0.001)


def test_sound_that_was_held_up_is_neither_moved_nor_lost(record):
    burst = [6 + n / 1000 for n in range(40)]
    track, _ = record([*steady(0, 2), *burst, *steady(6, 8)])
    assert np.array_equal(track, np.arange(1, 81).repeat(PIECE))


@pytest.mark.parametrize("gap", [0.5, 600])
def test_a_gap_or_a_sleep_becomes_silence_where_it_was(record, gap):
    track, _ = record([*steady(0, 2), *steady(2 + gap, 5 + gap)])
    assert [end_of(track, 20), end_of(track, 21)] == pytest.approx([2, 2.1 + gap], abs=0.001)
    assert np.count_nonzero(track) == 50 * PIECE


@pytest.mark.parametrize("speed", [0.995, 1.005])
def test_a_device_whose_clock_drifts_stays_in_step(record, speed):
    arrivals = steady(0, 300, speed)
    track, _ = record(arrivals)
    for number in range(100, len(arrivals), 100):
        assert end_of(track, number) == pytest.approx(arrivals[number - 1], abs=0.25)
    assert np.bincount(track.astype(int))[1:].min() >= 0.99 * PIECE


def test_little_is_held_back_however_often_the_sound_breaks_off(record):
    _, most_held = record([n * 0.4 for n in range(1, 100)])
    assert most_held < RATE
