"""claude.ai's export."""

from becki_core.model.kinds import ASSISTANT, USER
from becki_core.sources.conversations.conversation import Conversation
from becki_core.sources.conversations.fields import Record, moment, records_in, string, text_in

TOOL = "claude.ai"

_SPEAKERS = {"human": USER, "assistant": ASSISTANT}


def recognises(record: Record) -> bool:
    return "chat_messages" in record


def read_conversation(record: Record) -> Conversation:
    name = string(record.get("uuid") or record.get("created_at"))
    own = Conversation(TOOL, name, string(record.get("name")))
    own.started_at = moment(record.get("created_at"))
    for message in records_in(record["chat_messages"]):
        if speaker := _SPEAKERS.get(string(message.get("sender"))):
            # Where there are blocks, `text` repeats them with the thinking mixed in.
            blocks = records_in(message.get("content"))
            is_whole = speaker == ASSISTANT and blocks
            text = text_in(blocks) or ("" if is_whole else string(message.get("text")))
            own.add(speaker, text, string(message.get("uuid")), moment(message.get("created_at")))
    own.touch(moment(record.get("updated_at")))
    return own
