"""Meetings: recording, transcribing on this machine, and handing the text to the vault."""
