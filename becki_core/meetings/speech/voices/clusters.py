"""Finds the voices among windows: too many at first, and then the most alike are joined."""

import numpy as np

from becki_core.meetings.speech.voices.encoder import Floats, unit

_MOST_VOICES = 50
_FIRST_GROUPS = 32
_FIRST_ROUNDS, _LATER_ROUNDS = 8, 2
# Groups of one voice differ by chance when they are short. At this length, half is believed.
_TRUSTED_SECONDS = 3
# One person's groups are seldom further apart than this, and two people's seldom closer.
_SAME_VOICE = 0.105
# Windows so alike hold the same words, said in the same way. Those within the reach overlap.
_SAME_WORDS, _OVERLAP_REACH = 0.95, 3
_BLOCK = 128


def find_voices(vectors: Floats, seconds: Floats, count: int | None) -> Floats:
    """A unit vector for each voice: at most `count`, or else as many as differ clearly.

    The windows are in the order of time.
    """
    fewest = min(count or 1, _MOST_VOICES)
    seeds = _spread_out(vectors, seconds, max(_FIRST_GROUPS, 2 * fewest))
    voices, _ = _settle(vectors, seconds, seeds, _FIRST_ROUNDS)
    seconds = seconds / _times_said(vectors, voices)
    voices, sizes = _settle(vectors, seconds, voices, _LATER_ROUNDS)
    while len(voices) > fewest:
        shared = np.outer(sizes, sizes) / np.add.outer(sizes, sizes)
        apart = (1 - voices @ voices.T) * shared / (shared + _TRUSTED_SECONDS)
        np.fill_diagonal(apart, np.inf)
        one, other = divmod(int(apart.argmin()), len(voices))
        if not count and apart[one, other] > _SAME_VOICE:
            break
        voices[one] = unit(voices[one] * sizes[one] + voices[other] * sizes[other])
        voices, sizes = _settle(vectors, seconds, np.delete(voices, other, axis=0), _LATER_ROUNDS)
    return voices


def _spread_out(vectors: Floats, seconds: Floats, count: int) -> Floats:
    """Windows far from those already picked are favoured, so that a rare voice gets a group."""
    chance = np.random.default_rng(0)
    picked = [int((vectors @ vectors.mean(axis=0)).argmax())]
    distances = np.full(len(vectors), np.inf)
    while len(picked) < min(count, len(vectors)):
        distances = np.minimum(distances, 1 - vectors @ vectors[picked[-1]])
        odds = np.maximum(distances, 1e-9) ** 2 * seconds
        picked.append(int(chance.choice(len(odds), p=odds / odds.sum())))
    return vectors[picked]


def _times_said(vectors: Floats, voices: Floats) -> Floats:
    """A phrase tells no more of a voice for coming often, and must not become one of its own.

    It is looked for in its group alone, which keeps a meeting of hours quick.
    """
    times = np.ones(len(vectors), np.float32)
    nearest = (vectors @ voices.T).argmax(axis=1)
    for group in np.unique(nearest):
        members = np.flatnonzero(nearest == group)
        theirs = vectors[members].T
        for block in np.split(members, range(_BLOCK, len(members), _BLOCK)):
            is_same = vectors[block] @ theirs > _SAME_WORDS
            is_near = np.abs(block[:, None] - members) <= _OVERLAP_REACH
            all_over, here = is_same.sum(axis=1), (is_same & is_near).sum(axis=1)
            times[block] = np.maximum(all_over, 1) / np.maximum(here, 1)
    return times


def _settle(vectors: Floats, seconds: Floats, voices: Floats, rounds: int) -> tuple[Floats, Floats]:
    """Rounds of k-means. Gives the voices that kept a window, and the seconds of each."""
    for _ in range(rounds):
        kept, nearest = np.unique((vectors @ voices.T).argmax(axis=1), return_inverse=True)
        members = np.zeros((len(kept), len(vectors)), np.float32)
        members[nearest, np.arange(len(vectors))] = seconds
        voices = unit(members @ vectors)
    return voices, members.sum(axis=1)
