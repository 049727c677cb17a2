"""Making any text storable, and comparing wordings."""

import codecs
import re
import unicodedata
from typing import Any

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
# A file that was converted for Windows twice has two returns.
_WINDOWS_NEWLINE = re.compile(r"(?<!\r)\r++\n")
_SAMPLE_CHARACTERS = 8_000
_DEEPEST = 64


def clean_text(text: str) -> str:
    """Text as Postgres and UTF-8 can hold it: no NUL, no lone surrogate, one kind of newline."""
    text = text.replace("\0", "").lstrip("\ufeff")
    text = _WINDOWS_NEWLINE.sub("\n", text) if "\r" in text else text
    return _LONE_SURROGATE.sub("\ufffd", text)


def clean_json(value: Any, depth: int = 0) -> Any:
    """`clean_text` applied to every string of a parsed JSON value.

    Raises RecursionError, as the parser does, but at a depth that all later code can bear.
    """
    if depth > _DEEPEST:
        raise RecursionError
    if isinstance(value, str):
        return clean_text(value)
    if isinstance(value, list):
        return [clean_json(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {clean_text(key): clean_json(item, depth + 1) for key, item in value.items()}
    return value


def decode_text(raw: bytes) -> str:
    """Bytes of unknown encoding as clean text. Bare returns end lines if nothing else does."""
    text = clean_text(_decoded(raw))
    return text if "\n" in text else text.replace("\r", "\n")


def decode_path(raw: bytes) -> str:
    """As the vault keeps it. A Mac spells accents apart."""
    return unicodedata.normalize("NFC", decode_text(raw))


def _decoded(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return raw.decode("utf-32", errors="replace")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    if order := _utf16_without_mark(raw):
        return raw.decode(order, errors="replace")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        pass
    # UTF-8 with a damaged byte still has whole multi-byte characters; Latin-1 all but never does.
    mostly_utf8 = not raw.decode("utf-8", errors="ignore").isascii()
    return raw.decode("utf-8" if mostly_utf8 else "cp1252", errors="replace")


def is_binary(text: str) -> bool:
    """Of a decoded file. Not by NUL bytes, of which UTF-16 is full."""
    sample = text[:_SAMPLE_CHARACTERS]
    return len(_CONTROL.findall(sample)) * 100 > len(sample)


def _utf16_without_mark(raw: bytes) -> str | None:
    """In any script, each space and line break leaves a NUL on the same side of its pair."""
    if len(raw) % 2 or b"\0" not in raw:
        return None
    for order in ("utf-16-le", "utf-16-be"):
        text = raw[:4_096].decode(order, errors="replace")
        plain = sum(" " <= character <= "~" or character == "\n" for character in text)
        if plain >= max(len(text) / 25, 2) and "\0" not in text:
            return order
    return None


def normalise(text: str) -> str:
    """The form in which two wordings count as the same: case, spacing and a final stop aside."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split()).removesuffix(".")
