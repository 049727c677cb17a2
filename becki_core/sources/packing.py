"""What a packed file must be like to be unpacked, so that a small one cannot cost much."""

import zipfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from becki_core.model.errors import InvalidInputError, TooLargeError

# Transcripts and their markup shrink some 5 to 50 times.
_MOST_GROWTH = 250
_HARMLESS_BYTES = 1024**2
# Python unpacks the others with no bound on memory.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def damaged(path: Path) -> InvalidInputError:
    return InvalidInputError(f"{path} is cut short or damaged.", "Copy or download it again.")


def require_ordinary_growth(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > max(packed * _MOST_GROWTH, _HARMLESS_BYTES):
        raise TooLargeError(
            f"{path} unpacks to over the limit of {_MOST_GROWTH} times its size.",
            "If you trust it, unpack it yourself, or save it as text, and import that.",
        )


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> IO[bytes]:
    """It gives no more than the size that it declares."""
    if member.compress_type in _BOUNDED_METHODS:
        with suppress(RuntimeError):
            return archive.open(member)
    raise InvalidInputError(
        f"{path} has a password, or is packed in an unusual way.",
        "Unpack it, and import the folder.",
    )
