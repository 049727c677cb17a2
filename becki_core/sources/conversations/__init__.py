"""Conversations: agents' transcripts, chat exports and turns files."""

from becki_core.sources.conversations.conversation import Conversation, Turn
from becki_core.sources.conversations.reader import ConversationFile, UnknownFormatError

__all__ = ["Conversation", "ConversationFile", "Turn", "UnknownFormatError"]
