"""The logistic heads that say what a remark is. CREDITS.md says what they were fitted on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from becki_core.model.kinds import Kind
from becki_server.extraction.meetings.features import wording_features

KINDS = (Kind.DECISION, Kind.COMMITMENT, Kind.DEAD_END, Kind.OPEN_LOOP)
# The column after the kinds is for the running of the meeting: "I'll share my screen".
MECHANICS = len(KINDS)
DISCUSSED_KINDS = KINDS[:2]
WEIGHTS_PATH = Path(__file__).with_name("heads.npz")

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class MeetingHeads:
    """Each matrix has a column per head, a row per input, and a last row of biases."""

    embedder_name: str
    vocabulary: frozenset[str]
    feature_rows: Mapping[str, int]
    # For what is plainly spoken: from wording, and from wording followed by a vector.
    plain: Matrix
    meaning: Matrix
    # For what emerges from a long discussion: from wording, and then from context.
    discussion: Matrix
    context: Matrix

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            embedder_name=self.embedder_name,
            vocabulary=" ".join(sorted(self.vocabulary)),
            features="\n".join(self.feature_rows),
            plain=self.plain.astype(np.float16),
            meaning=self.meaning.astype(np.float16),
            discussion=self.discussion.astype(np.float16),
            context=self.context,
        )


@cache
def fitted_heads() -> MeetingHeads:
    with np.load(WEIGHTS_PATH) as saved:
        return MeetingHeads(
            str(saved["embedder_name"]),
            frozenset(str(saved["vocabulary"]).split()),
            {name: row for row, name in enumerate(str(saved["features"]).split("\n"))},
            *(
                saved[name].astype(np.float32)
                for name in ("plain", "meaning", "discussion", "context")
            ),
        )


def active_rows(general: Sequence[str], feature_rows: Mapping[str, int]) -> list[int]:
    return sorted(feature_rows[name] for name in wording_features(general) if name in feature_rows)


def row_value(rows: Sequence[int]) -> float:
    """What each active feature counts for: less in a long remark, which has many."""
    return float(max(len(rows), 1) ** -0.25)


def wording_logits(matrix: Matrix, remarks: Sequence[list[int]]) -> Matrix:
    sums = [matrix[rows].sum(axis=0) * row_value(rows) + matrix[-1] for rows in remarks]
    return np.array(sums, dtype=np.float32).reshape(len(remarks), matrix.shape[1])
