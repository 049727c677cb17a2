"""Whether ten times the input costs each reader and text pass about ten times the CPU time.

Usage: python -m benchmarks.scaling [NAME...] [--characters N] [--words]

Each gets ordinary input, and then awkward runs: alone, and in the place of a writer's own words.
With --words, also a run of each word of its own format.
"""

import argparse
import gc
import json
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from becki_core.model.errors import BeckiError
from tests.rig.samples import SAMPLES, SLOT, Sample
from tests.rig.text_passes import PASSES, PROSE

MOST_RATIO = 20
# Below this, the ratio tells of the clock and the caches.
NOTICEABLE_SECONDS = 0.02
MOST_SECONDS = 5
TRIES = 3
RUNS = [
    *"a1 \n\t[({<\"'`\\*#-.:/@汇",
    "a ",
    "a\n",
    "a.",
    "a. ",
    "aB",
    "- ",
    "> ",
    "[a](",
    "e\u0301",
]

Maker = Callable[[int], str]


class OutOfTimeError(BaseException):
    """Not an Exception, which a reader may catch."""


def ordinary(sample: Sample, size: int) -> str:
    return sample.text(max(size // len(sample.body), 1))


def run_of(unit: str, size: int) -> str:
    return unit * (size // len(unit))


def within(sample: Sample, unit: str, size: int) -> str:
    run = run_of(unit, size)
    if ".json" in sample.name:
        run = json.dumps(run, ensure_ascii=False)[1:-1]
    # The last, which is in the body.
    before, _, after = sample.text(1).rpartition(SLOT)
    return before + run + after


def shapes(sample: Sample, has_words: bool) -> Iterator[tuple[str, Maker]]:
    yield "ordinary", partial(ordinary, sample)
    yield "on one line", lambda size: ordinary(sample, size).replace("\n", " ")
    words = dict.fromkeys(sample.text(1).split() if has_words else [])
    for unit in [*RUNS, *(word + gap for word in words for gap in ("", " ", "\n"))]:
        yield f"all {unit!r}", partial(run_of, unit)
        yield f"{unit!r} within", partial(within, sample, unit)


def seconds(read: Callable[[str], object], text: str) -> float:
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    started = time.thread_time()
    try:
        with suppress(BeckiError):
            read(text)
        return time.thread_time() - started
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def compare(read: Callable[[str], object], make: Maker, size: int) -> tuple[float, float]:
    """The ratio, and the larger input's time. A doubtful one is measured again."""
    texts = make(size // 10), make(size)
    small = large = float("inf")
    for _ in range(TRIES):
        small, large = min(small, seconds(read, texts[0])), min(large, seconds(read, texts[1]))
        if large < NOTICEABLE_SECONDS or large < small * MOST_RATIO * 0.7:
            break
    return large / small, large


def measure(
    sample: Sample, read: Callable[[str], object], size: int, has_words: bool
) -> tuple[int, int]:
    """How many shapes were tried, and how many missed."""
    seconds(read, sample.text())
    timed, misses = {}, []
    for shape, make in shapes(sample, has_words):
        try:
            ratio, large = timed[shape] = compare(read, make, size)
        except (Exception, OutOfTimeError) as error:
            misses.append(f"{shape}: {type(error).__name__}")
            continue
        if ratio > MOST_RATIO and large >= NOTICEABLE_SECONDS:
            misses.append(f"{shape}: {ratio:.0f} times, {large:.2f} s")
    ratio, large = timed.get("ordinary", (0, 0))
    slowest = max(timed, key=lambda shape: timed[shape][1])
    print(
        f"{sample.name:18} ordinary {ratio:4.1f} times, {large * 1000:4.0f} ms;"
        f" slowest {timed[slowest][1] * 1000:4.0f} ms, {slowest}",
        *(f"\n  MISSED {miss}" for miss in misses),
        flush=True,
    )
    return len(list(shapes(sample, has_words))), len(misses)


def time_out(*_: object) -> None:
    raise OutOfTimeError


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--characters", type=int, default=50_000, help="of the larger input")
    parser.add_argument("--words", action="store_true")
    arguments = parser.parse_args()
    signal.signal(signal.SIGVTALRM, time_out)
    # Or a full collection of the imports is charged to whichever input it falls on.
    gc.freeze()
    with tempfile.TemporaryDirectory() as folder:
        subjects = [
            (own, lambda text, own=own: own.read(Path(folder), text.encode()))
            for own in SAMPLES.values()
        ]
        prose = PROSE.replace("Redis", SLOT)
        subjects += [(Sample(name, read, "", prose), read) for name, read in PASSES.items()]
        counts = [
            measure(sample, read, arguments.characters, arguments.words)
            for sample, read in subjects
            if sample.name in (arguments.names or [sample.name])
        ]
    tried, missed = map(sum, zip(*counts, strict=True))
    print(f"{missed} of {tried:,} shapes, over {len(counts)} readers and passes, missed")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
