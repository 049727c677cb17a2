"""Starting, replacing and stopping this home's background processes."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from becki_core.client.credentials import is_guest
from becki_core.model.errors import UnavailableError
from becki_core.model.home import UNDERSTUDY, BackgroundProcess, Home, open_private
from becki_core.model.installation import THIS
from becki_core.model.settings import Settings

if TYPE_CHECKING:
    import psutil

_LOG_BYTES = 2_000_000
_START_SECONDS = 10
_STOP_SECONDS = 30
_TURN_SECONDS = 150
AGENT = ("becki_core.agent",)
SERVER = ("becki_server", "serve", "--local")
# Has the agent start afresh in its own process, so that a user service keeps hold of it.
RENEW = getattr(signal, "SIGUSR1", None)

# By log. Each is replaced once at most, whatever comes in its place.
_replaced: set[Path] = set()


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
            command_for(_python(home), module, *arguments),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=home.folder,
            env=os.environ | {"BECKI_HOME": str(home.folder), "BECKI_CACHE": str(settings.cache)},
            start_new_session=True,
        )
    threading.Thread(target=child.wait, daemon=True).start()
    return child


def command_for(python: str, module: str, *arguments: str) -> list[str]:
    # -P keeps the working folder off the import path.
    return [python, "-P", "-m", module, *arguments]


def start_agent(settings: Settings) -> None:
    """Unless it is running. Returns once `becki status` and `becki stop` would find it."""
    replace_outdated(settings)
    if not settings.home.agent.is_running():
        with _turn(settings.home):
            _start(settings, settings.home.agent, AGENT)


def start_server(settings: Settings) -> "subprocess.Popen[bytes] | None":
    """None if another client has just done so."""
    with _turn(settings.home):
        return _start(settings, settings.home.server, SERVER)


def replace_outdated(settings: Settings, report: Callable[[str], None] = lambda _: None) -> bool:
    """The agent and the server, if they are left from before an upgrade. True if the server was.

    A recording goes on untouched. Clients send their requests again, so no write is lost.
    """
    home = settings.home
    if not (_outdated(home.agent, AGENT) or _outdated(home.server, SERVER)) or is_guest(settings):
        return False
    report("Restarting Becki after an upgrade")
    with _turn(home):
        if agent := _outdated(home.agent, AGENT):
            _replaced.add(home.agent.log)
            _renew_agent(settings, agent)
        if server := _outdated(home.server, SERVER):
            _replaced.add(home.server.log)
            _end(server)
            _start(settings, home.server, SERVER)
    return server is not None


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
    pids = running_pids(home)
    for process in _processes(home):
        _end(process)
    return pids


def stop_agent(home: Home) -> None:
    import psutil

    if home.agent.is_running() and (pid := home.agent.read().get("pid")):
        with suppress(psutil.NoSuchProcess):
            _end(psutil.Process(pid))


@contextmanager
def _turn(home: Home) -> Iterator[None]:
    """One client starts things at a time, so an older one cannot slip in during a replacement."""
    from filelock import FileLock

    home.create()
    with ExitStack() as stack:
        # Without it, each process's own lock still keeps a second one out.
        with suppress(OSError):
            stack.enter_context(FileLock(home.folder / "starting.lock", _TURN_SECONDS, 0o600))
        yield


def _start(
    settings: Settings, process: BackgroundProcess, words: tuple[str, ...]
) -> "subprocess.Popen[bytes] | None":
    if process.is_running():
        return None
    child = launch(settings, process, *words)
    _wait(
        lambda: child.returncode is not None or process.read().get("pid") == child.pid,
        _START_SECONDS,
    )
    return child


def _python(home: Home) -> str:
    """A proxy may outlive its installation. It then starts the one that was used since."""
    if Path(sys.executable).exists() and Path(__file__).exists():
        return sys.executable
    with suppress(OSError, ValueError):
        if Path(noted := home.noted_python()).is_file():
            return noted
    raise UnavailableError(
        "The Becki that runs this program has been removed.",
        "Install it again, run `becki clients install`, and restart this program.",
    )


def _outdated(background: BackgroundProcess, words: tuple[str, ...]) -> "psutil.Process | None":
    """Not a server that was started by hand, whose options only its owner knows."""
    if background.log in _replaced or not (background.is_outdated() and background.is_running()):
        return None
    import psutil

    with suppress(psutil.Error, KeyError):
        process = psutil.Process(background.read()["pid"])
        if tuple(process.cmdline()[-len(words) :]) == words and background.is_outdated():
            return process
    return None


def _renew_agent(settings: Settings, old: "psutil.Process") -> None:
    import psutil

    from becki_core.model.processes import is_alive

    agent = settings.home.agent
    if RENEW:
        settings.home.note_python()
        with suppress(psutil.Error):
            old.send_signal(RENEW)
        _wait(lambda: agent.installation() == THIS or not is_alive(old), _STOP_SECONDS)
    if agent.is_outdated():
        _end(old)
    _start(settings, agent, AGENT)


def _end(process: "psutil.Process") -> None:
    import psutil

    from becki_core.model.processes import is_alive

    with suppress(psutil.NoSuchProcess):
        # To Postgres, SIGTERM would mean "wait for every client to leave".
        process.send_signal(signal.SIGINT if process.name() == "postgres" else signal.SIGTERM)
        if not _wait(lambda: not is_alive(process), _STOP_SECONDS):
            process.kill()
            _wait(lambda: not is_alive(process), _START_SECONDS)


def _wait(is_done: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (done := is_done()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return done


def _processes(home: Home) -> "Iterator[psutil.Process]":
    """One by one, and the agent first: it would start a stopped server again."""
    import psutil

    from becki_core.model.processes import postgres_process

    transcribers = (home.transcriber(own.name) for own in home.meetings.glob("m_*"))
    for background in (home.agent, home.recorder, *transcribers, home.server):
        if background.is_running() and (pid := background.read().get("pid")):
            with suppress(psutil.NoSuchProcess):
                yield psutil.Process(pid)
    for folder in (home.postgres, home.postgres / UNDERSTUDY):
        if postgres := postgres_process(folder):
            yield postgres
