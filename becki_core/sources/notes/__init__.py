"""Markdown notes: Obsidian vaults and a repository's documents."""

from becki_core.sources.notes.reader import read_note
from becki_core.sources.notes.selection import is_note, template_folders

__all__ = ["is_note", "read_note", "template_folders"]
