"""One agent's conversation over stdin and stdout, a JSON-RPC message a line."""

import json
import re
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, BinaryIO

from becki_core.model.limits import REQUEST_BYTES, request_too_large
from becki_core.proxy.handshake import (
    INTERNAL_ERROR,
    INVALID_REQUEST,
    PARSE_ERROR,
    Handshake,
    Json,
    failure,
)

if TYPE_CHECKING:
    from becki_core.proxy.relay import Relay

# Above the server's limit, so that a call just past it can be refused under its own id.
_LINE_BYTES = 8 * REQUEST_BYTES
_LAST_CALLS_SECONDS = 5


class Conversation:
    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._writing = threading.Lock()
        self._handshake = Handshake()
        self._calls: list[threading.Thread] = []
        self._is_warming = False

    def run(self) -> None:
        """Until the agent closes stdin. Calls under way get a moment to finish."""
        for line in self._lines():
            try:
                self._receive(line)
            except RecursionError:
                self._send(None, failure(INVALID_REQUEST, "The message is nested too deeply."))
        deadline = time.monotonic() + _LAST_CALLS_SECONDS
        for call in self._calls:
            call.join(max(deadline - time.monotonic(), 0))

    @cached_property
    def _relay(self) -> "Relay":
        # Imported only once the handshake is answered.
        from becki_core.proxy.relay import Relay

        return Relay(self._handshake)

    def _lines(self) -> Iterator[bytes]:
        while line := self._incoming.readline(_LINE_BYTES):
            if len(line) < _LINE_BYTES:
                yield line
                continue
            request_id = _id_in(line[:200])
            while line and not line.endswith(b"\n"):
                tail, line = line[-200:], self._incoming.readline(_LINE_BYTES)
                request_id = request_id if request_id is not None else _id_in(tail + line[-200:])
            self._send(request_id, failure(INVALID_REQUEST, str(request_too_large())))

    def _receive(self, line: bytes) -> None:
        if not line.strip():
            return
        try:
            message = json.loads(line.decode("utf-8-sig", errors="replace"))
        except (ValueError, RecursionError):
            self._send(None, failure(PARSE_ERROR, "Each line must be one JSON-RPC message."))
            return
        if not isinstance(message, dict):
            self._send(None, failure(INVALID_REQUEST, "Each line must be one JSON-RPC message."))
        elif "id" in message and "method" in message:
            params = message.get("params")
            self._answer(
                message["id"], str(message["method"]), params if isinstance(params, dict) else {}
            )

    def _answer(self, request_id: object, method: str, params: Json) -> None:
        if answer := self._handshake.answer(method, params):
            self._send(request_id, answer)
            if method == "tools/list" and not self._is_warming:
                self._is_warming = True
                threading.Thread(target=self._relay.warm_up, daemon=True).start()
            return
        call = threading.Thread(
            target=self._call, args=(self._relay, request_id, method, params), daemon=True
        )
        self._calls = [*(earlier for earlier in self._calls if earlier.is_alive()), call]
        call.start()

    def _call(self, relay: "Relay", request_id: object, method: str, params: Json) -> None:
        try:
            answer = relay.answer(method, params)
        except Exception as error:  # Whatever went wrong, the agent must not be left waiting.
            message = f"INTERNAL: becki-mcp failed ({type(error).__name__}). Try again."
            answer = failure(INTERNAL_ERROR, message)
        self._send(request_id, answer)

    def _send(self, request_id: object, answer: Json) -> None:
        line = json.dumps({"jsonrpc": "2.0", "id": request_id, **answer}).encode() + b"\n"
        # If the agent has gone, stdin closes next.
        with self._writing, suppress(OSError, ValueError):
            self._outgoing.write(line)
            self._outgoing.flush()


def _id_in(fragment: bytes) -> object:
    """The request's id, if it stands at this end of a message that is too long to parse."""
    found = re.search(rb'"id"\s*:\s*(-?\d{1,18}|"[\w-]*")', fragment)
    return json.loads(found[1]) if found else None
