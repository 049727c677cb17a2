"""A long history from a fresh home, with every process real: time, cost, memory and questions.

Usage: python -m benchmarks.backfill REPOSITORY [--commits N]

It replays REPOSITORY's messages and file names, over again if there are too few.
"""

import argparse
import statistics
import threading
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from becki_core.agent.folders import all_folders
from becki_core.client.api import Api
from becki_core.client.connection import Connection
from becki_core.model.processes import postgres_process
from becki_core.model.settings import Settings
from becki_core.sources.git.commits import read_commits, walk
from becki_core.sources.git.process import Git
from becki_server.language.models import Models
from becki_server.vault.indexes import embed
from tests.rig.installation import Installation
from tests.rig.places import CACHE, reachable_folder
from tests.rig.repository import Repository

QUESTIONS = ["Why did we drop support for old browsers?", "What changed in the release process?"]
EMBEDDED_ALONE = 1_000


def replay(original: Path, repository: Repository, count: int) -> list[str]:
    with Git(original) as git:
        commits = read_commits(git, list(walk(git, ["HEAD"], most=count)))
    stream, messages = [], []
    for number, commit in enumerate(islice(cycle(reversed(commits)), count)):
        message = commit.message.encode()
        who = b"committer Dev <dev@example.com> %d +0000\n" % (1_400_000_000 + number * 600)
        stream.append(b"commit refs/heads/main\n%sdata %d\n%s\n" % (who, len(message), message))
        # Named so that they are neither code nor notes: this measures commits alone.
        for path in commit.source.paths[:50]:
            stream.append(b"M 644 inline %s.bin\ndata 8\n%07d\n" % (path.encode(), number))
        messages.append(commit.message)
    repository.git("fast-import", "--quiet", stdin=b"".join(stream))
    return messages


def embedding_seconds(messages: list[str]) -> float:
    """Processor time to embed them and do nothing else, from an even sample."""
    models = Models(CACHE)
    models.start()
    assert models.wait(), models.problem
    assert models.embedder
    sample = messages[:: max(len(messages) // EMBEDDED_ALONE, 1)]
    began = time.process_time()
    for message in sample:
        embed(models.embedder, message)
    return (time.process_time() - began) * len(messages) / len(sample)


def processes(becki: Installation) -> dict[str, psutil.Process]:
    own = {"agent": becki.home.agent, "server": becki.home.server}
    found = {name: psutil.Process(process.read()["pid"]) for name, process in own.items()}
    postgres = postgres_process(becki.home.postgres)
    assert postgres
    return found | {"postgres": postgres}


def processor_seconds(becki: Installation) -> Counter[str]:
    """Each with its children, living or ended."""
    spent: Counter[str] = Counter()
    for name, process in processes(becki).items():
        for own in [process, *(process.children() if name != "server" else [])]:
            with suppress(psutil.Error):
                spent[name] += sum(own.cpu_times()[:4])  # type: ignore[assignment]
    return spent


def megabytes(becki: Installation) -> str:
    own = processes(becki)
    return ", ".join(f"{n} {own[n].memory_info().rss >> 20} MB" for n in ("agent", "server"))


def ask_until(api: Api, done: threading.Event, seconds: list[float]) -> None:
    for question in cycle(QUESTIONS):
        began = time.monotonic()
        api.tool("becki_context", query=question)
        seconds.append(time.monotonic() - began)
        if done.wait(15):
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--commits", type=int, default=10_000)
    given = parser.parse_args()
    with reachable_folder() as folder, Installation(folder) as becki:
        becki.env["BECKI_CACHE"] = str(CACHE)
        repository = becki.repository("history")
        alone = embedding_seconds(replay(given.repository, repository, given.commits))
        becki.say("status", "--wait")
        api = Api(Connection(Settings(becki.home, {"cache": str(CACHE)})))
        done, answers = threading.Event(), list[float]()
        asker = threading.Thread(target=ask_until, args=(api, done, answers))
        before, began = processor_seconds(becki), time.monotonic()
        becki.say("projects", "add", "--background", str(repository.path))
        asker.start()

        def show(count: int, state: str) -> None:
            spent = (processor_seconds(becki) - before).total()
            times = f"{time.monotonic() - began:6.0f} s, processor {spent:5.0f} s"
            print(f"{count:>7,} {state} {times}; {megabytes(becki)}", flush=True)

        step = mark = given.commits // 10
        while mark <= given.commits:
            time.sleep(0.5)
            if commits_read(becki) >= mark:
                show(mark, "by words")
                mark += step
        mark = step
        while left := api.status()["work"]["pending"]:
            if given.commits - left >= mark:
                show(mark, "digested")
                mark += step
            time.sleep(given.commits / 3_000)
        seconds, spent = time.monotonic() - began, processor_seconds(becki) - before
        done.set()
        asker.join()
        show(given.commits, "complete")
        print("processor:", ", ".join(f"{name} {own:.0f} s" for name, own in spent.items()))
        print(f"embedding alone {alone:.0f} s, of which that is {spent.total() / alone:.2f} times")
        print(f"and the time on the clock {seconds / alone:.2f} times")
        median = statistics.median(answers)
        print(
            f"{len(answers)} questions meanwhile: median {median:.2f} s, most {max(answers):.2f} s"
        )


def commits_read(becki: Installation) -> int:
    return sum(folder.commits_read for folder in all_folders(becki.home))


if __name__ == "__main__":
    main()
