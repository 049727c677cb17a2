"""The graph as the vault grows: serving its data, and the job that makes it.

Usage: python -m benchmarks.graph [--sizes 3000 100000] [--runs 7]

Set OPENBLAS_NUM_THREADS=1, as the server does. The entries and their vectors are made up: eight on
each subject. So are most edges: the job chooses neighbours only for a sample, among all entries.
Processor time is that of the client, the server and Postgres together.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

import numpy as np
from pgvector import HalfVector
from sqlalchemy import text

from becki_server.graph.neighbours import LEAST_LIKENESS, NEIGHBOURS
from becki_server.graph.nodes import need, place, tally
from becki_server.graph.sketches import sketch
from becki_server.graph.tables import Need
from becki_server.graph.upkeep import VERSION, GraphKeeper
from becki_server.language.catalogue import EMBEDDING_MODEL
from becki_server.language.embedder import DIMENSIONS, Vectors
from becki_server.language.scale import unit
from benchmarks.app import Cost, compare, fill
from tests.rig.own_postgres import database_seconds, own_server
from tests.rig.server import Person, Server, run_sql

MODEL = EMBEDDING_MODEL.name
# `fill` numbers its rows from here.
FIRST_ROW = 1_001
SAMPLE = range(FIRST_ROW, FIRST_ROW + 300)
# Every entry is of a kind that is drawn; one in 50 is superseded, and one in 20 has a link. Those
# on the sample's subjects have twenty words, of which three are the subject's.
ADDITIONS = (
    """insert into row_terms select vault, id, array(
        select format('w%s_%s', n, case when n <= 3 then id % :subjects else id end)
        from generate_series(1, 20) n
    ), 20 from rows where :first + (id - :first) % :subjects <= :last""",
    """insert into postings select vault, unnest(terms[1:3]), "row", 1, 20 from row_terms""",
    "update rows set kind = 'decision' where kind in ('fact', 'insight')",
    "update rows set status = 'superseded', superseded_by = id - 7 where id % 50 = 0",
    "insert into links select vault, id, id - 11 from rows where id % 20 = 0",
    """insert into mentions (vault, "row", key, name, kind, in_entry)
    select vault, id, lower(name), name, 'service', true
    from rows, unnest(array[split_part(content, ' ', 2), split_part(content, ' ', 7)]) as name""",
    """insert into graph_edges
    select vault, id, :first + (id - :first + n * :subjects) % :size, 'similar', 90 - n
    from rows, generate_series(1, :neighbours) n where id > :last
    union all select vault, superseded_by, id, 'supersedes', null from rows where superseded_by > 0
    union all select vault, "row", target, 'link', null from links""",
    "insert into graph_states select vault, :version, last_change from ledgers",
)


@dataclass(frozen=True)
class Vault:
    person: Person
    gists: Vectors

    def cost(self, work: Callable[[], object]) -> Cost:
        spent, began = self._spent(), time.perf_counter()
        work()
        return time.perf_counter() - began, self._spent() - spent

    def catch_up(self) -> None:
        while GraphKeeper(self.person.server.database).step(self.person.vault):
            pass

    def _spent(self) -> float:
        return time.process_time() + database_seconds(self.person.server)


def make_vault(server: Server, size: int) -> Vault:
    """As the job would leave it, but that the sample has yet to choose its neighbours."""
    person, ids = server.new_user(), range(FIRST_ROW, FIRST_ROW + size)
    fill(person, size)
    random = np.random.default_rng(size)
    shared = random.standard_normal((size // 8, DIMENSIONS), np.float32)
    own = random.standard_normal((size, DIMENSIONS), np.float32)
    vault = Vault(person, unit(shared[np.array(ids) % len(shared)] + 0.7 * own))
    store(vault)
    run_sql(server.database_url, "analyze")
    with server.database.vault(person.vault) as transaction:
        place(transaction, ids)
    server.sql("update graph_nodes set need = :nothing", nothing=Need.NOTHING.value)
    run_sql(server.database_url, "vacuum analyze becki.graph_nodes")
    with server.database.vault(person.vault) as transaction:
        tally(transaction)
        need(transaction, SAMPLE, Need.NEIGHBOURS)
    return vault


def store(vault: Vault) -> None:
    size, number = len(vault.gists), vault.person.vault
    given = {"size": size, "subjects": size // 8, "first": SAMPLE[0], "last": SAMPLE[-1]}
    with vault.person.server.engine.begin() as connection, connection.connection.cursor() as cursor:
        # As a replica, Postgres checks no foreign key.
        cursor.execute(
            "set local search_path = becki; set local session_replication_role = replica"
        )
        for statement in ADDITIONS:
            connection.execute(
                text(statement), given | {"neighbours": NEIGHBOURS, "version": VERSION}
            )
        dead_ends = set(connection.scalars(text("select id from rows where kind = 'dead_end'")))
        # The graph reads no embedding that has a gist beside it.
        unread = HalfVector([1]).to_binary()
        columns = 'vault, "row", start, model, embedding, gist'
        with cursor.copy(f"copy vectors ({columns}) from stdin (format binary)") as copy:
            copy.set_types(["int4", "int8", "int4", "text", "bytea", "bytea"])
            for row, gist in enumerate(vault.gists, FIRST_ROW):
                copy.write_row((number, row, 0, MODEL, unread, HalfVector(gist).to_binary()))
        with cursor.copy("copy graph_sketches from stdin") as copy:
            for row, bits in enumerate(sketch(vault.gists), FIRST_ROW):
                copy.write_row((number, row, 0, MODEL, row in dead_ends, bits.tobytes()))


def share_found(vault: Vault) -> float:
    """Of the neighbours that comparing all pairs would choose for the sample."""
    made = 'select "row", target from graph_edges where weight > 0 and "row" <= :last'
    chosen, wanted = set(vault.person.server.sql(made, last=SAMPLE[-1])), []
    for row, cosines in enumerate(vault.gists[: len(SAMPLE)] @ vault.gists.T, FIRST_ROW):
        cosines[row - FIRST_ROW] = 0
        best = np.argpartition(-cosines, NEIGHBOURS)[:NEIGHBOURS]
        near = best[cosines[best] >= LEAST_LIKENESS]
        wanted += [(row, FIRST_ROW + other) for other in near.tolist()]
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
    parser.add_argument("--runs", type=int, default=7)
    given = parser.parse_args()
    with ExitStack() as stack:
        sides = {}
        for size in sorted(given.sizes):
            # As a local server, which logs no request.
            vault = make_vault(stack.enter_context(own_server(worker=False, is_local=True)), size)
            clock, spent = (
                1000 * own / min(size, len(SAMPLE)) for own in vault.cost(vault.catch_up)
            )
            print(
                f"{size:,} entries: choosing neighbours took {clock:.2f} ms an entry ({spent:.2f}"
                f" of processor time), and found {share_found(vault):.0%} of the true ones.",
                flush=True,
            )
            sides[f"{size:,} entries"] = partial(requests, vault)
        ratios = compare(given.runs, sides)
    print("Goal: served within 3 times.")
    return int(any(ratio > 3 for name, ratio in ratios.items() if not name.startswith("job")))


if __name__ == "__main__":
    sys.exit(main())
