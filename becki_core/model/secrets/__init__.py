"""The secret screen: sources have their secrets blanked, and stated entries are refused."""

from becki_core.model.secrets.screen import blank_secrets, refuse_secrets
from becki_core.model.secrets.spoken import blank_spoken_secrets

__all__ = ["blank_secrets", "blank_spoken_secrets", "refuse_secrets"]
