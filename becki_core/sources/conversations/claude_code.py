"""Claude Code's transcripts."""

import hashlib
from pathlib import Path

from becki_core.model.kinds import ASSISTANT, USER
from becki_core.sources.conversations.conversation import Conversation, Log
from becki_core.sources.conversations.fields import (
    Record,
    moment,
    record_in,
    string,
    text_in,
    without_blocks,
)
from becki_core.sources.conversations.off_record import mentions_off_record

TOOL = "claude-code"

_without_injected = without_blocks(
    "system-reminder",
    "task-notification",
    "teammate-message",
    "(?:local-)?command-[a-z]{1,20}",
    "bash-[a-z]{1,20}",
    "ide_[a-z_]{1,20}",
    "[a-z-]{1,30}-hook",
)
_NOT_TYPED = ("[Request interrupted", "Stop hook feedback:")
_SUMMARY = "This session is being continued from"
_NOT_SAID = ("isMeta", "isApiErrorMessage", "isVisibleInTranscriptOnly")


class ClaudeCodeLog(Log):
    """A resumed session's file may begin with records of the earlier one."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._sessions: dict[str, Conversation] = {}
        self._last: Conversation | None = None
        self._seen: set[str] = set()
        self._titles: dict[str, str] = {}
        self._reply = ""
        self._has_aside = False

    @staticmethod
    def recognises(record: Record) -> bool:
        kind = record.get("type")
        if kind in (USER, ASSISTANT):
            return isinstance(record.get("message"), dict)
        return bool(kind and record.keys() & {"sessionId", "leafUuid", "snapshot"})

    def feed(self, record: Record) -> None:
        kind, uuid = record.get("type"), string(record.get("uuid"))
        for key in record.keys() & {"customTitle", "aiTitle"}:
            self._titles[key] = string(record[key])
        self._has_aside |= bool(record.get("isSidechain"))
        if record.get("isSidechain") or (uuid and uuid in self._seen):
            return
        message, attachment = record_in(record, "message"), record_in(record, "attachment")
        if attachment.get("type") == "queued_command":
            kind, message = USER, {"content": attachment.get("prompt")}
        if kind not in (USER, ASSISTANT) or not (text := text_in(message.get("content"))):
            return
        self._seen.add(uuid)
        session, at = self._session(record, text), moment(record.get("timestamp"))
        if record.get("isCompactSummary") or (kind == USER and text.startswith(_SUMMARY)):
            # In a file that begins with it, this is all that is left of the earlier turns.
            if not any(own.turns for own in self._sessions.values()) and mentions_off_record(text):
                session.touch(at)
                session.is_off_record = True
            return
        if any(map(record.get, _NOT_SAID)) or message.get("model") == "<synthetic>":
            return
        if kind == USER:
            typed = _without_injected(text).strip()
            if not typed.startswith(_NOT_TYPED) and session.add(USER, typed, uuid, at):
                self._reply = ""
        elif session.add(ASSISTANT, text, uuid, at):
            self._join_reply(session, string(message.get("id")))

    def conversations(self) -> list[Conversation]:
        if self._last is None:
            return [Conversation(TOOL, is_aside=self._has_aside)]
        for session in self._sessions.values():
            session.is_copy = session is not self._last
        self._last.title = self._titles.get("customTitle") or self._titles.get("aiTitle", "")
        return list(self._sessions.values())

    def _session(self, record: Record, text: str) -> Conversation:
        last = self._last
        name = string(record.get("sessionId")) or (last.id if last else _made_up_id(record, text))
        session = self._sessions.setdefault(name, Conversation(TOOL, name))
        if last and last is not session:
            session.parent = session.parent or last.id
            session.is_off_record |= last.is_off_record
            self._reply = ""
        session.parent = string(record_in(record, "forkedFrom").get("sessionId")) or session.parent
        session.visit(string(record.get("cwd")))
        self._last = session
        return session

    def _join_reply(self, session: Conversation, reply: str) -> None:
        """Each block of a reply has a line of its own."""
        if reply and reply == self._reply:
            block, start = session.turns.pop(), session.turns.pop()
            session.turns.append(start._replace(text=f"{start.text}\n\n{block.text}"))
        self._reply = reply


def _made_up_id(record: Record, text: str) -> str:
    first = f"{moment(record.get('timestamp'))} {text}"
    return hashlib.sha256(first.encode(errors="replace")).hexdigest()[:16]
