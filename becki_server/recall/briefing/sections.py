"""Which rows belong in which section of the briefing.

Every scan follows an index and stops after a few rows, so a large vault costs no more than a small
one. They make one statement, and their few results are put in order here.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    ARRAY,
    Boolean,
    ColumnElement,
    Select,
    Text,
    func,
    literal,
    or_,
    select,
    true,
    union_all,
)

from becki_core.model.kinds import LIVE, TASK_KINDS, Kind, SourceKind, Status
from becki_core.model.proposals import ProposalStatus, ProposalType
from becki_server.accounts.caller import Caller
from becki_server.database.transactions import VaultTransaction
from becki_server.recall import filters
from becki_server.recall.filters import Condition
from becki_server.recall.recipients import reaches
from becki_server.vault.ledger import Action
from becki_server.vault.rows import NEWEST_FIRST, StoredRow
from becki_server.vault.tables import changes, proposals, rows

_ROWS_PER_SECTION = 12
# Read where one scan covers every project, so that the favoured one's are among them.
_UNRANKED = 50
_RECENT_ROWS = 3
_DUE_SOON = timedelta(days=7)
_LATELY = timedelta(days=7)
# A backfill finds today what was replaced years ago, and that is no news.
_NEWS_FOR = timedelta(days=30)
# Nobody closes what they never stated.
_INFERRED_TASK_LASTS = timedelta(days=60)
_CHANGES_READ = 200
_VERSION = re.compile(r"\d\.\d")

STOPPED = "Where you stopped in"


class Title(StrEnum):
    PREFERENCES = "Preferences"
    MESSAGES = "Messages"
    PINNED = "Pinned"
    DUE = "Due"
    OPEN = "Open"
    CHANGED = "Changed lately"
    DECISIONS = "Decisions"
    DEAD_ENDS = "Dead ends"
    FACTS = "Facts and insights"
    RECENT = "Recent work"


_TITLES = {
    Kind.PREFERENCE: Title.PREFERENCES,
    Kind.COMMITMENT: Title.OPEN,
    Kind.OPEN_LOOP: Title.OPEN,
    Kind.DECISION: Title.DECISIONS,
    Kind.DEAD_END: Title.DEAD_ENDS,
    Kind.FACT: Title.FACTS,
    Kind.INSIGHT: Title.FACTS,
}
_STANDING = [kind for kind in _TITLES if kind not in TASK_KINDS]
_is_live = filters.has_status(LIVE)

Scan = Select[Any, Any]


def ended_lately(transaction: VaultTransaction) -> list[int]:
    """Rows keep no time of ending, but the feed has one for each change."""
    latest = (
        select(changes.c.subject, changes.c.at, changes.c.number)
        .where(changes.c.action == Action.CHANGED)
        .order_by(changes.c.number.desc())
        .limit(_CHANGES_READ)
        .subquery()
    )
    changed = select(*rows.c["id", "status"]).where(rows.c.public_id == latest.c.subject)
    row = changed.limit(1).lateral()
    ended = (
        select(row.c.id)
        .select_from(latest.join(row, true()))
        .where(latest.c.at > func.now() - _LATELY)
        .where(row.c.status.in_([Status.SUPERSEDED, Status.RESOLVED]))
        .order_by(latest.c.number.desc())
        .limit(2 * _ROWS_PER_SECTION)
    )
    return list(transaction.execute(ended).scalars())


@dataclass(frozen=True)
class Plan:
    caller: Caller
    conditions: Sequence[Condition]
    project: int | None
    # Whether other projects are left out, and not only put behind it.
    is_named: bool

    def candidates(
        self, transaction: VaultTransaction, ended: Sequence[int]
    ) -> dict[Title, list[int]]:
        scans = [
            *self._by_kind(),
            *self._due(),
            self._messages(transaction),
            self._scan(Title.PINNED, rows.c.pinned, filters.is_entry, self._scope, limit=_UNRANKED),
            *([self._changed(ended)] if ended else []),
            *(
                self._scan(Title.RECENT, filters.is_event, place, limit=3 * _RECENT_ROWS)
                for place in self._places()
            ),
        ]
        found: dict[Title, set[int]] = {title: set() for title in Title}
        for own, row in transaction.execute(union_all(*scans)):
            found[_TITLES.get(own) or Title(own)].add(row)
        return {title: list(ids) for title, ids in found.items()}

    def ranked(self, title: Title, found: Sequence[StoredRow]) -> list[StoredRow]:
        def telling(row: StoredRow) -> tuple[bool, bool, float, int]:
            is_elsewhere = is_from_elsewhere(row, self.project)
            return is_elsewhere, row.inferred, -row.occurred_at.timestamp(), -row.id

        ranked = sorted(found, key=telling)
        if title == Title.RECENT:
            ranked = [row for row in ranked if not _is_routine(row)]
        if title == Title.DUE:
            # What is long overdue must not hide what is due tomorrow.
            today = self.caller.user.now().date()
            ranked.sort(key=lambda row: abs((row.due or today) - today))
        return ranked[: _RECENT_ROWS if title == Title.RECENT else _ROWS_PER_SECTION]

    @property
    def _scope(self) -> Condition:
        return filters.in_project(self.project) if self.project and self.is_named else true()

    def _places(self) -> list[Condition]:
        here = [rows.c.project == self.project] if self.project else []
        return here if self.is_named else [*here, true()]

    def _by_kind(self) -> Iterator[Scan]:
        since = func.now() - _INFERRED_TASK_LASTS
        for place in self._places():
            yield self._each_kind(_STANDING, place)
            for is_inferred in (False, True):
                recent = [rows.c.occurred_at > since] if is_inferred else []
                tasks = [place, *self._own_task(), *recent]
                yield self._each_kind(TASK_KINDS, *tasks, inferred=[is_inferred])
        yield self._each_kind([Kind.PREFERENCE], rows.c.project.is_(None), inferred=[False])

    def _each_kind(
        self, kinds: Sequence[Kind], *wanted: Condition, inferred: Sequence[bool] = (False, True)
    ) -> Scan:
        """The newest of each kind, stated and inferred apart."""
        each_kind = literal([kind.value for kind in kinds for _ in inferred], ARRAY(Text))
        each_way = literal([*inferred] * len(kinds), ARRAY(Boolean))
        sort = func.unnest(each_kind, each_way).table_valued("kind", "inferred").render_derived()
        is_of_sort = (rows.c.kind == sort.c.kind) & (rows.c.inferred == sort.c.inferred)
        scan = self._scan("", is_of_sort, filters.is_entry, *wanted).correlate(sort).lateral()
        return select(sort.c.kind, scan.c.id).select_from(sort.join(scan, true()))

    def _own_task(self) -> list[Condition]:
        return [filters.owned_by("me", self.caller.user), filters.may_be_due, filters.is_no_history]

    def _due(self) -> Iterator[Scan]:
        today = self.caller.user.now().date()
        task = [rows.c.status == Status.OPEN, rows.c.kind.in_(TASK_KINDS), *self._own_task()]
        coming = rows.c.due.between(today, today + _DUE_SOON)
        yield self._scan(Title.DUE, *task, self._scope, coming, order=[rows.c.due])
        yield self._scan(
            Title.DUE, *task, self._scope, rows.c.due < today, order=[rows.c.due.desc()]
        )

    def _messages(self, transaction: VaultTransaction) -> Scan:
        is_message = rows.c.kind == Kind.MESSAGE
        addressed = select(rows.c.recipient).where(is_message, _is_live).distinct()
        recipients = filter(None, transaction.execute(addressed).scalars())
        own = [name for name in recipients if reaches(name, self.caller.agent or "")]
        is_for_caller = or_(rows.c.recipient.is_(None), rows.c.recipient.in_(own))
        if transaction.name:
            # A colleague's message is for their own agents.
            is_for_caller &= rows.c.user_id == self.caller.user.id
        return self._scan(Title.MESSAGES, is_message, is_for_caller, self._scope, limit=_UNRANKED)

    def _changed(self, ended: Sequence[int]) -> Scan:
        """What replaced these rows or closed them. They are stale themselves."""
        old = rows.alias("old")
        replacing = select(old.c.superseded_by).where(old.c.id == func.any(list(ended)))
        closing = select(proposals.c.newer).where(
            proposals.c.older == func.any(list(ended)),
            proposals.c.type == ProposalType.RESOLVE,
            proposals.c.status == ProposalStatus.APPROVED,
        )
        return self._scan(
            Title.CHANGED,
            rows.c.id == func.any(func.array(union_all(replacing, closing).scalar_subquery())),
            rows.c.status == Status.CURRENT,
            self._scope,
            rows.c.occurred_at > func.now() - _NEWS_FOR,
            order=(),
            limit=None,
        )

    def _scan(
        self,
        title: str,
        *wanted: Condition,
        order: Sequence[ColumnElement[Any]] = NEWEST_FIRST,
        limit: int | None = _ROWS_PER_SECTION,
    ) -> Scan:
        found = select(literal(str(title)), rows.c.id).where(*self.conditions, _is_live, *wanted)
        return found.order_by(*order).limit(limit)


def _is_routine(event: StoredRow) -> bool:
    """A commit that says little more than a version: a release, or a dependency's update."""
    words = (event.source_title or "").split()
    has_version = any(map(_VERSION.search, words))
    return event.source_kind == SourceKind.COMMIT and has_version and len(words) <= 6


def is_from_elsewhere(row: StoredRow, project: int | None) -> bool:
    """What is in no project is for every project only if it is a preference or a message."""
    is_for_all = row.project is None and row.kind in (Kind.PREFERENCE, Kind.MESSAGE)
    return bool(project) and row.project != project and not is_for_all
