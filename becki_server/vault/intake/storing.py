"""Each kind of source to the code that stores it."""

from collections.abc import Sequence

from becki_core.model.kinds import SourceKind
from becki_core.model.sources import Source
from becki_server.vault.intake.batch import Batch
from becki_server.vault.intake.commits import store_commits
from becki_server.vault.intake.files import store_files
from becki_server.vault.intake.revising import revise
from becki_server.vault.sources import by_alias


def store_sources(batch: Batch, given: Sequence[Source]) -> None:
    """Screened sources, or their next parts."""
    for kind, folder in dict.fromkeys((source.kind, source.folder) for source in given):
        alike = [source for source in given if (source.kind, source.folder) == (kind, folder)]
        if kind == SourceKind.COMMIT:
            store_commits(batch, alike)
        elif kind in (SourceKind.NOTE, SourceKind.CODE):
            store_files(batch, kind, folder, alike)
        else:
            _store_turns(batch, kind, alike)
        batch.flush()


def _store_turns(batch: Batch, kind: str, given: Sequence[Source]) -> None:
    by_ref = {source.ref: source for source in given}
    stored = by_alias(batch.write, batch.project, kind, by_ref)
    buried = batch.tombstones.buried_refs(kind, by_ref)
    for ref, source in by_ref.items():
        if ref in stored:
            revise(batch, stored[ref], source)
        elif ref not in buried:
            batch.add_source(source)
