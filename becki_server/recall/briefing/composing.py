"""What an agent should know before it starts work: live rows only, and nothing twice."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from sqlalchemy import func, or_

from becki_core.model.kinds import Status
from becki_server.accounts.caller import Caller
from becki_server.database.transactions import VaultTransaction
from becki_server.recall.briefing.handoff import last_turn_ids
from becki_server.recall.briefing.sections import STOPPED, Plan, Title, ended_lately
from becki_server.recall.filters import Condition
from becki_server.recall.same_wording import Wording
from becki_server.vault.rows import StoredRow, find_rows
from becki_server.vault.tables import rows

_LAST_TURNS = 2
# These keep a row even from the last turn that it was inferred from.
_FIRST_CLAIM = (Title.PREFERENCES, Title.MESSAGES, Title.PINNED, Title.DUE)


def gather_briefing(
    transaction: VaultTransaction,
    caller: Caller,
    conditions: Sequence[Condition],
    favoured_project: int | None,
    *,
    is_named: bool = False,
) -> dict[str, list[StoredRow]]:
    """Each section's rows, the most telling first. A named project leaves the others out."""
    # In a project that the vault does not know yet, another project's conversation would mislead.
    stays_here = is_named or bool(caller.project and not conditions)
    turn_ids = []
    if favoured_project or not stays_here:
        here = favoured_project if stays_here else None
        turn_ids = last_turn_ids(transaction, caller.user.id, conditions, _LAST_TURNS, here)
    ended = ended_lately(transaction)
    plan = Plan(caller, conditions, favoured_project, is_named)
    candidates = plan.candidates(transaction, ended)

    wanted = {*turn_ids, *ended, *(row for ids in candidates.values() for row in ids)}
    passages = [*turn_ids, *candidates[Title.RECENT], *candidates[Title.CHANGED]]
    named = or_(rows.c.id == func.any(list(wanted)), rows.c.passage == func.any(passages))
    found = find_rows(transaction, named, order=())
    fresh = _fresh(found)

    def loaded(ids: Iterable[int]) -> list[StoredRow]:
        return [fresh[row] for row in ids if row in fresh]

    sections = {str(title): plan.ranked(title, loaded(ids)) for title, ids in candidates.items()}
    turns = loaded(turn_ids)
    tool = turns and turns[0].source_author
    stopped = {f"{STOPPED} {tool or 'a conversation'}": turns} if turns else {}
    return each_once({**stopped, **sections})


def _fresh(found: Sequence[StoredRow]) -> dict[int, StoredRow]:
    """Less what has ended, and evidence that says it. A passage is disputed with its entry."""
    disputes = {row.passage: row.disputed_by for row in found if row.disputed_by}
    by_id = {row.id: row for row in found}
    replaced = [Wording.of(row) for row in found if row.status == Status.SUPERSEDED]

    def says_what_was_replaced(row: StoredRow) -> bool:
        own = Wording.of(row)
        for old in filter(own.repeats, replaced):
            newer = by_id.get(old.row.superseded_by or 0)
            # A merge replaces a row by its like, and people do go back to an old decision.
            if newer and row.occurred_at < newer.occurred_at and not own.repeats(Wording.of(newer)):
                return True
        return False

    derived = (row for row in found if replaced and row.source and not row.pinned)
    stale = [*(row for row in found if not row.is_live), *filter(says_what_was_replaced, derived)]
    outdated = {own for row in stale for own in (row.id, row.passage)}
    return {
        row.id: replace(row, disputed_by=disputes[row.id]) if row.id in disputes else row
        for row in found
        if row.id not in outdated
    }


def each_once(sections: dict[str, list[StoredRow]]) -> dict[str, list[StoredRow]]:
    def claim(pair: tuple[str, StoredRow]) -> tuple[bool, bool, bool]:
        title, row = pair
        is_turn = title.startswith(STOPPED)
        return title not in _FIRST_CLAIM, row.inferred or row.is_passage, not is_turn

    kept: dict[int, str] = {}
    passages: set[int] = set()
    said: list[Wording] = []
    titled = [(title, row) for title, found in sections.items() for row in found]
    for title, row in sorted(titled, key=claim):
        if row.id in kept or row.id in passages or row.passage in kept:
            continue
        passages.add(row.passage or 0)
        own = Wording.of(row)
        if not any(map(own.repeats, said)):
            kept[row.id] = title
            said.append(own)
    return {
        title: [row for row in found if kept.get(row.id) == title]
        for title, found in sections.items()
    }


def in_turns(sections: dict[str, list[StoredRow]]) -> list[tuple[str, StoredRow]]:
    """Every section's first row, then every section's second: none crowds out the rest."""
    titled = ([(title, row) for row in found] for title, found in sections.items())
    return [pair for turn in zip_longest(*titled) for pair in turn if pair]
