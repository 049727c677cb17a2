"""Finds decisions, dead ends, commitments and open loops in what people write."""

from becki_server.extraction.written.commits import find_in_commit
from becki_server.extraction.written.conversations import find_in_turn
from becki_server.extraction.written.sections import find_in_section

__all__ = ["find_in_commit", "find_in_section", "find_in_turn"]
