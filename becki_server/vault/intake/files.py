"""Notes and code, which change in place, and of which two machines may hold different versions."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, func, select
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.sources import DELETED, Source
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.intake.batch import Batch
from becki_server.vault.intake.revising import revise
from becki_server.vault.ledger import VaultWrite, keyed_hash
from becki_server.vault.removal import remove_sources
from becki_server.vault.sources import StoredSource, by_alias, own_alias
from becki_server.vault.tables import note_versions, rows, source_aliases, sources, tree_heads


class TreeHead(NamedTuple):
    """The commit whose files a project's notes or code are."""

    commit: str
    committed_at: datetime


def store_files(batch: Batch, kind: str, folder: str | None, given: Sequence[Source]) -> None:
    write = batch.write
    refs = [ref for file in given for ref in (file.ref, file.former_ref) if ref]
    stored = _stored(write, batch.project, kind, folder, refs)
    buried = batch.tombstones.buried_refs(kind, (file.digest for file in given if file.digest))
    for file in {file.ref: file for file in given}.values():
        own, former = stored.pop(file.ref, None), stored.pop(file.former_ref or "", None)
        if own and former and former.digest in (file.base, file.digest):
            remove_sources(write, [former])
        own = own or former
        if own and _is_same(batch, own, file):
            continue
        if file.digest in buried:
            continue
        is_under_way = own is not None and not own.complete
        if own is None and not folder:
            batch.add_source(file)
        elif is_under_way or not (file.first_position or (folder and _is_behind(write, own, file))):
            _store_file(batch, own, file)
        # Also one that was found to be behind, which then stays so.
        if folder and file.complete:
            version = {
                "vault": write.vault,
                "hash": _version(write, file),
                "project": batch.project,
            }
            write.execute(upsert(note_versions).values(version).on_conflict_do_nothing())


def remove_files(
    write: VaultWrite, project: int, kind: str, folder: str | None, digests: Mapping[str, str]
) -> int:
    """Only in the version that the sender had: another machine may have edited one since."""
    stored = _stored(write, project, kind, folder, list(digests))
    going = [own for ref, own in stored.items() if _uncut(own.digest) in (_uncut(digests[ref]), "")]
    remove_sources(write, going)
    return len(going)


def tracked_files(transaction: VaultTransaction, project: int, kind: str) -> dict[str, str]:
    """Each one's digest, which is empty until its last part has come."""
    found = select(sources.c.ref, func.coalesce(sources.c.digest, "")).where(
        sources.c.project == project, sources.c.kind == kind, sources.c.folder.is_(None)
    )
    return dict(transaction.execute(found).all())


def folders_of(transaction: VaultTransaction, project: int) -> list[str]:
    found = select(sources.c.folder).where(
        sources.c.project == project, sources.c.folder.is_not(None)
    )
    return list(transaction.execute(found.distinct()).scalars())


def tree_head(transaction: VaultTransaction, project: int, kind: str) -> TreeHead | None:
    found = transaction.execute(
        select(*tree_heads.c["commit", "committed_at"]).where(
            tree_heads.c.project == project, tree_heads.c.kind == kind
        )
    ).first()
    return TreeHead(*found) if found else None


def set_tree_head(write: VaultWrite, project: int, kind: str, head: TreeHead) -> None:
    write.execute(
        upsert(tree_heads)
        .values(vault=write.vault, project=project, kind=kind, **head._asdict())
        .on_conflict_do_update(index_elements=["vault", "project", "kind"], set_=head._asdict())
    )


def _stored(
    write: VaultWrite, project: int, kind: str, folder: str | None, refs: list[str]
) -> dict[str, StoredSource]:
    if folder is None:
        return by_alias(write, project, kind, refs)
    # In any project, since a subfolder can be given to another.
    found = select(sources).where(
        sources.c.folder == folder, sources.c.ref == func.any(refs), sources.c.kind == kind
    )
    return {source.ref: source for source in write.execute(found)}


def _is_same(batch: Batch, own: StoredSource, file: Source) -> bool:
    """Also if a new ignore rule has cut it: what is stored stays."""
    versions = (file.digest, _uncut(file.digest)) if file.digest else ()
    return own.digest in versions and (own.ref, own.project) == (file.ref, batch.project)


def _is_behind(write: VaultWrite, own: StoredSource | None, file: Source) -> bool:
    """An edit of what the vault has always stands. Anything else must be new, and later."""
    if (_uncut(own.digest) if own else DELETED) in map(
        _uncut, filter(None, (file.base, file.digest))
    ):
        return False
    was_here = select(note_versions).where(note_versions.c.hash == _version(write, file))
    if write.execute(was_here).first():
        return True
    if own is None:
        return False
    if own.modified_at and (file.modified_at or file.occurred_at) < own.modified_at:
        return True
    # Copying makes an old note look new, so one that is seen for the first time must add a line.
    texts = write.execute(select(rows.c.content).where(rows.c.source == own.id)).scalars()
    lines = {line for text in texts for line in text.split("\n")}
    said = (line for passage in file.passages for line in passage.text.split("\n"))
    return file.base is None and file.complete and lines.issuperset(said)


def _uncut(digest: str | None) -> str:
    """After a `+` comes what the ignore rules have left of that version."""
    return (digest or "").partition("+")[0]


def _version(write: VaultWrite, file: Source) -> bytes:
    return keyed_hash(
        write.hash_key, "version", own_alias(file.folder, file.ref), file.digest or ""
    )


def _store_file(batch: Batch, own: StoredSource | None, file: Source) -> None:
    if own is None:
        batch.add_source(file)
        return
    write = batch.write
    if (own.ref, own.project) != (file.ref, batch.project):
        write.execute(delete(source_aliases).where(source_aliases.c.source == own.id))
        batch.add_aliases(file, own.id, [own_alias(file.folder, file.ref)])
    revise(batch, own, file)
    has_rows = write.execute(select(rows.c.id).where(rows.c.source == own.id).limit(1)).first()
    if file.complete and not has_rows:
        remove_sources(write, [own])
