"""Labelling a meeting's speakers. What they took on follows them."""

import re
from collections.abc import Mapping, Sequence

from sqlalchemy import func, select, update

from becki_core.model.meetings import YOU, is_placeholder
from becki_core.model.speakers import new_labels, same_speaker
from becki_server.vault.entries import change_row
from becki_server.vault.indexes import index_names_again, reindex
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.meetings import is_turn, note_edit
from becki_server.vault.rows import StoredRow, find_rows, load_rows
from becki_server.vault.sources import StoredSource
from becki_server.vault.tables import earlier_wordings, rows

# How many turns after a request its answer may come.
_REPLY_TURNS = 2
_AND = " and "


def label(
    write: VaultWrite, meeting: StoredSource, name: str, speaker: str | None, numbers: Sequence[int]
) -> None:
    """All of a speaker's turns, or those with these numbers. No entry is confirmed by it."""
    own = rows.c.source == meeting.id
    turns = find_rows(write, own, is_turn, order=[rows.c.position])
    labels = new_labels(
        [turn.speaker or "" for turn in turns], name, speaker=speaker, turns=numbers
    )
    if not labels:
        return
    note_edit(write, meeting)
    (new,) = set(labels.values())
    changed = [turns[place].id for place in labels]
    write.execute(update(rows).where(rows.c.id == func.any(changed)).values(speaker=new))
    for place in labels:
        write.record(turns[place].public_id, Action.CHANGED)

    entries = find_rows(write, own, ~is_turn, order=())
    places = {turn.id: place for place, turn in enumerate(turns)}
    for entry in entries:
        if speaker:
            olds = {turns[place].speaker for place in labels}
        else:
            olds = _mistaken_in(write, entry, turns, places[entry.passage or 0], labels)
        _follow(write, entry, list(filter(None, olds)), new)
    index_names_again(write, load_rows(write, [*changed, *(entry.id for entry in entries)]))


def _mistaken_in(
    write: VaultWrite,
    entry: StoredRow,
    turns: Sequence[StoredRow],
    place: int,
    labels: Mapping[int, str],
) -> set[str | None]:
    """The names that the entry has only from the turns that are now corrected."""
    asker = turns[place].speaker
    olds = {asker} if place in labels else set()
    replies = range(place + 1, min(place + 1 + _REPLY_TURNS, len(turns)))
    reply = next((at for at in replies if _owns(entry, turns[at].speaker)), None)
    if reply is not None and reply in labels and turns[reply].speaker != asker:
        olds.add(turns[reply].speaker)
    if olds and _was_given_by_hand(write, entry):
        return set()
    return {old for old in olds if old and not _names(entry.quote or "", old)}


def _was_given_by_hand(write: VaultWrite, entry: StoredRow) -> bool:
    differs = earlier_wordings.c.owner.is_distinct_from(entry.owner)
    earlier = select(earlier_wordings).where(earlier_wordings.c.row == entry.id, differs)
    return write.execute(earlier.limit(1)).first() is not None


def _follow(write: VaultWrite, entry: StoredRow, olds: Sequence[str], new: str) -> None:
    content, owner = entry.content, entry.owner
    for old in olds:
        owner = _owner_with(owner, old, new)
        # Only where a reading put the name: words that were spoken stay as they are.
        if not _whole(old).search(entry.quote or ""):
            content = _whole(old).sub(lambda _: new, content).replace(f"{YOU}'s ", "your ")
    if (content, owner) == (entry.content, entry.owner):
        return
    change_row(write, entry, content=content, owner=owner)
    same = (earlier_wordings.c.row == entry.id, earlier_wordings.c.owner == entry.owner)
    write.execute(update(earlier_wordings).where(*same).values(owner=owner))
    if content != entry.content:
        reindex(write, load_rows(write, [entry.id]))


def _owns(entry: StoredRow, speaker: str | None) -> bool:
    return bool(speaker) and _owner_with(entry.owner, speaker or "", "") != entry.owner


def _owner_with(owner: str | None, old: str, new: str) -> str | None:
    if not owner:
        return owner
    parts = [owner] if same_speaker(owner, old) else owner.split(_AND)
    return _AND.join(dict.fromkeys(new if same_speaker(part, old) else part for part in parts))


def _names(quote: str, speaker: str) -> bool:
    return not is_placeholder(speaker) and bool(_whole(speaker.split()[0]).search(quote))


def _whole(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
