"""How often Guard reminds on ordinary commits, and whether it does on a reverted dependency.

Usage: python -m benchmarks.guard REPOSITORY [--home FOLDER] [--show]

The whole history is read first, so a commit also meets what was learnt after it. An ordinary
commit is one that is neither a merge nor a revert. Only what was inferred from the commit itself
is not counted. With --home, the vault is kept there for the next run.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from becki_core.client.connection import Connection
from becki_core.client.guard import recall
from becki_core.model.guard.changes import Change
from becki_core.model.guard.dependencies import added_dependencies, is_manifest
from becki_core.model.rows import Row
from becki_core.model.settings import Settings
from becki_core.sources.git.changed_files import Checkout
from tests.rig.places import CACHE, reachable_folder

COMMITS = 200
GOAL = 0.05
REVERT = re.compile(r"(?:\S+: )?revert", re.IGNORECASE)


def becki(*words: str) -> None:
    command = [sys.executable, "-m", "becki_tui", *words]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def commit_of(row: Row) -> str | None:
    return row["source"]["ref"] if "source" in row else None


def measure_ordinary(
    connection: Connection, checkout: Checkout, commits: dict[str, str], show: bool
) -> float:
    reminded, seconds = {"dead_end": 0, "decision": 0}, []
    for commit, subject in commits.items():
        started = time.monotonic()
        reply = recall(connection, checkout.made_by(commit), [], {})
        seconds.append(time.monotonic() - started)
        rows = [row for row in reply["reminders"] if commit_of(row) != commit]
        for kind in {row["kind"] for row in rows}:
            reminded[kind] += 1
        for row in rows if show else []:
            print(f"  {commit[:8]} {subject[:70]}\n    {row['kind']}: {row['content'][:200]!r}")
    for kind, count in reminded.items():
        print(f"{kind}: {count} of {len(commits)} commits ({count / len(commits):.1%})")
    print(f"a commit takes {statistics.median(seconds):.2f} s, and at most {max(seconds):.2f} s")
    return reminded["dead_end"] / len(commits)


def measure_reverts(connection: Connection, checkout: Checkout, reverts: dict[str, str]) -> None:
    """Only its manifests are put back, so no word of its code can help."""
    met = []
    for commit, subject in reverts.items():
        manifests = (own for own in checkout.made_by(commit) if is_manifest(own.path))
        again = [Change(own.new_path, own.old_path, own.after, own.before) for own in manifests]
        if names := added_dependencies(again):
            rows = recall(connection, again, [], {})["reminders"]
            met.append(any(row["kind"] == "dead_end" and commit_of(row) == commit for row in rows))
            print(f"  {'met' if met[-1] else 'MISSED'}: {', '.join(names)}, by {subject[:70]}")
    print(f"reverts of a dependency whose dead end comes up: {sum(met)} of {len(met)}")


def measure(repository: Path, show: bool) -> float:
    becki("projects", "add", str(repository))
    checkout = Checkout(repository)
    log = checkout.ask("log", "--no-merges", "--format=%H %s") or ""
    subjects = dict(line.partition(" ")[::2] for line in log.split("\n"))
    reverts = {commit: own for commit, own in subjects.items() if REVERT.match(own)}
    ordinary = dict([own for own in subjects.items() if own[0] not in reverts][:COMMITS])
    with closing(Connection(Settings.load())) as connection:
        connection.work_in(repository)
        for kind in ("dead_end", "decision"):
            listed = connection.send("POST", "/api/v1/tools/becki_list", {"kinds": [kind]})
            print(f"{kind}: {listed.body['total']} on file")
        measure_reverts(connection, checkout, reverts)
        return measure_ordinary(connection, checkout, ordinary, show)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--show", action="store_true", help="print each reminder")
    arguments = parser.parse_args()
    with reachable_folder() as folder:
        os.environ["BECKI_HOME"] = str((arguments.home or folder / "home").absolute())
        os.environ["BECKI_CACHE"] = str(CACHE)
        try:
            share = measure(arguments.repository.absolute(), arguments.show)
        finally:
            becki("stop")
    sys.exit(share > GOAL)


if __name__ == "__main__":
    main()
