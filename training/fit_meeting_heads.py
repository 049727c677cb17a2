"""Fits the meeting heads: `python -m training.fit_meeting_heads CACHE AMI`, with the `train` extra.

The examples in meeting_turns/ are model-written and model-labelled, one to a line, in a file named
for their kind. vocabulary.txt lists the only words that the heads may see; the rest are masked.

AMI is the AMI Meeting Corpus as gzipped JSON lines: `{meeting, utterances: [{speaker, text}],
decisions, actions}`, each item being `{utterances: [index]}`. With `--cross-validate`, nothing is
saved, and each series of meetings is scored by heads fitted without it.
"""

import argparse
import gzip
import json
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from becki_core.model.kinds import Kind
from becki_server.extraction.finding import Turn
from becki_server.extraction.meetings.context import context_features
from becki_server.extraction.meetings.features import wording_features
from becki_server.extraction.meetings.findings import findings_of
from becki_server.extraction.meetings.heads import (
    DISCUSSED_KINDS,
    KINDS,
    WEIGHTS_PATH,
    Matrix,
    MeetingHeads,
    active_rows,
    row_value,
    wording_logits,
)
from becki_server.extraction.meetings.meeting import Meeting
from becki_server.extraction.meetings.scores import FEWEST_WORDS, embedded_text
from becki_server.extraction.meetings.speech import tidy
from becki_server.language.embedder import Embedder
from becki_server.language.models import Models

EXAMPLES_FOLDER = Path(__file__).with_name("meeting_turns")
LABELS = (*KINDS, "mechanics", "none")
FOLDS = 5
FEWEST_USES = 8
# An entry this many utterances from an annotator's link is right.
NEAR = 2
# AMI's unlinked talk teaches what loose speech is like, but holds real items too.
LOOSE_TALK_WEIGHT = 0.05
# e5's vectors lie close together, so unscaled they would count for little beside the wording.
VECTOR_GAIN = 4.0


@dataclass(frozen=True)
class Annotated:
    name: str
    meeting: Meeting
    # For each kind, each item's turns.
    items: dict[Kind, list[list[int]]]

    def links(self, kind: Kind) -> NDArray[np.float64]:
        """Each remark's weight as an example of this kind: less if its item has many, 0 if none."""
        weights = {turn: len(item) ** -0.5 for item in self.items[kind] for turn in item}
        return np.array(
            [
                max(weights.get(turn, 0) for turn in range(remark.turn, remark.last_turn + 1))
                for remark in self.meeting.remarks
            ]
        )


def read_vocabulary() -> frozenset[str]:
    return frozenset((EXAMPLES_FOLDER / "vocabulary.txt").read_text(encoding="utf-8").split())


def read_examples() -> list[tuple[str, str]]:
    return [
        (label, tidy(line))
        for label in LABELS
        for line in (EXAMPLES_FOLDER / f"{label}.txt").read_text(encoding="utf-8").splitlines()
    ]


def read_corpus(path: Path) -> list[Annotated]:
    vocabulary = read_vocabulary()
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [
            Annotated(
                each["meeting"],
                Meeting([Turn(u["speaker"], u["text"]) for u in each["utterances"]], vocabulary),
                {
                    kind: [item["utterances"] for item in each[key] if item["utterances"]]
                    for kind, key in zip(DISCUSSED_KINDS, ("decisions", "actions"), strict=True)
                },
            )
            for each in map(json.loads, lines)
        ]


class Fitter:
    def __init__(self, corpus: list[Annotated], embedder: Embedder) -> None:
        self.embedder_name, self.vocabulary = embedder.name, read_vocabulary()
        labels, texts = zip(*read_examples(), strict=True)
        nobody = Meeting([], self.vocabulary)
        written = [nobody.wording(text).general for text in texts]
        spoken = {each.name: [said.general for said in each.meeting.wordings] for each in corpus}
        uses = Counter(
            name for said in spoken.values() for words in said for name in wording_features(words)
        )
        names = {name for name, count in uses.items() if count >= FEWEST_USES}
        names.update(*map(wording_features, written))
        self.feature_rows = {name: row for row, name in enumerate(sorted(names))}
        self.labels = np.array(labels)
        self.vectors = embedder.embed_passages([embedded_text(text) for text in texts])
        self.written = [active_rows(words, self.feature_rows) for words in written]
        self.spoken = {
            name: [active_rows(words, self.feature_rows) for words in said]
            for name, said in spoken.items()
        }

    def fit(self, corpus: list[Annotated]) -> MeetingHeads:
        return MeetingHeads(
            self.embedder_name,
            self.vocabulary,
            self.feature_rows,
            self._plain(corpus),
            self._meaning(),
            self._discussion(corpus),
            self._context(corpus),
        )

    def _plain(self, corpus: list[Annotated]) -> Matrix:
        loose = [self.spoken[each.name][at] for each in corpus for at in _loose_talk(each)]
        inputs = self._sparse(self.written + loose)
        labels = np.concatenate([self.labels, np.full(len(loose), "none")])
        columns = []
        for label in LABELS[:-1]:
            # Much of that talk is mechanics, so it says little against them.
            weight = LOOSE_TALK_WEIGHT / (10 if label == "mechanics" else 1)
            weights = np.concatenate([np.ones(len(self.labels)), np.full(len(loose), weight)])
            columns.append(_fit_head(inputs, labels == label, weights, 4.0))
        return np.column_stack(columns)

    def _meaning(self) -> Matrix:
        """Fitted on the written examples alone, as a vector would give AMI's topic away."""
        from scipy.sparse import hstack  # type: ignore[import-untyped]

        centre, first = self.vectors.mean(axis=0), len(self.feature_rows)
        inputs = hstack([self._sparse(self.written), (self.vectors - centre) * VECTOR_GAIN]).tocsr()
        matrix = np.column_stack(
            [_fit_head(inputs, self.labels == label, None, 6.0) for label in LABELS[:-1]]
        )
        # Fold the gain and the centre into the weights, which then read plain vectors.
        matrix[first:-1] *= VECTOR_GAIN
        matrix[-1] -= centre @ matrix[first:-1]
        return matrix

    def _discussion(self, corpus: list[Annotated]) -> Matrix:
        columns = []
        for kind, inverse_penalty in zip(DISCUSSED_KINDS, (0.08, 0.2), strict=True):
            rows, weights = list(self.written), [np.full(len(self.written), 0.5)]
            right = [self.labels == kind]
            for each in (each for each in corpus if each.items[kind]):
                full = np.flatnonzero(_is_full(each))
                links = each.links(kind)[full]
                rows += [self.spoken[each.name][at] for at in full]
                right.append(links > 0)
                weights.append(np.where(links > 0, 4 * links, 1))
            labels, weighed = np.concatenate(right), np.concatenate(weights)
            columns.append(_fit_head(self._sparse(rows), labels, weighed, inverse_penalty))
        return np.column_stack(columns)

    def _context(self, corpus: list[Annotated]) -> Matrix:
        """Fitted on logits for meetings that the wording heads had not seen, as in use."""
        features = {}
        for rest, held_out in _folds(corpus):
            discussion = self._discussion(rest)
            for each in held_out:
                logits = wording_logits(discussion, self.spoken[each.name])
                features[each.name] = context_features(each.meeting, logits)[_is_full(each)]
        columns = []
        for kind in DISCUSSED_KINDS:
            linked = [each for each in corpus if each.items[kind]]
            inputs = np.vstack([features[each.name] for each in linked])
            links = np.concatenate([each.links(kind)[_is_full(each)] for each in linked])
            centre, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-3
            weights = np.where(links > 0, 1.4 * links, 0.4)
            head = _fit_head((inputs - centre) / spread, links > 0, weights, 0.008)
            head[:-1] /= spread
            head[-1] -= centre @ head[:-1]
            columns.append(head)
        return np.column_stack(columns)

    def _sparse(self, remarks: list[list[int]]) -> Any:
        from scipy.sparse import csr_matrix

        lengths = [len(rows) for rows in remarks]
        values = np.repeat([row_value(rows) for rows in remarks], lengths)
        parts = (values, np.concatenate(remarks).astype(int), np.cumsum([0, *lengths]))
        return csr_matrix(parts, shape=(len(remarks), len(self.feature_rows)))


def cross_validate(corpus: list[Annotated], embedder: Embedder) -> None:
    """Each item credits one entry. Meetings without a linked item of a kind do not count for it."""
    fitter, count = Fitter(corpus, embedder), Counter[tuple[Kind, str]]()
    for rest, held_out in _folds(corpus):
        heads = fitter.fit(rest)
        for each in held_out:
            found = findings_of(each.meeting, heads, embedder)
            for kind in (kind for kind in DISCUSSED_KINDS if each.items[kind]):
                turns = [turn for turn, finding in found if finding.kind == kind]
                count[kind, "items"] += len(each.items[kind])
                count[kind, "found"] += len(turns)
                count[kind, "right"] += count_right(turns, each.items[kind])
    for kind in DISCUSSED_KINDS:
        right, found_count, items = (count[kind, name] for name in ("right", "found", "items"))
        print(f"{kind}: precision {right / found_count:.2f}, recall {right / items:.2f} of {items}")


def count_right(turns: list[int], items: list[list[int]]) -> int:
    left = list(items)
    for turn in turns:
        if item := next((its for its in left if any(abs(turn - at) <= NEAR for at in its)), None):
            left.remove(item)
    return len(items) - len(left)


def _folds(corpus: list[Annotated]) -> list[tuple[list[Annotated], list[Annotated]]]:
    """The same four people hold a series' meetings, so a series stays together."""
    series = sorted({each.name[:-1] for each in corpus})
    return [
        (
            [each for each in corpus if each.name[:-1] not in series[fold::FOLDS]],
            [each for each in corpus if each.name[:-1] in series[fold::FOLDS]],
        )
        for fold in range(FOLDS)
    ]


def _loose_talk(each: Annotated) -> list[int]:
    """Remarks that are away from every link. Those that name somebody too often assign work."""
    linked = {turn for items in each.items.values() for item in items for turn in item}
    return [
        at
        for at, said in enumerate(each.meeting.wordings)
        if len(said.words) >= FEWEST_WORDS
        and "<person>" not in said.words
        and linked.isdisjoint(each.meeting.remarks[at].turn + np.arange(-NEAR, NEAR + 1))
    ]


def _is_full(each: Annotated) -> NDArray[np.bool_]:
    return np.array([len(said.words) >= FEWEST_WORDS for said in each.meeting.wordings])


def _fit_head(inputs: Any, labels: Any, weights: Any, inverse_penalty: float) -> Matrix:
    from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

    head = LogisticRegression(C=inverse_penalty, max_iter=500, tol=3e-5)
    head.fit(inputs, labels, weights)
    return np.array([*head.coef_[0], *head.intercept_], dtype=np.float32)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits the meeting heads.")
    parser.add_argument("cache", type=Path)
    parser.add_argument("ami", type=Path)
    parser.add_argument("--cross-validate", action="store_true")
    options = parser.parse_args()
    models = Models(options.cache)
    models.start()
    models.wait()
    models.close()
    if models.embedder is None:
        sys.exit(models.problem)
    corpus = read_corpus(options.ami)
    if options.cross_validate:
        cross_validate(corpus, models.embedder)
    else:
        Fitter(corpus, models.embedder).fit(corpus).save(WEIGHTS_PATH)
        print(f"Fitted {WEIGHTS_PATH.name} on {len(corpus)} meetings and the written examples.")


if __name__ == "__main__":
    main()
