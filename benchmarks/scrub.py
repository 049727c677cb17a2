"""What it costs to rid the embedded Postgres's files of forgotten text, and who has to wait.

Usage: python -m benchmarks.scrub [--size 100000]
"""

import argparse
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from becki_server.database.embedded.scrubbing import scrub
from benchmarks.search_scale import fill, read_sentences
from tests.rig.own_postgres import database_seconds, own_server
from tests.rig.server import Person
from tests.rig.traces import files_holding

MARKER = "quokkazebrafinch"


def forget_a_marker(person: Person) -> None:
    person.call("forget", row_ids=person.remember(f"The {MARKER} takes over in May."))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000)
    size = parser.parse_args().size
    with own_server(worker=False, vault_rows=0, vault_words=0) as server:
        person, url = server.new_user(), server.database_url
        fill(person, read_sentences(person), size)
        forget_a_marker(person)
        ((folder, held),) = server.sql(
            "select current_setting('data_directory'),"
            " pg_size_pretty(pg_database_size(current_database()))"
        )
        server.sql("checkpoint")
        before = files_holding(Path(folder), MARKER)
        began, spent = time.perf_counter(), database_seconds(server)
        scrub(url, threading.Event())
        took, spent = time.perf_counter() - began, database_seconds(server) - spent
        print(f"{size:,} entries, {held}: {took:.1f} s, and {spent:.1f} s of the processor")
        after = files_holding(Path(folder), MARKER)
        print(
            f"Files with the forgotten word: {len(before)} before, {len(after)} after", flush=True
        )

        forget_a_marker(person)
        waits = []
        with ThreadPoolExecutor(1) as thread:
            began, scrubbing = time.perf_counter(), thread.submit(scrub, url, threading.Event())
            while wait([scrubbing], 1).not_done:
                asked = time.perf_counter()
                person.ask("Why did we drop the cache?")
                waits.append(time.perf_counter() - asked)
        slow = ", ".join(f"{own:.1f}" for own in waits if own > 1) or "none"
        outcome = scrubbing.exception() or "done"
        print(f"With a search each second: {outcome} after {time.perf_counter() - began:.0f} s")
        print(f"Of {len(waits)} searches, those over a second took: {slow}")


if __name__ == "__main__":
    main()
