"""Reading an export of any size, a record at a time."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

import ijson

from becki_core.model import limits
from becki_core.model.errors import InvalidInputError, TooLargeError, unreadable
from becki_core.model.exports import FORMAT, FORMAT_VERSION, Section, from_newer_becki

_HEAD = ("format", "version", "exported_at")
# Any of its keys may come first, as a tool may have sorted them. A transcript's `version` is text.
_OPENING = re.compile(rf'\s*\{{\s*"(?!version"\s*:\s*")({"|".join([*_HEAD, *Section])})"'.encode())
_DEEPEST = 8

_Events = Iterator[tuple[str, Any]]


@dataclass(frozen=True)
class Export:
    """A file that was read to its end, and found to be a whole export of a known version."""

    path: Path
    counts: Counter[str]

    def records(self) -> Iterator[tuple[Section, Any]]:
        """In the order of import. A file in another order is read more than once."""
        waiting = [section for section in Section if self.counts[section]]
        for _ in range(len(waiting)):
            for key, items in groupby(_items(self.path), lambda item: item[0]):
                if key == waiting[0]:
                    section = waiting.pop(0)
                    yield from ((section, record) for _, record in items)
                if not waiting:
                    return
        if waiting:
            raise InvalidInputError(f"{self.path} changed while it was read.", "Import it again.")


def looks_like_export(path: Path) -> bool:
    with _opened(path) as file:
        try:
            return bool(_OPENING.match(file.read(4_096)))
        except UnicodeError:
            return False


def read_export(path: Path) -> Export:
    counts: Counter[str] = Counter()
    head: dict[str, Any] = {}
    for key, items in groupby(_items(path), lambda item: item[0]):
        if key in counts or key not in (*_HEAD, *Section):
            raise _not_an_export(path, "it has a part twice, or one that no export has")
        for _, item in items:
            counts[key] += 1
            if key in _HEAD:
                head[key] = item
        version = head.get("version")
        is_newer = isinstance(version, int) and version > FORMAT_VERSION
        if head.get("format") == FORMAT and is_newer:
            raise from_newer_becki(str(path))
    if (head.get("format"), head.get("version")) != (FORMAT, FORMAT_VERSION):
        raise _not_an_export(path, "it does not name its format and version")
    return Export(path, Counter({section: counts[section] for section in Section}))


class _Utf8File:
    """A file as the parser needs it, whichever Unicode encoding it was saved in."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path = path
        self._file = file
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(file.read(4)))()
        file.seek(0)
        # The parser holds all of a record, so an endless one must be stopped here.
        self.record_bytes = 0

    def read(self, size: int) -> bytes:
        raw = self._file.read(size)
        text = self._decoder.decode(raw, final=bool(size) and not raw).encode()
        self.record_bytes += len(text)
        if self.record_bytes > limits.REQUEST_BYTES:
            raise TooLargeError(
                f"{self._path} has a record over the limit of"
                f" {limits.REQUEST_BYTES // 1024**2} MiB.",
                "Remove it, or export the vault again.",
            )
        return text


@contextmanager
def _opened(path: Path) -> Iterator[_Utf8File]:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InvalidInputError(f"{path} is not a file.", "Give the path of a saved file.")
        if size > limits.IMPORT_BYTES:
            raise TooLargeError(
                f"{path} is over the limit of {limits.IMPORT_BYTES // 1024**3} GiB.",
                "Import it in smaller files. `becki export` takes --project for that.",
            )
        with path.open("rb") as file:
            yield _Utf8File(path, file)
    except OSError as error:
        raise unreadable(path, error) from None
    except UnicodeError:
        raise _not_an_export(path, "it is not Unicode text, or is cut short") from None
    except ijson.JSONError:
        raise InvalidInputError(
            f"{path} is cut short or damaged: it is not whole JSON.",
            "Copy it again, or export the vault again.",
        ) from None


def _items(path: Path) -> Iterator[tuple[str, Any]]:
    """Each key of the outer object with its value, or with each item if that is a list."""
    with _opened(path) as file:
        events: _Events = ijson.basic_parse(file, use_float=True)
        if next(events)[0] != "start_map":
            raise _not_an_export(path, "it is not a JSON object")
        key = ""
        for event, value in events:
            if event == "map_key":
                key = value
            elif event not in ("start_array", "end_array", "end_map"):
                yield key, _value(path, events, event, value)
                file.record_bytes = 0


def _value(path: Path, events: _Events, event: str, value: Any, depth: int = 0) -> Any:
    if depth > _DEEPEST:
        raise _not_an_export(path, "it is nested too deeply")
    if event == "start_map":
        fields = {}
        while (key := next(events))[0] != "end_map":
            fields[key[1]] = _value(path, events, *next(events), depth + 1)
        return fields
    if event == "start_array":
        items = []
        while (item := next(events))[0] != "end_array":
            items.append(_value(path, events, *item, depth + 1))
        return items
    return value


def _not_an_export(path: Path, reason: str) -> InvalidInputError:
    return InvalidInputError(
        f"{path} is not a Becki export: {reason}.", "Give a file that `becki export` wrote."
    )
