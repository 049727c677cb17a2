"""A conversation, as the agent sends one that it has followed."""

import secrets
from itertools import cycle


def send_conversation(person, tool, *turns, at="2026-03-02T10:15:00Z", project="shop"):
    speakers = cycle(["user", "assistant"])
    source = {
        "kind": "conversation",
        "ref": secrets.token_hex(8),
        "occurred_at": at,
        "modified_at": at,
        "author": tool,
        "passages": [
            {"text": text, "speaker": next(speakers), "occurred_at": at} for text in turns
        ],
    }
    person.post("sources", project=project, sources=[source])
