"""`/api/v1`: one route for each operation."""

from typing import Any, NotRequired

from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPBearer
from starlette.responses import JSONResponse
from typing_extensions import TypedDict

from becki_core.model.rows import Row
from becki_core.model.text import clean_json
from becki_server.api.requests import identify, perform, read_json
from becki_server.operations.call import Services
from becki_server.operations.catalogue import CONNECTOR_TOOLS, GET_ROUTES, POST_ROUTES, TOOLS
from becki_server.operations.operation import Operation


class Failure(TypedDict):
    code: str
    cause: str
    next_step: str
    message: str
    # The page as it stands, for a write that was made on an earlier version.
    row: NotRequired[Row]


class ErrorReply(TypedDict):
    error: Failure


def api_router(services: Services) -> APIRouter:
    # The dependency only describes the token in the OpenAPI document; `identify` checks it.
    router = APIRouter(prefix="/api/v1", dependencies=[Depends(HTTPBearer(auto_error=False))])
    for prefix, method, operations in (
        ("/tools/", "POST", [*TOOLS, *CONNECTOR_TOOLS]),
        ("/", "POST", POST_ROUTES),
        ("/", "GET", GET_ROUTES),
    ):
        for operation in operations:
            _add_route(router, services, prefix + operation.name, method, operation)
    return router


def _add_route(
    router: APIRouter, services: Services, path: str, method: str, operation: Operation[Any]
) -> None:
    async def endpoint(request: Request) -> JSONResponse:
        caller = await identify(services, request)
        given = (
            clean_json(dict(request.query_params)) if method == "GET" else await read_json(request)
        )
        return JSONResponse(await perform(operation, services, caller, given))

    router.add_api_route(
        path,
        endpoint,
        methods=[method],
        operation_id=f"{method.lower()}_{operation.name.replace('/', '_')}",
        summary=operation.title,
        description=f"{operation.description} Needs the `{operation.scope}` scope.",
        response_model=operation.reply,
        responses={"4XX": {"model": ErrorReply}, "5XX": {"model": ErrorReply}},
        openapi_extra=describe_input(method, operation.arguments.flat_schema()),
    )


def describe_input(method: str, schema: dict[str, Any]) -> dict[str, Any]:
    if method == "GET":
        fields = schema["properties"].items()
        return {"parameters": [{"name": name, "in": "query", "schema": of} for name, of in fields]}
    return {"requestBody": {"content": {"application/json": {"schema": schema}}}}
