"""The first page: how things stand, and what waits for the user."""

from becki_tui.screens.home.screen import HomeScreen

__all__ = ["HomeScreen"]
