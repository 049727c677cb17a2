"""The text of a Word file, as Teams, Meet and Otter save one."""

import os
import zipfile
import zlib
from pathlib import Path
from typing import IO
from xml.parsers import expat

from becki_core.sources.packing import damaged, open_member, require_ordinary_growth

_BODY = "word/document.xml"
_W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main "
_TEXT = f"{_W}t"
_SPACING = {f"{_W}p": "\n", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}tab": "\t"}
# A transcript's markup is some ten times its words.
_BODY_BYTES = 64 * 1024**2
_DEEPEST = 200
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, expat.ExpatError)


def word_text(file: IO[bytes], path: Path) -> str:
    """Empty for any other archive."""
    size = file.seek(0, os.SEEK_END)
    try:
        with zipfile.ZipFile(file) as archive:
            if _BODY not in archive.namelist():
                return ""
            member = archive.getinfo(_BODY)
            require_ordinary_growth(path, size, member.file_size)
            if member.file_size > _BODY_BYTES:
                return ""
            with open_member(archive, member, path) as body:
                return _text_of(body.read(_BODY_BYTES))
    except (*_DAMAGE, ValueError, LookupError):
        raise damaged(path) from None


def _text_of(xml: bytes) -> str:
    """With no tree, which would take many times the memory."""
    pieces: list[str] = []
    inside: list[str] = []

    def enter(tag: str, _attributes: object) -> None:
        inside.append(tag)
        if len(inside) > _DEEPEST:
            raise ValueError

    def leave(_tag: str) -> None:
        if spacing := _SPACING.get(inside.pop()):
            pieces.append(spacing)

    def take(text: str) -> None:
        if inside[-1] == _TEXT:
            pieces.append(text)

    def refuse(*_: object) -> None:
        raise ValueError

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = enter, leave
    parser.CharacterDataHandler = take
    # Word writes none, and its entities could multiply the text.
    parser.StartDoctypeDeclHandler = refuse
    parser.Parse(xml, True)
    return "".join(pieces)
