"""Following the transcripts of the tools that are switched on."""

import os
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from becki_core.agent.changes import Pace
from becki_core.agent.conversations.sending import Sender, vault_of
from becki_core.agent.conversations.transcripts import (
    Followed,
    Read,
    find_transcripts,
    followed_tools,
    last_read,
    record_read,
)
from becki_core.agent.pauses import note_pause
from becki_core.agent.reading import InterruptedReading
from becki_core.client.api import Api
from becki_core.client.offline.outbox import is_passing
from becki_core.model.errors import BeckiError, ConflictError
from becki_core.model.kinds import SourceKind
from becki_core.model.text import clean_text
from becki_core.sources.conversations import ConversationFile

_LISTING_SECONDS = 4
_LISTING_SHARE = 0.004
_READING_SHARE = 0.05
# The transcripts that changed last are looked at every time, and read on from where they ended.
_MOST_OPEN = 16
# A row of a database may be committed a while after the time that it carries.
_LATE_ROW_SECONDS = 300
# A new transcript may have no turn for a while. One of this size with none was not understood.
_SUSPECT_BYTES = 200_000


class _Seen(NamedTuple):
    modified: float
    size: int


class _Open(NamedTuple):
    followed: Followed
    file: ConversationFile
    pace: Pace


class Follower:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._listing = Pace(_LISTING_SECONDS, _LISTING_SHARE)
        self._setting: object = None
        self._read: dict[str, dict[str, Read]] = {}
        self._open: dict[str, _Open] = {}
        # When every transcript was last found to hold nothing that had not been read.
        self._settled_at = 0.0

    def look(self) -> None:
        """Raises only a failure that may pass, and then reads the same again the next time."""
        api, began = self._api, time.time()
        tools = followed_tools(api.home)
        if tools:
            note_pause(api.home, is_late=True)
        if not tools or api.known_rules().paused or not api.may_send(SourceKind.CONVERSATION, ""):
            self._setting = None
            self._open.clear()
            return
        vault = vault_of(api)
        if self._setting != (setting := (tools, vault)):
            self._read = {own.tool: last_read(api.home, own.tool) for own in tools}
            self._setting, self._open, self._settled_at = setting, {}, 0.0
            self._listing.hurry()
        is_listing = self._listing.is_due
        if is_listing:
            with self._listing.timing():
                due = [
                    own for tool in tools for own in self._changed(tool, vault, self._list(tool))
                ]
        else:
            due = [
                own
                for path, (tool, *_) in self._open.items()
                for own in self._changed(tool, vault, [path])
            ]
        with suppress(InterruptedReading):
            # The oldest first, so that a fork is read after what it was forked from.
            taken = [self._take(tool, path, seen, vault) for seen, path, tool in sorted(due)]
            if is_listing and all(taken):
                self._settled_at = began

    def _list(self, followed: Followed) -> set[str]:
        home, read = self._api.home, self._read[followed.tool]
        paths = set(find_transcripts(home, followed.tool, followed.folder))
        for gone in read.keys() - paths:
            record_read(home, followed.tool, gone, None)
            del read[gone]
            self._open.pop(gone, None)
        return paths

    def _changed(
        self, followed: Followed, vault: str, paths: set[str] | list[str]
    ) -> list[tuple[_Seen, str, Followed]]:
        read, since = self._read[followed.tool], self._since(followed)
        return [
            (seen, path, followed)
            for path in paths
            if (seen := _look_at(path)).size
            and seen.modified >= since
            and (path not in read or read[path].stamp != _stamp(vault, seen))
        ]

    def _since(self, followed: Followed) -> float:
        days = self._api.known_rules().keep_days
        return max(followed.since, time.time() - days * 86_400 if days else 0)

    def _take(self, followed: Followed, path: str, seen: _Seen, vault: str) -> bool:
        """False if it has to wait."""
        api, began, problem = self._api, time.time(), None
        if followed not in followed_tools(api.home) or api.known_rules().paused:
            raise InterruptedReading
        file = ConversationFile(Path(path), is_growing=True)
        own = self._open.pop(path, _Open(followed, file, Pace(0, _READING_SHARE)))
        self._open[path] = own
        if len(self._open) > _MOST_OPEN:
            del self._open[next(iter(self._open))]
        if not own.pace.is_due:
            return False
        last = self._read[followed.tool].get(path)
        is_continued = last and not last.problem and last.stamp.startswith(f"{vault} ")
        read_until = last.read_at - _LATE_ROW_SECONDS if last and is_continued else 0
        try:
            with own.pace.timing():
                has_turns = self._send(own, read_until)
            if not (has_turns or read_until) and seen.size > _SUSPECT_BYTES:
                problem = "No turn was found in it. Its format may be newer than this Becki."
        except BeckiError as error:
            if is_passing(error):
                raise
            problem = clean_text(str(error))
        read = self._read[followed.tool][path] = Read(_stamp(vault, seen), began, problem)
        record_read(api.home, followed.tool, path, read)
        return True

    def _send(self, own: _Open, read_until: float, whole: bool = False) -> bool:
        """Whether the file held anything. `read_until` is 0 for one that is new to this vault."""
        since, has_turns = self._since(own.followed), own.followed.tool == "opencode"
        sender = Sender(self._api, follows=True)
        sender.unchanged_at = self._settled_at
        try:
            for found in own.file.read(datetime.fromtimestamp(max(since, read_until), UTC)):
                has_turns |= bool(found.turns) or found.is_aside or found.is_off_record
                is_recent = found.updated_at and found.updated_at.timestamp() >= since
                if is_recent and found.tool == own.followed.tool:
                    sender.add(found, own.followed.tool, whole=whole, leads=bool(read_until))
            sender.flush()
        except ConflictError:
            # The vault has less of it than was sent.
            if whole:
                raise
            return self._send(own, read_until, whole=True)
        return has_turns


def follow_now(api: Api) -> None:
    """Take in all that the followed tools have written so far."""
    if followed_tools(api.home):
        api.refresh_rules()
        Follower(api).look()


def _look_at(path: str) -> _Seen:
    modified, size = 0.0, 0
    # What a database has just written lies in its log.
    for name in (path, f"{path}-wal") if path.endswith(".db") else (path,):
        try:
            seen = os.stat(name)  # noqa: PTH116  Thousands of times a minute.
        except OSError:
            continue
        if seen.st_size:
            modified, size = max(modified, seen.st_mtime), size + seen.st_size
    return _Seen(modified, size)


def _stamp(vault: str, seen: _Seen) -> str:
    return f"{vault} {seen.modified} {seen.size}"
