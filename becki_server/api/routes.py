"""`/api/v1`: one route for each operation."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse

from becki_core.model.text import clean_json
from becki_server.api.openapi import describe_input, refusals
from becki_server.api.requests import identify, perform, read_json
from becki_server.operations.call import Services
from becki_server.operations.catalogue import CONNECTOR_TOOLS, GET_ROUTES, POST_ROUTES, TOOLS
from becki_server.operations.operation import Operation


def api_router(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/v1", responses=refusals())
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
        openapi_extra=describe_input(method, operation.arguments.flat_schema()),
    )
