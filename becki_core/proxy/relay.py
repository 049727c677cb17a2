"""Carrying tool calls, and requests for prompts and resources, to the server."""

import json
import sys
import threading
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from becki_core.client.background import wake_agent
from becki_core.client.connection import Connection
from becki_core.client.local_server import ensure_running
from becki_core.client.offline.outbox import catch_up
from becki_core.client.offline.tool_arguments import tool_schemas
from becki_core.client.tools import call_tool
from becki_core.client.versions import UPGRADE
from becki_core.model.disk import explaining_a_full_disk
from becki_core.model.errors import BeckiError, InvalidInputError, NotFoundError
from becki_core.model.installation import THIS
from becki_core.model.prompts import skill_prompts
from becki_core.model.secrets import blank_secrets
from becki_core.model.settings import Settings
from becki_core.model.text import clean_text
from becki_core.model.unfinished import unfinished_restore
from becki_core.proxy.handshake import (
    INTERNAL_ERROR,
    META,
    UNCACHED,
    Handshake,
    Json,
    failure,
    meta_of,
    modern_envelope,
)

_INVALID_PARAMS = -32602
_REINSTALLED = (
    "UNAVAILABLE: Becki was reinstalled or removed since this tool started it."
    " Ask the user to restart this tool."
)
_ACCEPT = {"Accept": "application/json, text/event-stream"}


class Relay:
    def __init__(self, handshake: Handshake) -> None:
        self._handshake = handshake
        self._connection: Connection | None = None
        self._connecting, self._waking = threading.Lock(), threading.Lock()

    def warm_up(self) -> None:
        """Start the local server now, so that its models are loaded by the first call."""
        # After a reboot, nothing else may start the watching again.
        self._wake_agent()
        with suppress(BeckiError, OSError):  # The first call meets the same fault, and reports it.
            connection = self._connect()
            if not connection.login:
                ensure_running(connection.settings, lambda _: None)

    def answer(self, method: str, params: Json) -> Json:
        """The reply's `result` or `error`."""
        try:
            if method == "tools/call":
                answer = self._call_tool(params)
            elif method == "prompts/get":
                answer = self._get_prompt(params)
            else:
                answer = self._read_resource(params)
        except BeckiError as error:
            code = _INVALID_PARAMS if error.http_status < 500 else INTERNAL_ERROR
            return failure(code, str(error))
        except Exception:
            if not THIS.is_gone():
                raise
            # It has met a file that is missing now, or is another release's.
            return failure(INTERNAL_ERROR, _REINSTALLED)
        if "result" in answer and meta_of(params).get(META + "protocolVersion"):
            caching = UNCACHED if method == "resources/read" else {}
            return {"result": answer["result"] | caching | modern_envelope()}
        return answer

    def _get_prompt(self, params: Json) -> Json:
        name = str(params.get("name"))
        if name in skill_prompts():
            return {"result": skill_prompts()[name]}
        arguments = self._connect().prepare(_arguments(params))
        return self._pass_on("prompts/get", name=_label(name), arguments=arguments)

    def _read_resource(self, params: Json) -> Json:
        uri, connection = str(params.get("uri")), self._connect()
        connection.prepare({"uri": unquote(uri)})
        # So that it shows what was queued. The request itself meets any failure, and reports it.
        with suppress(BeckiError):
            catch_up(connection)
        return self._pass_on("resources/read", uri=uri)

    def _pass_on(self, method: str, **params: object) -> Json:
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        reply = self._connect().send("POST", "/mcp", request, _ACCEPT).body
        return {part: reply[part] for part in ("result", "error") if part in reply}

    def _call_tool(self, params: Json) -> Json:
        """Becki's own failures come back as tool errors."""
        name = str(params.get("name"))
        if name not in tool_schemas():
            known = f"Use one of: {', '.join(tool_schemas())}."
            unknown = NotFoundError(f'There is no tool "{_label(name)}".', known)
            return failure(_INVALID_PARAMS, str(unknown))
        # A proxy outlives `becki stop`, and only the agent keeps the mirror and the rules in step.
        threading.Thread(target=self._wake_agent, daemon=True).start()
        try:
            with explaining_a_full_disk():
                reply = call_tool(connection := self._connect(), name, _arguments(params))
            if name == "becki_context" and (
                problem := unfinished_restore(connection.settings.home)
            ):
                reply["note"] = f"{problem.cause} Tell the user. {reply.get('note', '')}".strip()
            text = json.dumps(reply, ensure_ascii=False, separators=(",", ":"))
            result: Json = {"structuredContent": reply, "isError": False}
        except BeckiError as error:
            text, result = error.for_agent(), {"isError": True}
        result["content"] = [{"type": "text", "text": text}]
        return {"result": result}

    def _wake_agent(self) -> None:
        with self._waking, suppress(BeckiError, OSError):
            wake_agent(self._connect().settings)

    def _connect(self) -> Connection:
        with self._connecting:
            if self._connection is None:
                connection = Connection(Settings.load())
                connection.on_outdated = _log_outdated
                connection.work_in(Path())
                self._connection = connection
            self._connection.agent = self._handshake.client and _label(self._handshake.client)
            return self._connection


def _log_outdated(note: str) -> None:
    """Tools keep stderr as this server's log."""
    with suppress(OSError, ValueError, AttributeError):
        sys.stderr.write(f"{note} {UPGRADE}\n")


def _arguments(params: Json) -> Json:
    arguments = params.get("arguments") or {}
    if not isinstance(arguments, dict):
        raise InvalidInputError("The arguments are not a JSON object.", "Send one: {...}.")
    return arguments


def _label(text: str) -> str:
    return blank_secrets(clean_text(text[:2_000]))[:100]
