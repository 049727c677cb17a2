"""Changing Becki's part of other programs' files, and not a byte of the rest."""
