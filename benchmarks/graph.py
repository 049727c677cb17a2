"""The graph as the vault grows: serving its data, and the job that makes it.

Usage: python -m benchmarks.graph [--sizes 3000 100000] [--runs 11]

Set OPENBLAS_NUM_THREADS=1, as the server does. The entries and their vectors are made up: eight on
each subject. Processor time is that of the client, the server and Postgres together.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
import psutil
from pgvector import HalfVector

from becki_core.model.processes import postgres_process
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.graph.neighbours import LEAST_LIKENESS, NEIGHBOURS
from becki_server.graph.sketches import subjects
from becki_server.graph.upkeep import GraphKeeper
from becki_server.language.catalogue import EMBEDDING_MODEL
from becki_server.language.embedder import DIMENSIONS, Vectors
from becki_server.language.models import Models
from becki_server.language.scale import unit
from becki_server.language.topics import MAP_PATH
from benchmarks.app import Cost, compare, fill
from tests.rig.places import CACHE, reachable_folder
from tests.rig.server import Person, Server, new_database, run_sql

MODEL = EMBEDDING_MODEL.name
# `fill` numbers its rows from here.
FIRST_ROW = 1_001
SAMPLED = 300
# Every entry is of a kind that is drawn; one in 50 is superseded, and one in 20 has a link. Each
# has twenty words, of which three are its subject's.
ADDITIONS = (
    """insert into row_terms select vault, id, array(
        select format('w%s_%s', n, case when n <= 3 then id % :subjects else id end)
        from generate_series(1, 20) n
    ), 20 from rows""",
    """insert into postings select vault, unnest(terms[1:3]), "row", 1, 20 from row_terms""",
    "update rows set kind = 'decision' where kind in ('fact', 'insight')",
    "update rows set status = 'superseded', superseded_by = id - 7 where id % 50 = 0",
    "insert into links select vault, id, id - 11 from rows where id % 20 = 0",
    """insert into mentions (vault, "row", key, name, kind, in_entry)
    select vault, id, lower(name), name, 'service', true
    from rows, unnest(array[split_part(content, ' ', 2), split_part(content, ' ', 7)]) as name""",
)


@dataclass(frozen=True)
class Vault:
    person: Person
    vectors: Vectors
    postgres: psutil.Process

    def cost(self, work: Callable[[], object]) -> Cost:
        spent, began = self._spent(), time.perf_counter()
        work()
        return time.perf_counter() - began, self._spent() - spent

    def catch_up(self) -> None:
        while GraphKeeper(self.person.server.database).step(self.person.vault):
            pass

    def _spent(self) -> float:
        spent = time.process_time()
        for own in (self.postgres, *self.postgres.children()):
            with suppress(psutil.Error):
                spent += sum(own.cpu_times()[:4])
        return spent


def make_vault(server: Server, postgres: psutil.Process, size: int) -> Vault:
    person = server.new_user()
    fill(person, size)
    for statement in ADDITIONS:
        server.sql(statement, subjects=size // 8)
    random = np.random.default_rng(size)
    shared = random.standard_normal((size // 8, DIMENSIONS), np.float32)
    own = random.standard_normal((size, DIMENSIONS), np.float32)
    meaning = unit(shared[np.arange(FIRST_ROW, FIRST_ROW + size) % len(shared)] + 0.7 * own)
    with np.load(MAP_PATH) as stored:
        vectors = unit(stored["centre"] + 0.45 * meaning)
    with server.engine.begin() as connection, connection.connection.cursor() as cursor:
        columns = 'vault, "row", start, model, embedding'
        with cursor.copy(f"copy becki.vectors ({columns}) from stdin (format binary)") as copy:
            copy.set_types(["int4", "int8", "int4", "text", "bytea"])
            for row, vector in enumerate(vectors, FIRST_ROW):
                copy.write_row((person.vault, row, 0, MODEL, HalfVector(vector).to_binary()))
    run_sql(server.database_url, "analyze")
    return Vault(person, vectors, postgres)


def share_found(vault: Vault) -> float:
    """Of the neighbours that comparing all pairs would choose."""
    all_subjects = subjects(MODEL, vault.vectors)
    chosen = set(vault.person.server.sql('select "row", target from graph_edges where weight > 0'))
    wanted = []
    for place, cosines in enumerate(all_subjects[:SAMPLED] @ all_subjects.T):
        cosines[place] = 0
        best = np.argpartition(-cosines, NEIGHBOURS)[:NEIGHBOURS]
        near = best[cosines[best] >= LEAST_LIKENESS]
        wanted += [(FIRST_ROW + place, FIRST_ROW + other) for other in near.tolist()]
    return sum(pair in chosen for pair in wanted) / len(wanted)


def requests(vault: Vault) -> Iterator[tuple[str, Cost]]:
    ask = partial(vault.person.post, "graph")
    first = ask(limit=150)
    row = first["nodes"][-1]["id"]
    yield "the first 3,000", vault.cost(ask)
    yield "  with entities", vault.cost(lambda: ask(entities=True))
    yield "the next 1,000", vault.cost(lambda: ask(limit=1_000, cursor=first["next_cursor"]))
    yield "150 of a project", vault.cost(lambda: ask(limit=150, project="project-07"))
    yield "around a row", vault.cost(lambda: ask(around=row))
    vault.person.call("update", row_id=row, pinned=not first["nodes"][-1].get("pinned"))
    yield "job: after one change", vault.cost(vault.catch_up)
    yield "job: nothing to do", vault.cost(GraphKeeper(vault.person.server.database).call_where_due)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[3_000, 100_000])
    parser.add_argument("--runs", type=int, default=11)
    given = parser.parse_args()
    with reachable_folder() as folder, ExitStack() as stack:
        embedded = EmbeddedPostgres(folder / "postgres", CACHE)
        stack.callback(embedded.stop)
        url, sides = embedded.start(), {}
        postgres = postgres_process(folder / "postgres")
        assert postgres
        for size in sorted(given.sizes):
            # As a local server, which logs no request.
            server = Server(new_database(url), Models(CACHE), worker=False, is_local=True)
            vault = make_vault(stack.enter_context(server), postgres, size)
            clock, spent = vault.cost(vault.catch_up)
            ((edges,),) = server.sql("select count(*) from graph_edges")
            print(
                f"{size:,} entries: the job took {1000 * clock / size:.2f} ms an entry"
                f" ({1000 * spent / size:.2f} of processor time), made {edges:,} edges,"
                f" and found {share_found(vault):.0%} of the true neighbours.",
                flush=True,
            )
            sides[f"{size:,} entries"] = partial(requests, vault)
        ratios = compare(given.runs, sides)
    print("Goal: served within 3 times.")
    return int(any(ratio > 3 for name, ratio in ratios.items() if not name.startswith("job")))


if __name__ == "__main__":
    sys.exit(main())
