"""Getting an install token through the browser: OAuth with PKCE, and a callback on loopback."""

import base64
import hashlib
import http.client
import platform
import secrets
import time
from collections.abc import Callable
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from becki_core.client.connection import Reply, read_reply, unreachable
from becki_core.client.sockets import open_connection
from becki_core.model.errors import ForbiddenError, InvalidInputError, UnavailableError
from becki_core.model.login import DEVICE_CLIENT

_PATIENCE_SECONDS = 300
_LAST_PAGE = (
    '<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
    '<title>Becki</title><link rel="icon" href="data:,">'
    '<p style="font:1.2rem system-ui;margin:20vh 1rem;text-align:center">'
    "You can close this tab and go back to the terminal.</p>"
)


def public_address(url: str) -> str:
    """Where the server says that its pages are. Fails if it is not a Becki."""
    metadata = _request(url, "/.well-known/oauth-protected-resource")
    if metadata.get("resource_name") != "Becki":
        raise InvalidInputError(f"{url} is not a Becki server.", "Check the address.")
    return str(metadata["authorization_servers"][0])


def sign_in_by_browser(
    url: str, open_page: Callable[[str], None], is_given_up: Callable[[], bool] = bool
) -> str:
    issuer, verifier, state = (
        public_address(url),
        secrets.token_urlsafe(48),
        secrets.token_urlsafe(),
    )
    if issuer != url:
        raise InvalidInputError(
            f"{url} says that its address is {issuer}.",
            "Sign in to that one, or have its operator correct BECKI_PUBLIC_URL.",
        )
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=")
    with _Callback(state) as callback:
        client = {"client_id": DEVICE_CLIENT, "redirect_uri": callback.address}
        pkce = {"code_challenge": challenge.decode(), "code_challenge_method": "S256"}
        request = client | pkce | {"response_type": "code", "state": state}
        open_page(f"{url}/oauth/authorize?{urlencode(request)}")
        answer = callback.wait(is_given_up)
    if "code" not in answer or answer.get("iss") != issuer:
        raise ForbiddenError("Signing in was not allowed.", "Try again, and allow it.")
    grant = {"grant_type": "authorization_code", "code": answer["code"], "code_verifier": verifier}
    issued = _request(url, "/oauth/token", client | grant | {"device": platform.node()})
    if "access_token" not in issued:
        raise ForbiddenError("The server gave no token.", "Try again.")
    return str(issued["access_token"])


def give_back(url: str, token: str) -> None:
    """Revokes a token that came through the browser. A pasted one may be in use elsewhere."""
    _request(url, "/oauth/revoke", {"client_id": DEVICE_CLIENT, "token": token})


class _Callback(ThreadingHTTPServer):
    """Threaded, because a browser opens spare connections and says nothing on them."""

    timeout = 0.1
    block_on_close = False

    def __init__(self, state: str) -> None:
        super().__init__(("127.0.0.1", 0), _CallbackPage)
        self.address = f"http://127.0.0.1:{self.server_port}/callback"
        self.state = state
        self.answer: dict[str, str] | None = None

    def wait(self, is_given_up: Callable[[], bool]) -> dict[str, str]:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.answer is None and not is_given_up():
            if time.monotonic() > deadline:
                raise UnavailableError(
                    "The browser did not come back within five minutes.",
                    "Try again, or use an install token.",
                )
            self.handle_request()
        return self.answer or {}


class _CallbackPage(BaseHTTPRequestHandler):
    server: _Callback

    def do_GET(self) -> None:
        answer = dict(parse_qsl(urlsplit(self.path).query))
        if not secrets.compare_digest(answer.get("state", "").encode(), self.server.state.encode()):
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(_LAST_PAGE.encode())
        self.server.answer = answer

    def log_message(self, *_: object) -> None:
        """The request's line holds the code."""


def _request(url: str, path: str, form: dict[str, str] | None = None) -> dict[str, Any]:
    try:
        with closing(open_connection(url)) as connection:
            connection.timeout = 15
            if form is None:
                connection.request("GET", path)
            else:
                headers = {"Content-Type": "application/x-www-form-urlencoded"}
                connection.request("POST", path, urlencode(form), headers)
            response = connection.getresponse()
            body = response.read(1_000_000)
    except (OSError, http.client.HTTPException) as error:
        raise unreachable(url, error) from None
    if response.status == 429 or response.status >= 500:
        raise UnavailableError(f"{url} is busy or down ({response.status}).", "Try again shortly.")
    reply = read_reply(response.status, body)
    return reply.body if isinstance(reply, Reply) else {}
