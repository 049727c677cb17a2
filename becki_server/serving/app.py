"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from becki_core.model.errors import BeckiError, NotFoundError
from becki_core.model.version import VERSION
from becki_server.api.export import export_router
from becki_server.api.graph_session import graph_session_router
from becki_server.api.health import health_router
from becki_server.api.oauth import oauth_router
from becki_server.api.openapi import DescribedApp
from becki_server.api.requests import error_response
from becki_server.api.routes import api_router
from becki_server.api.traffic import Traffic
from becki_server.mcp.endpoint import McpEndpoint
from becki_server.operations.call import Services
from becki_server.web.graph_page import graph_page_router
from becki_server.web.routes import STATIC_FILES, no_such_page, web_router
from becki_server.web.visit import page


def create_app(services: Services) -> FastAPI:
    mcp = McpEndpoint(services)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with mcp.running():
            yield

    # FastAPI's documentation pages would load scripts from a CDN.
    app = DescribedApp(
        title="Becki", version=VERSION, lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.add_middleware(Traffic, services=services)
    for router in (
        api_router,
        export_router,
        graph_session_router,
        health_router,
        oauth_router,
        web_router,
        graph_page_router,
    ):
        app.include_router(router(services))
    app.mount("/static", STATIC_FILES)
    # Both spellings, as clients do not follow a redirect with their token.
    for path in ("/mcp", "/mcp/"):
        app.router.add_route(path, mcp, include_in_schema=False)  # type: ignore[arg-type]

    @app.exception_handler(BeckiError)
    async def explain(request: Request, error: BeckiError) -> JSONResponse:
        return error_response(services, request, error)

    @app.exception_handler(HTTPException)
    async def explain_route(request: Request, error: HTTPException) -> Response:
        if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
            return await page(services, no_such_page)(request)
        missing = NotFoundError(f"No route takes this {request.method}.", "See /openapi.json.")
        return JSONResponse({"error": missing.to_json()}, error.status_code, error.headers)

    return app
