"""The files that tell systemd and launchd how to run the agent.

Both start it again only after a failure, so that `becki stop` holds. Neither ends the server or
Postgres with it: those are shared with every other client, and have their own order of stopping.
"""

import plistlib
from pathlib import Path
from typing import NamedTuple

_RESTART_SECONDS = 10


class Launch(NamedTuple):
    command: list[str]
    environment: dict[str, str]
    log: Path


def systemd_unit(launch: Launch) -> bytes:
    # Through a shell, since systemd refuses a program whose own path has a quote or backslash.
    command = ["/bin/sh", "-c", 'exec "$0" "$@"', *launch.command]
    lines = [
        "[Unit]",
        "Description=Becki's agent",
        "",
        "[Service]",
        f"ExecStart={' '.join(_quoted(word).replace('$', '$$') for word in command)}",
        *(f"Environment={_quoted(f'{name}={text}')}" for name, text in launch.environment.items()),
        f"StandardOutput=append:{str(launch.log).replace('%', '%%')}",
        "UMask=0077",
        "KillMode=process",
        "Restart=on-failure",
        f"RestartSec={_RESTART_SECONDS}",
        "",
        "[Install]",
        "WantedBy=default.target",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def launchd_plist(label: str, launch: Launch) -> bytes:
    return plistlib.dumps(
        {
            "Label": label,
            "ProgramArguments": launch.command,
            "EnvironmentVariables": launch.environment,
            "StandardOutPath": str(launch.log),
            "StandardErrorPath": str(launch.log),
            "Umask": 0o077,
            "AbandonProcessGroup": True,
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": _RESTART_SECONDS,
        }
    )


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return f'"{escaped}"'
