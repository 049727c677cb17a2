"""The paths that a skill's files may have: on any system, each is one file inside its folder."""

import re
import unicodedata
from collections.abc import Iterable

from becki_core.model.errors import InvalidInputError
from becki_core.model.secrets import blank_secrets
from becki_core.model.skills import is_litter
from becki_core.model.visible import visible

_PATH_BYTES = 200
_RESERVED = re.compile(r'[\\:*?"<>|]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)\d) *(\..*)?")
# Windows's second name for a file, such as GIT~1 for .git.
_SHORT_NAME = re.compile(r"[^.]{1,6}~\d+(\.[^.]{0,3})?")


def require_safe_paths(paths: Iterable[str]) -> None:
    # Each file and folder as a system that ignores case sees it: its spelling, and if it is a file.
    seen: dict[str, tuple[str, bool]] = {}
    for path in paths:
        if fault := _fault(path):
            raise unsafe_path(path, fault)
        parts = path.split("/")
        for depth in range(1, len(parts) + 1):
            spelling, is_file = "/".join(parts[:depth]), depth == len(parts)
            earlier = seen.get(_fold(spelling))
            if earlier and (is_file or earlier != (spelling, False)):
                raise unsafe_path(path, f"would collide with {quote_path(earlier[0])}")
            seen[_fold(spelling)] = spelling, is_file


def is_device(name: str) -> bool:
    return bool(_DEVICE.fullmatch(_fold(name)))


def unsafe_path(path: str, fault: str) -> InvalidInputError:
    return InvalidInputError(
        f"{quote_path(path)} {fault}.",
        "A skill holds only ordinary files, with names that any system can keep in its folder.",
    )


def quote_path(path: str) -> str:
    return f"`{visible(blank_secrets(path[:2_000])[:_PATH_BYTES])}`"


def _fault(path: str) -> str | None:
    if visible(path) != path or "\t" in path:
        return "has a character that cannot be seen"
    if len(path.encode()) > _PATH_BYTES:
        return f"is over the limit of {_PATH_BYTES} bytes for a path"
    # Folded, as some systems read a full-width slash or dot as the plain one.
    parts = [_fold(part) for part in path.split("/")]
    if {"", ".", ".."}.intersection(parts) or any("/" in part for part in parts):
        return "is no path inside the skill's folder"
    for part in parts:
        if found := _RESERVED.search(part):
            return f"has `{found[0]}` in its name"
        if is_litter(part):
            return "is hidden, or a program's cache"
        if part != part.strip() or part.endswith("."):
            return "has a name that begins or ends with a space, or ends with a dot"
        if is_device(part) or _SHORT_NAME.fullmatch(part):
            return "has a name that Windows reserves"
    return None


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).upper().casefold())
