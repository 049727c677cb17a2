"""How the server is doing, for those who run it."""

import asyncio
import hmac
from typing import Literal

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from typing_extensions import TypedDict

from becki_core.model.errors import UnauthorizedError, UnavailableError
from becki_core.model.version import VERSION
from becki_server.api import metrics
from becki_server.api.openapi import refusals
from becki_server.database.jobs import queue_length
from becki_server.operations.call import Services

_OPEN: dict[str, list[object]] = {"security": []}


class Health(TypedDict):
    status: Literal["ok"]
    version: str


class Readiness(TypedDict):
    status: Literal["ready"]
    models: str


def health_router(services: Services) -> APIRouter:
    router = APIRouter()

    @router.head("/health", include_in_schema=False)
    @router.get(
        "/health", operation_id="get_health", summary="The process answers", openapi_extra=_OPEN
    )
    async def health() -> Health:
        return {"status": "ok", "version": VERSION}

    def ask_database() -> Readiness:
        with services.database.service():
            return {"status": "ready", "models": services.models.state}

    # Not on the requests' threads: a probe that queued behind them would take a busy replica out.
    @router.head("/ready", include_in_schema=False)
    @router.get(
        "/ready",
        operation_id="get_ready",
        summary="The database answers too",
        responses=refusals(UnavailableError),
        openapi_extra=_OPEN,
    )
    async def ready() -> Readiness:
        return await asyncio.to_thread(ask_database)

    @router.get(
        "/metrics",
        operation_id="get_metrics",
        summary="Figures for Prometheus",
        response_class=Response,
        responses={
            200: {"content": {"text/plain": {"schema": {"type": "string"}}}},
            **refusals(UnauthorizedError),
        },
        openapi_extra={"security": [{}, {"metrics_token": []}]},
    )
    async def show_metrics(request: Request) -> Response:
        token = services.configuration.metrics_token
        given = request.headers.get("authorization", "")
        if token and not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
            raise UnauthorizedError(
                "The metrics need a token.", "Send BECKI_METRICS_TOKEN as a bearer token."
            )
        metrics.MODELS_READY.set(services.models.state == "ready")
        try:
            waiting, seconds = await asyncio.to_thread(queue_length, services.database)
        except UnavailableError:
            metrics.DATABASE_UP.set(0)
        else:
            metrics.DATABASE_UP.set(1)
            metrics.JOBS_WAITING.set(waiting)
            metrics.OLDEST_JOB.set(seconds)
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return router
