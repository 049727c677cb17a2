"""A process that answers JSON-RPC a line at a time, with as little as can be on this side."""

import json
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import psutil


class Speaker:
    def __init__(self, command: Sequence[str | Path], env: Mapping[str, str], folder: Path) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._log}
        self.process = psutil.Popen(command, env=env, cwd=folder, **pipes)
        self._sent = 0

    def request(self, method: str, **params: object) -> Any:
        self._sent += 1
        self.send(id=self._sent, method=method, params=params)
        for message in map(json.loads, self.process.stdout):
            if message.get("id") == self._sent:
                assert "result" in message, message
                return message["result"]
        self._log.seek(0)
        raise RuntimeError(f"It ended in {method}: {self._log.read()[-3000:].decode('latin-1')}")

    def send(self, **message: object) -> None:
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def close(self) -> None:
        with self._log, self.process:
            self.process.kill()


class McpServer(Speaker):
    def __init__(self, command: Sequence[str | Path], env: Mapping[str, str], folder: Path) -> None:
        super().__init__(command, env, folder)
        client = {"name": "benchmark", "version": "1"}
        self.request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self.send(method="notifications/initialized")

    def call(self, tool: str, **arguments: object) -> tuple[Any, float]:
        """The reply, and the seconds that the agent waited for it."""
        began = time.perf_counter()
        result = self.request("tools/call", name=tool, arguments=arguments)
        seconds = time.perf_counter() - began
        assert not result.get("isError"), result
        return json.loads(result["content"][0]["text"]), seconds

    def tool_list_characters(self) -> int:
        tools = self.request("tools/list")["tools"]
        shown = [{key: own[key] for key in own if key != "outputSchema"} for own in tools]
        return len(json.dumps(shown, ensure_ascii=False, separators=(",", ":")))
