"""A throwaway home with the three agents in it, after `becki init --yes`."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from becki_server.serving.listener import address, bind
from tests.clients.agents.model import Model
from tests.rig.installation import Installation
from tests.rig.places import reachable_folder
from tests.rig.tools import require_tool

PROGRAMS = Path(__file__).parent / "node_modules" / ".bin"

CODEX = """\
check_for_update_on_startup = false
model = "mock"
model_provider = "mock"
analytics.enabled = false
feedback.enabled = false
features = {{ plugins = false, apps = false }}

[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
wire_api = "responses"
"""
GEMINI = {
    "general": {"enableAutoUpdate": False},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "security": {"auth": {"selectedType": "gemini-api-key"}},
}


class Agents:
    def __init__(self, becki, model, nowhere):
        self.becki, self.model = becki, model
        self.repository = becki.repository("shop")
        self.repository.commit("Start")
        provider = {"npm": "@ai-sdk/openai-compatible", "models": {"mock": {}}}
        provider["options"] = {"baseURL": f"{model.url}/v1"}
        for name, text in {
            ".codex/config.toml": CODEX.format(url=model.url),
            ".gemini/settings.json": json.dumps(GEMINI),
            ".config/opencode/opencode.json": json.dumps(
                {"model": "mock/mock", "provider": {"mock": provider}}
            ),
        }.items():
            (becki.user_home / name).parent.mkdir(parents=True)
            (becki.user_home / name).write_text(text)
        quiet = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
        # No BECKI_ variable: all that an agent needs must be in the files that `init` wrote.
        self.env = {
            "HOME": str(becki.user_home),
            "PATH": os.pathsep.join([str(require_tool("node").parent), os.defpath]),
            "GEMINI_API_KEY": "unused",
            "GOOGLE_GEMINI_BASE_URL": model.url,
            **{f"OPENCODE_DISABLE_{name}": "1" for name in quiet},
            **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"), nowhere),
            "NO_PROXY": "127.0.0.1",
        }

    def run(self, program, *words):
        """All that it printed."""
        done = subprocess.run(
            [PROGRAMS / program, *words],
            env=self.env,
            cwd=self.repository.path,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=240,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    @contextmanager
    def codex_server(self):
        """Asks `codex app-server`, which is what Codex's own screens do."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        command = [PROGRAMS / "codex", "app-server"]
        with subprocess.Popen(command, env=self.env, cwd=self.repository.path, **pipes) as codex:

            def ask(method, **params):
                request = {"id": method, "method": method, "params": params}
                codex.stdin.write(json.dumps(request).encode() + b"\n")
                codex.stdin.flush()
                replies = map(json.loads, codex.stdout)
                return next(reply for reply in replies if reply.get("id") == method)["result"]

            try:
                ask("initialize", clientInfo={"name": "test", "version": "1"})
                yield ask
            finally:
                codex.terminate()

    def doctor(self, name):
        checks = self.becki.json("doctor")["checks"]
        return [check["status"] for check in checks if check["name"] == name]

    def trust_in_gemini(self):
        trusted = {str(self.repository.path): "TRUST_FOLDER"}
        (self.becki.user_home / ".gemini/trustedFolders.json").write_text(json.dumps(trusted))


@pytest.fixture(scope="session")
def agents(models):
    with (
        reachable_folder() as folder,
        Installation(folder) as becki,
        Model() as model,
        # Whatever an agent would send to its maker goes to a port on which nothing listens.
        bind("127.0.0.1", 0) as unheard,
    ):
        agents = Agents(becki, model, address(unheard))
        becki.say("init", "--yes", cwd=agents.repository.path)
        yield agents
