"""The folders that Becki reads, and how far it has come."""

from becki_tui.screens.projects.screen import ProjectsScreen

__all__ = ["ProjectsScreen"]
