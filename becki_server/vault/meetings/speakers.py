"""Labelling a meeting's speakers. What they took on follows them."""

import re
from collections.abc import Callable, Mapping, Sequence

from sqlalchemy import func, select, update

from becki_core.model.meetings import YOU, is_placeholder
from becki_core.model.speakers import new_labels, same_speaker
from becki_server.vault.entries import change_row
from becki_server.vault.indexes import index_names_again, reindex
from becki_server.vault.ledger import Action, VaultWrite
from becki_server.vault.meetings.wholes import is_turn, note_edit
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
        names = dict.fromkeys(filter(None, olds), new)
        _follow(write, entry, names, names)
    index_names_again(write, load_rows(write, [*changed, *(entry.id for entry in entries)]))


def follow_new_speakers(
    write: VaultWrite,
    entry: StoredRow,
    old: Sequence[StoredRow],
    place: int,
    speaker_now: Callable[[StoredRow], str | None],
) -> None:
    """After a new transcription. The entry is in its new turn, and was in `old[place]`."""
    asker, quote = old[place].speaker, entry.quote or ""
    names = {asker: entry.speaker} if asker and entry.speaker else {}
    # Whoever else took it on, by their answer or else their nearest turn.
    nearest = sorted(range(len(old)), key=lambda at: abs(at - place - _REPLY_TURNS / 2))
    for turn in (old[at] for at in nearest):
        name = turn.speaker
        if not name or name in names or not _owns(entry, name):
            continue
        is_stated = (name == YOU or not is_placeholder(name)) and _was_given_by_hand(write, entry)
        now = speaker_now(turn)
        # Two voices that are now heard as one say nothing of who it was.
        names[name] = name if is_stated or not now or now == entry.speaker else now
    names = {was: now for was, now in names.items() if was != now and not _names(quote, was)}
    # In a wording of the user's, a real name is meant as it stands.
    worded = {was: now for was, now in names.items() if entry.version == 1 or is_placeholder(was)}
    _follow(write, entry, names, worded)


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


def _follow(
    write: VaultWrite, entry: StoredRow, owners: Mapping[str, str], worded: Mapping[str, str]
) -> None:
    """New names for old ones, all at once: two speakers may have changed places."""
    content, owner = entry.content, _owner_with(entry.owner, owners)
    # Only where a reading put the name: words that were spoken stay as they are.
    if olds := [old for old in worded if not _whole(old).search(entry.quote or "")]:
        content = _whole(*olds).sub(lambda old: worded[old[0]], content)
        content = content.replace(f"{YOU}'s ", "your ")
    if (content, owner) == (entry.content, entry.owner):
        return
    change_row(write, entry, content=content, owner=owner)
    same = (earlier_wordings.c.row == entry.id, earlier_wordings.c.owner == entry.owner)
    write.execute(update(earlier_wordings).where(*same).values(owner=owner))
    if content != entry.content:
        reindex(write, load_rows(write, [entry.id]))


def _owns(entry: StoredRow, speaker: str | None) -> bool:
    return bool(speaker) and _owner_with(entry.owner, {speaker or "": ""}) != entry.owner


def _owner_with(owner: str | None, names: Mapping[str, str]) -> str | None:
    def renamed(part: str) -> str:
        return next((new for old, new in names.items() if same_speaker(part, old)), part)

    if not (owner and names):
        return owner
    parts = [owner] if any(same_speaker(owner, old) for old in names) else owner.split(_AND)
    return _AND.join(dict.fromkeys(map(renamed, parts)))


def _names(quote: str, speaker: str) -> bool:
    return not is_placeholder(speaker) and bool(_whole(speaker.split()[0]).search(quote))


def _whole(*names: str) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])(?:{either})(?![\w-])")
