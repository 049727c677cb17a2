"""How the server is doing, for those who run it."""

import asyncio
import hmac

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from becki_core.model.errors import UnauthorizedError, UnavailableError
from becki_core.model.version import VERSION
from becki_server.api import metrics
from becki_server.database.jobs import queue_length
from becki_server.operations.call import Services


def health_router(services: Services) -> APIRouter:
    router = APIRouter()

    @router.head("/health", include_in_schema=False)
    @router.get("/health", summary="The process answers")
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": VERSION}

    def ask_database() -> dict[str, str]:
        with services.database.service():
            return {"status": "ready", "models": services.models.state}

    # Not on the requests' threads: a probe that queued behind them would take a busy replica out.
    @router.head("/ready", include_in_schema=False)
    @router.get("/ready", summary="The database answers too")
    async def ready() -> dict[str, str]:
        return await asyncio.to_thread(ask_database)

    @router.get("/metrics", summary="Figures for Prometheus", response_class=Response)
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
