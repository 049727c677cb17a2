"""The text of a Word file, as Teams, Meet and Otter save one."""

import zipfile
import zlib
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import ParseError, iterparse

from becki_core.sources.conversations.streams import damaged

_BODY = "word/document.xml"
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SPACING = {f"{_W}p": "\n", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}tab": "\t"}
# A transcript's markup is some ten times its words.
_BODY_BYTES = 64 * 1024**2


def word_text(file: IO[bytes], path: Path) -> str:
    """Empty for any other archive."""
    pieces = []
    try:
        with zipfile.ZipFile(file) as archive:
            if _BODY not in archive.namelist() or archive.getinfo(_BODY).file_size > _BODY_BYTES:
                return ""
            with archive.open(_BODY) as body:
                for _, element in iterparse(body):
                    is_text = element.tag == f"{_W}t"
                    pieces.append(element.text or "" if is_text else _SPACING.get(element.tag, ""))
                    element.clear()
    except (zipfile.BadZipFile, zlib.error, EOFError, ParseError, ValueError, LookupError):
        raise damaged(path) from None
    return "".join(pieces)
