"""The files and folders of its repository that a decision record names."""

import posixpath
import re

from becki_core.model.limits import LABELS_PER_ROW, NAME_CHARACTERS
from becki_core.model.note_names import CODE_SPAN, LINK, NOTE_SUFFIXES, linked_path

_PATH = re.compile(r"(?:\./)?(?P<path>[\w.][\w./-]*+)(?:(?<=/)\*[\w*./]*+|:\d++(?:-\d++)?)?")
_FILE = re.compile(
    r".*\.(?:py|[cm]?[jt]sx?|go|rs|java|kt|rb|php|cs|swift|[ch](?:pp)?|sh|sql|tf|tfvars|proto|s?css"
    r"|vue|html|json|ya?ml|toml|ini|cfg|conf|xml|lock|md|txt|mod|gradle)|(?:Docker|Make|Gem)file"
)
# A media type, a host's name, an address, a date or a date's format.
_LOOKALIKE = re.compile(
    r"(?:application|text|image|multipart)/[\w.-]++\Z|[\w-]++\.[\w.-]++/"
    r"|[\d./dmyDMY]++\Z|\.\.|.*//"
)
_PICTURE = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf")


def named_paths(path: str, prose: str) -> list[str]:
    quoted = (_quoted_path(span.strip("`")) for span in CODE_SPAN.findall(prose))
    targets = (link["target"] or link["defined"] or "" for link in LINK.finditer(prose))
    linked = (
        target
        for target in filter(None, (linked_path(path, target) for target in targets))
        if not target.lower().endswith(_PICTURE) and not _is_other_record(path, target)
    )
    return list(dict.fromkeys(filter(None, [*quoted, *linked])))[:LABELS_PER_ROW]


def _quoted_path(code: str) -> str | None:
    match = _PATH.fullmatch(code) if len(code) <= NAME_CHARACTERS else None
    if not match or _LOOKALIKE.match(path := match["path"]):
        return None
    return path.rstrip("/") if "/" in path or _FILE.fullmatch(path) else None


def _is_other_record(path: str, target: str) -> bool:
    is_note = posixpath.splitext(target)[1].lower() in ("", *NOTE_SUFFIXES)
    return is_note and posixpath.dirname(target) == posixpath.dirname(path)
