"""The OAuth routes that programs call. The one that people see is `web/consent.py`."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from authlib.oauth2 import OAuth2Error
from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse

from becki_core.model.errors import InvalidInputError
from becki_server.api.requests import (
    SMALL_BODY_BYTES,
    read_body,
    read_json,
    read_parameters,
    visitor_address,
)
from becki_server.database.counters import Limit
from becki_server.oauth.authority import Answer, Authority, OAuthRequest
from becki_server.oauth.clients import register_client
from becki_server.oauth.metadata import RESOURCE_METADATA_PATH, resource_metadata, server_metadata
from becki_server.operations.call import Services

# Generous: every user of a web tool registers from the same few addresses.
_REGISTRATIONS = Limit("registrations from your network", 300, timedelta(hours=1))
_NO_STORE = {"Cache-Control": "no-store"}


def oauth_router(services: Services) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    configuration = services.configuration

    # Clients differ in whether they add the resource's path.
    @router.get(RESOURCE_METADATA_PATH)
    @router.get(f"{RESOURCE_METADATA_PATH}/mcp")
    async def describe_resource() -> dict[str, Any]:
        return resource_metadata(configuration)

    @router.get("/.well-known/oauth-authorization-server")
    @router.get("/.well-known/oauth-authorization-server/mcp")
    async def describe_server() -> dict[str, Any]:
        return server_metadata(configuration)

    @router.post("/oauth/register")
    async def register(request: Request) -> JSONResponse:
        try:
            metadata = await read_json(request, SMALL_BODY_BYTES)
        except InvalidInputError:
            metadata = None
        return await run_in_threadpool(_register, services, visitor_address(request), metadata)

    @router.post("/oauth/token")
    async def token(request: Request) -> JSONResponse:
        return await _answer(services, request, Authority.create_token_response)

    @router.post("/oauth/revoke")
    async def revoke(request: Request) -> JSONResponse:
        return await _answer(
            services,
            request,
            lambda authority, r: authority.create_endpoint_response("revocation", r),
        )

    return router


def _register(services: Services, address: str, metadata: object) -> JSONResponse:
    with services.database.service() as connection:
        refusal = _REGISTRATIONS.admit(connection, address)
        if refusal is None:
            try:
                return JSONResponse(register_client(connection, metadata), 201, _NO_STORE)
            except OAuth2Error as error:
                return JSONResponse(dict(error.get_body()), 400)
    raise refusal


async def _answer(
    services: Services, request: Request, act: Callable[[Authority, OAuthRequest], Answer]
) -> JSONResponse:
    parameters = read_parameters(await read_body(request, SMALL_BODY_BYTES))
    uri = services.configuration.public_url + request.url.path
    oauth_request = OAuthRequest("POST", uri, parameters, request.headers.get("authorization"))

    def in_one_transaction() -> Answer:
        # A refusal commits too: it may have revoked a family.
        with services.database.service() as connection:
            return act(Authority(connection, services.configuration), oauth_request)

    status, body, headers = await run_in_threadpool(in_one_transaction)
    return JSONResponse(body, status, headers | _NO_STORE)
