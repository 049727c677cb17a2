"""Finds what a meeting decided, promised, gave up on and left open."""

from becki_server.extraction.meetings.findings import find_in_meeting

__all__ = ["find_in_meeting"]
