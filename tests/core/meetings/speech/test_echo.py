import numpy as np
import pytest

from becki_core.meetings.speech.echo import unechoed_words, without_echo
from becki_core.meetings.speech.words import Word
from becki_core.meetings.tracks import RATE
from tests.rig.speech import mixed, spoken

PLAN = "We will move the meeting to Monday morning. The budget stays the same for now."


def in_a_room(sound, decibels):
    """Distorted by a small loudspeaker, and ringing for a third of a second."""
    ringing = np.random.default_rng(0).normal(size=5_000) * np.exp(-np.arange(5_000) / 700) / 25
    ringing[0] = 1
    echo = np.convolve(np.tanh(2 * sound), ringing)
    return echo * sound.std() / echo.std() * 10 ** (decibels / 20)


def energy(sound, start, end):
    return (sound[round(start * RATE) : round(end * RATE)] ** 2).sum()


def timed(text, start):
    return [Word(start + n / 3, start + (n + 1) / 3, f" {w}") for n, w in enumerate(text.split())]


@pytest.mark.parametrize(("decibels", "late"), [(-10, 0.02), (-10, 0.3), (-25, 0.15)])
def test_the_echo_goes_and_the_users_voice_stays(decibels, late):
    system, own = spoken(PLAN, "john"), spoken("I will send the report on Friday.")
    microphone = mixed((late, in_a_room(system, decibels)), (3, own))

    left = without_echo(microphone, system)

    assert energy(left, 0, 2.6) < energy(microphone, 0, 2.6) / 100
    assert energy(left, 3, 6) > energy(own, 0, 3) * 0.7


def test_with_headphones_even_the_same_words_a_second_later_are_left_alone():
    system = spoken(PLAN, "john")
    microphone = mixed((1, system))

    assert np.array_equal(without_echo(microphone, system), microphone)


def test_misheard_echo_is_dropped_from_the_words_and_the_users_own_are_kept():
    system = timed("We will move the meeting to Monday morning.", 10)
    before, after = timed("Go on.", 9), timed("That suits me.", 13)
    echo = timed("we will prove the meeting two Monday morning", 10.2)

    assert unechoed_words(before + echo + after, system) == before + after


@pytest.mark.parametrize(("said", "start"), [("Monday at nine then", 11), ("Monday", 10)])
def test_repeating_or_agreeing_is_no_echo(said, start):
    own = timed(said, start)

    assert unechoed_words(own, timed("Monday at nine then", 10)) == own
