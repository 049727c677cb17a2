"""Conversations: agents' transcripts, chat exports and turns files."""

from becki_core.sources.conversations.conversation import USER, Conversation, Turn
from becki_core.sources.conversations.reader import ConversationFile, UnknownFormatError

__all__ = ["USER", "Conversation", "ConversationFile", "Turn", "UnknownFormatError"]
