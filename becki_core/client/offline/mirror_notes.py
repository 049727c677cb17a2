"""An entry as a Markdown note: its name and its text."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

Json = dict[str, Any]

NO_PROJECT = "No project"
_NAME_BYTES = 80
# What Windows refuses in a name, and Obsidian in a link.
_UNFIT = re.compile(r'[<>:"/\\|?*#^\[\]%`]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) ?(?:\.|\Z)", re.IGNORECASE)
_OWN_NAME = re.compile(r".* (e_[0-9a-z]{13})\.md")
# Each could make a viewer fetch from the web, and the text may be a stranger's commit.
_EMBED = re.compile(r"(?<=!)\[(?!\[[^\[\]\n`<]++(?<!\\)\]\](?![(\[]))")
_ACTIVE_TAG = re.compile(r"<(?=style|[a-z][\w-]{0,40}[\s/])", re.IGNORECASE)
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")
_IN_THE_BODY = ("content", "why", "note", "replaces", "superseded_by", "source", "origin")


def path_of(row: Json) -> str:
    """The id keeps apart names that differ only in case, or not at all."""
    heading = first_line(row.get("title") or row["content"])
    folder = portable(row.get("project", NO_PROJECT), "Project")
    if "vault" in row:
        folder += f" ({portable(row['vault'], 'Vault')})"
    return f"{folder}/{portable(heading, 'Entry')} {row['row_id']}.md"


def is_own_note(file: Path) -> bool:
    """Told from a user's file by its id, in both its name and its first lines."""
    if not (named := _OWN_NAME.fullmatch(file.name)) or not file.is_file():
        return False
    with file.open("rb") as note:
        return f"\nrow_id: {named[1]}".encode() in note.read(100)


def render(row: Json, replaces: Sequence[str], superseded_by: Sequence[str]) -> str:
    """With links to the notes at these paths."""
    source = row.get("source", {})
    properties = {name: value for name, value in row.items() if name not in _IN_THE_BODY}
    properties |= row["origin"] | {f"source_{name}": value for name, value in source.items()}
    parts = [inert(row["content"])]
    parts += [f"**{own.title()}:** {inert(row[own])}" for own in ("why", "note") if own in row]
    for relation, paths in (("Superseded by", superseded_by), ("Replaces", replaces)):
        parts += [f"{relation} [[{PurePosixPath(path).stem}]]" for path in paths]
    return front_matter(properties) + "\n\n".join(parts) + "\n"


def front_matter(properties: Json) -> str:
    import yaml

    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    front = yaml.dump(properties, Dumper=dumper, allow_unicode=True, sort_keys=False, width=10**6)
    return f"---\n{front}---\n\n"


def first_line(text: str) -> str:
    return text[:1_000].strip().partition("\n")[0]


def portable(text: str, otherwise: str) -> str:
    printable = "".join(own if own.isprintable() else " " for own in text)
    name = " ".join(_UNFIT.sub(" ", unicodedata.normalize("NFC", printable)).split())
    name = name.encode()[:_NAME_BYTES].decode(errors="ignore").strip(". ") or otherwise
    return f"_{name}" if _DEVICE.match(name) else name


def inert(text: str) -> str:
    return _ACTIVE_TAG.sub("&lt;", _EMBED.sub("&#91;", _CONTROL.sub("\ufffd", text)))
