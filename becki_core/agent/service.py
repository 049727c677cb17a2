"""The agent as a service of the user's, so that it runs from each login on."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from becki_core.agent.service_files import Launch, launchd_plist, systemd_unit
from becki_core.client.background import AGENT, command_for, stop_agent
from becki_core.connect.editing.files import replace_file
from becki_core.model.errors import BeckiError, ConflictError, InvalidInputError, UnavailableError
from becki_core.model.home import Home
from becki_core.model.settings import Settings
from becki_core.model.text import decode_text

_WITHOUT = "Run `becki start` after each login instead."
_ANSWER_SECONDS = 120
# Without them the agent would fill another vault than the user's commands do.
_DECIDING_VARIABLES = ("BECKI_URL", "BECKI_DATABASE_URL")


class Supervisor(Protocol):
    title: str
    name: str
    file: Path

    def describe(self, launch: Launch) -> bytes: ...
    def require_running(self) -> None: ...
    def start(self) -> None: ...
    def remove(self) -> None: ...
    def is_active(self) -> bool: ...


class Systemd:
    title = "systemd"

    def __init__(self, suffix: str) -> None:
        self.name = f"becki-{suffix}.service"
        config = Path(os.environ.get("XDG_CONFIG_HOME", ""))
        folder = config if config.is_absolute() else Path.home() / ".config"
        self.file = folder / "systemd" / "user" / self.name

    def describe(self, launch: Launch) -> bytes:
        return systemd_unit(launch)

    def require_running(self) -> None:
        _run("systemctl", "--user", "show", "--property=Version")

    def start(self) -> None:
        _run("systemctl", "--user", "daemon-reload")
        _run("systemctl", "--user", "enable", self.name)
        _run("systemctl", "--user", "restart", self.name)

    def remove(self) -> None:
        _succeeds("systemctl", "--user", "disable", "--now", self.name)
        # `disable` has done so, unless no systemd runs.
        (self.file.parent / "default.target.wants" / self.name).unlink(missing_ok=True)
        self.file.unlink(missing_ok=True)
        _succeeds("systemctl", "--user", "daemon-reload")

    def is_active(self) -> bool:
        return _succeeds("systemctl", "--user", "is-active", "--quiet", self.name)


class Launchd:
    title = "launchd"

    def __init__(self, suffix: str) -> None:
        self.name = f"becki.agent.{suffix}"
        self.file = Path.home() / "Library" / "LaunchAgents" / f"{self.name}.plist"
        self._domain = f"gui/{os.getuid()}"
        self._target = f"{self._domain}/{self.name}"

    def describe(self, launch: Launch) -> bytes:
        return launchd_plist(self.name, launch)

    def require_running(self) -> None:
        _run("launchctl", "print", self._domain)

    def start(self) -> None:
        _succeeds("launchctl", "bootout", self._target)
        _run("launchctl", "enable", self._target)
        # `bootout` may return before the old one is gone.
        for _ in range(4):
            if _succeeds("launchctl", "bootstrap", self._domain, str(self.file)):
                return
            time.sleep(0.5)
        _run("launchctl", "bootstrap", self._domain, str(self.file))

    def remove(self) -> None:
        _succeeds("launchctl", "bootout", self._target)
        self.file.unlink(missing_ok=True)

    def is_active(self) -> bool:
        with suppress(BeckiError):
            return "state = running" in _run("launchctl", "print", self._target)
        return False


def supervisor_of(home: Home, platform: str = sys.platform) -> Supervisor:
    suffix = hashlib.sha256(os.fsencode(home.folder.resolve())).hexdigest()[:8]
    if platform == "darwin":
        return Launchd(suffix)
    if platform == "linux":
        return Systemd(suffix)
    raise UnavailableError("Becki's service needs launchd or systemd.", _WITHOUT)


def service_state(supervisor: Supervisor) -> dict[str, Any]:
    is_installed = supervisor.file.is_file()
    return {
        "manager": supervisor.title,
        "name": supervisor.name,
        "path": str(supervisor.file),
        "installed": is_installed,
        "running": is_installed and supervisor.is_active(),
    }


def runs_this_installation(supervisor: Supervisor) -> bool:
    """Whatever else differs in its file, the lines that name the program are as they would be."""
    ours, other = (
        set(supervisor.describe(Launch(command_for(python, *AGENT), {}, Path())).splitlines())
        for python in (sys.executable, "")
    )
    return ours - other <= set(supervisor.file.read_bytes().splitlines())


def install_service(supervisor: Supervisor, settings: Settings) -> None:
    """Again after Becki has moved, which replaces the earlier one."""
    description = supervisor.describe(_launch(settings))
    supervisor.require_running()
    settings.home.create()
    file, was_installed = supervisor.file, supervisor.file.exists()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        replace_file(file, description)
        file.chmod(0o644)
    except OSError as error:
        raise _unusable(file, error) from None
    # One that a command started. The service's own would find the lock taken, and end.
    stop_agent(settings.home)
    try:
        supervisor.start()
    except BeckiError:
        if not was_installed:
            uninstall_service(supervisor)
        raise


def uninstall_service(supervisor: Supervisor) -> None:
    try:
        if supervisor.file.exists():
            supervisor.remove()
    except OSError as error:
        raise _unusable(supervisor.file, error) from None


def _launch(settings: Settings) -> Launch:
    for name in _DECIDING_VARIABLES:
        if os.environ.get(name):
            raise ConflictError(
                f"{name} is set in this shell, where the service would not see it.",
                f"Move it to {settings.home.config}, or use `becki login`; then unset it.",
            )
    git = shutil.which("git")
    if git is None:
        raise UnavailableError("git is not installed.", "Install it, then try again.")
    folders = dict.fromkeys(
        [str(Path(git).absolute().parent), "/usr/local/bin", "/usr/bin", "/bin"]
    )
    environment = {
        "BECKI_HOME": str(settings.home.folder),
        "BECKI_CACHE": str(settings.cache),
        "PATH": os.pathsep.join(folders),
    }
    for path in (sys.executable, *environment.values()):
        if any(own < " " or "\ud800" <= own <= "\udfff" for own in path):
            raise InvalidInputError(
                f"{path!r} has a character that a service's file cannot hold.",
                "Rename that folder.",
            )
    command = command_for(sys.executable, *AGENT)
    return Launch(command, environment, settings.home.agent.log)


def _unusable(file: Path, error: OSError) -> BeckiError:
    return UnavailableError(
        f"{file} cannot be changed: {error.strerror}.", "Check that folder, then try again."
    )


def _succeeds(*command: str) -> bool:
    with suppress(BeckiError):
        _run(*command)
        return True
    return False


def _run(*command: str) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            timeout=_ANSWER_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        complaint = "it is missing, or does not answer"
    else:
        if done.returncode == 0:
            return decode_text(done.stdout)
        complaint = " ".join(decode_text(done.stderr).split()).rstrip(".") or "it gave no reason"
    raise UnavailableError(
        f"No service can be run here, as `{' '.join(command[:3])}` failed: {complaint}.", _WITHOUT
    )
