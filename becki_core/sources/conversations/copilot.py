"""Copilot CLI's event logs."""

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

TOOL = "copilot-cli"

_without_injected = without_blocks(
    "skill-context", "(?:system_)?reminder", "system_notification", "current_datetime"
)


class CopilotLog(Log):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._conversation = Conversation(TOOL)

    @staticmethod
    def recognises(record: Record) -> bool:
        return record.get("type") == "session.start" and "sessionId" in record_in(record, "data")

    def feed(self, record: Record) -> None:
        own, kind, data = self._conversation, record.get("type"), record_in(record, "data")
        ref, at = string(record.get("id")), moment(record.get("timestamp"))
        if kind in ("session.start", "session.resume"):
            own.id = own.id or string(data.get("sessionId"))
            own.visit(string(record_in(data, "context").get("cwd")))
        elif data.get("parentToolCallId") or string(data.get("source")).startswith("skill-"):
            return
        elif kind == "user.message":
            own.add(USER, _without_injected(text_in(data.get("content"))), ref, at)
        elif kind == "assistant.message":
            own.add(ASSISTANT, text_in(data.get("content")), ref, at)

    def conversations(self) -> list[Conversation]:
        return [self._conversation]
