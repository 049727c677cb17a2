"""Source files, cut at their functions and classes."""

from becki_core.sources.code.paths import is_code
from becki_core.sources.code.reader import read_code

__all__ = ["is_code", "read_code"]
