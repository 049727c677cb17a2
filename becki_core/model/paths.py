"""Questions about users' paths that always have an answer, unlike `Path`'s.

A loop of links or a folder that cannot be entered is left for the first read to report.
"""

import os
from contextlib import suppress
from pathlib import Path


def expanded(path: str | Path) -> Path:
    """A `~name` that is no user's stays a name, as in a shell."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def exists(path: Path) -> bool:
    return os.access(path, os.F_OK)


def same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return real(one) == real(other)
