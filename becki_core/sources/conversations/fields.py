"""Values out of other programs' JSON, where any field may be absent or of another type."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

Record = dict[str, Any]

_TEXT_BLOCKS = ("text", "Text", "input_text", "output_text", "audio_transcription", None)
# As seconds, this would be the year 5138.
_LEAST_MILLISECONDS = 10**11


def parse(text: str) -> Any:
    """None if it is not JSON."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def record_in(value: Any, *keys: str) -> Record:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def records_in(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def string(value: Any) -> str:
    """An id may have been saved as a number."""
    return value if isinstance(value, str) else str(value) if type(value) in (int, float) else ""


def texts_in(content: Any) -> list[str]:
    """Of a string, a block or a list of them: no thinking, image, tool call or tool result."""
    blocks = content if isinstance(content, list) else [content]
    return [
        string(block.get("text") if isinstance(block, dict) else block)
        for block in blocks
        if not isinstance(block, dict)
        or (
            block.get("type", block.get("content_type")) in _TEXT_BLOCKS
            and not block.get("thought")
        )
    ]


def text_in(content: Any) -> str:
    return "\n\n".join(filter(str.strip, texts_in(content)))


def moment(value: Any) -> datetime | None:
    """From ISO 8601, or seconds or milliseconds since 1970. Without a zone it is local time."""
    with suppress(ValueError, OverflowError, OSError):
        if isinstance(value, str):
            found = datetime.fromisoformat(value.strip().upper()).astimezone(UTC)
        elif type(value) in (int, float) and value > 0:
            found = datetime.fromtimestamp(value / (1, 1000)[value > _LEAST_MILLISECONDS], UTC)
        else:
            return None
        return found if 1900 <= found.year < 3000 else None
    return None


def without_blocks(*names: str) -> Callable[[str], str]:
    """What removes these tags from a text, with all that they enclose. Each is a pattern."""
    tags = re.compile(rf"<(?P<closes>/)?(?P<name>{'|'.join(names)})(?: [^<>\n]{{0,500}})?>")

    def remove(text: str) -> str:
        kept, position = [], 0
        found = list(tags.finditer(text))
        last_closed = {tag["name"]: tag.start() for tag in found if tag["closes"]}
        inside = None
        for tag in found:
            if inside and tag["closes"] and tag["name"] == inside:
                position, inside = tag.end(), None
            elif not (inside or tag["closes"]) and tag.start() < last_closed.get(tag["name"], 0):
                kept.append(text[position : tag.start()])
                inside = tag["name"]
        return "".join([*kept, text[position:]])

    return remove
