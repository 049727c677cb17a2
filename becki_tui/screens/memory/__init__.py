"""Memory: all entries, and the ledger of what is still to do."""

from becki_tui.screens.memory.screen import MemoryScreen

__all__ = ["MemoryScreen"]
