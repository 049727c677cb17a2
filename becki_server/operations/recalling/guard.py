"""becki_guard: check a diff against a repository's rules, and against memory."""

from typing import Annotated

from pydantic import Field, StringConstraints
from sqlalchemy import or_

from becki_core.model import limits
from becki_core.model.guard.diffs import read_diff
from becki_core.model.guard.outline import MOST_ITEMS, RUN_CHARACTERS, Outline, outline
from becki_core.model.guard.rule_file import read_rules
from becki_core.model.guard.verdicts import (
    MOST_VIOLATIONS,
    GuardReply,
    Reminders,
    cited_by,
    guard_reply,
)
from becki_core.model.guard.violations import find_violations
from becki_core.model.rows import Row
from becki_core.model.rules import Rules
from becki_server.accounts.caller import Scope
from becki_server.database.transactions import VaultTransaction
from becki_server.operations.arguments import Name, RowIds, Scoped, at_most
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation
from becki_server.recall.budget import abridge
from becki_server.recall.filters import Condition
from becki_server.recall.reminders import dead_ends_met, decisions_touched, superseded
from becki_server.vault.rows import StoredRow, successors
from becki_server.vault.tables import rows

_OF_EACH_KIND = 3
_ROW_CHARACTERS = 600
_PATHS_SHOWN = 8

# Its first lines and their indents count.
_Verbatim = Annotated[str, StringConstraints(strip_whitespace=False)]
_Names = Annotated[list[Name], Field(default_factory=list, max_length=MOST_ITEMS)]


class GuardArguments(Scoped):
    meant_when_empty = ("diff",)
    never_kept = ("diff", "rules")

    diff: Annotated[_Verbatim, at_most(limits.DIFF_CHARACTERS)] = Field(
        description="As `git diff HEAD` prints it."
    )
    rules: _Verbatim = Field("", description="The text of decisions.yaml. Locally, left out.")


class RemindersArguments(Scoped):
    never_kept = Outline._fields

    paths: _Names
    dependencies: _Names
    imports: _Names
    additions: list[Annotated[str, at_most(RUN_CHARACTERS)]] = Field(
        default_factory=list, max_length=MOST_ITEMS
    )
    new_words: _Names
    lost_words: _Names
    cites: RowIds = Field(default_factory=list)


def guard(call: Call, arguments: GuardArguments) -> GuardReply:
    rules, changes = read_rules(arguments.rules, "rules"), read_diff(arguments.diff)
    violations = find_violations(rules, changes)
    recalled = _recall(call, arguments.project, outline(changes, Rules()), cited_by(violations))
    return guard_reply(violations, recalled, MOST_VIOLATIONS)


def remind(call: Call, arguments: RemindersArguments) -> Reminders:
    given = Outline(*(getattr(arguments, name) for name in Outline._fields))
    return _recall(call, arguments.project, given, arguments.cites)


def _recall(call: Call, project: str, change: Outline, cited: list[str]) -> Reminders:
    dead_ends, decisions, replaced = [], [], {}
    for part in call.across(project):
        with part.read() as transaction:
            scope = _scope(part, transaction, project)
            dead_ends += dead_ends_met(transaction, change, scope, _OF_EACH_KIND)
            decisions += decisions_touched(transaction, change, scope, _OF_EACH_KIND)
            for row in superseded(transaction, cited):
                for standing in successors(transaction, row)[-1:]:
                    replaced[row.public_id] = standing.public_id
    reminders = [
        _shown(row)
        for found in (dead_ends, decisions)
        for _, row in sorted(found, key=lambda own: -own[0])[:_OF_EACH_KIND]
    ]
    call.gave(reminders)
    return Reminders(reminders=reminders, superseded=replaced)


def _scope(call: Call, transaction: VaultTransaction, name: str) -> list[Condition]:
    """What failed in another project says little of this one, and its paths nothing."""
    if not (name or call.caller.project):
        return []
    project = call.named_project(transaction, name) or call.own_project(transaction)
    return [or_(rows.c.project.is_(None), rows.c.project == project)]


def _shown(row: StoredRow) -> Row:
    shown = abridge(row, _ROW_CHARACTERS)
    if len(shown.get("paths", [])) > _PATHS_SHOWN:
        shown["paths"], shown["truncated"] = shown["paths"][:_PATHS_SHOWN], True
    return shown


GUARD = Operation(
    name="becki_guard",
    title="Check a diff",
    description=(
        "Call it before you commit. `violations` are the repository's rules that your change"
        " newly breaks: mend each `error`. `reminders` are dead ends that it repeats and decisions"
        " on its files: tell the user. The diff is not stored."
    ),
    arguments=GuardArguments,
    reply=GuardReply,
    scope=Scope.READ,
    perform=guard,
)
REMINDERS = Operation(
    name="reminders",
    title="Recall for a change",
    description="The reminders of becki_guard, from a change's names and words alone.",
    arguments=RemindersArguments,
    reply=Reminders,
    scope=Scope.READ,
    perform=remind,
)
