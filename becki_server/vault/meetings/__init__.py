"""Meetings in the vault."""
