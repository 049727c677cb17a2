"""Fits the sentence heads: `python -m training.fit_sentence_heads CACHE CLONES`.

It needs the `train` extra, and in CLONES the repositories that commit_labels/ names. The examples
in sentences/ and names/ are model-written and model-labelled, one to a line. A file of sentences is
named for its kind, or `none`. `.in_revert` marks those from a commit that reverts another, and
`.in_note` those from a note or a conversation.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from becki_server.extraction.written.commit_features import commit_features
from becki_server.extraction.written.declarations import note_features
from becki_server.extraction.written.features import Features
from becki_server.extraction.written.heads import KINDS, WEIGHTS_PATH, Matrix, SentenceHeads
from becki_server.extraction.written.judging import embedded_text, is_statement
from becki_server.extraction.written.prose import commit_sentences
from becki_server.language.embedder import Embedder
from becki_server.language.models import Models
from training.labelled_commits import read_labelled_commits, sentence_digest

FOLDER = Path(__file__).parent
WRITTEN = "written"
INVERSE_PENALTY = 0.7
# e5's vectors lie close together, so unscaled they would count for little beside the cues.
VECTOR_GAIN = 4.0
WEIGHT_OF_WRITTEN = 0.5
WEIGHT_OF_NOTE = 2.0
# A sentence that supports a decision is no decision itself, but taking it for one does little harm.
WEIGHT_BESIDE_POSITIVE = 0.3


@dataclass(frozen=True)
class Example:
    label: str
    text: str
    features: Features
    origin: str = WRITTEN
    weight: float = 1.0
    labels_beside: frozenset[str] = frozenset()


def written_examples() -> Iterator[Example]:
    for path in sorted(FOLDER.glob("sentences/*.txt")):
        label = path.name.partition(".")[0]
        for line in path.read_text(encoding="utf-8").splitlines():
            if ".in_note" in path.suffixes:
                yield Example(label, line, note_features(line), weight=WEIGHT_OF_NOTE)
                continue
            subject = 'Revert "Change it"' if ".in_revert" in path.suffixes else "Change it"
            is_subject = subject == "Change it" and not line.endswith(".")
            message = line if is_subject else f"{subject}\n\n{line}"
            sentences = commit_sentences(message)
            features = commit_features(message, sentences)[-1]
            yield Example(label, sentences[-1].text, features, weight=WEIGHT_OF_WRITTEN)


def real_examples(clones: Path) -> Iterator[Example]:
    for repository, message, labels in read_labelled_commits(clones):
        sentences = commit_sentences(message)
        beside = frozenset(labels.values())
        for sentence, features in zip(sentences, commit_features(message, sentences), strict=True):
            label = labels.get(sentence_digest(sentence.text))
            if label and is_statement(sentence.text):
                yield Example(label, sentence.text, features, repository, labels_beside=beside)


def fit(examples: list[Example], embedder: Embedder) -> SentenceHeads:
    from scipy import sparse  # type: ignore[import-untyped]

    rows = {name: row for row, name in enumerate(common_features(examples))}
    wording = sparse.lil_array((len(examples), len(rows)))
    for number, example in enumerate(examples):
        known = sorted(example.features.keys() & rows.keys())
        wording[number, [rows[name] for name in known]] = [example.features[own] for own in known]
    vectors = embedder.embed_passages([embedded_text(each.text) for each in examples])
    centre = vectors.mean(axis=0)

    both = sparse.hstack([wording, sparse.csr_array((vectors - centre) * VECTOR_GAIN)])
    meaning = fit_matrix(both.tocsr(), examples)
    # Fold the gain and the centre into the weights, which then read plain vectors.
    meaning[len(rows) : -1] *= VECTOR_GAIN
    meaning[-1] -= centre @ meaning[len(rows) : -1]

    people, things = (read_names(name) for name in ("people", "things"))
    names = embedder.embed_passages([*people, *things])
    is_person = [number < len(people) for number in range(len(names))]
    return SentenceHeads(
        embedder.name,
        rows,
        fit_matrix(wording.tocsr(), examples),
        meaning,
        frozenset(name.casefold() for name in people),
        frozenset(name.casefold() for name in things),
        fit_head(names, is_person, inverse_penalty=50),
    )


def common_features(examples: list[Example]) -> list[str]:
    """A phrase that only one repository uses tells of its topic, or of its people."""
    counts = Counter(name for example in examples for name in example.features)
    origins = defaultdict(set)
    for example in examples:
        for name in example.features:
            origins[name].add(example.origin)
    return sorted(
        name
        for name, own in origins.items()
        if len(own) > 1 or (WRITTEN in own and counts[name] > 1)
    )


def read_names(name: str) -> list[str]:
    return (FOLDER / "names" / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def fit_matrix(inputs: Any, examples: list[Example]) -> Matrix:
    columns = []
    for kind in KINDS:
        numbers, answers, weights = zip(*lessons(kind, examples), strict=True)
        columns.append(fit_head(inputs[list(numbers)], answers, weights))
    return np.array(columns, dtype=np.float32).T


def lessons(kind: str, examples: list[Example]) -> Iterator[tuple[int, bool, float]]:
    """An example's number, its answer and its weight. A doubtful one teaches both answers."""
    for number, example in enumerate(examples):
        if example.label == f"{kind}?":
            yield from ((number, answer, example.weight / 2) for answer in (True, False))
        elif example.label != kind and kind in example.labels_beside:
            yield number, False, WEIGHT_BESIDE_POSITIVE
        else:
            yield number, example.label == kind, example.weight


def fit_head(
    inputs: Any,
    answers: Sequence[bool],
    weights: Sequence[float] | None = None,
    inverse_penalty: float = INVERSE_PENALTY,
) -> Matrix:
    from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

    head = LogisticRegression(C=inverse_penalty, solver="liblinear", intercept_scaling=10, tol=1e-3)
    head.fit(inputs, answers, sample_weight=weights)
    return np.array([*head.coef_[0], *head.intercept_], dtype=np.float32)


def main() -> None:
    cache, clones = map(Path, sys.argv[1:])
    examples = [*written_examples(), *real_examples(clones)]
    models = Models(cache)
    models.start()
    models.wait()
    models.close()
    if models.embedder is None:
        sys.exit(models.problem)
    fit(examples, models.embedder).save(WEIGHTS_PATH)
    print(f"Fitted {WEIGHTS_PATH.name} on {len(examples)} sentences.")


if __name__ == "__main__":
    main()
