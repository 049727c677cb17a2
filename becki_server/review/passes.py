"""The pass that looks at what is new, each night and on demand. It changes no row."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import NotRequired

import structlog
from sqlalchemy import func, select, update
from typing_extensions import TypedDict

from becki_core.model.errors import UnavailableError
from becki_core.model.kinds import SourceKind
from becki_core.model.times import timestamp
from becki_server.accounts.users import vault_exists, vault_zones
from becki_server.database.jobs import defer
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.recall.filters import is_entry
from becki_server.review.by_llm import SecondOpinion
from becki_server.review.judges import Judges
from becki_server.review.pages.report import examine_pages, keep_findings
from becki_server.review.proposals import count_proposals, pending_in, propose
from becki_server.vault.index_tables import pending
from becki_server.vault.indexes import is_awaited
from becki_server.vault.ledger import VaultWrite, writing
from becki_server.vault.tables import changes, ledgers, rows, sources

REVIEW_TASK = "review"
_NIGHT = time(3)
# So many changes are a backfill, whose proposals should not wait for the night.
_MANY_CHANGES = 2_000
# A turn ends at so many entries or changes, and the vault goes to the back of the queue.
_TURN_ENTRIES = 60
_TURN_CHANGES = 1_000

log = structlog.get_logger()


class ReviewStatus(TypedDict):
    pending: int
    is_running: bool
    # During a pass: how many changes it has yet to look at.
    left: NotRequired[int]
    last_pass: NotRequired[str]
    # Why the last pass could not finish.
    problem: NotRequired[str]


def begin_pass(write: VaultWrite) -> None:
    write.execute(
        update(ledgers).values(review_until=ledgers.c.last_change + 1, review_problem=None)
    )
    defer(write, REVIEW_TASK)


def review_status(transaction: VaultTransaction) -> ReviewStatus:
    ledger = transaction.execute(select(ledgers)).first()
    status = ReviewStatus(
        pending=count_proposals(transaction, *pending_in(None)),
        is_running=bool(ledger and ledger.review_until),
    )
    if ledger and ledger.review_until:
        status["left"] = max(ledger.review_until - 1 - ledger.reviewed, 0)
    if ledger and ledger.reviewed_at:
        status["last_pass"] = timestamp(ledger.reviewed_at)
    if ledger and ledger.review_problem:
        status["problem"] = ledger.review_problem
    return status


@dataclass(frozen=True)
class Reviewer:
    database: Database
    judges: Judges
    second_opinion: SecondOpinion | None = None

    def begin_due_passes(self, now: datetime) -> None:
        """By the calendar and not by a timer, so that a night spent asleep is caught up on."""
        with self.database.service() as connection:
            zones = vault_zones(connection)
        for vault, zone in zones.items():
            here = now.astimezone(zone)
            night = datetime.combine(here.date(), _NIGHT, zone)
            night -= timedelta(days=night > here)
            with self.database.vault(vault) as transaction:
                is_due = _is_due(transaction, night)
            if is_due:
                with writing(self.database, vault) as write:
                    begin_pass(write)

    def take_turn(self, vault: int) -> None:
        with self.database.service() as connection:
            if not vault_exists(connection, vault):
                return
        with writing(self.database, vault) as write:
            ledger = write.execute(select(ledgers)).one()
            if not ledger.review_until:
                return
            batch, reached = _next_rows(write, ledger.reviewed, ledger.review_until - 1)
            if write.execute(
                select(pending).where(pending.c.row == func.any(batch), is_awaited)
            ).first():
                defer(write, REVIEW_TASK, delay=timedelta(seconds=3))
                return
        try:
            suggestions = self.judges.compare(self.database, vault, batch) if batch else []
            if batch and self.second_opinion:
                suggestions = self.second_opinion.revise(vault, batch, suggestions)
        except UnavailableError as error:
            with writing(self.database, vault) as write:
                write.execute(update(ledgers).values(review_until=0, review_problem=str(error)))
            return
        except Exception as error:  # One odd text must not stop every later pass.
            log.error("review.failed", error=type(error).__name__, reached=reached)
            suggestions = []
        if reached + 1 >= ledger.review_until:
            self._look_at_pages(vault)
        with writing(self.database, vault) as write:
            propose(write, suggestions)
            write.execute(update(ledgers).values(reviewed=reached))
            is_over = ledgers.c.review_until <= reached + 1
            ended = update(ledgers).where(is_over).values(review_until=0, reviewed_at=func.now())
            if not write.execute(ended).rowcount:
                defer(write, REVIEW_TASK)

    def _look_at_pages(self, vault: int) -> None:
        try:
            with self.database.vault(vault) as transaction:
                findings = examine_pages(transaction)
        except UnavailableError:
            raise
        except Exception as error:  # The pass must end all the same.
            log.error("review.failed", error=type(error).__name__)
            findings = []
        with writing(self.database, vault) as write:
            keep_findings(write, findings)


def _is_due(transaction: VaultTransaction, night: datetime) -> bool:
    ledger = transaction.execute(select(ledgers)).first()
    if ledger is None or ledger.review_until or ledger.reviewed >= ledger.last_change:
        return False
    if ledger.last_change - ledger.reviewed > _MANY_CHANGES:
        return transaction.execute(select(pending).where(is_awaited).limit(1)).first() is None
    first_new = select(changes.c.at).where(changes.c.number > ledger.reviewed)
    # A restore leaves a gap in the feed.
    since = transaction.execute(first_new.order_by(changes.c.number).limit(1)).scalar()
    return since is not None and since < night


def _next_rows(transaction: VaultTransaction, after: int, until: int) -> tuple[list[int], int]:
    """The entries and commits that the next changes touched, and the last of those changes."""
    until = min(until, after + _TURN_CHANGES)
    found = transaction.execute(
        select(changes.c.number, rows.c.id, is_entry.label("is_entry"))
        .join_from(changes, rows, rows.c.public_id == changes.c.subject)
        .outerjoin(sources, sources.c.id == rows.c.source)
        .where(changes.c.number > after, changes.c.number <= until)
        .where(is_entry | (sources.c.kind == SourceKind.COMMIT))
        .order_by(changes.c.number)
    ).all()
    entries = [change.number for change in found if change.is_entry]
    if len(entries) > _TURN_ENTRIES:
        until = entries[_TURN_ENTRIES - 1]
    return list(dict.fromkeys(own.id for own in found if own.number <= until)), max(until, after)
