"""How often becki_code has the right function in its first five, and how fast code is indexed.

Usage: python -m benchmarks.code_search REPOSITORY [--questions FILE] [--words-only]

REPOSITORY is a clone of encode/httpx that has the commit named in code_questions.toml.
"""

import argparse
import statistics
import sys
import time
import tomllib
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path

import git
from pydantic_core import to_jsonable_python

from becki_core.model.sources import Source
from becki_core.sources.code import is_code, read_code
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.language.models import Models
from tests.rig.own_postgres import log_only_warnings
from tests.rig.places import CACHE, reachable_folder
from tests.rig.server import Person, Server, new_database

GOAL = 0.8
FILES_PER_REQUEST = 10


def read_commit(commit: git.Commit) -> Iterator[Source]:
    for blob in commit.tree.traverse():
        if isinstance(blob, git.Blob) and is_code(path := str(blob.path)):
            source = read_code(path, blob.data_stream.read(), datetime.now(UTC))
            if source:
                yield replace(source, digest=blob.hexsha)


def index(person: Person, commit: git.Commit, *, embed: bool) -> None:
    started = time.monotonic()
    sources = list(read_commit(commit))
    count = sum(len(source.passages) for source in sources)

    def report(step: str) -> None:
        seconds = time.monotonic() - started
        print(f"{step} after {seconds:.1f} s: {count / seconds:,.0f} passages a second")

    report(f"{len(sources):,} files cut into {count:,} passages")
    for first in range(0, len(sources), FILES_PER_REQUEST):
        batch = [asdict(source) for source in sources[first : first + FILES_PER_REQUEST]]
        person.post("sources", project="measured", sources=to_jsonable_python(batch))
    report("Searchable by words")
    if embed:
        while person.get("status")["work"]["pending"]:
            time.sleep(0.5)
        report("Embedded")


def ask(person: Person, questions: dict[str, list[str]]) -> float:
    """The share of questions with an answer in the first five. An answer is `PATH NAME`."""
    ranks, seconds = [], []
    for question, answers in questions.items():
        started = time.monotonic()
        reply = person.call("code", query=question, limit=5)
        seconds.append(time.monotonic() - started)
        found = [f"{row['paths'][0]} {row.get('title')}" for row in reply["results"]]
        rank = next((place for place, name in enumerate(found, 1) if name in answers), None)
        ranks.append(rank)
        print(f"{rank or '-'} {reply['status']:7} {question}")
    hits = len(ranks) - ranks.count(None)
    print(f"In the first five: {hits} of {len(ranks)}. First: {ranks.count(1)}.")
    print(f"Median answer: {statistics.median(seconds) * 1000:.0f} ms")
    return hits / len(ranks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument(
        "--questions", type=Path, default=Path(__file__).with_name("code_questions.toml")
    )
    parser.add_argument("--words-only", action="store_true", help="as before the models load")
    arguments = parser.parse_args()
    log_only_warnings()
    asked = tomllib.loads(arguments.questions.read_text(encoding="utf-8"))
    models, embed = Models(CACHE), not arguments.words_only
    if embed:
        models.start()
        if not models.wait():
            sys.exit(models.problem)
    with git.Repo(arguments.repository) as repository, reachable_folder() as folder:
        commit = repository.commit(asked["commit"])
        postgres = EmbeddedPostgres(folder / "postgres", CACHE)
        try:
            with Server(new_database(postgres.start()), models, worker=embed) as server:
                person = server.new_user()
                index(person, commit, embed=embed)
                share = ask(person, asked["questions"])
        finally:
            postgres.stop()
    sys.exit(embed and share < GOAL)


if __name__ == "__main__":
    main()
