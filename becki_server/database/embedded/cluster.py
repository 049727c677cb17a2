"""The running Postgres: its launch, its end, and what a crash leaves behind."""

import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from becki_core.model.errors import UnavailableError
from becki_core.model.processes import is_alive, postgres_process
from becki_server.database.embedded.placement import PORT, Placement
from becki_server.database.embedded.programs import Programs

_SETTINGS = {
    "listen_addresses": "",
    "port": PORT,
    "max_connections": 100,
    "shared_buffers": "128MB",
    "max_wal_size": "256MB",
    # A recycled file would keep forgotten text until it is written over.
    "wal_recycle": "off",
    # Nothing replicates, so a table that is rewritten need not be written to the log as well.
    "wal_level": "minimal",
    "max_wal_senders": 0,
    "fsync": "on",
    "jit": "off",
    # The default keeps three more processes alive.
    "io_method": "sync",
    "timezone": "UTC",
    "log_timezone": "UTC",
    # Memory text stays out of the log. An error's own message can quote a value, and for this
    # setting "log" ranks above "error".
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_parameter_max_length": 0,
    "log_parameter_max_length_on_error": 0,
    "log_checkpoints": "off",
}
_LARGEST_LOG = 1_000_000
_START_SECONDS = 180
_STOP_SECONDS = 60
_KILL_SECONDS = 10
_STATUS_LINE = 7


class Cluster:
    def __init__(self, placement: Placement) -> None:
        self._placement = placement
        self._pid_file = placement.data / "postmaster.pid"
        self._title = f"becki-{placement.name}"

    def is_serving(self) -> bool:
        return self._status() == "ready" and self._placement.has_private_socket()

    def has_its_programs(self) -> bool:
        """A running Postgres loads pgvector from the cache for every new connection."""
        if postmaster := postgres_process(self._placement.folder):
            with suppress(psutil.Error, IndexError):
                return Programs(Path(postmaster.cmdline()[0]).parents[1]).are_installed()
        return False

    def wait_while_starting(self) -> None:
        if not _wait_until(lambda: self._status() not in ("", "starting"), _START_SECONDS):
            raise UnavailableError(
                "Postgres is still starting, perhaps recovering from a crash.",
                f"Try again in a minute, or read {self._placement.log}.",
            )

    def launch(self, programs: Programs) -> None:
        """Start Postgres and wait until it serves. The caller has stopped any earlier one."""
        placement = self._placement
        placement.make_socket_folder()
        placement.account.take(placement.data)
        self._remove_stale_locks()
        settings = _SETTINGS | {
            "unix_socket_directories": placement.socket.parent,
            "cluster_name": self._title,
        }
        arguments = [f"--{name}={value}" for name, value in settings.items()]
        placement.log.touch(mode=0o600)
        with placement.log.open("ab") as log:
            postmaster = subprocess.Popen(
                [programs.postgres, "-D", placement.data, *arguments],
                cwd=placement.data,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **placement.account.process_options(),
            )
        reaper = threading.Thread(target=postmaster.wait, name="postgres-reaper", daemon=True)
        reaper.start()
        _wait_until(lambda: not reaper.is_alive() or self._status() is not None, _START_SECONDS)
        self.wait_while_starting()
        if not self.is_serving():
            reaper.join(_KILL_SECONDS)
            raise UnavailableError(
                f"Postgres did not start ({self._last_complaint()}).",
                f"Read {placement.log}, remove the cause and try again. If its files are damaged,"
                " run `becki restore` with the newest file in the home's `backups`.",
            )

    def stop(self) -> None:
        if postmaster := postgres_process(self._placement.folder):
            with suppress(psutil.NoSuchProcess):
                postmaster.send_signal(signal.SIGINT)
            _wait_until(lambda: not is_alive(postmaster), _STOP_SECONDS)
        # A busy backend outlives a killed postmaster, and would write beside the next one.
        if not _wait_until(self._kill_remaining, _KILL_SECONDS):
            raise UnavailableError(
                f"Some processes of the Postgres in {self._placement.data} will not end.",
                "Check that its disk responds, or restart the machine.",
            )

    def trim_log(self) -> None:
        """Postgres keeps the file open for appending, so it is emptied in place."""
        log = self._placement.log
        with suppress(OSError):
            if log.stat().st_size > _LARGEST_LOG:
                with log.open("r+b") as file:
                    file.seek(-_LARGEST_LOG // 10, 2)
                    recent = file.read()
                    file.seek(0)
                    file.write(recent)
                    file.truncate()

    def _status(self) -> str | None:
        """What the postmaster says of itself: "" before it says anything, None without one."""
        if postgres_process(self._placement.folder) is None:
            return None
        try:
            lines = self._pid_file.read_text(encoding="utf-8", errors="replace").split("\n")
        except FileNotFoundError:
            return None
        return lines[_STATUS_LINE].strip() if len(lines) > _STATUS_LINE else ""

    def _kill_remaining(self) -> bool:
        """Says whether there was nothing left to kill."""
        remaining = [process for process in psutil.process_iter() if self._includes(process)]
        for process in remaining:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        return not remaining

    def _includes(self, process: psutil.Process) -> bool:
        try:
            is_postgres = process.name() == "postgres" and is_alive(process)
            if not is_postgres or process.uids().real != self._placement.account.uid:
                return False
            try:
                return self._placement.data.samefile(process.cwd())
            except psutil.AccessDenied:
                return self._title in " ".join(process.cmdline())
        except (OSError, psutil.Error):
            return False

    def _remove_stale_locks(self) -> None:
        """Postgres would take a zombie, or any process that was given the old pid, for itself."""
        path = self._placement.socket
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(_KILL_SECONDS)
            if probe.connect_ex(str(path)) == 0:
                raise UnavailableError(
                    f"The database in {self._placement.data} is in use by a Postgres that cannot"
                    " be seen from here, perhaps in another container.",
                    "Stop Becki there, or set BECKI_HOME to another folder.",
                )
        for stale in (self._pid_file, path, path.with_name(f"{path.name}.lock")):
            stale.unlink(missing_ok=True)

    def _last_complaint(self) -> str:
        lines = self._placement.log.read_text(encoding="utf-8", errors="replace").splitlines()[-8:]
        fatal = [line for line in lines if "FATAL:" in line or "PANIC:" in line]
        return " ".join((fatal or lines or ["it logged nothing"])[-1].split())


def _wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True
