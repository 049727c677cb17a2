"""Chores that are done again and again, so that one failure only puts them off."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import structlog

T = TypeVar("T")

log = structlog.get_logger()


async def attempt(name: str, chore: Callable[..., T], *arguments: object) -> T | None:
    """In a thread. None if it failed."""
    try:
        return await asyncio.to_thread(chore, *arguments)
    except Exception as error:
        log.warning(f"{name}.postponed", error=type(error).__name__)
        return None


async def repeat(name: str, chore: Callable[[], object], *, first: float, every: float) -> None:
    """Until cancelled. Both pauses are in seconds."""
    await asyncio.sleep(first)
    while True:
        await attempt(name, chore)
        await asyncio.sleep(every)
