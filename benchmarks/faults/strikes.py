"""The faults. Each waits for something to hit, and says whether it did."""

import threading
import time
from contextlib import suppress

import psutil

from benchmarks.faults.activities import close
from benchmarks.faults.disk import filled
from benchmarks.faults.ledger import FORGOTTEN, MARKER
from benchmarks.faults.machine import kill

_LOOKING_SECONDS = 60


def strike(fault, activity, chance):
    machine = activity.target
    if fault == "replies":
        return _lose_replies(machine, chance)
    if fault.startswith("disk"):
        with filled(machine.disk, chance.choice([0, 0, 8_192, 100_000])):
            if fault == "disk+server":
                kill(machine.process("server"))
            time.sleep(chance.uniform(2, 8))
        return True
    deadline = time.monotonic() + _LOOKING_SECONDS
    while not kill(_backend(machine) if fault == "backend" else machine.process(fault)):
        if activity.is_over or time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def _backend(machine):
    """One that serves a client, and if possible one that is at work."""
    with suppress(psutil.Error, AttributeError):
        titles = {own: " ".join(own.cmdline()) for own in machine.process("postgres").children()}
        serving = [own for own, title in titles.items() if "[local]" in title]
        return min(serving, key=lambda own: titles[own].strip().endswith("idle"), default=None)
    return None


def _lose_replies(machine, chance):
    """For a moment, or until the client gives up and queues the write.

    The duplicate key would hide an entry that is stored twice. So it is resolved or forgotten from
    elsewhere before its retry comes.
    """
    ledger, lost = machine.ledger, threading.Event()

    def on_loss(request, reply):
        ledger.acknowledged["(replies lost)"] += 1
        lost.set()
        if reply.get("status") == "stored":
            marker = MARKER.search(request["content"])[0]
            if not ledger.texts[marker].states & {"resolved", FORGOTTEN}:
                ledger.texts[marker].row_id = reply["row_id"]
                state = FORGOTTEN if int(marker[-1]) % 2 else "resolved"
                close(ledger, machine.from_elsewhere, marker, state)
                ledger.acknowledged["(retried after a resolve or forget)"] += 1

    machine.relay.on_loss = on_loss
    lost.wait(_LOOKING_SECONDS)
    time.sleep(chance.choice([0.5, 7]))
    machine.relay.on_loss = None
    return lost.is_set()
