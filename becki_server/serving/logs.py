"""One JSON line for each event, on stderr. Events carry ids, and never memory text or tokens."""

import logging
import sys
import threading
from contextlib import suppress

import structlog

from becki_server.api.faults import log_fault


def configure_logs() -> None:
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.JSONRenderer(),
        ],
        logger_factory=lambda *_: _Lines(sys.stderr),
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_LibraryEvents()], force=True)
    # Python's own would print the error's message.
    sys.excepthook = lambda _, error, __: log_fault("server.failed", error)
    threading.excepthook = lambda raised: log_fault("thread.failed", raised.exc_value)
    sys.unraisablehook = lambda raised: log_fault("finaliser.failed", raised.exc_value)


class _Lines(structlog.WriteLogger):
    """A line that a full disk refuses is lost, and must not end the work that it tells of."""

    def msg(self, message: str) -> None:
        with suppress(OSError):
            super().msg(message)

    debug = info = warning = error = critical = msg


class _LibraryEvents(logging.Handler):
    """A library's message may quote a request, so only where it came from is kept."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[0] if record.exc_info else None
        structlog.get_logger().warning(
            "library.reported",
            logger=record.name,
            at=f"{record.module}:{record.lineno}",
            error=error and error.__name__,
        )
