"""The job that takes a project's memory where a routing rule says, a parcel at a time."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import structlog

from becki_core.model.errors import QuotaExceededError, UnavailableError
from becki_core.model.kinds import SourceKind
from becki_core.model.rules import Rules
from becki_core.model.sources import Source
from becki_server.accounts.caller import Caller, User
from becki_server.accounts.moves import (
    Move,
    advance,
    end_move,
    moves_of,
    postpone,
    still_stands,
    user_of,
)
from becki_server.accounts.tokens import in_person
from becki_server.database.jobs import defer
from becki_server.database.transactions import VaultTransaction
from becki_server.extraction.note_entries import read_notes
from becki_server.operations.call import Call, Services
from becki_server.operations.placing import MOVING_TASK, placings, read_registry
from becki_server.vault.entries import Author
from becki_server.vault.intake.files import set_tree_head, tree_head
from becki_server.vault.known_projects import KnownProject, KnownProjects
from becki_server.vault.ledger import writing
from becki_server.vault.moving.carrying import carry
from becki_server.vault.moving.crossing import Crossing, crossing
from becki_server.vault.moving.projects import counterpart
from becki_server.vault.moving.selection import newest_before, with_related
from becki_server.vault.projects import find_project
from becki_server.vault.purging import purge_some
from becki_server.vault.rules import is_switched_off, load_rules
from becki_server.vault.sources import StoredSource, by_alias, own_alias

_TURN_SECONDS = 2.0

log = structlog.get_logger()


@dataclass(frozen=True)
class _Step:
    crossing: Crossing
    known: KnownProject
    # Its number in the vault that it leaves.
    project: int
    own_rules: Rules
    is_from_personal: bool

    def carry(self, numbers: list[int]) -> None:
        parcel = with_related(self.crossing.leaving, self.project, numbers)
        keeps_authors = not self.is_from_personal
        arrivals = carry(self.crossing, parcel, self.own_rules, keeps_authors=keeps_authors)
        read_notes(self.crossing.arriving, list(arrivals.sources.values()))

    def clear_code(self) -> bool:
        """The user's machine sends it again. Returns whether there may be more."""
        leaving, arriving = self.crossing.leaving, self.crossing.arriving
        there = counterpart(arriving, self.known)
        if load_rules(arriving).paused or is_switched_off(arriving, there):
            return False
        head = tree_head(leaving, self.project, SourceKind.NOTE)
        if head and not tree_head(arriving, there, SourceKind.NOTE):
            set_tree_head(arriving, there, SourceKind.NOTE, head)
        return purge_some(leaving, self.project, SourceKind.CODE)


@dataclass(frozen=True)
class Mover:
    services: Services

    def take_turn(self, vault: int) -> None:
        """For the user whose personal vault this is."""
        with self.services.database.service() as connection:
            user = user_of(connection, vault)
        if user is None:
            return
        deadline = time.monotonic() + _TURN_SECONDS
        while time.monotonic() < deadline and self.take_step(user):
            pass
        # Under the lock, as a rule that is added meanwhile counts on this job.
        with writing(self.services.database, vault) as write:
            with write.as_service() as connection:
                left = moves_of(connection, user.id)
            if left:
                defer(write, MOVING_TASK)

    def take_step(self, user: User) -> bool:
        """Returns whether there was a move under way."""
        with self.services.database.service() as connection:
            # The move first: rules from before it would not call for it, and it would be ended.
            move = next(iter(moves_of(connection, user.id)), None)
            caller = in_person(connection, user)
        if move is None:
            return False
        try:
            has_more = self._go_on(caller, move)
        except UnavailableError:
            # The job is tried again, and begins with the user's other moves.
            with self.services.database.service() as connection:
                postpone(connection, move)
            raise
        if not has_more:
            with self.services.database.service() as connection:
                end_move(connection, move)
        return True

    def _go_on(self, caller: Caller, move: Move) -> bool:
        """Returns whether there may be more."""
        newest: list[int] = []
        try:
            with _step(self.services, caller, move) as step:
                if step is None:
                    return False
                if not (newest := newest_before(step.crossing.leaving, step.project, move.reached)):
                    return step.clear_code()
                step.carry(newest)
                with step.crossing.leaving.as_service() as connection:
                    advance(connection, move, newest[-1])
        except QuotaExceededError:
            log.warning("move.over_quota", vault=move.target)
            return False
        except UnavailableError:
            raise
        except Exception as error:  # It would fail again, so this parcel stays where it is.
            log.error("move.failed", vault=move.target, error=type(error).__name__)
            if not newest:
                return False
            with self.services.database.service() as connection:
                advance(connection, move, newest[-1])
        return True


@contextmanager
def _step(services: Services, caller: Caller, move: Move) -> Iterator[_Step | None]:
    """None if the move is to stop."""
    database, limits = services.database, services.configuration
    with database.vault(caller.personal.vault, whole=True) as transaction:
        projects, rules = read_registry(transaction)
    own = KnownProjects(known for known in projects if known.id == move.project)
    if not any(
        now.target and now.target.vault == move.target for now in placings(caller, own, rules)
    ):
        yield None
        return
    known, is_from_personal = own[0], move.origin == caller.personal.vault
    mover = Author(caller.user.id, caller.user.login, None)
    quota = (limits.vault_rows, limits.vault_words)
    with crossing(database, move.origin, move.target, mover, quota) as both:
        with both.leaving.as_service() as connection:
            stands = still_stands(connection, move)
        project = _number_in(both.leaving, known, is_from_personal)
        yield _Step(both, known, project, rules, is_from_personal) if stands and project else None


def _number_in(origin: VaultTransaction, known: KnownProject, is_personal: bool) -> int | None:
    found = known if is_personal else find_project(origin, known.identity)
    return found.id if found else None


def still_to_arrive(call: Call, project: str, kind: str, refs: list[str]) -> set[str]:
    """Those that the user's machine need not send, as they are on their way."""
    waiting = (own for _, found in _waiting(call, project, {kind: refs}) for own in found.items())
    # One that is stored as a branch's may have been merged since.
    return {ref for ref, source in waiting if not source.branch}


def move_first(call: Call, project: str, given: list[Source]) -> None:
    """Sources that are sent to the new vault before they have moved keep their ids this way."""
    refs: dict[str, list[str]] = {}
    for source in given:
        names = filter(None, (source.ref, source.former_ref, *source.aliases, *source.absorbs))
        refs.setdefault(source.kind, []).extend(own_alias(source.folder, own) for own in names)
    for move, found in _waiting(call, project, refs):
        with _step(call.services, call.caller, move) as step:
            if step:
                step.carry([source.id for source in found.values()])


def _waiting(
    call: Call, project: str, refs: dict[str, list[str]]
) -> list[tuple[Move, dict[str, StoredSource]]]:
    caller, database, known = call.caller, call.services.database, call.reach.known(project)
    if known is None or not caller.routes:
        return []
    with database.service() as connection:
        moves = moves_of(connection, caller.user.id)
    waiting = []
    for move in moves:
        if (move.project, move.target) != (known.id, call.membership.vault):
            continue
        with database.vault(move.origin, whole=True) as origin:
            number = _number_in(origin, known, move.origin == caller.personal.vault) or 0
            found = {
                ref: source
                for kind, own in refs.items()
                for ref, source in by_alias(origin, number, kind, own).items()
                if source.complete and kind != SourceKind.CODE
            }
        if found:
            waiting.append((move, found))
    return waiting


def projects_moving(call: Call) -> int:
    if not call.caller.routes:
        return 0
    seen = {own.vault for own in ([call.membership] if call.is_chosen else call.reach.vaults)}
    with call.services.database.service() as connection:
        moves = moves_of(connection, call.caller.user.id)
    return len({move.project for move in moves if move.target in seen})
