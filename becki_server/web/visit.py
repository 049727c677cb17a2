"""One request for a page: who is there, whether their form is their own, and the reply."""

import hmac
from collections.abc import Awaitable, Callable
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, RedirectResponse, Response

from becki_core.model.errors import BeckiError, ForbiddenError
from becki_core.model.version import VERSION
from becki_server.accounts import sessions
from becki_server.accounts.caller import Caller, User
from becki_server.accounts.entrance import Entrance
from becki_server.accounts.page_tokens import code_for_browser
from becki_server.accounts.tokens import in_person
from becki_server.api.requests import SMALL_BODY_BYTES, read_body, read_parameters, visitor_address
from becki_server.database.ids import hash_secret, new_secret
from becki_server.operations.call import Services
from becki_server.operations.operation import Operation

_HEADERS = {
    # No `form-action`: Chromium would apply it to the redirect that follows a consent.
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none';"
        " frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _day(moment: datetime | str) -> str:
    known = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    return f"{known.day} {known:%b %Y}"


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["day"] = _day


class _SignInFirstError(Exception):
    pass


class Visit:
    def __init__(self, services: Services, request: Request) -> None:
        self.services = services
        self.request = request
        self.query = read_parameters(request.scope["query_string"])
        self.entrance = Entrance(
            services.database, services.configuration, visitor_address(request)
        )
        self.visitor: User | None = None
        self._form: dict[str, list[str]] = {}
        self._is_secure = services.configuration.public_url.startswith("https:")
        # With the prefix, no sibling domain can plant one.
        self._cookie_name = "__Host-becki" if self._is_secure else "becki"
        # Before sign-in the cookie is only what forms are tied to, and is stored nowhere.
        self._cookie = request.cookies.get(self._cookie_name) or new_secret("bs")

    async def arrive(self) -> None:
        if self.request.method == "POST":
            self._form = read_parameters(await read_body(self.request, SMALL_BODY_BYTES))
            is_own = self.request.headers.get("sec-fetch-site", "none") in ("same-origin", "none")
            if not (
                is_own and hmac.compare_digest(self.field("csrf").encode(), self._csrf.encode())
            ):
                raise ForbiddenError(
                    "This form has expired, or did not come from this site.",
                    "Go back, reload the page and try again.",
                )
        await run_in_threadpool(self._recognise)

    def field(self, name: str) -> str:
        """From the form that was posted, or else the address."""
        return next(iter(self.fields(name)), "")

    def fields(self, name: str) -> list[str]:
        given = self._form if self.request.method == "POST" else self.query
        return given.get(name, [])

    @property
    def user(self) -> User:
        """Whoever is not signed in is sent to sign in, and then back here."""
        if self.visitor is None:
            raise _SignInFirstError
        return self.visitor

    def caller(self) -> Caller:
        with self.services.database.service() as connection:
            return in_person(connection, self.user)

    def run(self, operation: Operation[Any], /, **arguments: object) -> dict[str, Any]:
        return operation.run(self.services, self.caller(), arguments)

    def graph_code(self) -> str:
        with self.services.database.service() as connection:
            return code_for_browser(connection, self.user, self._cookie)

    def sign_in(self, user: User) -> None:
        """With a new cookie, so that one planted beforehand is worth nothing."""
        with self.services.database.service() as connection:
            sessions.close_session(connection, self._cookie)
            self._cookie, self.visitor = sessions.open_session(connection, user), user

    def sign_out(self) -> None:
        with self.services.database.service() as connection:
            sessions.close_session(connection, self._cookie)
        self._cookie, self.visitor = new_secret("bs"), None

    def show(self, template: str, error: BeckiError | None = None, **values: object) -> Response:
        html = _templates.get_template(f"{template}.html").render(
            configuration=self.services.configuration,
            user=self.visitor,
            csrf=self._csrf,
            version=VERSION,
            error=error,
            **values,
        )
        # A 401 would have to name a way to authenticate, and a form is none.
        status = 200 if error is None else 400 if error.http_status == 401 else error.http_status
        wait = {"Retry-After": str(error.retry_after)} if error and error.retry_after else {}
        return HTMLResponse(html, status, wait)

    def finish(self, response: Response) -> Response:
        response.headers.update(_HEADERS)
        if self._cookie != self.request.cookies.get(self._cookie_name):
            response.set_cookie(
                self._cookie_name,
                self._cookie,
                max_age=int(sessions.LIFETIME.total_seconds()),
                secure=self._is_secure,
                httponly=True,
                samesite="lax",
            )
        return response

    @property
    def _csrf(self) -> str:
        return hash_secret(f"csrf {self._cookie}").hex()

    def _recognise(self) -> None:
        with self.services.database.service() as connection:
            self.visitor = sessions.session_user(connection, self._cookie)


View = Callable[[Visit], Response]


def go_to(path: str, **query: str) -> Response:
    given = urlencode({name: value for name, value in query.items() if value})
    return RedirectResponse(f"{path}?{given}" if given else path, 303)


def page(
    services: Services,
    view: View,
    prepare: Callable[[Visit], Awaitable[None]] | None = None,
) -> Callable[[Request], Awaitable[Response]]:
    """A route's endpoint. Every posted form is checked here, so no view can forget to."""

    async def endpoint(request: Request) -> Response:
        visit = Visit(services, request)
        try:
            await visit.arrive()
            if prepare:
                await prepare(visit)
            response = await run_in_threadpool(view, visit)
        except _SignInFirstError:
            here = f"{request.url.path}?{request.url.query}".removesuffix("?")
            can_return = request.method == "GET" or request.url.query
            response = go_to("/sign-in", next=here if can_return else "")
        except BeckiError as error:
            response = visit.show("problem", error)
        return visit.finish(response)

    return endpoint
