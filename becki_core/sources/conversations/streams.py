"""Lines and JSON values out of a file of any size."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

from becki_core.model.errors import TooLargeError
from becki_core.model.limits import IMPORT_BYTES
from becki_core.model.text import decode_text
from becki_core.sources.packing import damaged, require_ordinary_growth

# A line, or a conversation of an export, is held whole.
RECORD_BYTES = 128 * 1024**2

_CHUNK_BYTES = 256 * 1024
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
_AN_ITEM = re.compile(r"[^\s,]")
# The longest word of JSON that may be cut at the end of a chunk: an escaped pair of surrogates.
_LONGEST_WORD = 12


def too_large(path: Path) -> TooLargeError:
    return TooLargeError(
        f"{path} is over the limit of {IMPORT_BYTES // 1024**3} GiB.",
        "Unpack or split it, and import the folder.",
    )


def require_unpackable(file: IO[bytes], path: Path, packed: int) -> None:
    """Zstandard need not declare its size. Counting it is quick, unlike reading that much."""
    file.seek(0)
    if file.read(4) == _ZSTANDARD:
        file.seek(0)
        for size in accumulate(map(len, _unpacked(file, path))):
            require_ordinary_growth(path, packed, size)
            if size > IMPORT_BYTES:
                raise too_large(path)


def plain(file: IO[bytes], path: Path) -> IO[bytes]:
    """From its start, unpacked, and with ASCII as ASCII. The file itself if it is so already."""
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    if start == _ZSTANDARD:
        return io.BufferedReader(_Chunks(_unpacked(file, path), path))
    if (encoding := json.detect_encoding(start)).startswith("utf-8"):
        return file
    texts = codecs.iterdecode(_chunks(file), encoding, errors="replace")
    return io.BufferedReader(_Chunks((text.encode() for text in texts), path))


def raw_lines(file: IO[bytes], path: Path) -> Iterator[bytes]:
    for line in iter(partial(file.readline, RECORD_BYTES), b""):
        if len(line) == RECORD_BYTES:
            raise _record_too_large(path)
        yield line


def json_items(file: IO[bytes], path: Path) -> Iterator[Any]:
    """The items of the list that the file holds, or else its values one after another.

    Not with ijson, which refuses or garbles the lone surrogates that chat exports contain.
    """
    decoder = json.JSONDecoder(strict=False)
    text = _more(file, _CHUNK_BYTES).lstrip()
    is_list = text.startswith("[")
    position = int(is_list)
    while True:
        found = _AN_ITEM.search(text, position)
        position = found.start() if found else len(text)
        if is_list and text.startswith("]", position):
            return
        try:
            item, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            is_cut = error.pos + _LONGEST_WORD >= len(text) or error.msg.startswith("Unterminated")
            text, position = text[position:], 0
            if len(text) > RECORD_BYTES:
                raise _record_too_large(path) from None
            wanted = max(min(len(text), RECORD_BYTES - len(text)), _CHUNK_BYTES)
            more = _more(file, wanted) if is_cut else ""
            if not (more or text or is_list):
                return
            if not more:
                raise damaged(path) from None
            text += more
            continue
        except (ValueError, RecursionError):
            raise damaged(path) from None
        yield item


def _more(file: IO[bytes], size: int) -> str:
    raw = bytearray(file.read(size))
    # On to the end of a character.
    while raw and raw[-1] > 0x7F and len(raw) < RECORD_BYTES and (byte := file.read(1)):
        raw += byte
    return decode_text(bytes(raw))


def _record_too_large(path: Path) -> TooLargeError:
    return TooLargeError(
        f"{path} has a record over the limit of {RECORD_BYTES // 1024**2} MiB.",
        "Remove that record, and import the file again.",
    )


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, _CHUNK_BYTES), b"")


def _unpacked(file: IO[bytes], path: Path) -> Iterator[bytes]:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    try:
        with zstd.ZstdFile(file) as unpacked:
            yield from iter(partial(unpacked.read, _CHUNK_BYTES), b"")
    except zstd.ZstdError:
        raise damaged(path) from None


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes], path: Path) -> None:
        self._chunks, self._path = filter(None, chunks), path
        self._left, self._size = memoryview(b""), 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._left = self._left or memoryview(next(self._chunks, b""))
        count = min(len(buffer), len(self._left))
        buffer[:count], self._left = self._left[:count], self._left[count:]
        self._size += count
        if self._size > IMPORT_BYTES:
            raise too_large(self._path)
        return count
