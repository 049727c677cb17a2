"""Gemini CLI's chats: a log of messages and edits to them, or in older versions one object."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from becki_core.model.kinds import ASSISTANT, USER
from becki_core.sources.conversations.conversation import Conversation, Log
from becki_core.sources.conversations.fields import (
    Record,
    moment,
    record_in,
    records_in,
    string,
    texts_in,
    without_blocks,
)
from becki_core.sources.conversations.off_record import asks_off_record

TOOL = "gemini-cli"

_without_injected = without_blocks(
    "session_context", "hook_context", "loaded_context", "state_snapshot"
)
_ATTACHED = "--- Content from referenced files ---"


class GeminiLog(Log):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._head = Conversation(TOOL)
        self._messages: dict[str, Record] = {}

    @staticmethod
    def recognises(record: Record) -> bool:
        return "sessionId" in record and bool(record.keys() & {"projectHash", "startTime"})

    def feed(self, record: Record) -> None:
        # No rewind brings a conversation back on the record.
        if self._head.is_off_record:
            return
        if self.recognises(record) or "$set" in record:
            self._set(record_in(record, "$set") or record)
        elif "$rewindTo" in record:
            while string(record["$rewindTo"]) in self._messages:
                self._messages.popitem()
        elif "$patch" in record:
            self._patch(record_in(record, "$patch"))
        else:
            self._put(record)

    def conversations(self) -> list[Conversation]:
        own = Conversation(TOOL, self._head.id, self._head.title, is_aside=self._head.is_aside)
        with suppress(OSError):
            root = (self.path.parent.parent / ".project_root").read_bytes()
            own.visit(os.fsdecode(root.strip()))
        for name, message in self._messages.items():
            own.add(message["speaker"], message["text"], message["id"] and name, message["at"])
        own.updated_at = self._head.updated_at
        own.is_off_record |= self._head.is_off_record
        return [own]

    def _set(self, fields: Record) -> None:
        head = self._head
        head.id = head.id or string(fields.get("sessionId"))
        head.title = string(fields.get("summary")) or head.title
        head.is_aside |= fields.get("kind") == "subagent"
        if isinstance(fields.get("messages"), list):
            self._messages.clear()
            for message in records_in(fields["messages"]):
                self._put(message)
        head.touch(moment(fields.get("lastUpdated")))

    def _put(self, message: Record) -> None:
        """One that is there already keeps its place."""
        head, name = self._head, string(message.get("id"))
        if head.is_off_record or not message.get("type"):
            return
        speaker = {"user": USER, "gemini": ASSISTANT}.get(string(message["type"]), "")
        text = _said(speaker, message.get("displayContent") or message.get("content"))
        at = moment(message.get("timestamp"))
        head.touch(at)
        head.is_off_record = speaker == USER and asks_off_record(text)
        if not head.is_off_record:
            kept = {"id": name, "speaker": speaker, "text": text, "at": at}
            self._messages[name or f"#{len(self._messages)}"] = kept

    def _patch(self, patch: Record) -> None:
        for update in [patch, *records_in(patch.get("updates"))]:
            if "content" in update and (own := self._messages.get(string(update.get("id")))):
                own["text"] = _said(own["speaker"], update["content"])
        for name in texts_in(patch.get("removeIds")):
            self._messages.pop(name, None)
        order = [name for name in texts_in(patch.get("orderIds")) if name in self._messages]
        for name in order:
            self._messages[name] = self._messages.pop(name)


def _said(speaker: str, content: Any) -> str:
    text = "".join(texts_in(content)) if speaker else ""
    return _without_injected(text).partition(_ATTACHED)[0] if speaker == USER else text
