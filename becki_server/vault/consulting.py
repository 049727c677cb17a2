"""What a vault may send to an endpoint, and how often to the LLM."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum
from typing import Any, Literal, NotRequired

import structlog
from sqlalchemy import Date, case, cast, func, select, update
from sqlalchemy.dialects.postgresql import insert as upsert
from typing_extensions import TypedDict

from becki_core.model.errors import UnavailableError
from becki_core.model.text import normalise
from becki_core.model.times import timestamp
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.language.endpoint import EndpointError
from becki_server.language.llm import Llm, S
from becki_server.vault.rows import StoredRow
from becki_server.vault.rules import load_rules
from becki_server.vault.usage_tables import llm_usage

_FAILURES_BORNE = 3
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 60, 3_600
# Longer than any turn. Only a worker that died leaves it to run out.
_TURN = timedelta(minutes=15)

_TODAY = cast(func.timezone("UTC", func.now()), Date)
_CALLS_TODAY = case((llm_usage.c.day == _TODAY, llm_usage.c.calls), else_=0)
_IS_PAUSED = func.coalesce(llm_usage.c.paused_until > func.now(), False)

log = structlog.get_logger()


class Purpose(Enum):
    """With the share of the day's calls at which it stops, so that no backfill uses them all."""

    READING = 0.6
    REVIEW = 0.8
    QUESTION = 1.0


class RestingError(UnavailableError):
    """No call was made."""


class LlmStatus(TypedDict):
    state: Literal["on", "paused", "capped"]
    model: str
    calls_today: int
    # 0 is no cap.
    daily_calls: int
    paused_until: NotRequired[str]
    # Of the last call, if that failed.
    problem: NotRequired[str]


@dataclass(frozen=True)
class Consultant:
    """The only way to the LLM."""

    database: Database
    llm: Llm

    def ask(self, vault: int, purpose: Purpose, task: str, data: object, shape: type[S]) -> S:
        """Raises RestingError or EndpointError."""
        self._count_call(vault, purpose)
        try:
            reply = self.llm.ask(task, data, shape)
        except EndpointError as error:
            log.warning("llm.failed", vault=vault, cause=error.cause)
            self._count_failure(vault, error)
            raise
        self._change(vault, failures=0, problem=None)
        return reply

    def end_pause(self, vault: int, *, alone: bool) -> None:
        """At a start, as the settings may have been put right. If `alone`, no turn is taken."""
        freed = {"busy_until": None} if alone else {}
        self._change(vault, failures=0, paused_until=None, problem=None, **freed)

    @contextmanager
    def turn(self, vault: int) -> Iterator[bool]:
        """False while another worker has it, which would pay for the same passages."""
        is_free = func.coalesce(llm_usage.c.busy_until < func.now(), True)
        with self.database.vault(vault) as transaction:
            _open(transaction)
            taking = update(llm_usage).where(is_free).values(busy_until=func.now() + _TURN)
            is_taken = bool(transaction.execute(taking).rowcount)
        try:
            yield is_taken
        finally:
            if is_taken:
                self._change(vault, busy_until=None)

    def _count_call(self, vault: int, purpose: Purpose) -> None:
        most = self.llm.daily_calls
        with self.database.vault(vault) as transaction:
            _open(transaction)
            calls, is_paused, problem = transaction.execute(
                select(_CALLS_TODAY, _IS_PAUSED, llm_usage.c.problem).with_for_update()
            ).one()
            if is_paused:
                raise RestingError(f"The LLM is paused. {problem}", "`becki status` says more.")
            if most and calls + 1 > most * purpose.value:
                raise RestingError(
                    f"The LLM has had its {most:,} calls for today.",
                    "Wait for midnight UTC, or raise BECKI_LLM_DAILY_CALLS.",
                )
            transaction.execute(update(llm_usage).values(day=_TODAY, calls=calls + 1))

    def _count_failure(self, vault: int, error: EndpointError) -> None:
        problem = f"{error.cause} {error.next_step}"
        with self.database.vault(vault) as transaction:
            counting = update(llm_usage).values(failures=llm_usage.c.failures + 1, problem=problem)
            failures = transaction.execute(counting.returning(llm_usage.c.failures)).scalar() or 0
            seconds = error.pause
            if failures >= _FAILURES_BORNE:
                doubled = _FIRST_PAUSE_SECONDS * 2 ** (failures - _FAILURES_BORNE)
                seconds = max(seconds, min(doubled, _LONGEST_PAUSE_SECONDS))
            if seconds:
                until = func.now() + timedelta(seconds=seconds)
                transaction.execute(update(llm_usage).values(paused_until=until))

    def _change(self, vault: int, **values: Any) -> None:
        with self.database.vault(vault) as transaction:
            transaction.execute(update(llm_usage).values(values))


def llm_status(transaction: VaultTransaction, llm: Llm) -> LlmStatus:
    calls, is_paused, until, problem = transaction.execute(
        select(_CALLS_TODAY, _IS_PAUSED, llm_usage.c.paused_until, llm_usage.c.problem)
    ).first() or (0, False, None, None)
    status = LlmStatus(
        state="capped" if 0 < llm.daily_calls <= calls else "paused" if is_paused else "on",
        model=llm.endpoint.model,
        calls_today=calls,
        daily_calls=llm.daily_calls,
    )
    if is_paused and until:
        status["paused_until"] = timestamp(until)
    if problem:
        status["problem"] = problem
    return status


def sendable(transaction: VaultTransaction, found: Iterable[StoredRow]) -> list[StoredRow]:
    """A rule leaves what was stored before it in the vault. That still goes to no endpoint."""
    rules = load_rules(transaction)
    off = set(map(normalise, rules.projects))

    def is_kept_back(row: StoredRow) -> bool:
        texts = (row.text, row.title, row.source_title, row.passage_text, row.source_ref)
        names = (row.owner, row.speaker, row.source_author, row.branch, *row.tags, *row.paths)
        is_off = normalise(row.project_name or "") in off
        return is_off or bool(rules.refuses([*texts, *names], row.paths))

    return [row for row in found if not is_kept_back(row)]


def _open(transaction: VaultTransaction) -> None:
    transaction.execute(upsert(llm_usage).values(vault=transaction.vault).on_conflict_do_nothing())
