"""What surrounds every request: shedding load, cross-origin rules, a log line and a measurement."""

import time

import structlog
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from becki_core.model import headers
from becki_core.model.errors import UnavailableError
from becki_core.model.installation import plain_version
from becki_core.model.version import VERSION
from becki_server.api import metrics
from becki_server.api.requests import error_response
from becki_server.operations.call import Services

_PROBES = ("/health", "/ready", "/metrics")
_MCP = ("/mcp", "/mcp/")
_FOR_ANY_ORIGIN = ("/.well-known/", "/oauth/token", "/oauth/register", "/oauth/revoke")
_FOR_LISTED_ORIGINS = ("/mcp", "/api/")

log = structlog.get_logger()


class Traffic:
    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._services = services
        self._in_flight = 0
        # None of these routes reads a cookie. The pages do, and get no CORS at all.
        self._for_any = _with_cors(app, ["*"])
        self._for_listed = _with_cors(app, services.configuration.allowed_origins)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _PROBES:
            await self._app(scope, receive, send)
            return
        started, status, has_body = time.perf_counter(), 500, False

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = int(message.get("status", status))
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)[headers.VERSION] = VERSION
            await send(message)

        async def receive_uncounted() -> Message:
            # Waiting for a slow sender costs nothing, and a few must not fill the server.
            nonlocal has_body
            if has_body:
                return await receive()
            self._in_flight -= 1
            try:
                message = await receive()
            finally:
                self._in_flight += 1
            has_body = not message.get("more_body")
            return message

        app = self._choose(scope)
        self._in_flight += 1
        try:
            with metrics.IN_FLIGHT.track_inprogress():
                await app(scope, receive_uncounted, send_noting_status)
        except ClientDisconnect:
            status = 499
        finally:
            self._in_flight -= 1
            self._record(scope, status, time.perf_counter() - started)

    def _choose(self, scope: Scope) -> ASGIApp:
        if self._in_flight >= self._services.configuration.concurrent_requests:
            # Refusing at once keeps the rest quick; a queue would only make everyone time out.
            busy = UnavailableError("The server is too busy.", "Try again in a second.")
            return error_response(self._services, Request(scope), busy)
        if scope["path"].startswith(_FOR_ANY_ORIGIN):
            return self._for_any
        return self._for_listed if scope["path"].startswith(_FOR_LISTED_ORIGINS) else self._app

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # The route's pattern, as a path or a query may hold a secret.
        route = getattr(scope.get("route"), "path", "/mcp" if scope["path"] in _MCP else "other")
        metrics.REQUESTS.labels(route, status).observe(seconds)
        if not self._services.configuration.is_local:
            caller = scope.get("state", {}).get("caller")
            user = caller.user.id if caller else None
            client = plain_version(Headers(scope=scope).get(headers.VERSION))
            ms = round(seconds * 1000)
            log.info("request", route=route, status=status, ms=ms, user=user, client=client)


def _with_cors(app: ASGIApp, origins: list[str]) -> ASGIApp:
    return CORSMiddleware(
        app,
        allow_origins=origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["WWW-Authenticate", "Retry-After", headers.VERSION],
    )
