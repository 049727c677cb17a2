"""`/api/v1/export`: the one route whose reply is streamed."""

import threading
from collections.abc import Generator
from contextlib import suppress
from datetime import datetime
from typing import Literal

import anyio
from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse
from starlette.types import Message, Receive, Scope, Send

from becki_core.model.errors import UnavailableError
from becki_core.model.text import clean_json
from becki_server.api.openapi import describe_input, refusals
from becki_server.api.requests import identify
from becki_server.operations.arguments import flat_schema
from becki_server.operations.call import Services
from becki_server.operations.keeping.transfer import ExportArguments, export_vault
from becki_server.vault.importing import records

_STALLED_SECONDS = 60
# Each holds a connection for as long as its reader likes, and must leave the rest of the pool.
_exports = threading.BoundedSemaphore(3)


class _Export(BaseModel):
    """Each list is a `section` of an import, and they are sent in this order."""

    model_config = ConfigDict(extra="forbid")

    format: Literal["becki-export"]
    version: int
    exported_at: datetime
    projects: list[records.ProjectRecord]
    sources: list[records.SourceRecord]
    passages: list[records.PassageRecord]
    entries: list[records.EntryRecord]
    earlier_wordings: list[records.WordingRecord]
    links: list[records.LinkRecord]
    proposals: list[records.ProposalRecord]
    rules: list[records.RuleRecord]
    skills: list[records.SkillRecord]
    merged_ids: list[records.MergedRecord]
    forgotten_ids: list[records.AnyId]
    forget_keys: list[records.ForgetKey]
    forget_hashes: list[records.ForgetHash]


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
    router = APIRouter(prefix="/api/v1", responses=refusals())

    @router.get(
        "/export",
        operation_id="get_export",
        summary="Export",
        description="The vault at one moment, as one JSON document. Needs the `admin` scope.",
        responses={200: {"content": {"application/json": {"schema": flat_schema(_Export)}}}},
        openapi_extra=describe_input("GET", ExportArguments.flat_schema()),
    )
    async def export(request: Request) -> StreamingResponse:
        caller = await identify(services, request)
        query = request.query_params
        given = clean_json({**query, "without": query.getlist("without")})
        return ExportResponse(await run_in_threadpool(export_vault, services, caller, given))

    return router
