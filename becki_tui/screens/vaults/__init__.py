"""Vaults for teams and clients: their members, and which projects they take."""

from becki_tui.screens.vaults.screen import VaultsScreen

__all__ = ["VaultsScreen"]
