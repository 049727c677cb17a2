"""Becki's JSON files. Each names its version, which rises when a past release would misread it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from becki_core.model.errors import ConflictError
from becki_core.model.home import write_private


def read_stored(path: Path, version: int) -> dict[str, Any]:
    """Refuses a later version. A missing file raises OSError, and a damaged one ValueError."""
    saved = json.loads(path.read_bytes())
    if not isinstance(saved, dict) or not isinstance(found := saved.get("version", 1), int):
        raise ValueError("it is not as Becki writes it")
    if found > version:
        raise written_by_newer(path)
    return saved


def write_stored(path: Path, version: int, fields: dict[str, Any]) -> None:
    """Never over a later version."""
    require_not_newer(path, version)
    write_private(path, json.dumps({"version": version, **fields}))


def require_not_newer(path: Path, version: int) -> None:
    with suppress(OSError, ValueError):
        read_stored(path, version)


def written_by_newer(path: Path) -> ConflictError:
    return ConflictError(
        f"{path} was written by a newer Becki, and is left as it is.",
        "Upgrade Becki. If you have just done so, restart this program.",
    )
