"""The memory of the server, Postgres and the agent through a busy day, and once it is over.

Usage: python -m benchmarks.footprint REPOSITORY [--calls N] [--multilingual]

Linux only, as it counts PSS: each process's own pages, and its share of those that it shares.
"""

import argparse
import asyncio
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from benchmarks.backfill import processes, processor_seconds
from benchmarks.conversation_import import write_export
from tests.rig.installation import Installation
from tests.rig.places import CACHE, reachable_folder

AGENTS = 4
EXPORT_MEGABYTES = 5
KINDS = ("decision", "fact", "open_loop", "dead_end", "commitment")
# An idle model goes after two minutes at most.
SETTLING_SECONDS = 160
IDLE_SECONDS = 30


def megabytes(becki: Installation) -> Counter[str]:
    """Each with its children, but for Postgres, which the server starts."""
    held: Counter[str] = Counter()
    counted: set[psutil.Process] = set()
    for name, process in reversed(processes(becki).items()):
        family = {process, *process.children(recursive=True)} - counted
        counted |= family
        pss = 0
        for own in family:
            with suppress(psutil.Error):
                pss += own.memory_full_info().pss
        held[name] = round(pss / 1e6)
    return held


def show(moment: str, held: Counter[str]) -> None:
    parts = ", ".join(f"{name} {own}" for name, own in sorted(held.items()))
    print(f"{moment:<24}{held.total():>5} MB: {parts}", flush=True)


@contextmanager
def peak_of(becki: Installation, step: str) -> Iterator[None]:
    samples, done = [megabytes(becki)], threading.Event()

    def watch() -> None:
        while not done.wait(1):
            samples.append(megabytes(becki))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
    show(f"peak of {step}", max(samples, key=Counter.total))


async def work(becki: Installation, folder: Path, subjects: list[str]) -> None:
    """Agents side by side, each storing and asking about its share of the subjects."""

    async def as_agent(number: int) -> None:
        async with becki.agent(f"agent-{number}", cwd=folder) as agent:
            await agent.call_tool("becki_briefing", {})
            for subject, kind in zip(subjects[number::AGENTS], cycle(KINDS)):
                for tool, arguments in (
                    ("becki_context", {"query": f"Why did we {subject}?"}),
                    ("becki_ingest", {"content": subject, "kind": kind}),
                    *([("becki_code", {"query": subject})] if kind == KINDS[0] else []),
                ):
                    reply = await agent.call_tool(tool, arguments)
                    assert not reply.is_error, reply.content

    await asyncio.gather(*map(as_agent, range(AGENTS)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--calls", type=int, default=200, help="writes, and as many searches")
    parser.add_argument("--multilingual", action="store_true")
    given = parser.parse_args()
    with reachable_folder() as folder, Installation(folder) as becki:
        becki.env["BECKI_CACHE"] = str(CACHE)
        becki.env["BECKI_EMBEDDING_MODEL"] = "multilingual" if given.multilingual else ""
        project, export = becki.user_home / "project", folder / "export.json"
        subprocess.run(["git", "clone", "--quiet", given.repository, project], check=True)
        log = subprocess.check_output(["git", "log", "--format=%s"], cwd=project, text=True)
        subjects = list(islice(cycle(filter(None, log.splitlines())), given.calls))
        write_export(export, EXPORT_MEGABYTES)
        becki.say("start")
        becki.say("status", "--wait")
        show("started", megabytes(becki))
        with peak_of(becki, "the backfill"):
            becki.say("projects", "add", "--background", str(project))
            time.sleep(5)
            while becki.json("status")["work"]["pending"]:
                time.sleep(15)
            becki.say("status", "--wait")
        with peak_of(becki, "agents' calls"):
            asyncio.run(work(becki, project, subjects))
        with peak_of(becki, "the import"):
            becki.say("import", str(export))
        with peak_of(becki, "the review"):
            becki.say("review", "--scan")
        time.sleep(SETTLING_SECONDS)
        before = processor_seconds(becki)
        time.sleep(IDLE_SECONDS)
        spent = processor_seconds(becki) - before
        show("at rest", megabytes(becki))
        print(*(f"{name} {own / IDLE_SECONDS:.2%}" for name, own in spent.items()), "of a core")


if __name__ == "__main__":
    main()
