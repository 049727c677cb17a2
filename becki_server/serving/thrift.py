"""Gives back the memory that a burst of work has left behind."""

import ctypes
import platform
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from sqlalchemy import Engine, QueuePool

_M_ARENA_MAX = -8
_TRIMMING_SECONDS = 15
_CLOSING_SECONDS = 120
# As many as the job queue and the agent use while nothing happens.
_CONNECTIONS_AT_REST = 3


def trimming_the_heap() -> AbstractContextManager[None]:
    """Before any thread starts. glibc keeps what was freed, in a separate arena for each thread."""
    if platform.libc_ver()[0] != "glibc":
        return nullcontext()
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_ARENA_MAX, 1)
    return _every(_TRIMMING_SECONDS, lambda: libc.malloc_trim(0))


def closing_spare_connections(
    engine: Engine, seconds: float = _CLOSING_SECONDS
) -> AbstractContextManager[None]:
    """Each is a Postgres process of several megabytes. The pool opens them again at need."""

    def close() -> None:
        pool = engine.pool
        assert isinstance(pool, QueuePool)
        if pool.checkedin() > _CONNECTIONS_AT_REST and not pool.checkedout():
            engine.dispose()

    return _every(seconds, close)


@contextmanager
def _every(seconds: float, chore: Callable[[], object]) -> Iterator[None]:
    ended = threading.Event()

    def repeat() -> None:
        while not ended.wait(seconds):
            chore()

    threading.Thread(target=repeat, name="becki-thrift", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
