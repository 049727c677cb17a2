"""Writing a large file so that it is either whole or not there."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from becki_core.model.errors import InvalidInputError
from becki_core.model.paths import real

DRAFT_PREFIX = ".becki-"


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A draft that only its owner may read. It takes the file's place if the block ends well."""
    try:
        if path.exists() and not path.is_file():
            raise InvalidInputError(f"{path} is not a file.", "Name a file in that folder.")
        target = real(path)
        handle, name = tempfile.mkstemp(prefix=DRAFT_PREFIX, suffix=".tmp", dir=target.parent)
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                yield draft
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidInputError(
            f"{path} cannot be written: {error.strerror}.",
            "Choose a folder that exists, that you can write to and that has room.",
        ) from None
