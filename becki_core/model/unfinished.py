"""The note that a restore keeps while it is under way. Every command and search looks for it."""

from pathlib import Path

from becki_core.model.errors import ConflictError
from becki_core.model.home import Home


def unfinished_note(home: Home) -> Path:
    """There from a restore's first change to its last. It names the backup of what went before."""
    return home.folder / "unfinished-restore"


def unfinished_restore(home: Home) -> ConflictError | None:
    try:
        before = unfinished_note(home).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None
    go_back = f" or restore {before} to have what was there before," if before else ""
    return ConflictError(
        "A restore is not finished, so a vault may be empty or partly filled.",
        f"Run `becki restore` again with --yes,{go_back} or delete {unfinished_note(home)} to go"
        " on as it is.",
    )
