"""How much speech goes to the wrong speaker, in audio files with an RTTM file beside each.

Usage: python -m benchmarks.speakers [--no-count] FILE...

Only speech of one person at a time is scored. `wrong` is a share of what lies inside turns, with
the best pairing of speakers, and `uncovered` is the share that lies outside them.
"""

import argparse
from pathlib import Path

import numpy as np

from becki_core.model.text import decode_text
from tests.rig.installation import Installation
from tests.rig.places import CACHE, reachable_folder

Turn = tuple[str, float, float]

STEPS_PER_SECOND = 100


def read_rttm(path: Path) -> list[Turn]:
    lines = map(str.split, decode_text(path.read_bytes()).splitlines())
    return [
        (line[7], float(line[3]), float(line[3]) + float(line[4]))
        for line in lines
        if line[:1] == ["SPEAKER"]
    ]


def activity(turns: list[Turn], seconds: float) -> np.ndarray:
    """A row for each speaker, true while they speak."""
    speakers = sorted({speaker for speaker, _, _ in turns})
    rows = np.zeros((len(speakers), round(seconds * STEPS_PER_SECOND)), bool)
    for speaker, *times in turns:
        start, end = (round(time * STEPS_PER_SECOND) for time in times)
        rows[speakers.index(speaker), start:end] = True
    return rows


def most_shared(shared: np.ndarray) -> int:
    """The greatest sum of entries of which no two have the same row or column."""
    best = {frozenset(): 0}
    for row in shared if len(shared) > shared.shape[1] else shared.T:
        for taken, total in list(best.items()):
            for column in set(np.flatnonzero(row)) - taken:
                more = taken | {column}
                best[more] = max(best.get(more, 0), total + row[column])
    return max(best.values())


def score(reference: list[Turn], turns: list[Turn]) -> tuple[float, float]:
    """The wrong and the uncovered share."""
    seconds = max(end for _, _, end in reference)
    true, found = activity(reference, seconds), activity(turns, seconds)
    alone = true.sum(axis=0) == 1
    covered = alone & found.any(axis=0)
    right = most_shared((true & alone).astype(int) @ found.T)
    return (covered.sum() - right) / max(covered.sum(), 1), 1 - covered.sum() / alone.sum()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--no-count", action="store_true", help="let Becki count the speakers")
    given = parser.parse_args()
    references = {}
    for path in given.files:
        rttm = path.with_suffix(".rttm")
        references[path] = rttm.is_file() and read_rttm(rttm)
        if not references[path]:
            parser.error(f"{rttm} is missing or has no SPEAKER line")
    with reachable_folder() as folder, Installation(folder) as becki:
        becki.env["BECKI_CACHE"] = str(CACHE)
        for path, reference in references.items():
            count = len({speaker for speaker, _, _ in reference})
            options = [] if given.no_count else ["--speakers", str(count)]
            said = becki.json("meeting", "transcribe", path.resolve(), *options)
            turns = [(own["speaker"], own["start"], own["end"]) for own in said["turns"]]
            wrong, uncovered = score(reference, turns)
            print(
                f"{path.name}: wrong {wrong:.1%}, uncovered {uncovered:.1%},",
                f"{len({speaker for speaker, _, _ in turns})} of {count} speakers",
            )


if __name__ == "__main__":
    main()
