"""`/api/v1/export`: the one route whose reply is streamed."""

import threading
from collections.abc import Generator
from contextlib import suppress

import anyio
from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from becki_core.model.errors import UnavailableError
from becki_core.model.text import clean_json
from becki_server.api.requests import identify
from becki_server.api.routes import ErrorReply, describe_input
from becki_server.operations.call import Services
from becki_server.operations.keeping.transfer import ExportArguments, export_vault

_STALLED_SECONDS = 60
# Each holds a connection for as long as its reader likes, and must leave the rest of the pool.
_exports = threading.BoundedSemaphore(3)


class ExportResponse(StreamingResponse):
    """Gives the export's database connection back, however the download ends."""

    media_type = "application/json"

    def __init__(self, chunks: Generator[bytes]) -> None:
        disposition = 'attachment; filename="becki-export.json"'
        super().__init__(
            chunks, headers={"Content-Disposition": disposition, "Cache-Control": "no-store"}
        )
        self._chunks = chunks

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_time(message: Message) -> None:
            with anyio.fail_after(_STALLED_SECONDS):
                await send(message)

        if not _exports.acquire(blocking=False):
            raise UnavailableError("Too many exports are under way.", "Try again shortly.")
        try:
            with suppress(TimeoutError):
                await super().__call__(scope, receive, send_in_time)
        finally:
            _exports.release()
            with anyio.CancelScope(shield=True):
                await run_in_threadpool(self._chunks.close)


def export_router(services: Services) -> APIRouter:
    router = APIRouter(prefix="/api/v1", dependencies=[Depends(HTTPBearer(auto_error=False))])

    @router.get(
        "/export",
        operation_id="get_export",
        summary="Export",
        description="The vault at one moment, as one JSON document. Needs the `admin` scope.",
        responses={"4XX": {"model": ErrorReply}, "5XX": {"model": ErrorReply}},
        openapi_extra=describe_input("GET", ExportArguments.flat_schema()),
    )
    async def export(request: Request) -> StreamingResponse:
        caller = await identify(services, request)
        query = request.query_params
        given = clean_json({**query, "without": query.getlist("without")})
        return ExportResponse(await run_in_threadpool(export_vault, services, caller, given))

    return router
