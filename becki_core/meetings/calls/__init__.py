"""Noticing a call by who holds the microphone, and telling the user on the desktop."""
