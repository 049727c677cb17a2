"""NeuraVault's files. They hold no data, so anyone may have them."""

from pathlib import Path

from fastapi import APIRouter, Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from becki_server.operations.call import Services
from becki_server.operations.recalling.graph import PAGE_PATH

_FILES = StaticFiles(directory=Path(__file__).parent / "neuravault")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
        " img-src 'self' data:; font-src 'self'; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Kept, but asked after each time, so that an upgrade never mixes two versions' files.
    "Cache-Control": "no-cache",
}
# Else they come from the system's own table, and a browser runs no module of another type.
_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}


def graph_page_router(_: Services) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    for path in (PAGE_PATH, f"{PAGE_PATH}/assets/{{path:path}}"):
        router.add_api_route(path, _file, methods=["GET", "HEAD"])
    return router


async def _file(request: Request) -> Response:
    path = request.path_params.get("path", "index.html")
    response = await _FILES.get_response(path, request.scope)
    response.headers.update(_HEADERS)
    if known := _TYPES.get(Path(path).suffix):
        response.headers["Content-Type"] = known
    return response
