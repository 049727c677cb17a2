"""Logistic heads that say how likely a sentence is to be of each kind, or a name a person's."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from becki_core.model.kinds import Kind
from becki_server.language.embedder import Vectors

KINDS = (Kind.DECISION, Kind.DEAD_END, Kind.COMMITMENT, Kind.OPEN_LOOP)
WEIGHTS_PATH = Path(__file__).with_name("heads.npz")

Chances = dict[Kind, float]
Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class SentenceHeads:
    """Each matrix has a column per kind, and a row per feature, then per dimension, then a bias."""

    embedder_name: str
    feature_rows: Mapping[str, int]
    wording: Matrix
    meaning: Matrix
    # Names in lower case, and for those on neither list a weight per dimension, then a bias.
    people: frozenset[str]
    things: frozenset[str]
    naming: Matrix

    def by_wording(self, features: Mapping[str, float]) -> Chances:
        return _chances(self._logits(self.wording, features))

    def by_meaning(self, features: Mapping[str, float], vector: Vectors) -> Chances:
        dimensions = self.meaning[len(self.feature_rows) : -1]
        return _chances(self._logits(self.meaning, features) + vector @ dimensions)

    def of_person(self, vector: Vectors) -> float:
        return float(1 / (1 + np.exp(-(vector @ self.naming[:-1] + self.naming[-1]))))

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            embedder_name=self.embedder_name,
            features="\n".join(self.feature_rows),
            wording=self.wording.astype(np.float16),
            meaning=self.meaning.astype(np.float16),
            people="\n".join(sorted(self.people)),
            things="\n".join(sorted(self.things)),
            naming=self.naming,
        )

    def _logits(self, matrix: Matrix, features: Mapping[str, float]) -> Matrix:
        known = sorted(features.keys() & self.feature_rows.keys())
        values = np.array([features[name] for name in known], dtype=np.float32)
        logits: Matrix = values @ matrix[[self.feature_rows[name] for name in known]] + matrix[-1]
        return logits


@cache
def fitted_heads() -> SentenceHeads:
    with np.load(WEIGHTS_PATH) as saved:
        return SentenceHeads(
            str(saved["embedder_name"]),
            {name: row for row, name in enumerate(str(saved["features"]).split("\n"))},
            saved["wording"].astype(np.float32),
            saved["meaning"].astype(np.float32),
            frozenset(str(saved["people"]).split("\n")),
            frozenset(str(saved["things"]).split("\n")),
            saved["naming"],
        )


def _chances(logits: Matrix) -> Chances:
    return dict(zip(KINDS, (1 / (1 + np.exp(-logits))).tolist(), strict=True))
