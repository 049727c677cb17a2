"""Connections: AI tools, their skills and rules, and which conversations are followed."""

from becki_tui.screens.connections.screen import ConnectionsScreen

__all__ = ["ConnectionsScreen"]
