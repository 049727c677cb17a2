"""From nothing to a first answer, in five steps."""

from becki_tui.screens.first_run.screen import FirstRunScreen

__all__ = ["FirstRunScreen"]
