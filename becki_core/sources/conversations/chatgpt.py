"""ChatGPT's export, in which a conversation is a tree and only one branch was kept."""

import re
from typing import Any

from becki_core.model.kinds import ASSISTANT, USER
from becki_core.sources.conversations.conversation import Conversation
from becki_core.sources.conversations.fields import Record, moment, record_in, string, text_in

TOOL = "chatgpt"

_SPOKEN = ("text", "multimodal_text", None)
_HIDDEN = ("is_visually_hidden_from_conversation", "is_user_system_message")
# It marks citations with private characters, which only its own page can show.
_CITATION = re.compile("\ue200[^\ue200\ue201]{0,500}\ue201")


def recognises(record: Record) -> bool:
    return "mapping" in record and bool(record.keys() & {"current_node", "create_time", "title"})


def read_conversation(record: Record) -> Conversation:
    name = string(record.get("conversation_id") or record.get("id") or record.get("create_time"))
    own = Conversation(TOOL, name, string(record.get("title")))
    own.started_at = moment(record.get("create_time"))
    for node, message in _branch(record_in(record, "mapping"), record.get("current_node")):
        role = string(record_in(message, "author").get("role"))
        content = record_in(message, "content")
        is_for_tool = message.get("recipient") not in (None, "all")
        is_hidden = any(map(record_in(message, "metadata").get, _HIDDEN))
        is_spoken = role in (USER, ASSISTANT) and content.get("content_type") in _SPOKEN
        if is_spoken and not (is_for_tool or is_hidden):
            text = _CITATION.sub("", text_in(content.get("parts")))
            own.add(role, text, node, moment(message.get("create_time")))
    own.touch(moment(record.get("update_time")))
    return own


def _branch(nodes: Record, current: Any) -> list[tuple[str, Record]]:
    name = string(current) if string(current) in nodes else _latest(nodes)
    walked: dict[str, Record] = {}
    while name in nodes and name not in walked:
        walked[name] = record_in(nodes, name, "message")
        name = string(record_in(nodes, name).get("parent"))
    return list(reversed(walked.items()))


def _latest(nodes: Record) -> str:
    def written(name: str) -> float:
        at = moment(record_in(nodes, name, "message").get("create_time"))
        return at.timestamp() if at else 0

    parents = {string(record_in(node).get("parent")) for node in nodes.values()}
    return max((name for name in reversed(nodes) if name not in parents), key=written, default="")
