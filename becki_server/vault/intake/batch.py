"""New sources and passages, gathered so that a thousand of them take a handful of statements."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from becki_core.model.errors import ConflictError
from becki_core.model.kinds import Kind, SourceKind, Status
from becki_core.model.sources import Passage, Source
from becki_server.database.ids import new_id
from becki_server.vault.entries import Author
from becki_server.vault.indexes import Document, digest_later, human_author, index_words
from becki_server.vault.labels import Label, label_records
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.rows import searchable_text
from becki_server.vault.sources import own_alias
from becki_server.vault.tables import labels, rows, source_aliases, sources
from becki_server.vault.tombstones import Tombstones, is_all_forgotten, lineage_of


@dataclass
class Batch:
    write: VaultWrite
    project: int
    author: Author
    new_sources: list[int] = field(default_factory=list)
    # The sources that were stored or revised.
    touched: list[int] = field(default_factory=list)
    _records: dict[Any, list[dict[str, Any]]] = field(
        default_factory=lambda: {sources: [], source_aliases: [], rows: [], labels: []}
    )
    _documents: list[Document] = field(default_factory=list)

    @cached_property
    def tombstones(self) -> Tombstones:
        return Tombstones(self.write)

    def add_source(self, source: Source, *, may_start_late: bool = False) -> None:
        require_next_part(source, source.first_position if may_start_late else 0)
        lineage = lineage_of(source)
        source, passages = self.remembered(source, lineage)
        if source.complete and not passages:
            return
        public_id = new_id("s")
        source_id = self.write.record(public_id, Action.STORED)
        identity = {"id": source_id, "public_id": public_id, "lineage": lineage}
        self._records[sources].append(identity | self.source_columns(source))
        self.add_aliases(source, source_id, [own_alias(source.folder, source.ref), *source.aliases])
        self.add_passages(source, source_id, passages)
        self.new_sources.append(source_id)
        self.touched.append(source_id)

    def add_aliases(self, source: Source, source_id: int, refs: list[str]) -> None:
        self._records[source_aliases] += [
            {"project": self.project, "kind": source.kind, "ref": ref, "source": source_id}
            for ref in dict.fromkeys(refs)
        ]

    def add_passages(self, source: Source, source_id: int, passages: dict[int, Passage]) -> None:
        is_code = source.kind == SourceKind.CODE
        for position, passage in passages.items():
            public_id = new_id("p")
            row = self.write.record(public_id, Action.STORED)
            occurred_at = passage.occurred_at or source.occurred_at
            self._records[rows].append(
                {
                    "id": row,
                    "public_id": public_id,
                    "kind": Kind.CODE if is_code else Kind.PASSAGE,
                    "status": Status.CURRENT,
                    "occurred_at": occurred_at,
                    "source": source_id,
                    **self.passage_columns(passage, position),
                    **self.author._asdict(),
                }
            )
            self.add_labels(source, passage, row, is_first=position == min(passages))
            if is_code:
                document = Document.of_code(row, source.paths, passage.title, passage.text)
            else:
                text = searchable_text(passage.title or source.title, passage.text, None)
                names = [*passage.tags, passage.speaker, source.author]
                people = [passage.speaker, human_author(source.kind, source.author)]
                document = Document(row, occurred_at, text, source.paths, names, people)
            self._documents.append(document)

    def add_labels(self, source: Source, passage: Passage, row: int, *, is_first: bool) -> None:
        own = {Label.PATH: source.paths, Label.TAG: passage.tags, Label.LINK: passage.links}
        if is_first and not source.first_position:
            own[Label.NAME] = source.names
        self._records[labels] += label_records(row, own)

    def flush(self) -> None:
        for table, records in self._records.items():
            self.write.insert_many(table, records)
            records.clear()
        index_words(self.write, self._documents)
        digest_later(self.write, self._documents)
        self._documents.clear()

    def remembered(self, source: Source, lineage: str) -> tuple[Source, dict[int, Passage]]:
        return remembered(self.tombstones, source, lineage)

    def source_columns(self, source: Source) -> dict[str, Any]:
        same = ("kind", "ref", "title", "author", "author_email", "branch", "folder", "complete")
        return {name: getattr(source, name) for name in same} | {
            "project": self.project,
            "followed": source.followed,
            "occurred_at": source.occurred_at,
            "modified_at": source.modified_at or source.occurred_at,
            "digest": source.digest if source.complete else None,
            "next_position": source.first_position + len(source.passages),
        }

    def passage_columns(self, passage: Passage, position: int) -> dict[str, Any]:
        return {
            "project": self.project,
            "position": position,
            "content": passage.text,
            "title": passage.title,
            "ref": passage.ref,
            "speaker": passage.speaker,
            "seconds": passage.seconds,
        }


def remembered(
    tombstones: Tombstones, source: Source, lineage: str
) -> tuple[Source, dict[int, Passage]]:
    """The source, and its passages by position, less what has been forgotten."""

    def blank(text: str) -> str:
        return tombstones.blank(text, lineage, source.kind)

    passages = {}
    for position, passage in enumerate(source.passages, source.first_position):
        if not is_all_forgotten(text := blank(passage.text)):
            left = passage if text == passage.text else _blanked(passage, text)
            title, ref = headings_left(passage.title, passage.ref, blank)
            passages[position] = replace(left, title=title, ref=ref)
    title = blank(source.title or "")
    return replace(source, title=None if is_all_forgotten(title) else title), passages


def headings_left(
    title: str | None, ref: str | None, blank: Callable[[str], str]
) -> tuple[str | None, str | None]:
    """A forgotten heading is repeated in the titles and refs below it."""
    headings = title.split(" > ") if title else []
    left = [heading for heading in headings if blank(heading) == heading]
    return (title, ref) if left == headings else (" > ".join(left) or None, None)


def _blanked(passage: Passage, text: str) -> Passage:
    """Tags and links that stood in a forgotten sentence go with it."""
    before, after = passage.text.casefold(), text.casefold()

    def left(words: list[str]) -> list[str]:
        return [word for word in words if word in after or word not in before]

    return replace(passage, text=text, tags=left(passage.tags), links=left(passage.links))


def require_next_part(source: Source, next_position: int) -> None:
    if source.first_position > next_position:
        raise ConflictError(
            f"A part of {source.ref} is missing before position {source.first_position}.",
            f"Send its parts in order, from position {next_position}.",
        )
