"""HTTP to an OpenAI-compatible endpoint, bounded in time and size."""

import asyncio
import json
import ssl
import threading
import time
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx2

from becki_core.model.errors import UnavailableError
from becki_core.model.login import is_loopback

_LONGEST_WAIT_SECONDS = 3_600
_SHORTEST_SECRET = 8


class EndpointError(UnavailableError):
    """It says nothing that the endpoint said, which may repeat the key or memory."""

    # Seconds that the endpoint asked to be left alone.
    pause = 0


class RequestError(EndpointError):
    """The request may be at fault, and another may do better."""


class RefusedError(RequestError):
    """The endpoint is there, and will not take this request."""

    # Only to look for the names of parameters in.
    complaint = b""


class UnusableReplyError(RequestError):
    """Late, too long or malformed."""


class Endpoint:
    """`setting` starts the names of its settings, as in BECKI_LLM."""

    def __init__(
        self, setting: str, url: str, model: str, key: str | None, headers: Mapping[str, str]
    ) -> None:
        self.setting = setting
        self.model = model
        self._url = url
        self._headers = ({"Authorization": f"Bearer {key}"} if key else {}) | dict(headers)
        self._key = key
        self._closed = threading.Event()

    def close(self) -> None:
        """Ends the calls under way, so that none holds up a stop."""
        self._closed.set()

    def post(self, path: str, body: Mapping[str, Any], seconds: float, most_bytes: int) -> Any:
        sent = json.dumps({"model": self.model, **body}).encode()
        try:
            response, raw = asyncio.run(self._within(seconds, path, sent, most_bytes))
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
            raise EndpointError(
                f"{self.setting}_URL did not answer ({type(error).__name__}).",
                "Check that address, and that its server is running.",
            ) from None
        if not response.is_success:
            raise self._failure(response, raw)
        if self._key and len(self._key) >= _SHORTEST_SECRET:
            raw = raw.replace(self._key.encode(), b"")
        try:
            return json.loads(raw)
        except (ValueError, RecursionError):
            raise self.unusable("is not JSON") from None

    def unusable(self, fault: str) -> UnusableReplyError:
        return UnusableReplyError(
            f"The reply from {self.setting}_URL {fault}.",
            f"Check that it is OpenAI-compatible, or choose another {self.setting}_MODEL.",
        )

    async def _within(
        self, seconds: float, path: str, sent: bytes, most_bytes: int
    ) -> tuple[httpx2.Response, bytes]:
        """The client's own time-outs start again with each byte, which would never end a drip."""
        deadline = time.monotonic() + seconds
        exchange = asyncio.create_task(self._exchange(path, sent, most_bytes))
        while not self._closed.is_set():
            if (await asyncio.wait([exchange], timeout=0.1))[0]:
                return exchange.result()
            if time.monotonic() > deadline:
                raise UnusableReplyError(
                    f"{self.setting}_URL did not answer within {seconds:g} seconds.",
                    "Check its server, or choose a faster model.",
                )
        raise EndpointError("The server was stopping.", "Start it again.")

    async def _exchange(
        self, path: str, sent: bytes, most_bytes: int
    ) -> tuple[httpx2.Response, bytes]:
        # Uncompressed, so that the bound on its size holds. No redirect is followed.
        headers = self._headers | {
            "Content-Type": "application/json",
            "Accept-Encoding": "identity",
        }
        may_use_proxy = not is_loopback(urlsplit(self._url).hostname)
        async with (
            httpx2.AsyncClient(timeout=None, verify=_trust(), trust_env=may_use_proxy) as client,
            client.stream("POST", f"{self._url}/{path}", content=sent, headers=headers) as response,
        ):
            raw = bytearray()
            async for chunk in response.aiter_raw():
                raw += chunk
                if len(raw) > most_bytes:
                    raise self.unusable(f"is longer than {most_bytes:,} bytes")
        return response, bytes(raw)

    def _failure(self, response: httpx2.Response, raw: bytes) -> EndpointError:
        status, setting = response.status_code, self.setting
        cause = f"{setting}_URL answered with status {status}."
        # llama.cpp and Ollama answer 500 to a text that is too long for them.
        if status in (400, 413, 422, 500):
            refusal = RefusedError(cause, f"Check {setting}_MODEL, and that server's log.")
            refusal.complaint = raw
            return refusal
        if response.is_redirect:
            return EndpointError(cause, "Set the address that it redirects to, if you trust it.")
        next_steps = {
            401: f"Check {setting}_KEY.",
            403: f"Check {setting}_KEY, and that it may use this model.",
            404: f"Check {setting}_MODEL and the address, which usually ends in /v1.",
            429: "Check your quota there.",
        }
        failure = EndpointError(cause, next_steps.get(status, "Check that server."))
        asked = response.headers.get("Retry-After", "")[:9]
        failure.pause = min(int(asked), _LONGEST_WAIT_SECONDS) if asked.isdecimal() else 0
        return failure


@cache
def _trust() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
