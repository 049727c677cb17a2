"""Settings: the account, tokens, what is kept out, models, the outbox, backups and the doctor."""

from becki_tui.screens.settings.screen import SettingsScreen

__all__ = ["SettingsScreen"]
