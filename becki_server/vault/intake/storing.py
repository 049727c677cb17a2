"""Each kind of source to the code that stores it."""

from collections.abc import Sequence

from becki_core.model.kinds import SourceKind
from becki_core.model.sources import Source
from becki_server.vault.intake.batch import Batch
from becki_server.vault.intake.commits import store_commits
from becki_server.vault.intake.files import store_files
from becki_server.vault.intake.turns import store_turns


def store_sources(batch: Batch, given: Sequence[Source]) -> None:
    """Screened sources, or their next parts."""
    for kind, folder in dict.fromkeys((source.kind, source.folder) for source in given):
        alike = [source for source in given if (source.kind, source.folder) == (kind, folder)]
        if kind == SourceKind.COMMIT:
            store_commits(batch, alike)
        elif kind in (SourceKind.NOTE, SourceKind.CODE):
            store_files(batch, kind, folder, alike)
        else:
            store_turns(batch, kind, alike)
        batch.flush()
