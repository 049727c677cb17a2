"""Logging an unforeseen error: where it happened, and not what it said, which may quote memory."""

import traceback
from pathlib import Path

import structlog

log = structlog.get_logger()


def log_fault(event: str, error: BaseException | None, **fields: object) -> None:
    frames = traceback.extract_tb(error.__traceback__) if error else []
    log.error(
        event,
        **fields,
        error=type(error).__name__,
        sqlstate=getattr(getattr(error, "orig", None), "sqlstate", None),
        frames=[f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames],
    )
