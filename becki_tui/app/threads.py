"""Waiting for slow work without holding up the keys, or the app's exit."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from becki_core.model.errors import BeckiError, where

T = TypeVar("T")


async def in_thread(work: Callable[[], T]) -> T | BeckiError:
    """Not in Textual's own threads, for which the exit waits as long as a request hangs."""
    outcome: Future[T | BeckiError] = Future()
    outcome.set_running_or_notify_cancel()
    threading.Thread(target=lambda: outcome.set_result(attempt(work)), daemon=True).start()
    return await asyncio.wrap_future(outcome)


def attempt(work: Callable[[], T]) -> T | BeckiError:
    try:
        return work()
    except BeckiError as error:
        return error
    except Exception as error:  # No fault in one request may end the app.
        return as_fault(error)


def as_fault(error: BaseException) -> BeckiError:
    return BeckiError(f"Becki failed ({where(error)}).", "Try again; `becki doctor` may say more.")
