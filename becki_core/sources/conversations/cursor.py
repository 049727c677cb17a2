"""Cursor's agent transcripts, which hold no id, time or folder: those follow from the file."""

import re
from contextlib import suppress
from pathlib import Path

from becki_core.model.kinds import ASSISTANT, USER
from becki_core.sources.conversations.conversation import Conversation, Log
from becki_core.sources.conversations.fields import Record, record_in, text_in

TOOL = "cursor"

_NOT_A_NAME = re.compile(r"[^a-zA-Z0-9]+")


class CursorLog(Log):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        own = self._conversation = Conversation(TOOL, path.stem)
        own.is_aside = path.parent.name == "subagents"
        for folder in path.parents:
            if folder.name == "agent-transcripts":
                own.visit(str(_folder_called(_slug(folder.parent.name), Path(path.anchor)) or ""))

    @staticmethod
    def recognises(record: Record) -> bool:
        is_message = "content" in record_in(record, "message")
        return is_message and record.get("role") in (USER, ASSISTANT) and "type" not in record

    def feed(self, record: Record) -> None:
        if not self.recognises(record):
            return
        text = text_in(record["message"]["content"])
        if record["role"] == USER and text.lstrip().startswith("<"):
            # Rules and attached files stand around the prompt, or in a message of their own.
            text = text.partition("<user_query>")[2].rpartition("</user_query>")[0]
        self._conversation.add(record["role"], text)

    def conversations(self) -> list[Conversation]:
        return [self._conversation]


def _slug(name: str) -> str:
    return _NOT_A_NAME.sub("-", name).strip("-")


def _folder_called(slug: str, inside: Path) -> Path | None:
    """Cursor names a project by its path, with a hyphen for each slash, dot and space."""
    with suppress(OSError):
        for child in sorted(inside.iterdir()):
            own = _slug(child.name)
            if own and f"{slug}-".startswith(f"{own}-") and child.is_dir():
                rest = slug[len(own) + 1 :]
                if found := _folder_called(rest, child) if rest else child:
                    return found
    return None
