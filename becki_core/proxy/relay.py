"""Carrying tool calls to the server."""

import json
import threading
from contextlib import suppress
from pathlib import Path

from becki_core.client.connection import Connection
from becki_core.client.local_server import ensure_running
from becki_core.client.tool_arguments import tool_schemas
from becki_core.client.tools import call_tool
from becki_core.model.errors import BeckiError, InvalidInputError, NotFoundError
from becki_core.model.secrets import blank_secrets
from becki_core.model.settings import Settings
from becki_core.model.text import clean_text
from becki_core.proxy.handshake import META, Handshake, Json, failure, meta_of, modern_envelope
from becki_core.sources.repositories import workplace_at

_INVALID_PARAMS = -32602


class Relay:
    def __init__(self, handshake: Handshake) -> None:
        self._handshake = handshake
        self._connection: Connection | None = None
        self._connecting = threading.Lock()

    def warm_up(self) -> None:
        """Start the local server now, so that its models are loaded by the first call."""
        with suppress(BeckiError, OSError):  # The first call meets the same fault, and reports it.
            if not self._connect().login:
                ensure_running(Settings.load(), lambda _: None)

    def call_tool(self, params: Json) -> Json:
        """The reply's `result` or `error`. Becki's own failures come back as tool errors."""
        name = str(params.get("name"))
        if name not in tool_schemas():
            known = f"Use one of: {', '.join(tool_schemas())}."
            unknown = NotFoundError(f'There is no tool "{_label(name)}".', known)
            return failure(_INVALID_PARAMS, str(unknown))
        try:
            reply = self._call(name, params.get("arguments") or {})
            text = json.dumps(reply, ensure_ascii=False, separators=(",", ":"))
            result: Json = {"structuredContent": reply, "isError": False}
        except BeckiError as error:
            text, result = str(error), {"isError": True}
        result["content"] = [{"type": "text", "text": text}]
        is_modern = meta_of(params).get(META + "protocolVersion")
        return {"result": result | modern_envelope() if is_modern else result}

    def _call(self, name: str, arguments: object) -> Json:
        if not isinstance(arguments, dict):
            raise InvalidInputError("The arguments are not a JSON object.", "Send one: {...}.")
        connection = self._connect()
        connection.agent = self._handshake.client and _label(self._handshake.client)
        return call_tool(connection, name, arguments)

    def _connect(self) -> Connection:
        with self._connecting:
            if self._connection is None:
                connection = Connection(Settings.load())
                connection.workplace = workplace_at(Path())
                self._connection = connection
            return self._connection


def _label(text: str) -> str:
    return blank_secrets(clean_text(text[:2_000]))[:100]
