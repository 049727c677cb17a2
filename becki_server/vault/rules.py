"""The vault's pause, ignore rules and project switches."""

from collections.abc import Iterable
from enum import StrEnum

from sqlalchemy import delete, func, select, true, update
from sqlalchemy.dialects.postgresql import insert as upsert

from becki_core.model.errors import InvalidInputError, TooLargeError
from becki_core.model.projects import ProjectIdentity
from becki_core.model.rules import Rules, compile_paths, compile_pattern
from becki_server.database.transactions import VaultTransaction
from becki_server.vault.ledger import VaultWrite
from becki_server.vault.projects import find_project
from becki_server.vault.tables import ledgers, project_aliases, projects, rules

# Every passage that comes in is held against them.
_MOST_RULES = 1_000
_MOST_DAYS = 36_500
# A vault that has no rule gives one row, with the stamp alone.
_RULES = (
    select(*ledgers.c["epoch", "rule_changes"], *rules.c["kind", "value"], projects.c.name)
    .select_from(ledgers.outerjoin(rules.outerjoin(projects), true()))
    .order_by(rules.c.value)
)


class RuleKind(StrEnum):
    PAUSE = "pause"
    PATH = "path"
    PATTERN = "pattern"
    PROJECT = "project"
    CODE = "code"
    MAPPING = "mapping"
    KEEP = "keep"


def load_rules(transaction: VaultTransaction) -> Rules:
    stamped = transaction.execute(_RULES).all()
    stamp = f"{stamped[0].epoch}.{stamped[0].rule_changes}" if stamped else ""
    found = [rule for rule in stamped if rule.kind]
    if not found:
        return Rules(stamp)

    def values(kind: RuleKind) -> list[str]:
        return [rule.value for rule in found if rule.kind == kind]

    off = select(rules.c.project).where(rules.c.kind == RuleKind.PROJECT)
    keys = select(project_aliases.c.value).where(
        project_aliases.c.project.in_(off), project_aliases.c.kind != "name"
    )
    return Rules(
        stamp,
        paused=bool(values(RuleKind.PAUSE)),
        # An exception counts only after the rule that it is one to.
        paths=sorted(values(RuleKind.PATH), key=lambda line: line.startswith("!")),
        patterns=values(RuleKind.PATTERN),
        projects=values(RuleKind.PROJECT),
        project_keys=sorted(transaction.execute(keys).scalars()),
        code=values(RuleKind.CODE),
        mappings={rule.value: rule.name for rule in found if rule.kind == RuleKind.MAPPING},
        keep_days=int(next(iter(values(RuleKind.KEEP)), Rules.keep_days)),
    )


def add_rule(write: VaultWrite, kind: RuleKind, value: str, project: int | None = None) -> None:
    """A project's switch has its name as the value."""
    if kind == RuleKind.PATH:
        compile_paths([value])
    elif kind == RuleKind.PATTERN:
        compile_pattern(value)
    elif kind == RuleKind.KEEP:
        if not (value.isascii() and value.isdecimal() and int(value) <= _MOST_DAYS):
            raise InvalidInputError(
                "That is not a number of days.", f"Give 1 to {_MOST_DAYS:,}, or 0 for good."
            )
        write.execute(delete(rules).where(rules.c.kind == kind))
    write.execute(
        upsert(rules)
        .values(vault=write.vault, kind=kind, value=value, project=project)
        .on_conflict_do_update(index_elements=["vault", "kind", "value"], set_={"project": project})
    )
    _count_change(write)
    if write.execute(select(func.count()).select_from(rules)).scalar_one() > _MOST_RULES:
        raise TooLargeError(
            f"A vault can have {_MOST_RULES:,} rules.", "Remove some with `becki ignore remove`."
        )


def remove_rule(write: VaultWrite, kind: RuleKind, value: str) -> None:
    write.execute(delete(rules).where(rules.c.kind == kind, rules.c.value == value))
    _count_change(write)


def _count_change(write: VaultWrite) -> None:
    write.execute(update(ledgers).values(rule_changes=ledgers.c.rule_changes + 1))


def is_switched_off(transaction: VaultTransaction, project: int) -> bool:
    off = select(rules).where(rules.c.kind == RuleKind.PROJECT, rules.c.project == project)
    return transaction.execute(off).first() is not None


def refusal(
    transaction: VaultTransaction,
    project: ProjectIdentity | None,
    texts: Iterable[str | None],
    paths: Iterable[str],
) -> str | None:
    """Why this is not stored, if so."""
    own = load_rules(transaction)
    known = find_project(transaction, project) if project and own.projects else None
    return own.stops(known and ProjectIdentity(known.name)) or own.refuses(texts, paths)
