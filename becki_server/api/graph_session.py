"""`/api/v1/graph/session`: where the graph page signs in and out."""

from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse
from typing_extensions import TypedDict

from becki_core.model.errors import ForbiddenError
from becki_core.model.login import is_loopback
from becki_core.model.times import timestamp
from becki_server.accounts.caller import Caller, Role, Scope
from becki_server.accounts.page_tokens import redeem, sign_page_out
from becki_server.accounts.tokens import authenticate
from becki_server.api.openapi import describe_input, refusals
from becki_server.api.requests import SMALL_BODY_BYTES, identify, read_json
from becki_server.configuration import Configuration
from becki_server.operations.arguments import Arguments, at_most
from becki_server.operations.call import Services


class SessionArguments(Arguments):
    code: Annotated[str, at_most(100)]


class Session(TypedDict):
    token: str
    expires_at: str
    user: str
    can_write: bool


class SignedOut(TypedDict):
    signed_out: bool


def graph_session_router(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/v1/graph/session", responses=refusals())

    @router.post(
        "",
        operation_id="post_graph_session",
        summary="Sign the graph page in",
        description="Trades a link's code for a token. Needs no token, and refuses other sites.",
        response_model=Session,
        openapi_extra=describe_input("POST", SessionArguments.flat_schema(), needs_token=False),
    )
    async def sign_in(request: Request) -> JSONResponse:
        _require_own_site(request, services.configuration)
        arguments = SessionArguments.parse(await read_json(request, SMALL_BODY_BYTES))
        session = await run_in_threadpool(_sign_in, services, arguments.code)
        return JSONResponse(session, headers={"Cache-Control": "no-store"})

    @router.delete(
        "",
        operation_id="delete_graph_session",
        summary="Sign the graph page out",
        description="Ends the page's token that it is sent with.",
        openapi_extra=describe_input("DELETE", {}),
    )
    async def sign_out(request: Request) -> SignedOut:
        caller = await identify(services, request)
        token = request.headers["authorization"].partition(" ")[2].strip()
        await run_in_threadpool(_sign_out, services, caller, token)
        return SignedOut(signed_out=True)

    return router


def _sign_in(services: Services, code: str) -> Session:
    with services.database.service() as connection:
        made = redeem(connection, code)
        caller = authenticate(connection, made.token)
    return Session(
        token=made.token,
        expires_at=timestamp(made.expires_at),
        user=caller.user.login,
        can_write=Scope.WRITE in caller.scopes
        and any(own.role != Role.READER for own in caller.memberships),
    )


def _sign_out(services: Services, caller: Caller, token: str) -> None:
    with services.database.service() as connection:
        sign_page_out(connection, caller, token)


def _require_own_site(request: Request, configuration: Configuration) -> None:
    """A site whose name is made to point here is its own origin, and is known by its `Host`."""
    host, public = request.headers.get("host", "").lower(), configuration.public_url
    try:
        name = urlsplit(f"//{host}").hostname
    except ValueError:
        name = None
    if site := request.headers.get("sec-fetch-site"):
        is_same_origin = site == "same-origin"
    else:
        is_same_origin = request.headers.get("origin") in (None, public, f"http://{host}")
    if not (is_same_origin and (is_loopback(name) or name == urlsplit(public).hostname)):
        raise ForbiddenError(
            "Only Becki's own page may sign in here.", f"Open the link at {public}."
        )
