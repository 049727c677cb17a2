"""Meetings: recording one, reading it, and keeping what was decided."""

from becki_tui.screens.meetings.screen import MeetingsScreen

__all__ = ["MeetingsScreen"]
