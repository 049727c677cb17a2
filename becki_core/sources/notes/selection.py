"""Which Markdown files are somebody's notes."""

import json
import posixpath
import re
import unicodedata
from pathlib import Path

from becki_core.model.limits import FILE_BYTES
from becki_core.model.note_names import NOTE_SUFFIXES
from becki_core.model.text import decode_text

_HIDDEN_RECORD_FOLDERS = frozenset({".adr", ".adrs", ".decisions"})
_SKIPPED_FOLDER = re.compile(
    r"node_modules|bower_components|site-packages|_?vendor(?:ed)?|(?:third|3rd)[_-]?party"
    r"|__macosx|licen[cs]es"
    r"|[\d\W_]*+templates|(?:issue|(?:pull|merge)_request)_templates?"
)
_SKIPPED_STEM = re.compile(
    r"(?:[\dx_. -]|m?adr|decision|record)*+template"
    r"|m?adr[_ -]template[_ -].*"
    r"|(?:issue|pr|(?:pull|merge)[_-]request)[_-]template"
    r"|.*\.(?:excalidraw|template)"
    r"|(?:(?:un)?licen[cs]e|copying|code[_-]of[_-]conduct)(?:[._-][a-z]{2}(?:[_-][a-z]{2})?)?"
    r"|licen[cs]e[._-](?:mit|apache|bsd|[al]?gpl|mpl|cc).*"
    r"|third[_-]?party[_-]?(?:notices|licen[cs]es)"
)
# Where the core Templates plugin and Templater keep the name of their folder.
_TEMPLATE_SETTINGS = {
    ".obsidian/templates.json": "folder",
    ".obsidian/plugins/templater-obsidian/data.json": "templates_folder",
}


def is_note(path: str) -> bool:
    """`path` is relative, with '/' between its parts."""
    *folders, name = path.casefold().split("/")
    stem, suffix = posixpath.splitext(name)
    if suffix not in NOTE_SUFFIXES or name.startswith(".") or _SKIPPED_STEM.fullmatch(stem):
        return False
    return not any(map(_is_skipped, folders))


def template_folders(vault: Path) -> list[str]:
    """Relative to the vault, in NFC, with no slash at either end."""
    named = (_folder_setting(vault / file, key) for file, key in _TEMPLATE_SETTINGS.items())
    return list(dict.fromkeys(filter(None, named)))


def _is_skipped(folder: str) -> bool:
    if folder.startswith("."):
        return folder not in _HIDDEN_RECORD_FOLDERS
    return _SKIPPED_FOLDER.fullmatch(folder) is not None


def _folder_setting(file: Path, key: str) -> str | None:
    try:
        if not file.is_file() or file.stat().st_size > FILE_BYTES:
            return None
        settings = json.loads(decode_text(file.read_bytes()))
    except (OSError, ValueError, RecursionError):
        return None
    value = settings.get(key) if isinstance(settings, dict) else None
    if not isinstance(value, str):
        return None
    folder = posixpath.normpath(value.strip().replace("\\", "/").strip("/"))
    # The vault's root as the template folder would hide every note.
    return None if folder.partition("/")[0] in (".", "..") else unicodedata.normalize("NFC", folder)
