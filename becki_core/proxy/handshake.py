"""What the proxy answers by itself, so that no client waits for a server to start."""

import json
from pathlib import Path
from typing import Any

from becki_core.model.version import VERSION

Json = dict[str, Any]

META = "io.modelcontextprotocol/"
PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INTERNAL_ERROR = -32700, -32600, -32601, -32603
UNCACHED = {"cacheScope": "private", "ttlMs": 0}
_UNSUPPORTED_VERSION = -32022
_LISTS = {
    "prompts/list": "prompts",
    "resources/list": "resources",
    "resources/templates/list": "resourceTemplates",
    "tools/list": "tools",
}
_CAPABILITIES = {
    "prompts": {"listChanged": False},
    "resources": {"listChanged": False, "subscribe": False},
    "tools": {"listChanged": False},
}
_SERVER = {"name": "becki", "version": VERSION}
_TOOL_LIST = Path(__file__).parent.parent / "model" / "tool_list.json"


def failure(code: int, message: str, **data: object) -> Json:
    return {"error": {"code": code, "message": message, **({"data": data} if data else {})}}


def meta_of(params: Json) -> Json:
    meta = params.get("_meta")
    return meta if isinstance(meta, dict) else {}


class Handshake:
    """Speaks both eras of MCP: `initialize`, and a version in each request's `_meta`."""

    def __init__(self) -> None:
        self._server = json.loads(_TOOL_LIST.read_text(encoding="utf-8"))
        self.version: str | None = None
        self.client: str | None = None

    def answer(self, method: str, params: Json) -> Json | None:
        """The reply's `result` or `error`; None for a tool call, a prompt or a resource's text."""
        modern = meta_of(params).get(META + "protocolVersion")
        client = params.get("clientInfo") or meta_of(params).get(META + "clientInfo")
        if isinstance(client, dict) and isinstance(client.get("name"), str):
            self.client = client["name"]
        if modern and modern not in self._server["modern_versions"]:
            supported = self._server["modern_versions"]
            message = "Unsupported protocol version"
            return failure(_UNSUPPORTED_VERSION, message, supported=supported, requested=modern)
        if method in ("tools/call", "prompts/get", "resources/read"):
            return None
        result = self._modern(method) if modern else self._classic(method, params)
        if result is None:
            return failure(METHOD_NOT_FOUND, "Method not found")
        return {"result": result}

    def _classic(self, method: str, params: Json) -> Json | None:
        if method == "initialize":
            known, wanted = self._server["handshake_versions"], params.get("protocolVersion")
            self.version = wanted if wanted in known else known[-1]
            return {"protocolVersion": self.version, "serverInfo": _SERVER, **self._introduction()}
        return {} if method == "ping" else self._lists().get(method)

    def _modern(self, method: str) -> Json | None:
        versions = {"supportedVersions": self._server["modern_versions"]}
        results = {"server/discover": versions | self._introduction(), **self._lists()}
        if method not in results:
            return None
        return results[method] | UNCACHED | modern_envelope()

    def _lists(self) -> dict[str, Json]:
        return {method: {kind: self._server[kind]} for method, kind in _LISTS.items()}

    def _introduction(self) -> Json:
        return {"capabilities": _CAPABILITIES, "instructions": self._server["instructions"]}


def modern_envelope() -> Json:
    return {"resultType": "complete", "_meta": {META + "serverInfo": _SERVER}}
