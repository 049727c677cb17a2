import hashlib
import tracemalloc
from functools import cache
from importlib.resources import files

import numpy as np
import pytest

from becki_core.meetings.speech.voices import Windows, embed_speech, split_voices
from becki_core.meetings.tracks import RATE
from tests.rig.speech import VOICES, silence, spoken

VENDOR = files("becki_core.meetings.speech.voices") / "vendor"
LINDA, JOHN, CORI = VOICES[:3]
QUEUE = "We should move the billing jobs to the new queue before the release."
LOGS = "I looked at the logs yesterday and nothing stood out."
CACHE = "Can somebody remind me why the cache was turned off?"
TALK = ((LINDA, QUEUE), (JOHN, LOGS), (CORI, CACHE), (JOHN, QUEUE), (LINDA, LOGS))


@cache
def meeting(*script, pause=0.3):
    """The sound, its spans of speech, its words, and the number of each word's speaker."""
    sound, spans, words, speakers = silence(1), [], [], []
    voices = list(dict.fromkeys(voice for voice, _ in script))
    for voice, text in script:
        own = spoken(text, voice)
        first, last = np.flatnonzero(np.abs(own) > 0.02)[[0, -1]]
        start = len(sound) / RATE
        spans.append((start, start + (last - first) / RATE))
        edges = np.linspace(*spans[-1], len(text.split()) + 1)
        words += zip(edges[:-1], edges[1:], text.split(), strict=True)
        speakers += [voices.index(voice)] * len(text.split())
        sound = np.concatenate([sound, own[first:last], silence(pause)])
    return sound, spans, words, speakers


@cache
def heard(*script):
    sound, spans, words, speakers = meeting(*script)
    return embed_speech(sound, spans, 0), words, speakers


def repeated(seconds):
    """The same talk again and again."""
    (times, vectors), words, speakers = heard(*TALK)
    starts = np.arange(0, seconds, times.max(), np.float32)
    long = Windows(np.vstack([times + at for at in starts]), np.tile(vectors, (len(starts), 1)))
    said = [(start + at, end + at, text) for at in starts for start, end, text in words]
    return long, said, speakers * len(starts)


def test_the_vendored_files_are_unmodified():
    lines = (VENDOR / "SHA256SUMS").read_text(encoding="utf-8").splitlines()
    assert {name: digest for digest, name in map(str.split, lines)} == {
        name: hashlib.sha256((VENDOR / name).read_bytes()).hexdigest()
        for name in ("resemblyzer.onnx", "LICENSE")
    }


def test_windows_overlap_and_cover_their_spans_in_the_time_of_the_meeting():
    sound, ((start, end),), _, _ = meeting((LINDA, QUEUE))
    times, vectors = embed_speech(sound, [(start, end)], 600)
    assert times.dtype == vectors.dtype == np.float32
    assert (times[0, 0], times[-1, 1]) == pytest.approx((600 + start, 600 + end), abs=0.02)
    assert (times[1:, 0] < times[:-1, 1]).all()
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(np.ones(len(times)), abs=1e-5)


def test_loudness_does_not_change_a_voice():
    sound, spans, _, _ = meeting((JOHN, LOGS))
    loud, quiet = (embed_speech(own, spans, 0).vectors for own in (sound, sound / 100))
    assert quiet == pytest.approx(loud, abs=1e-3)


@pytest.mark.parametrize("spans", [[], [(0, 2)], [(1, 1)], [(2, 1)], [(5, 9)]])
def test_silence_has_no_windows_and_its_words_one_speaker(spans):
    windows = embed_speech(silence(2), spans, 0)
    assert windows.times.shape == (0, 2)
    assert split_voices(windows, [(0, 1, "Hello"), (1, 2, "there.")], 2) == [0, 0]


@pytest.mark.parametrize("count", [3, None])
def test_each_word_goes_to_its_speaker(count):
    windows, words, speakers = heard(*TALK)
    assert split_voices(windows, words, count) == speakers


@pytest.mark.parametrize("voice", [LINDA, JOHN])
def test_one_reader_stays_one(voice):
    windows, words, _ = heard(*((voice, text) for text in (QUEUE, LOGS, "Sure.", CACHE)))
    assert set(split_voices(windows, words, None)) == {0}


@pytest.mark.parametrize("count", [2, None])
def test_a_reply_of_one_word_goes_to_its_speaker(count):
    script = (LINDA, QUEUE), (JOHN, "Sure."), (LINDA, CACHE), (JOHN, LOGS), (LINDA, "Sure.")
    windows, words, speakers = heard(*script)
    assert split_voices(windows, words, count) == speakers


def test_without_a_pause_the_voice_changes_where_the_sentence_ends():
    sound, spans, words, speakers = meeting(*TALK, pause=0)
    windows = embed_speech(sound, [(spans[0][0], spans[-1][1])], 0)
    assert split_voices(windows, words, 3) == speakers


def test_a_voice_without_words_takes_no_place_among_the_speakers():
    windows, words, speakers = heard(*TALK)
    kept = [(word, n // 2) for word, n in zip(words, speakers, strict=True) if n != 1]
    assert split_voices(windows, [word for word, _ in kept], 2) == [n for _, n in kept]


@pytest.mark.parametrize("count", [1, 2, 10_000])
def test_any_count_gives_at_most_so_many_speakers_in_order_and_always_the_same(count):
    windows, words, _ = heard(*TALK)
    speakers = split_voices(windows, words, count)
    assert len(speakers) == len(words)
    assert list(dict.fromkeys(speakers)) == list(range(max(speakers) + 1))
    assert min(count, 3) <= max(speakers) + 1 <= count
    assert split_voices(windows, words, count) == speakers


def test_no_words_one_word_and_words_far_from_any_window():
    windows, words, speakers = heard(*TALK)
    stray = (900, 900, "Bye.")
    assert split_voices(windows, [], 3) == []
    assert split_voices(windows, words[:1], 3) == split_voices(windows, [stray], 3) == [0]
    assert split_voices(windows, [*words, stray], 3) == [*speakers, speakers[-1]]


def test_phrases_that_come_again_and_again_do_not_become_speakers():
    windows, words, speakers = repeated(600)
    assert split_voices(windows, words, None) == speakers


def test_a_long_meeting_is_split_in_little_memory():
    long, said, speakers = repeated(1_800)
    tracemalloc.start()
    try:
        found = split_voices(long, said, 3)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert found == speakers
    # A table of every window against every other would not fit.
    assert peak < 3 * long.vectors.nbytes
