"""What a backup of vaults holds: an export of each, and how they were laid out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel, ValidationError

from becki_core.model.backups import Backup, automatic_folder, damaged
from becki_core.model.errors import BeckiError, TooLargeError, UnavailableError
from becki_core.model.exports import COUNTED, Section
from becki_core.model.home import Home
from becki_core.model.limits import IMPORT_BYTES
from becki_core.model.routes import RoutedProject, RouteKind
from becki_core.model.whole_files import DRAFT_PREFIX
from becki_core.sources.exports import Export, read_export


class SavedRoute(BaseModel):
    kind: RouteKind
    value: str


class SavedVault(BaseModel):
    name: str
    # The zip's member that is its export.
    part: str
    personal: bool = False
    sealed: bool = False
    routes: list[SavedRoute] = []


class Contents(BaseModel):
    vaults: list[SavedVault]
    routed: list[RoutedProject] = []
    watched: list[str] = []


def contents_of(backup: Backup) -> Contents:
    try:
        return Contents.model_validate(backup.manifest)
    except ValidationError:
        raise damaged(backup.path, "its manifest cannot be read") from None


def unpack(backup: Backup, vault: SavedVault, path: Path) -> Export:
    """Its export, read to the end."""
    if backup.size_of(vault.part) > IMPORT_BYTES:
        raise TooLargeError(
            f"A vault in the backup is over the limit of {IMPORT_BYTES // 1024**3} GiB of text.",
            "Export it a project at a time, or use a backup of the whole database.",
        )
    with path.open("wb") as file:
        file.writelines(backup.chunks(vault.part))
    try:
        return read_export(path)
    except BeckiError as error:
        error.cause = error.cause.replace(str(path), f"An export in {backup.path}")
        raise


def reported(counts: Counter[str]) -> dict[str, int]:
    """Of the exports' records, those that a backup and a restore tell of."""
    return {str(section): counts[section] for section in (*COUNTED, Section.SKILLS)}


@contextmanager
def scratch_folder(home: Home) -> Iterator[Path]:
    """In the home, so that nothing unencrypted touches the place where a backup is kept."""
    try:
        with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=automatic_folder(home)) as folder:
            yield Path(folder)
    except OSError as error:
        raise UnavailableError(
            f"{home.backups} cannot be written to: {error.strerror}.",
            "Free some space there, and try again.",
        ) from None
