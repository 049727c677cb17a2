"""Telling a file's format by its content, and reading it."""

import sqlite3
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import IO

from becki_core.model.errors import InvalidInputError, unreadable
from becki_core.model.limits import IMPORT_BYTES
from becki_core.model.text import decode_text
from becki_core.sources.conversations import aider, chatgpt, claude_ai, opencode, turns_file
from becki_core.sources.conversations.claude_code import ClaudeCodeLog
from becki_core.sources.conversations.codex import CodexLog
from becki_core.sources.conversations.conversation import Conversation, Log
from becki_core.sources.conversations.copilot import CopilotLog
from becki_core.sources.conversations.cursor import CursorLog
from becki_core.sources.conversations.fields import Record, parse, record_in
from becki_core.sources.conversations.gemini import GeminiLog
from becki_core.sources.conversations.streams import (
    json_items,
    plain,
    raw_lines,
    require_unpackable,
    too_large,
)
from becki_core.sources.packing import damaged, open_member, require_ordinary_growth

_LOGS: tuple[type[Log], ...] = (CodexLog, CopilotLog, GeminiLog, ClaudeCodeLog, CursorLog)
_CHATS = (chatgpt, claude_ai)
_TELLING_KEYS = ("mapping", "chat_messages", "sessionId", "messages", "session", "source")
_HEAD_BYTES = 4_096
# A file is given up when none of its first records is of a known kind.
_RECORDS_TRIED = 100


class UnknownFormatError(InvalidInputError):
    def __init__(self, path: Path, fault: str = "is in no format that Becki can import") -> None:
        super().__init__(
            f"{path} {fault}.",
            "Give an agent's or a meeting's transcript, a ChatGPT or claude.ai export,"
            " a turns file, or a file that `becki export` wrote.",
        )


class ConversationFile:
    """Reading it again takes in only the lines that were added, unless it has been rewritten."""

    def __init__(self, path: Path, *, is_growing: bool = False) -> None:
        self.path = path
        self.size = self.damaged_lines = 0
        self._is_growing = is_growing
        self._log: Log | None = None
        self._offset, self._edges = 0, b""
        self._file: IO[bytes] | None = None

    @property
    def bytes_read(self) -> int:
        return self._file.tell() if self._file and not self._file.closed else 0

    def read(self, since: datetime | None = None) -> Iterator[Conversation]:
        """A database gives only those that changed `since` then."""
        path = self.path
        try:
            self.size = path.stat().st_size
            if not path.is_file():
                raise InvalidInputError(f"{path} is not a file.", "Give the path of a saved file.")
            if self.size > IMPORT_BYTES and not self._is_growing:
                raise too_large(path)
            with path.open("rb") as self._file:
                for own in self._read(self._file, since):
                    # Where no turn has a time, the file's own must do.
                    at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
                    is_timed = own.updated_at and (own.tool is None or own.id)
                    yield own if is_timed else _completed(own, at, path)
        except (EOFError, zlib.error, zipfile.BadZipFile, NotImplementedError, UnicodeError):
            raise damaged(path) from None
        except (OSError, sqlite3.Error) as error:
            raise unreadable(path, error) from None

    def _read(self, file: IO[bytes], since: datetime | None) -> Iterator[Conversation]:
        start = file.read(16)
        if start.startswith(b"SQLite format 3"):
            if not opencode.is_database(self.path):
                raise UnknownFormatError(self.path)
            yield from opencode.read_database(self.path, since)
        elif start.startswith(b"PK\x03\x04"):
            yield from self._read_zip(file)
        elif self._log and self._offset and self._edges == _edges(file, self._offset):
            yield from self._read_log(self._log, file, file, self.path)
        else:
            require_unpackable(file, self.path, self.size)
            yield from self._read_text(file, self.path)

    def _read_zip(self, file: IO[bytes]) -> Iterator[Conversation]:
        is_known = False
        with zipfile.ZipFile(file) as archive:
            members = sorted(archive.infolist(), key=lambda member: member.filename)
            unpacked = sum(member.file_size for member in members)
            if unpacked > IMPORT_BYTES:
                raise too_large(self.path)
            require_ordinary_growth(self.path, self.size, unpacked)
            for member in members:
                path = self.path / member.filename.lstrip("/")
                with open_member(archive, member, self.path) as inner, suppress(UnknownFormatError):
                    require_unpackable(inner, path, min(member.compress_size, self.size))
                    yield from self._read_text(inner, path)
                    is_known = True
        if not is_known:
            raise UnknownFormatError(self.path)

    def _read_text(self, file: IO[bytes], path: Path) -> Iterator[Conversation]:
        self._log, self._offset = None, 0
        head = decode_text(plain(file, path).read(_HEAD_BYTES)).lstrip()
        if not head.startswith(("[", "{")) and f"\n{aider.OPENING}" in f"\n{head}":
            yield from aider.read_history(self._lines(file, path), path.absolute().parent)
        elif head.startswith("{"):
            yield from self._read_objects(file, path, head)
        elif head.startswith("["):
            yield from _read_json(plain(file, path), path, head)
        else:
            raise UnknownFormatError(path) if head else UnknownFormatError(path, "is empty")

    def _read_objects(self, file: IO[bytes], path: Path, head: str) -> Iterator[Conversation]:
        for line in islice(raw_lines(plain(file, path), path), _RECORDS_TRIED):
            # The start of one object that is spread over many lines.
            if (text := decode_text(line).strip()) == "{":
                break
            record = record_in(parse(text))
            if turns_file.recognises(record):
                yield from turns_file.read_turns(self._lines(file, path), path)
                return
            if kind := next((own for own in _LOGS if own.recognises(record)), None):
                yield from self._read_log(kind(path.absolute()), plain(file, path), file, path)
                return
        yield from _read_json(plain(file, path), path, head)

    def _read_log(
        self, log: Log, text: IO[bytes], file: IO[bytes], path: Path
    ) -> list[Conversation]:
        offset, self._log = self._offset, None
        for line in raw_lines(text, path):
            record = parse(decode_text(line))
            if isinstance(record, dict):
                log.feed(record)
            elif self._is_growing and not line.endswith(b"\n"):
                break
            elif line.strip():
                self.damaged_lines += 1
            offset += len(line)
        if self._is_growing and text is self._file:
            self._log, self._offset, self._edges = log, offset, _edges(file, offset)
        return log.conversations()

    def _lines(self, file: IO[bytes], path: Path) -> Iterator[str]:
        for line in raw_lines(plain(file, path), path):
            if line.endswith(b"\n") or not self._is_growing:
                yield decode_text(line)


def _read_json(file: IO[bytes], path: Path, head: str) -> Iterator[Conversation]:
    unknown, is_known, has_turns = 0, False, False
    try:
        for record in map(record_in, json_items(file, path)):
            has_turns |= turns_file.recognises(record)
            if (found := _conversations_in(record, path)) is not None:
                is_known = True
                yield from found
            elif (unknown := unknown + 1) > _RECORDS_TRIED and not is_known:
                break
    except InvalidInputError:
        # Much else begins with a bracket, and is not for that a damaged export.
        has_keys = any(f'"{key}"' in head for key in _TELLING_KEYS)
        if is_known or (has_keys and head.removeprefix("[").lstrip().startswith("{")):
            raise
    if has_turns and not is_known:
        raise UnknownFormatError(path, "has turns, but not as one JSON object on each line")
    if not is_known:
        raise UnknownFormatError(path)
    # Each is reported as a conversation with nothing in it.
    yield from (Conversation(None) for _ in range(unknown))


def _conversations_in(record: Record, path: Path) -> Iterable[Conversation] | None:
    if chat := next((own for own in _CHATS if own.recognises(record)), None):
        return [chat.read_conversation(record)]
    if GeminiLog.recognises(record) and "messages" in record:
        log = GeminiLog(path.absolute())
        log.feed(record)
        return log.conversations()
    return opencode.read_rows(record) if record.keys() >= opencode.TABLES else None


def _completed(own: Conversation, modified: datetime, path: Path) -> Conversation:
    if own.tool is None:
        own.updated_at = modified
        return own
    # A copy, since a log goes on adding to its own.
    return replace(own, id=own.id or path.stem, updated_at=own.updated_at or modified)


def _edges(file: IO[bytes], offset: int) -> bytes:
    """The two ends of what lies before `offset`. It leaves the file there."""
    size = min(offset, _HEAD_BYTES)
    file.seek(0)
    start = file.read(size)
    file.seek(offset - size)
    return start + file.read(size)
