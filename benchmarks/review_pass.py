"""What review's judges cost for the same new entries, as the vault around them grows.

Usage: python -m benchmarks.review_pass [--sizes 1000 10000]

Processor time counts this process and Postgres, and the loading of the judges' models. The entries
are made up, much alike, and all in one project, which is the worst case.
"""

import argparse
import random
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import product

import psutil

from becki_core.model.kinds import Kind
from becki_core.model.processes import postgres_process
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.language.models import Models
from becki_server.review.judges import Judges
from becki_server.vault.entries import Author, Entry, index_meaning, store_stated
from becki_server.vault.indexes import embed
from becki_server.vault.ledger import writing
from tests.rig.places import CACHE, reachable_folder
from tests.rig.server import Person, Server, new_database

NEW = 100
BATCH = 200
FIRST_PASS_SAMPLE = 200
AREAS = (
    "billing search login export mail audit upload report refund catalogue pricing shipping"
    " inventory payroll chat video map survey invoice calendar signup review coupon wallet loyalty"
)
PARTS = "API worker gateway cache importer dashboard scheduler client indexer webhook queue proxy"
PLACES = "staging production Europe Asia"
CLAIMS = {
    "times out after {} seconds": "5 30 90",
    "keeps its data in {}": "Postgres Redis MongoDB",
    "is owned by {}": "Ana Bo Chidi",
    "is written in {}": "Go Rust Python",
    "is deployed every {}": "Monday night hour",
    "logs at {} level": "debug info warning",
    "retries {} times": "two five ten",
}


def statements(count: int) -> list[str]:
    made = [
        f"In {place}, the {area} {part} {claim.format(value)}."
        for place, area, part in product(PLACES.split(), AREAS.split(), PARTS.split())
        for claim, values in CLAIMS.items()
        for value in values.split()
    ]
    random.Random(0).shuffle(made)
    return made[:count]


def store(person: Person, models: Models, texts: Sequence[str], first: int) -> list[int]:
    """Each is an hour older than the one before."""
    assert models.embedder
    author, ids = Author(person.user.id, "bench", None), []
    embedded = [embed(models.embedder, text) for text in texts]
    with writing(person.server.database, person.vault) as write:
        for age, (text, vectors) in enumerate(zip(texts, embedded, strict=True), first):
            when = datetime(2025, 1, 1, tzinfo=UTC) - timedelta(hours=age)
            row, _ = store_stated(write, Entry(Kind.DECISION, text, when), None, author)
            index_meaning(write, row, vectors)
            ids.append(row.id)
    return ids


def processor_seconds(postgres: psutil.Process) -> float:
    spent = time.process_time()
    for own in [postgres, *postgres.children()]:
        with suppress(psutil.Error):
            spent += sum(own.cpu_times()[:4])
    return spent


def cost(person: Person, models: Models, postgres: psutil.Process, ids: Sequence[int]) -> str:
    judges, began, found = Judges(models), processor_seconds(postgres), 0
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        found += len(judges.compare(person.server.database, person.vault, batch))
    seconds = processor_seconds(postgres) - began
    return f"{seconds:.1f} s, {1_000 * seconds / len(ids):.0f} ms each, {found} suggestions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000])
    sizes = sorted(parser.parse_args().sizes)
    texts = statements(sizes[-1])
    models = Models(CACHE)
    models.start()
    assert models.wait(), models.problem
    with reachable_folder() as folder:
        embedded = EmbeddedPostgres(folder / "postgres", CACHE)
        try:
            with Server(new_database(embedded.start()), models, worker=False) as server:
                person, postgres = server.new_user(), postgres_process(folder / "postgres")
                assert postgres
                ids: list[int] = []
                for size in sizes:
                    while len(ids) < size:
                        more = texts[len(ids) : min(len(ids) + BATCH, size)]
                        ids += store(person, models, more, len(ids))
                    server.sql("analyze")
                    sample = ids[:: max(size // FIRST_PASS_SAMPLE, 1)]
                    for name, own in ((f"{NEW} new", ids[:NEW]), ("first pass", sample)):
                        spent = cost(person, models, postgres, own)
                        print(f"{size:>6,} entries, {name} ({len(own)}): {spent}", flush=True)
        finally:
            embedded.stop()


if __name__ == "__main__":
    main()
