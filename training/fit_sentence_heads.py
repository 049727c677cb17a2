"""Fits the commit heads: `python training/fit_sentence_heads.py CACHE`, with the `train` extra.

The examples in sentences/ are model-written and model-labelled, one to a line. A file is
named for its kind, or `none`; `.in_revert` marks sentences from a commit that reverts another.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from becki_server.extraction.sentence_features import bare_sentence, sentence_features
from becki_server.extraction.sentence_heads import KINDS, WEIGHTS_PATH, Matrix, SentenceHeads
from becki_server.language.embedder import Embedder
from becki_server.language.models import Models

EXAMPLES_FOLDER = Path(__file__).with_name("sentences")
INVERSE_PENALTY = 4.0
# e5's vectors lie close together, so unscaled they would count for little beside the cues.
VECTOR_GAIN = 4.0


@dataclass(frozen=True)
class Example:
    label: str
    text: str
    in_revert: bool


def read_examples() -> list[Example]:
    return [
        Example(path.name.partition(".")[0], line, ".in_revert" in path.suffixes)
        for path in sorted(EXAMPLES_FOLDER.glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]


def fit(examples: list[Example], embedder: Embedder) -> SentenceHeads:
    features = [sentence_features(each.text, in_revert=each.in_revert) for each in examples]
    rows = {name: row for row, name in enumerate(sorted(set().union(*features)))}
    wording = np.zeros((len(examples), len(rows)), dtype=np.float32)
    for number, values in enumerate(features):
        wording[number, [rows[name] for name in values]] = list(values.values())
    vectors = embedder.embed_passages([bare_sentence(each.text) for each in examples])
    centre = vectors.mean(axis=0)
    labels = [each.label for each in examples]

    meaning = fit_matrix(np.hstack([wording, (vectors - centre) * VECTOR_GAIN]), labels)
    # Fold the gain and the centre into the weights, which then read plain vectors.
    meaning[len(rows) : -1] *= VECTOR_GAIN
    meaning[-1] -= centre @ meaning[len(rows) : -1]
    return SentenceHeads(embedder.name, rows, fit_matrix(wording, labels), meaning)


def fit_matrix(inputs: Matrix, labels: list[str]) -> Matrix:
    from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

    columns = []
    for kind in KINDS:
        head = LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", intercept_scaling=10)
        head.fit(inputs, [label == kind for label in labels])
        columns.append([*head.coef_[0], *head.intercept_])
    return np.array(columns, dtype=np.float32).T


def main() -> None:
    models = Models(Path(sys.argv[1]))
    models.start()
    models.wait()
    models.close()
    if models.embedder is None:
        sys.exit(models.problem)
    examples = read_examples()
    fit(examples, models.embedder).save(WEIGHTS_PATH)
    print(f"Fitted {WEIGHTS_PATH.name} on {len(examples)} sentences.")


if __name__ == "__main__":
    main()
