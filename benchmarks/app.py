"""The app in a real terminal: its first frame, its lists as the vault grows, and a hanging server.

Usage: python -m benchmarks.app [frame] [lists] [hang] [--sizes 1000 100000] [--runs 7]

Each figure is a median, from a key or the start until the words awaited reach the terminal. For a
list, processor time is that of the app, the server and Postgres together.
"""

import argparse
import fcntl
import json
import os
import select
import struct
import sys
import sysconfig
import termios
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
from sqlalchemy import text

from becki_core.client.background import stop_all
from becki_core.model.home import Home
from becki_core.model.processes import postgres_process
from becki_core.model.terms import query_terms
from becki_server.database.embedded import EmbeddedPostgres
from becki_server.language.models import Models
from tests.rig.own_postgres import log_only_warnings
from tests.rig.places import CACHE, reachable_folder
from tests.rig.server import Person, Server, new_database, run_sql

BECKI = [str(Path(sysconfig.get_path("scripts"), "becki"))]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Connections")
Empty().run()
"""
COLUMNS, LINES = 160, 50
PATIENCE_SECONDS = 120
QUIET_SECONDS = 0.5
# The last that is sure to be in sight, and so is not among the first of all entries.
LAST_IN_SIGHT, DEEP = 20, 200
PROJECTS = 20
KINDS = "decision fact commitment decision dead_end open_loop fact insight commitment decision fact"
STORES = ("Postgres", "Redis", "Kafka")
AREAS = (
    "billing search login export mail audit upload report refund catalogue pricing shipping"
    " inventory payroll chat video map survey invoice calendar signup coupon wallet"
)
# Straight into the tables, as a hundred thousand writes would take the better part of an hour.
FILL = """
with made as (
    select n, 1000 + n as id, kinds[1 + n % cardinality(kinds)] as kind,
        projects[1 + n % cardinality(projects)] as project,
        areas[1 + n % cardinality(areas)] as area, stores[1 + n % cardinality(stores)] as store
    from generate_series(1, :size) as n, cast(:kinds as text[]) as kinds,
        cast(:areas as text[]) as areas, cast(:stores as text[]) as stores,
        cast(:projects as bigint[]) as projects
),
posted as (
    insert into postings (vault, term, "row", frequency, length)
    select :vault, cast(:terms as jsonb) ->> word, id, 1, 8
    from made, unnest(array[area, store]) as word
)
insert into rows
    (vault, id, public_id, kind, status, project, content, due, occurred_at, user_id, user_login)
select :vault, id, 'e_' || lpad(n::text, 13, '0'), kind,
    case when n % 13 = 0 then 'resolved'
        when kind in ('commitment', 'open_loop') then 'open' else 'current' end,
    project, format('No%s: %s keeps its data in %s.', n, area, store),
    case when kind = 'commitment' then current_date + n % 400 - 30 end,
    now() - n * interval '1 hour', :user, 'bench'
from made
"""

# Seconds on the clock, and of processor time.
Cost = tuple[float, float]


class Terminal:
    def __init__(self, command: list[str], env: dict[str, str], folder: Path) -> None:
        self._own, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
        self.process = psutil.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=env, cwd=folder
        )
        os.close(theirs)
        self._shown = b""

    def press(self, keys: str) -> None:
        self._shown = b""
        os.write(self._own, keys.encode())

    def wait_for(self, words: str, again: str = "") -> None:
        """`again` is pressed whenever the app has stopped drawing."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while words.encode() not in self._shown:
            assert time.monotonic() < deadline, f"No {words!r} in {self._shown[-2000:]!r}"
            if not self._read(0.02) and again:
                os.write(self._own, again.encode())

    def rest(self) -> None:
        """Not for long, as a cursor blinks for ever."""
        deadline = time.monotonic() + 8 * QUIET_SECONDS
        while self._read(QUIET_SECONDS * 0.9) and time.monotonic() < deadline:
            pass

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._own)

    def _read(self, seconds: float) -> bool:
        is_ready = bool(select.select([self._own], [], [], seconds)[0])
        self._shown += os.read(self._own, 1 << 16) if is_ready else b""
        return is_ready


class Bench:
    def __init__(self, folder: Path, postgres: psutil.Process) -> None:
        self.folder, self._postgres = folder, postgres

    @contextmanager
    def running(self, command: list[str], person: Person) -> Iterator[Terminal]:
        own = {name: value for name, value in os.environ.items() if not name.startswith("BECKI_")}
        own |= {"HOME": str(self.folder), "BECKI_HOME": str(self.folder / "becki")}
        own |= {"BECKI_URL": person.server.url, "BECKI_TOKEN": person.token}
        own |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "BECKI_DETECT_CALLS": "off"}
        terminal = Terminal(command, own, self.folder)
        try:
            yield terminal
        finally:
            terminal.close()

    def cost(self, terminal: Terminal, keys: str, words: str, again: str = "") -> Cost:
        terminal.rest()
        spent, began = self._spent(terminal), time.perf_counter()
        terminal.press(keys)
        terminal.wait_for(words, again)
        return time.perf_counter() - began, self._spent(terminal) - spent

    def _spent(self, terminal: Terminal) -> float:
        spent = time.process_time()
        for own in (terminal.process, *self._backends()):
            with suppress(psutil.Error):
                spent += sum(own.cpu_times()[:4])
        return spent

    def _backends(self) -> list[psutil.Process]:
        return [self._postgres, *self._postgres.children()]


def fill(person: Person, size: int) -> None:
    server, areas = person.server, AREAS.split()
    for number in range(PROJECTS):
        person.post("projects", name=f"project-{number:02}")
    server.sql(
        FILL,
        vault=person.vault,
        user=person.user.id,
        size=size,
        kinds=KINDS.split(),
        areas=areas,
        stores=list(STORES),
        terms=json.dumps({own: query_terms(own)[0] for own in (*areas, *STORES)}),
        projects=[own for (own,) in server.sql("select id from projects")],
    )
    server.sql("update ledgers set last_change = :last", last=1000 + size)
    # As Postgres soon would by itself.
    run_sql(server.database_url, "vacuum analyze")


def first_frame(bench: Bench, command: list[str], person: Person) -> Cost:
    began = time.perf_counter()
    with bench.running(command, person) as terminal:
        terminal.wait_for("Connections")
        return time.perf_counter() - began, sum(terminal.process.cpu_times()[:2])


def leaf_through(bench: Bench, person: Person) -> Iterator[tuple[str, Cost]]:
    def row(place: int, **query: object) -> str:
        rows = person.post("entries/list", limit=place, **query)["rows"]
        return str(rows[-1]["content"].split()[0])

    filters = {
        "filter by kind": ("K", "dead", {"kinds": "dead_end"}),
        "filter by status": ("S", "resolved", {"status": "resolved"}),
        "filter by project": ("\x0f", "project-07", {"project": "project-07"}),
    }
    ledger = {"ledger": True, "owner": "me"}
    with bench.running(BECKI, person) as terminal:
        terminal.wait_for("Connections")
        terminal.rest()
        total = person.post("entries/count")["total"]
        opened, began = bench.cost(terminal, "3", row(LAST_IN_SIGHT)), time.perf_counter()
        terminal.wait_for(f"{total:,} entries")
        yield "open Memory", opened
        yield "  then its total", (time.perf_counter() - began, 0)
        yield f"page to row {DEEP}", bench.cost(terminal, "G", row(DEEP), again="G")
        for name, (key, choice, query) in filters.items():
            bench.cost(terminal, key, "narrow the list")
            terminal.press(choice)
            yield name, bench.cost(terminal, "\r", row(LAST_IN_SIGHT, **query))
            bench.cost(terminal, "\x1b", row(2))
        for name, words in (("a word in 4%", "payroll"), ("a word in 33%", "kafka")):
            terminal.press("/")
            pasted = f"\x1b[200~{words}\x1b[201~"
            yield f"filter by {name}", bench.cost(terminal, pasted, row(LAST_IN_SIGHT, words=words))
            terminal.press("\r")
            bench.cost(terminal, "\x1b", row(3))
        yield "open the ledger", bench.cost(terminal, "l", row(LAST_IN_SIGHT, **ledger))
        yield f"  page to row {DEEP}", bench.cost(terminal, "G", row(DEEP, **ledger), again="G")
        terminal.press("/")
        found = row(8, words="payroll", **ledger)
        yield "  filter by a word", bench.cost(terminal, "\x1b[200~payroll\x1b[201~", found)


def press_keys(bench: Bench, person: Person, *, is_hanging: bool) -> Iterator[tuple[str, Cost]]:
    rows = person.post("entries/list")["rows"]
    with bench.running(BECKI, person) as terminal, person.server.engine.begin() as connection:
        terminal.wait_for("Connections")
        bench.cost(terminal, "3", rows[0]["row_id"])
        if is_hanging:
            # Every request is taken, and then waits to have its token checked.
            connection.execute(text("lock table becki.tokens"))
        for own in rows[1:4]:
            yield "next row", bench.cost(terminal, "j", own["row_id"])
        yield "open the form", bench.cost(terminal, "a", "Cancel")
        bench.cost(terminal, "\x1b", rows[0]["content"])
        yield "open Ask", bench.cost(terminal, "\x0b", "whole vault")
        for letter in "ÅßÇ":
            yield "type a letter", bench.cost(terminal, letter, letter)


def compare(
    runs: int, sides: dict[str, Callable[[], Iterator[tuple[str, Cost]]]]
) -> dict[str, float]:
    """In turns, so that all meet the same load. Gives the last side's time over the first's."""
    costs: dict[str, dict[str, list[Cost]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(runs):
        for side, measure in sides.items():
            for name, cost in measure():
                costs[name][side].append(cost)
    print(f"\n{'ms (processor ms)':<26}{''.join(f'{side:>18}' for side in sides)}{'ratio':>14}")
    ratios = {}
    for name, by_side in costs.items():
        medians = [list(map(median, zip(*own, strict=True))) for own in by_side.values()]
        cells = (f"{1000 * clock:.0f} ({1000 * spent:.0f})" for clock, spent in medians)
        clock, spent = (
            last / max(first, 1e-3) for first, last in zip(medians[0], medians[-1], strict=True)
        )
        print(
            f"{name:<26}{''.join(f'{own:>18}' for own in cells)}{f'{clock:.2f} ({spent:.2f})':>14}"
        )
        ratios[name] = clock
    return ratios


def measure(bench: Bench, people: dict[int, Person], parts: list[str], runs: int) -> bool:
    person, is_met = people[min(people)], True
    if "frame" in parts:
        commands = {"an empty app": [sys.executable, "-c", EMPTY_APP], "becki": BECKI}
        sides = {
            name: lambda own=own: iter([("first frame", first_frame(bench, own, person))])
            for name, own in commands.items()
        }
        is_met = compare(3 * runs, sides)["first frame"] <= 1.5
        print("Goal: within 1.5 times.")
    if "lists" in parts:
        compare(
            runs,
            {
                f"{size:,} entries": lambda own=own: leaf_through(bench, own)
                for size, own in people.items()
            },
        )
    if "hang" in parts:
        compare(
            runs,
            {
                "server answers": lambda: press_keys(bench, person, is_hanging=False),
                "server hangs": lambda: press_keys(bench, person, is_hanging=True),
            },
        )
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["frame", "lists", "hang"])
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 100_000])
    parser.add_argument("--runs", type=int, default=7)
    given = parser.parse_args()
    log_only_warnings()
    sizes = sorted(given.sizes)[: None if "lists" in given.parts else 1]
    with reachable_folder() as folder, ExitStack() as stack:
        embedded = EmbeddedPostgres(folder / "postgres", CACHE)
        stack.callback(embedded.stop)
        url, people = embedded.start(), {}
        for size in sizes:
            server = stack.enter_context(Server(new_database(url), Models(CACHE), worker=False))
            people[size] = server.new_user()
            fill(people[size], size)
        stack.callback(stop_all, Home(folder / "becki"))
        postgres = postgres_process(folder / "postgres")
        assert postgres
        return 0 if measure(Bench(folder, postgres), people, given.parts, given.runs) else 1


if __name__ == "__main__":
    sys.exit(main())
