"""What watching costs when nothing happens, and how soon a commit is found when something does.

Usage: python -m benchmarks.idle_agent [--repositories N] [--notes N] [--seconds N]
"""

import argparse
import statistics
import time

from becki_core.client.api import Api
from becki_core.client.connection import Connection
from becki_core.model.settings import Settings
from benchmarks.backfill import processor_seconds
from tests.rig.installation import Installation
from tests.rig.places import CACHE, reachable_folder
from tests.rig.repository import Repository

COMMITS_TIMED = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repositories", type=int, default=50)
    parser.add_argument("--notes", type=int, default=1_000)
    parser.add_argument("--seconds", type=int, default=120)
    given = parser.parse_args()
    with reachable_folder() as folder, Installation(folder) as becki:
        becki.env["BECKI_CACHE"] = str(CACHE)
        repositories = [becki.repository(f"work/r{n}") for n in range(given.repositories)]
        for repository in repositories:
            repository.commit("Start")
            for branch in ("feat/a", "fix/b"):
                repository.git("branch", branch)
        (becki.user_home / "work/notes/.obsidian").mkdir(parents=True)
        for number in range(given.notes):
            (becki.user_home / f"work/notes/{number}.md").write_text(f"Note {number}.")
        becki.say("projects", "add", "work")
        # Or the pass that follows a backfill would be counted as idling.
        becki.say("review", "--scan")
        time.sleep(30)
        before = processor_seconds(becki)
        time.sleep(given.seconds)
        for name, spent in (processor_seconds(becki) - before).items():
            print(f"idle {name}: {spent / given.seconds:.2%} of a core")

        api = Api(Connection(Settings(becki.home, {"cache": str(CACHE)})))
        repositories[0].git("worktree", "add", "-q", folder / "tree", "feat/a")
        worktree, waits = Repository(folder / "tree", create=False), []
        for number in range(COMMITS_TIMED):
            time.sleep(3.3)
            commit, began = worktree.commit(f"Add marker zq{number}"), time.monotonic()
            while commit not in str(api.tool("becki_context", query=f"zq{number}")):
                time.sleep(0.1)
            waits.append(time.monotonic() - began)
        print(
            f"a commit is found after {statistics.median(waits):.1f} s, at most {max(waits):.1f} s"
        )


if __name__ == "__main__":
    main()
