"""Fits review's heads: `python -m training.fit_review_heads CACHE CLONES`, with the `train` extra.

The examples in review_pairs/ are model-written and model-labelled. Each block opens with an older
statement; `+` marks what replaces it (in tasks.txt, what finishes it), `=` what repeats it and `-`
what leaves it standing. CLONES holds, as OWNER/NAME, the projects in repositories.txt, whose own
links between their decision records are the labels of the record head, with the model-labelled
successors in unlinked.txt.
"""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from becki_core.model.terms import index_terms
from becki_server.language.embedder import Embedder
from becki_server.language.inference import Inference
from becki_server.language.models import Models
from becki_server.language.paraphrase import Paraphrase
from becki_server.language.sentences import sentence_spans
from becki_server.language.topics import MAP_PATH
from becki_server.review.judges import finishing, standing
from becki_server.review.judges.heads import WEIGHTS_PATH, Features, Head
from becki_server.review.judges.records import Record, likest_earlier, record_features
from becki_server.review.judges.shelf import Card, Shelf
from becki_server.review.judges.statements import contenders, replacing_features
from training.review_pairs import records

EXAMPLES_FOLDER = Path(__file__).with_name("review_pairs")
INVERSE_PENALTIES = {"matter": 0.5, "replacing": 3.0, "finishing": 3.0, "record": 0.1}
LEAST = {
    "matter": 0.5,
    "replacing": 0.5,
    "finishing": finishing.LEAST_CHANCE,
    "record": standing.LEAST_FOR_RECORDS,
}
RIDGE = 0.3
FOLDS = 3
POOLS = 12
# A real vault holds several statements on a topic, and so must a pool.
SHARE_WITH_A_RIVAL = 0.35


class Topic(NamedTuple):
    older: str
    # Each with its mark.
    newer: list[tuple[str, str]]


class Example(NamedTuple):
    features: Features
    label: bool
    # Examples of one topic or project are held out together.
    group: int


def read_topics(*names: str) -> list[Topic]:
    texts = [(EXAMPLES_FOLDER / f"{name}.txt").read_text(encoding="utf-8") for name in names]
    blocks = [block.splitlines() for text in texts for block in text.strip().split("\n\n")]
    return [Topic(older, [(line[0], line[2:]) for line in newer]) for older, *newer in blocks]


def matter_examples(topics: Sequence[Topic], paraphrase: Paraphrase) -> Iterator[Example]:
    """Among a pool's statements, which is the one that a replacement replaces?"""
    chance = random.Random(0)
    for number in range(POOLS):
        pool = topics[number % FOLDS :: FOLDS]
        earlier = [(topic, topic.older) for topic in pool]
        for topic in pool:
            beside = [text for mark, text in topic.newer if mark == "-"]
            if beside and chance.random() < SHARE_WITH_A_RIVAL:
                earlier.append((topic, chance.choice(beside)))
        for topic in pool:
            mark, newer = chance.choice(topic.newer)
            others = [(own, text) for own, text in earlier if text != newer]
            for place, features in contenders(newer, [text for _, text in others], paraphrase):
                own, text = others[place]
                if own is not topic or (mark == "+" and text == topic.older):
                    yield Example(features, own is topic, number)


def replacing_examples(
    topics: Sequence[Topic], inference: Inference, paraphrase: Paraphrase
) -> Iterator[Example]:
    for group, (older, lines) in enumerate(topics):
        for mark, newer in lines:
            features = replacing_features(older, newer, inference.read(older, newer), paraphrase)
            yield Example(features, mark == "+", group)


def finishing_examples(inference: Inference) -> Iterator[Example]:
    for group, (older, lines) in enumerate(read_topics("tasks")):
        for mark, newer in lines:
            item, evidence = finishing.item_of(older), finishing.evidence_of(newer)
            if finishing.may_finish(item, evidence):
                features = finishing.finishing_features(item, evidence, inference)
                yield Example(features, mark == "+", group)


def record_examples(
    projects: Sequence[list[records.Record]], embedder: Embedder, paraphrase: Paraphrase
) -> Iterator[Example]:
    for group, project in enumerate(projects):
        found = {own.number + 1: own for own in project}
        shown = {
            row: Record(row, own.title, f"{own.title}\n{own.text}", own.occurred_at)
            for row, own in found.items()
        }
        shelf = shelf_of(list(shown.values()), embedder)
        for row, newer in found.items():
            for earlier in likest_earlier(shelf, row):
                older = found[earlier]
                linked = newer.number in older.superseded_by or older.number in newer.supersedes
                features = record_features(shown[earlier], shown[row], shelf, paraphrase)
                yield Example(features, linked, group)


def shelf_of(shown: Sequence[Record], embedder: Embedder) -> Shelf:
    vectors = embedder.embed_passages([own.text for own in shown])
    return Shelf(
        [
            Card(own.row, own.occurred_at, False, None, list(index_terms(own.text)), vector)
            for own, vector in zip(shown, vectors, strict=True)
        ],
        embedder.name,
    )


def fit_topic_map(
    projects: Sequence[list[records.Record]], embedder: Embedder, paraphrase: Paraphrase
) -> None:
    """Ridge regression. It leaves assorted.txt out, on which the hints are measured."""
    texts = [
        text
        for older, lines in read_topics("software", "everyday", "tasks")
        for text in (older, *(newer for _, newer in lines))
    ]
    for own in chain.from_iterable(projects):
        sentences = [own.text[start:end] for start, end in sentence_spans(own.text)]
        texts += [own.title, f"{own.title}\n{own.text}", *sentences[::3]]
    given = embedder.embed_passages(texts)
    wanted = np.array([paraphrase.vector(text) for text in texts])
    centre = given.mean(axis=0)
    given = given - centre
    spread = given.T @ given
    penalty = RIDGE * np.trace(spread) / len(spread) * np.eye(len(spread))
    matrix = np.linalg.solve(spread + penalty, given.T @ (wanted - wanted.mean(axis=0)))
    np.savez_compressed(MAP_PATH, centre=centre, matrix=matrix.astype(np.float16))


def fit(examples: Sequence[Example], inverse_penalty: float) -> Head:
    from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

    names = list(examples[0].features)
    inputs = np.array([[each.features[name] for name in names] for each in examples])
    model = LogisticRegression(C=inverse_penalty, max_iter=1_000)
    model.fit(inputs, [each.label for each in examples])
    weights = dict(zip(names, model.coef_[0].round(4).tolist(), strict=True))
    return Head(round(float(model.intercept_[0]), 4), weights)


def cross_validate(name: str, examples: Sequence[Example]) -> str:
    right = chosen = 0
    for fold in range(FOLDS):
        head = fit([own for own in examples if own.group % FOLDS != fold], INVERSE_PENALTIES[name])
        for own in examples:
            if own.group % FOLDS == fold and head.chance(own.features) >= LEAST[name]:
                right, chosen = right + own.label, chosen + 1
    true = sum(own.label for own in examples)
    return f"precision {right / max(chosen, 1):.2f}, recall {right / true:.2f} of {true}"


def main() -> None:
    models = Models(Path(sys.argv[1]))
    models.start()
    if not models.wait() or models.embedder is None:
        sys.exit(models.problem)
    paraphrase, inference = Paraphrase(models), Inference(models)
    topics = read_topics("software", "everyday", "assorted")
    projects = [records.read_project(Path(sys.argv[2]), name) for name in records.folders()]
    fit_topic_map(projects, models.embedder, paraphrase)
    heads = {}
    for name, found in {
        "matter": matter_examples(topics, paraphrase),
        "replacing": replacing_examples(topics, inference, paraphrase),
        "finishing": finishing_examples(inference),
        "record": record_examples(projects, models.embedder, paraphrase),
    }.items():
        examples = list(found)
        heads[name] = asdict(fit(examples, INVERSE_PENALTIES[name]))
        print(f"{name}: {len(examples)} examples; held out, {cross_validate(name, examples)}")
    WEIGHTS_PATH.write_text(json.dumps(heads, indent=1) + "\n", encoding="utf-8")
    models.close()


if __name__ == "__main__":
    main()
