"""Starting and stopping this home's background processes."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from becki_core.client.credentials import is_guest
from becki_core.model.home import BackgroundProcess, Home, open_private
from becki_core.model.settings import Settings

if TYPE_CHECKING:
    import psutil

_LOG_BYTES = 2_000_000
_START_SECONDS = 10
_STOP_SECONDS = 30


def launch(
    settings: Settings, process: BackgroundProcess, module: str, *arguments: str
) -> "subprocess.Popen[bytes]":
    """Start a process that outlives this one and its terminal."""
    home = settings.home
    home.create()
    home.note_python()
    with suppress(OSError):
        if process.log.stat().st_size > _LOG_BYTES:
            process.log.replace(process.log.with_suffix(".old.log"))
    with open(process.log, "ab", opener=open_private) as log:
        child = subprocess.Popen(
            # -P keeps the working folder off the import path.
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=home.folder,
            env=os.environ | {"BECKI_HOME": str(home.folder), "BECKI_CACHE": str(settings.cache)},
            start_new_session=True,
        )
    threading.Thread(target=child.wait, daemon=True).start()
    return child


def start_agent(settings: Settings) -> None:
    """Unless it is running. Returns once `becki status` and `becki stop` would find it."""
    agent = settings.home.agent
    if agent.is_running():
        return
    child = launch(settings, agent, "becki_core.agent")
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        if child.returncode is not None or agent.read().get("pid") == child.pid:
            return
        time.sleep(0.02)


def wake_agent(settings: Settings) -> None:
    """In passing, if it has work. It would inherit a guest's token, and send every folder there."""
    if settings.home.state.exists() and not is_guest(settings):
        start_agent(settings)


def running_pids(home: Home) -> list[int]:
    """The agent, a recording, the server and Postgres, with their children."""
    import psutil

    pids = []
    for process in _processes(home):
        with suppress(psutil.Error):
            pids += [process.pid, *(child.pid for child in process.children(recursive=True))]
    return list(dict.fromkeys(pids))


def stop_all(home: Home) -> list[int]:
    """Returns the pids that were running."""
    import psutil

    from becki_core.model.processes import is_alive

    pids = running_pids(home)
    for process in _processes(home):
        with suppress(psutil.NoSuchProcess):
            # To Postgres, SIGTERM would mean "wait for every client to leave".
            process.send_signal(signal.SIGINT if process.name() == "postgres" else signal.SIGTERM)
            deadline = time.monotonic() + _STOP_SECONDS
            while is_alive(process) and time.monotonic() < deadline:
                time.sleep(0.02)
            if is_alive(process):
                process.kill()
    return pids


def _processes(home: Home) -> "Iterator[psutil.Process]":
    """One by one, and the agent first: it would start a stopped server again."""
    import psutil

    from becki_core.model.processes import postgres_process

    transcribers = (home.transcriber(own.name) for own in home.meetings.glob("m_*"))
    for background in (home.agent, home.recorder, *transcribers, home.server):
        if background.is_running() and (pid := background.read().get("pid")):
            with suppress(psutil.NoSuchProcess):
                yield psutil.Process(pid)
    if postgres := postgres_process(home.postgres):
        yield postgres
