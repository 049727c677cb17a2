"""Questions about other programs' paths that always have an answer, unlike `Path`'s.

A loop of links or a folder that cannot be entered is left for the first read to report.
"""

import os
from contextlib import suppress
from pathlib import Path


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def exists(path: Path) -> bool:
    return os.access(path, os.F_OK)


def same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return real(one) == real(other)
