"""Codex's rollouts.

Each turn is there twice: as an event, and as an item sent to the model. The items also carry rules
and environment text in the user's role, so they count only until the file shows an event.
"""

from datetime import datetime
from pathlib import Path

from becki_core.model.kinds import ASSISTANT, USER
from becki_core.sources.conversations.conversation import Conversation, Log
from becki_core.sources.conversations.fields import (
    Record,
    moment,
    record_in,
    string,
    text_in,
    texts_in,
    without_blocks,
)

TOOL = "codex"

_SPEAKERS = {
    "UserMessage": USER,
    "user_message": USER,
    "AgentMessage": ASSISTANT,
    "agent_message": ASSISTANT,
}
_without_injected = without_blocks(
    "[a-z_]{1,30}_(?:context|instructions|notification)",
    "INSTRUCTIONS",
    "hook_prompt",
    "image",
    "skill",
    "turn_aborted",
    "user_action",
    "user_shell_command",
)
_RULES = "# AGENTS.md instructions"
# An editor puts its open files and selection before this.
_REQUEST = "## My request for Codex:"


class CodexLog(Log):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._conversation = Conversation(TOOL)
        self._last_event = ""

    @staticmethod
    def recognises(record: Record) -> bool:
        is_oldest = record.keys() >= {"id", "timestamp", "instructions"}
        return is_oldest or (record.get("type") == "session_meta" and "payload" in record)

    def feed(self, record: Record) -> None:
        # The oldest files have no envelope.
        payload = record_in(record, "payload") or record
        kind, at = string(payload.get("type")), moment(record.get("timestamp"))
        item = record_in(payload, "item")
        if self.recognises(record):
            self._begin(payload, at)
        elif record.get("type") == "turn_context":
            self._conversation.visit(string(payload.get("cwd")))
        elif kind == "item_completed" and (speaker := _SPEAKERS.get(string(item.get("type")))):
            self._add_event(kind, speaker, text_in(item.get("content")), string(item.get("id")), at)
        elif record.get("type") == "event_msg" and kind in _SPEAKERS:
            self._add_event(kind, _SPEAKERS[kind], string(payload.get("message")), "", at)
        elif kind == "thread_rolled_back" and isinstance(payload.get("num_turns"), int):
            self._roll_back(payload["num_turns"], at)
        elif not self._last_event and (role := payload.get("role")) in (USER, ASSISTANT):
            blocks = (own for own in texts_in(payload.get("content")) if not own.startswith(_RULES))
            text = _said(role, "\n\n".join(blocks))
            self._conversation.add(role, text, string(payload.get("id")), at)

    def conversations(self) -> list[Conversation]:
        return [self._conversation]

    def _begin(self, meta: Record, at: datetime | None) -> None:
        own = self._conversation
        # A fork repeats its parent's, after its own.
        if not own.id:
            own.id, own.parent = string(meta.get("id")), string(meta.get("forked_from_id"))
            own.started_at = at
            own.visit(string(meta.get("cwd")))
            source = record_in(meta, "source")
            own.is_aside = "subagent" in source or meta.get("thread_source") == "subagent"

    def _add_event(self, kind: str, speaker: str, text: str, ref: str, at: datetime | None) -> None:
        own, text = self._conversation, _said(speaker, text)
        if not (self._last_event or own.is_off_record):
            while own.turns and own.turns[-1].speaker == speaker == USER:
                own.turns.pop()
        # The same turn, in another of its forms.
        is_repeat = kind != self._last_event and own.turns and own.turns[-1][:2] == (speaker, text)
        if not is_repeat:
            own.add(speaker, text, ref, at)
        if not (is_repeat and self._last_event):
            self._last_event = kind

    def _roll_back(self, prompts: int, at: datetime | None) -> None:
        own = self._conversation
        own.touch(at)
        while prompts > 0 and own.turns and not own.is_off_record:
            prompts -= own.turns.pop().speaker == USER


def _said(speaker: str, text: str) -> str:
    return (_without_injected(text).split(_REQUEST, 1)[-1] if speaker == USER else text).strip()
