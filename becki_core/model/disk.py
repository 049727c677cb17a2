"""A full disk, said plainly wherever it is met."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from becki_core.model.errors import UnavailableError

# Postgres writes its log in files of 16 MiB, and stops when it cannot make the next.
_LEAST_BYTES = 32 * 2**20


@contextmanager
def explaining_a_full_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise _full(error.filename) from None


def blame_a_full_disk(folder: Path) -> None:
    """After a failure there. On a full disk, what failed can neither log nor publish why."""
    with suppress(OSError):
        if shutil.disk_usage(folder).free < _LEAST_BYTES:
            raise _full(folder) from None


def _full(place: object) -> UnavailableError:
    return UnavailableError(
        f"The disk that holds {place} is full." if place else "The disk is full.",
        "Free some space, then try again. What Becki has already accepted is safe.",
    )
