"""Fits the weights behind `found`: `python -m training.fit_verdict CLONES`, with the `train` extra.

The questions in questions/ are model-written and model-labelled. A line is `?answers|question`,
with `-` where the vault has no answer and `--` where it has nothing on the matter. Those in
notes.txt are about its own `id|kind|content|why` lines; those in records.txt are about the decision
records, by number, of projects that CLONES holds as OWNER/NAME. They are asked of a real server.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from becki_server.recall.judge import WEIGHTS_PATH, chance
from becki_server.recall.question import understand
from becki_server.recall.search import Search
from tests.rig.own_postgres import own_server
from tests.rig.server import Person, Server
from training.review_pairs.records import read_project

QUESTIONS = Path(__file__).with_name("questions")
INVERSE_PENALTY = 0.3


class Case(NamedTuple):
    vault: str
    answers: set[str]
    is_unrelated: bool
    question: str
    person: Person


def read_cases(server: Server, name: str, clones: Path) -> Iterator[Case]:
    for block in (QUESTIONS / f"{name}.txt").read_text(encoding="utf-8").split("## ")[1:]:
        vault, *lines = filter(None, block.splitlines())
        person, fields = server.new_user(), [line.split("|") for line in lines]
        row_of = {
            key: person.remember(content, kind, why=why)
            for key, kind, content, why in (own for own in fields if own[0][0] != "?")
        } or store_records(person, clones, vault)
        for keys, question in ((own[0][1:], own[1]) for own in fields if own[0][0] == "?"):
            answers = set() if keys[0] == "-" else {row_of[key] for key in keys.split(",")}
            yield Case(vault, answers, keys == "--", question, person)


def store_records(person: Person, clones: Path, project: str) -> dict[str, str]:
    records = read_project(clones, project)
    row_of = {own.number: person.remember(own.text, title=own.title) for own in records}
    links = {old: new.number for new in records for old in new.supersedes}
    links |= {old.number: new for old in records for new in old.superseded_by}
    for old, new in links.items():
        if old < new and {old, new} <= row_of.keys():
            person.call("resolve", row_id=row_of[old], superseded_by=row_of[new])
    return {str(number): row for number, row in row_of.items()}


def features_of(case: Case) -> dict[str, float] | None:
    services = case.person.server.services
    search = Search(understand(case.question, datetime.now(UTC)), (), None, limit=8)
    found = search.find(services.database, case.person.vault, services.models)
    return found.judge.features(found.hits[0])


def fit(examples: Sequence[tuple[dict[str, float], bool]]) -> dict[str, float]:
    """As if half of all questions had an answer."""
    names = list(examples[0][0])
    values = np.array([[features[name] for name in names] for features, _ in examples], float)
    mean, spread = values.mean(axis=0), values.std(axis=0)
    model = LogisticRegression(C=INVERSE_PENALTY, class_weight="balanced")
    model.fit((values - mean) / spread, [label for _, label in examples])
    weights = model.coef_[0] / spread
    fitted = dict(zip(names, weights, strict=True)) | {"bias": model.intercept_[0] - weights @ mean}
    return {name: round(float(weight), 3) for name, weight in fitted.items()}


def report(name: str, cases: Sequence[Case]) -> None:
    replies = [(case, case.person.call("context", query=case.question)) for case in cases]
    known = [(case, reply) for case, reply in replies if case.answers]
    for count in (1, 3):
        right = (
            any(row["row_id"] in case.answers for row in reply["results"][:count])
            for case, reply in known
        )
        print(f"{name}: right in the first {count}: {fmean(right):.3f}")
    for group, own in {
        "answerable": known,
        "unanswerable": [pair for pair in replies if not (pair[0].answers or pair[0].is_unrelated)],
        "unrelated": [pair for pair in replies if pair[0].is_unrelated],
    }.items():
        statuses = [reply["status"] for _, reply in own]
        counts = {status: statuses.count(status) for status in ("found", "unsure", "nothing")}
        print(f"{name}: {group}: {counts}")


def main() -> None:
    with own_server(worker=False) as server:
        sets = {
            name: list(read_cases(server, name, Path(sys.argv[1]))) for name in ("notes", "records")
        }
        read = [(case, features_of(case)) for cases in sets.values() for case in cases]
        examples = [(case.vault, own, bool(case.answers)) for case, own in read if own]
        sure: dict[bool, list[bool]] = {True: [], False: []}
        for held_out in {vault for vault, _, _ in examples}:
            weights = fit([(own, label) for vault, own, label in examples if vault != held_out])
            for _, own, label in (own for own in examples if own[0] == held_out):
                sure[label].append(chance(own, weights) >= 0.5)
        print(f"The weights alone, by held-out vault: sure of {fmean(sure[True]):.2f} of the")
        print(f"answerable questions, and of {fmean(sure[False]):.2f} of the others.")
        weights = fit([(own, label) for _, own, label in examples])
        WEIGHTS_PATH.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
        for name, cases in sets.items():
            report(name, cases)


if __name__ == "__main__":
    main()
