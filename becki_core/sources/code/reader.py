"""A code file in, a source out."""

import re
from datetime import datetime

from becki_core.model.kinds import SourceKind
from becki_core.model.secrets.screen import blank_long_secrets
from becki_core.model.sources import Passage, Source
from becki_core.model.text import decode_text, is_binary
from becki_core.sources.code.outline import outline
from becki_core.sources.code.windows import windows

_HEADER_LINES = 30
_HEADER = re.compile(
    r"(?:\s++|(?:#|//|--|;|%|<\?|package )[^\n]*+"
    r"|(?:/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)|\"\"\".*?(?:\"\"\"|\Z)))*+",
    re.DOTALL,
)
_GENERATED = re.compile(
    r"@generated\b|<auto-?generated|\bgenerated\b.{0,200}\bdo not (?:edit|modify)\b"
    r"|\bdo not (?:edit|modify)\b.{0,200}\b(?:auto)?generated\b"
    r"|\bthis (?:file|code) (?:is|was|has been) (?:auto(?:matically)?[- ]?)?generated\b"
    r"|^\W{0,20}(?:auto(?:matically)?[- ]?generated|generated automatically)"
    r" (?:by|from|file|code|with)\b"
    r"|^-- (?:mysql|mariadb|postgresql database) dump\b",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_MINIFIED_LINE = 500


def read_code(path: str, raw: bytes, modified_at: datetime) -> Source | None:
    """None for a file that nobody wrote by hand, or that has nothing to search."""
    text = decode_text(raw)
    lines = text.split("\n")
    if is_binary(text) or _is_generated(lines) or _is_minified(lines):
        return None
    safe = blank_long_secrets(lines)
    passages = [
        Passage("\n".join(safe[start:end]), f"{path}:{start + 1}-{end}", stretch.title)
        for stretch in outline(path, lines)
        for start, end in windows(safe, stretch)
    ]
    if not passages:
        return None
    return Source(
        SourceKind.CODE, path, modified_at, passages, paths=[path], modified_at=modified_at
    )


def _is_generated(lines: list[str]) -> bool:
    """Only the opening comments count: a generator has the same words in its strings."""
    opening = "\n".join(line[:_MINIFIED_LINE] for line in lines[:_HEADER_LINES])
    header = _HEADER.match(opening)
    return bool(header and _GENERATED.search(header[0]))


def _is_minified(lines: list[str]) -> bool:
    """Nearly all of it lies in very long lines, and they are not one string of embedded data."""
    packed = [line for line in lines if len(line) > _MINIFIED_LINE]
    is_mostly_packed = sum(map(len, packed)) * 2 > sum(map(len, lines))
    return is_mostly_packed and len(lines) <= 10 + 5 * len(packed)
