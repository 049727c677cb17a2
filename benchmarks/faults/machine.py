"""One installation: its programs, run as a user runs them, and what they said."""

import json
import os
import re
import subprocess
import sysconfig
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from becki_core.client.background import running_pids
from becki_core.model.home import Home
from becki_core.model.processes import postgres_process
from becki_server.database.embedded.account import Account
from becki_server.database.embedded.placement import PORT, Placement
from benchmarks.faults.ledger import Ledger
from benchmarks.peers.stdio import McpServer
from tests.rig.places import CACHE, PROJECT

SCRIPTS = Path(sysconfig.get_path("scripts"))
# Only there to end a hang.
PATIENCE_SECONDS = 300


class BrokenPromiseError(Exception):
    pass


def persist(attempt, what, pause=0.2):
    """The attempt's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (outcome := attempt()):
        if time.monotonic() > deadline:
            raise BrokenPromiseError(f"After {PATIENCE_SECONDS} s, still not: {what}.")
        time.sleep(pause)
    return outcome


def kill(process):
    """Whether it was there to be killed. psutil sees to it that a reused pid is left alone."""
    with suppress(psutil.NoSuchProcess):
        if process and process.status() != psutil.STATUS_ZOMBIE:
            process.kill()
            return True
    return False


def _error_in(printed, complaint):
    with suppress(ValueError, KeyError):
        return json.loads(printed)["error"]["message"]
    return complaint or printed


class Laptop:
    """Becki's home is on the small disk, and the user's own files are not."""

    faults = ("proxy", "command", "agent", "server", "postgres", "backend", "disk", "disk+server")

    def __init__(self, folder, disk, name="home"):
        self.folder, self.disk, self.home = folder, disk, Home(disk / name)
        self.postgres_folder = self.home.postgres
        self.work = folder / "work"
        (self.work / "notes" / ".obsidian").mkdir(parents=True, exist_ok=True)
        inherited = {key: own for key, own in os.environ.items() if not key.startswith("BECKI_")}
        self.env = inherited | {
            "HOME": str(folder),
            "BECKI_HOME": str(self.home.folder),
            "BECKI_CACHE": str(CACHE),
            "PYTHONPATH": str(PROJECT),
            "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring",
        }
        self.ledger, self.errors, self.problems = Ledger(), Counter(), []
        self.command = None
        self._proxy, self._children, self._other_home = None, [], None
        self._starting, self._is_closed = threading.RLock(), False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._starting:
            if self._is_closed:
                return
            self._is_closed = True
        if self._other_home:
            self._other_home.__exit__()
        for child in self._children:
            kill(child)
        # Twice, for a server that a client was just starting.
        for _ in range(2):
            for pid in running_pids(self.home):
                with suppress(psutil.NoSuchProcess):
                    kill(psutil.Process(pid))
            time.sleep(1)
        for process in psutil.process_iter(["cwd"]):
            if Path(process.info["cwd"] or "/").is_relative_to(self.home.folder):
                kill(process)

    def start(self):
        self.insist("init", "--yes", self.work)

    def new_home(self):
        """Another installation on this machine, which ends with this one at the latest."""
        with self._starting:
            self._require_open()
            other = self._other_home = Laptop(self.folder, self.disk, "new-home")
        other.errors, other.problems = self.errors, self.problems
        return other

    def spawn(self, program, *words, env=None, **streams):
        with self._starting:
            self._require_open()
            command = [SCRIPTS / program, *words]
            child = psutil.Popen(
                command, env=env or self.env, cwd=self.folder, stdin=subprocess.DEVNULL, **streams
            )
            self._children.append(child)
        return child

    def run(self, *words, program="becki", env=None):
        """What it printed, or None if it failed."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = self.command = self.spawn(program, *words, env=env, **pipes)
        printed, complaint = command.communicate(timeout=PATIENCE_SECONDS)
        if command.returncode > 0 or "Traceback" in complaint:
            self._note_error(
                complaint if "Traceback" in complaint else _error_in(printed, complaint)
            )
        return None if command.returncode else printed or complaint

    def becki(self, *words):
        printed = self.run(*words, "--json")
        return printed and json.loads(printed)

    def insist(self, *words):
        """A command that is safe to run again, until it has run to its end."""

        def attempt():
            if self.problems:
                raise BrokenPromiseError(f"becki {words[0]} was given up.")
            return self.becki(*words)

        return persist(attempt, f"becki {words[0]} succeeds")

    def tool(self, name, **arguments):
        """Its reply, or None. As an AI tool does, it starts a proxy in place of a dead one."""
        try:
            with self._starting:
                self._require_open()
                if self._proxy is None:
                    self._proxy = McpServer([SCRIPTS / "becki-mcp"], self.env, self.folder)
                    self._children.append(self._proxy.process)
            result = self._proxy.request("tools/call", name=name, arguments=arguments)
        except (RuntimeError, OSError, ValueError):
            self._proxy = None
        except AssertionError as refusal:
            self._note_error(refusal.args[0]["error"]["message"])
        else:
            if not result["isError"]:
                return result["structuredContent"]
            self._note_error(result["content"][0]["text"])
        return None

    def process(self, name):
        """None if there is none now."""
        if name in ("agent", "server"):
            own = getattr(self.home, name)
            with suppress(psutil.Error, KeyError):
                found = psutil.Process(own.read()["pid"])
                return found if found.cwd() == str(self.home.folder) else None
        elif name == "postgres":
            return postgres_process(self.postgres_folder)
        elif name == "proxy":
            return (proxy := self._proxy) and proxy.process
        elif name == "command":
            return self.command
        return None

    def sql(self, query, *values, database="postgres"):
        """Past row-level security. None while Postgres is away."""
        with suppress(psycopg.OperationalError):
            if placement := Placement.find(self.postgres_folder, Account.for_postgres()):
                address = {"host": placement.socket.parent, "port": PORT, "dbname": database}
                with psycopg.connect(**address, user="postgres", autocommit=True) as connection:
                    done = connection.execute(query, values or None)
                    return done.fetchall() if done.description else [()]
        return None

    def logs(self):
        return [*self.home.folder.glob("*.log"), *self.postgres_folder.glob("*.log")]

    def _require_open(self):
        if self._is_closed:
            raise SystemExit

    def _note_error(self, said):
        said = " ".join(said.replace(str(self.disk), "DISK").split())
        if "Traceback" in said or "INTERNAL" in said:
            self.problems.append(f"No clear error: {said[-700:]}")
        else:
            self.errors[re.sub(r"http\S+", "URL", said)[:300]] += 1
