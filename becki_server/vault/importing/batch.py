"""One transaction of an import, and how it tells what the vault already has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

from sqlalchemy import Table, delete, func, select

from becki_core.model.errors import InvalidInputError
from becki_core.model.exports import ALREADY_THERE, LEFT_OUT
from becki_core.model.login import OWNER
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rules import Rules
from becki_server.vault.entries import Author
from becki_server.vault.importing.records import EntryRecord, Origin, PassageRecord
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.projects import ensure_project, get_project
from becki_server.vault.rules import load_rules
from becki_server.vault.tables import changes, merged_ids, projects
from becki_server.vault.tombstones import Tombstones

STORED = "stored"
_IMPORTED = " (imported)"


class _HasId(Protocol):
    id: str


R = TypeVar("R", bound=_HasId)


class Known(NamedTuple):
    """A source or row that is in the vault, or will be when the batch ends."""

    id: int
    public_id: str


@dataclass
class Batch:
    write: VaultWrite
    importer: Author
    is_personal_vault: bool
    # The project that takes everything, in the place of the export's own.
    destination: str = ""
    counts: Counter[str] = field(default_factory=Counter)
    # The vault's own for the export's projects, by their ids.
    project_numbers: dict[str, int] = field(default_factory=dict)
    # By their rows' ids. Only another vault of this server can vouch for them.
    authors: dict[str, Author] = field(default_factory=dict)

    @cached_property
    def tombstones(self) -> Tombstones:
        return Tombstones(self.write)

    @cached_property
    def rules(self) -> Rules:
        return load_rules(self.write)

    @cached_property
    def projects_off(self) -> set[int]:
        return {get_project(self.write, name).id for name in self.rules.projects}

    def is_ignored(self, project: int | None, record: PassageRecord | EntryRecord) -> bool:
        why = record.why if isinstance(record, EntryRecord) else None
        texts = [record.content, record.title, why, *record.tags]
        return project in self.projects_off or bool(self.rules.refuses(texts, record.paths))

    def find(self, table: Table, ids: Iterable[str | None]) -> dict[str, int]:
        """The numbers of those that the vault has, under these ids or under others."""
        wanted = set(filter(None, ids))
        merged = self.merged(wanted)
        query = select(table.c.public_id, table.c.id).where(
            table.c.public_id == func.any([*wanted, *merged.values()])
        )
        found = dict(self.write.execute(query).all())
        numbers = {own: found.get(own) or found.get(merged.get(own)) for own in wanted}
        return {own: number for own, number in numbers.items() if number}

    def merged(self, ids: Iterable[str]) -> dict[str, str]:
        query = select(merged_ids.c.public_id, merged_ids.c.merged_into).where(
            merged_ids.c.public_id == func.any(list(ids))
        )
        return dict(self.write.execute(query).all())

    def forgotten(self, ids: Iterable[str]) -> set[str]:
        query = select(changes.c.subject).where(
            changes.c.action == Action.FORGOTTEN, changes.c.subject == func.any(list(ids))
        )
        return set(self.write.execute(query).scalars())

    def unseen(self, table: Table, given: Sequence[R]) -> list[R]:
        """Those whose ids the vault has never held. The rest stay as the vault has them."""
        ids = [record.id for record in given]
        present = set(self.find(table, ids))
        merged = self.merged(ids)
        forgotten = self.forgotten([*ids, *merged.values()])
        unseen = []
        for record in given:
            if record.id in present:
                self.counts[ALREADY_THERE] += 1
            elif record.id in forgotten or merged.get(record.id) in forgotten:
                self.counts[LEFT_OUT] += 1
            else:
                present.add(record.id)
                unseen.append(record)
        return unseen

    def number(self, public_id: str) -> int:
        """For a record that is about to be stored."""
        self.counts[STORED] += 1
        return self.write.record(public_id, Action.STORED)

    def merge(self, twins: dict[str, str]) -> None:
        """From now on each of these ids stands for its twin, whatever becomes of that."""
        if twins:
            self.counts[ALREADY_THERE] += len(twins)
            stale = merged_ids.c.public_id == func.any(list(twins))
            self.write.execute(delete(merged_ids).where(stale))
            pairs = [{"public_id": own, "merged_into": twin} for own, twin in twins.items()]
            self.write.insert_many(merged_ids, pairs)

    def project(self, public_id: str | None) -> int | None:
        key = self.destination or public_id
        if key and key not in self.project_numbers:
            if self.destination:
                self.project_numbers[key] = ensure_project(self.write, ProjectIdentity(key)).id
            elif found := self.find(projects, [key]):
                self.project_numbers |= found
            else:
                raise InvalidInputError(
                    f"The export refers to a project {key} that it does not hold.",
                    "Export the vault again, or give the import a project to put everything in.",
                )
        return self.project_numbers[key] if key else None

    def login_of(self, origin: Origin) -> str:
        """Another's name is marked, as a file can claim any. A laptop's owner is the importer."""
        if self.authors and origin.user:
            return origin.user
        name = (origin.user or OWNER).removesuffix(_IMPORTED)
        own = self.importer.user_login
        return own if name in (own, OWNER) else name + _IMPORTED

    def row_columns(self, record: PassageRecord | EntryRecord) -> dict[str, Any]:
        """What entries and passages have in common."""
        login = self.importer.user_login if self.is_personal_vault else self.login_of(record.origin)
        claimed = Author(self.importer.user_id, login, record.origin.agent)
        author = self.authors.get(record.id, claimed)
        return record.model_dump(include={"version", "occurred_at", "stored_at"}) | author._asdict()
