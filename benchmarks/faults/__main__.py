"""Kill Becki's processes, fill her disk and lose her replies; then compare the vault with all that
she acknowledged. Half of the faults hit a laptop, and half a laptop with a hosted server.

Usage: python -m benchmarks.faults [--seed N] [--faults N] [--check-every N] [--disk FOLDER]
"""

import argparse
import signal
import sys
import threading
import time
from collections import Counter
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from random import Random

from benchmarks.faults.activities import activities_of
from benchmarks.faults.checks import examine, settle
from benchmarks.faults.disk import mounted_disk, named_disk
from benchmarks.faults.hosting import Hosted
from benchmarks.faults.machine import PATIENCE_SECONDS, BrokenPromiseError, Laptop, persist
from benchmarks.faults.strikes import strike
from tests.rig.places import reachable_folder

_MACHINES = {"laptop": Laptop, "hosted": Hosted}
# For a fault that came when its activity had ended.
_TOO_LATE = "too late"
_SHOWN_LINES = 20


class Run:
    def __init__(self, name, machine, seed):
        self.name, self.machine, self.seed = name, machine, f"{seed} {name}"
        self.hits, self._is_examined = Counter(), False

    def go(self, faults, check_every):
        """It ends at the first problem: the next fault might mend what is wrong."""
        machine, plan = self.machine, self._plan()
        try:
            machine.start()
            while (done := self.hits.total()) < faults:
                activity, fault, seed = next(plan)
                step = f"{self.name} {done + 1}: {fault} during {activity}"
                print(time.strftime("%T"), step, file=sys.stderr)
                self._round(activity, fault, seed)
                if (done + 1) % check_every == 0 and (wrong := settle(machine)):
                    machine.problems += wrong
                if machine.problems:
                    print(self.name, machine.problems[0], file=sys.stderr)
                    return
            machine.problems += examine(machine, Random(self.seed))
            self._is_examined = True
        except BrokenPromiseError as error:
            machine.problems.append(str(error))

    def _plan(self):
        """Every pair in turn. The seed fixes their order and delays, but not what is under way."""
        chance = Random(self.seed)
        pairs = [
            (name, fault)
            for name, activity in activities_of(self.machine).items()
            for fault in self.machine.faults
            if fault not in activity.spared
        ]
        while True:
            for pair in chance.sample(pairs, len(pairs)):
                yield *pair, chance.random()

    def _round(self, name, fault, seed):
        chance, is_over = Random(seed), threading.Event()
        activity = activities_of(self.machine)[name](self.machine, Random(-seed - 1))

        def work():
            while not is_over.wait(0.1):
                activity.step()

        working = _in_background(work)
        persist(lambda: working.done() or activity.has_begun(), f"the {name} begins", pause=0.05)
        time.sleep(chance.uniform(0, activity.seconds))
        during = _TOO_LATE if activity.is_over else name
        has_hit = strike(fault, activity, chance)
        is_over.set()
        working.result(2 * PATIENCE_SECONDS)
        activity.finish()
        persist(lambda: self.machine.tool("becki_list", limit=1), "a call succeeds")
        self.hits[fault, during] += has_hit

    def report(self):
        machine = self.machine
        columns = [*activities_of(machine), _TOO_LATE]
        print(
            f"\n{f'{self.name}: {self.hits.total()} faults':20}", *(f"{own:>9}" for own in columns)
        )
        for fault in machine.faults:
            print(f"{fault:20}", *(f"{self.hits[fault, own]:9}" for own in columns))
        counts = sorted(machine.ledger.acknowledged.items(), reverse=True)
        print("Acknowledged:", ", ".join(f"{count:,} {what}" for what, count in counts))
        for said, count in machine.errors.most_common():
            print(f"Told {count} times: {said}")
        problems = list(dict.fromkeys(machine.problems))
        problems += [] if self._is_examined else ["It did not come to its last check."]
        print(f"Problems: {len(problems)}", *problems[:_SHOWN_LINES], sep="\n  ", flush=True)
        for log in machine.logs() if problems else ():
            lines = log.read_text(encoding="utf-8", errors="replace").splitlines()
            print(f"The end of {log.name}:", *lines[-_SHOWN_LINES:], sep="\n  ", flush=True)


def _in_background(work, *arguments):
    """Unlike an executor's, this thread does not hold up an exit."""
    future = Future()

    def run():
        try:
            future.set_result(work(*arguments))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def _run_together(shares, given):
    with ExitStack() as stack:
        folder, runs = stack.enter_context(reachable_folder()), []
        for name in shares:
            disk = named_disk(given.disk) if given.disk else mounted_disk(folder / f"{name}-disk")
            machine = stack.enter_context(_MACHINES[name](folder / name, stack.enter_context(disk)))
            runs.append(Run(name, machine, given.seed))
            stack.callback(runs[-1].report)
        for going in [_in_background(run.go, shares[run.name], given.check_every) for run in runs]:
            going.result()
    return runs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--check-every", type=int, default=5, help="faults; default: 5")
    parser.add_argument("--only", choices=_MACHINES)
    parser.add_argument("--disk", type=Path, help="a small, empty disk to fill; default: a tmpfs")
    given = parser.parse_args()
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda *_: sys.exit(1))
    half = given.faults // 2
    shares = (
        {given.only: given.faults}
        if given.only
        else {"laptop": given.faults - half, "hosted": half}
    )
    # On one disk they take turns, so that each meets its own faults alone.
    turns = [{name: shares[name]} for name in shares] if given.disk else [shares]
    runs = [run for turn in turns for run in _run_together(turn, given)]
    sys.exit(any(run.machine.problems for run in runs))


if __name__ == "__main__":
    main()
