"""What a search costs the database as a vault grows, and what a huge vault does to a small one.

Usage: python -m benchmarks.search_scale [--sizes 1000 10000 100000]

Each entry is two of the sentences in training/, and its vectors are the mean of theirs. The
vocabulary does not grow with the vault, so every word gets ever commoner, which is the worst case.
"""

import argparse
import random
import statistics
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import numpy as np

from becki_core.model.projects import ProjectIdentity
from becki_server.database.ids import new_id
from becki_server.language.scale import unit
from becki_server.recall import nearness
from becki_server.vault.indexes import Document, Embedded, embed, index_words, store_vectors
from becki_server.vault.ledger import Action, writing
from becki_server.vault.projects import ensure_project
from becki_server.vault.tables import rows
from tests.rig.own_postgres import database_seconds, own_server
from tests.rig.server import Person, run_sql

TRAINING = Path(__file__).parent.parent / "training"
BATCH = 1_000
QUESTIONS = 100
# One project has half of the entries, and nineteen share the rest.
PROJECTS = ["large"] * 19 + [f"small-{number}" for number in range(19)]
SCOPES = {"the whole vault": "", "a large project": "large", "a small project": "small-3"}

Sentences = Sequence[tuple[str, Embedded]]


def read_sentences(person: Person) -> Sentences:
    embedder = person.server.services.models.embedder
    files = sorted((TRAINING / "sentences").glob("*.txt"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return [(line, embed(embedder, line)) for line in lines if line]


def read_questions() -> list[str]:
    lines = (TRAINING / "questions" / "records.txt").read_text(encoding="utf-8").splitlines()
    questions = [line.partition("|")[2] for line in lines if line.startswith("?")]
    return random.Random(0).sample(questions, QUESTIONS)


def fill(person: Person, sentences: Sentences, size: int) -> None:
    chance, now = random.Random(size), datetime.now(UTC)
    author = {"user_id": person.user.id, "user_login": person.user.login}
    for first in range(0, size, BATCH):
        records, documents, embedded = [], [], {}
        with writing(person.server.database, person.vault) as write:
            projects = {own: ensure_project(write, ProjectIdentity(own)).id for own in PROJECTS}
            for age in range(first, min(first + BATCH, size)):
                (opening, one), (closing, other) = chance.sample(sentences, 2)
                text, public_id, when = (
                    f"{opening} {closing}",
                    new_id("e"),
                    now - timedelta(hours=age),
                )
                row = write.record(public_id, Action.STORED)
                records.append(
                    {"id": row, "public_id": public_id, "kind": "decision", "status": "current"}
                    | {"project": projects[chance.choice(PROJECTS)], "content": text}
                    | {"occurred_at": when, **author}
                )
                documents.append(Document(row, when, text, is_entry=True))
                gists = unit(np.add(one.gists, other.gists))  # type: ignore[arg-type]
                embedded[row] = one._replace(vectors=unit(one.vectors + other.vectors), gists=gists)
            write.insert_many(rows, records)
            index_words(write, documents)
            store_vectors(write, embedded)
    # As Postgres soon would by itself.
    run_sql(person.server.database_url, "vacuum analyze")


def ask(person: Person, questions: Sequence[str], project: str) -> tuple[list[list[str]], str]:
    """The results, and what they cost."""
    for question in questions[:10]:
        person.ask(question, project=project)
    results, seconds, spent = [], [], database_seconds(person.server)
    for question in questions:
        began = time.perf_counter()
        results.append(person.ask(question, project=project))
        seconds.append(time.perf_counter() - began)
    spent = (database_seconds(person.server) - spent) / len(questions)
    return (
        results,
        f"database {1e3 * spent:.1f} ms, in all {1e3 * statistics.median(seconds):.0f} ms",
    )


def agreement(found: Sequence[list[str]], wanted: Sequence[list[str]]) -> str:
    pairs = [(own, right) for own, right in zip(found, wanted, strict=True) if right]
    first = statistics.fmean(own[:1] == right[:1] for own, right in pairs)
    shared = statistics.fmean(len({*own} & {*right}) / len(right) for own, right in pairs)
    return f"the same first row for {first:.0%}, and {shared:.1%} of all rows"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    sizes, questions = sorted(parser.parse_args().sizes), read_questions()
    with own_server(worker=False, vault_rows=0, vault_words=0) as server:
        people = [server.new_user() for _ in sizes]
        sentences, alone = read_sentences(people[0]), []
        for person, size in zip(people, sizes, strict=True):
            fill(person, sentences, size)
            for scope, project in SCOPES.items():
                found, cost = ask(person, questions, project)
                print(f"{size:>7,} entries, {scope}: {cost}", flush=True)
            found, _ = ask(person, questions, "")
            alone = alone or found
            with patch.object(nearness, "_SCANNED_WHOLE", size):
                exact, cost = ask(person, questions, "")
            print(f"  reading every vector: {cost}; {agreement(found, exact)}", flush=True)
        found, cost = ask(people[0], questions, "")
        print(f"{sizes[0]:>7,} entries, beside the others: {cost}; {agreement(found, alone)}")


if __name__ == "__main__":
    main()
