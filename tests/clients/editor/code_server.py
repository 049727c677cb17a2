"""Real code-server with the packaged extension, as a desktop would start it."""

import json
import os
import secrets
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil

from tests.rig.node import free_port
from tests.rig.places import PROJECT
from tests.rig.waiting import eventually

PROGRAMS = Path(__file__).parent / ".code-server" / "bin"
PACKAGE = PROJECT / "editors" / "vscode" / "becki.vsix"
SETTINGS = {
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "editor.minimap.enabled": False,
    "git.enabled": False,
    "remote.autoForwardPorts": False,
    "workbench.colorTheme": "Dark Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


class CodeServer:
    def __init__(self, becki, nowhere, variables):
        self.url, self.password = f"http://127.0.0.1:{free_port()}", secrets.token_hex()
        data = becki.folder / "code-server"
        (data / "User").mkdir(parents=True)
        (data / "User" / "settings.json").write_text(json.dumps(SETTINGS))
        self._log = data / "log"
        self._command = [PROGRAMS / "code-server", f"--user-data-dir={data}"]
        self._env = {
            **{
                name: becki.env[name] for name in becki.env if name.startswith(("BECKI_", "PULSE_"))
            },
            **{name: becki.env[name] for name in ("HOME", "TZ", "PYTHON_KEYRING_BACKEND")},
            # It does not lead to `becki`.
            "PATH": os.pathsep.join([str(PROGRAMS), os.defpath]),
            "PASSWORD": self.password,
            "EXTENSIONS_GALLERY": "{}",
            **variables,
            **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), nowhere),
            "NO_PROXY": "127.0.0.1",
        }

    def __enter__(self):
        subprocess.run([*self._command, "--install-extension", PACKAGE], env=self._env, check=True)
        quiet = ("telemetry", "update-check", "workspace-trust", "getting-started-override")
        options = [f"--bind-addr={self.url[7:]}", *(f"--disable-{name}" for name in quiet)]
        with self._log.open("w") as log:
            self._process = psutil.Popen(
                [*self._command, *options], env=self._env, stdout=log, stderr=log
            )
        return self

    def wait(self):
        eventually(lambda: "HTTP server listening" in self._log.read_text())

    def __exit__(self, *_):
        for process in [*self._process.children(recursive=True), self._process]:
            with suppress(psutil.NoSuchProcess):
                if Path(process.exe()).parent == PROGRAMS:
                    process.kill()
        self._process.wait()
