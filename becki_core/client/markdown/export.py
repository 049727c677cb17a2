"""Writing a vault, or a project of it, as a folder that Obsidian opens."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path, PurePosixPath

from becki_core.client.api import Api
from becki_core.client.markdown.folder import Folder
from becki_core.client.markdown.notes import Notes, heading_of
from becki_core.client.markdown.shelf import Json, Shelf
from becki_core.client.offline.mirror_notes import NO_PROJECT, front_matter, portable
from becki_core.client.transfer import save_export
from becki_core.model.errors import InvalidInputError
from becki_core.model.kinds import LIVE, Kind, SourceKind
from becki_core.model.pages import Directory, Named
from becki_core.model.routes import PERSONAL
from becki_core.model.text import normalise
from becki_core.sources.exports import Export

_INDEX = "Index"


def save_markdown(api: Api, top: Path, project: str | None = None) -> Json:
    """How many notes the folder has of it now, and how many of the last export were removed."""
    if top.exists() and not top.is_dir():
        raise InvalidInputError(f"{top} is not a folder.", "Name a folder, which may be new.")
    with tempfile.TemporaryDirectory(prefix="becki-") as scratch:
        export = save_export(api, Path(scratch, "vault.json"), project)
        # However they are spelled, or the last export's notes would be taken for the user's.
        names = map(normalise, (api.vault or PERSONAL, project or ""))
        scope = "\n".join((api.connection.destination, *names))
        try:
            return write_markdown(export, Folder(top, scope))
        except (OSError, sqlite3.OperationalError) as error:
            raise InvalidInputError(
                f"{getattr(error, 'filename', None) or top} cannot be written:"
                f" {getattr(error, 'strerror', error)}.",
                "Choose a folder that you can write to and that has room, and export again.",
            ) from None


def write_markdown(export: Export, folder: Folder) -> Json:
    with closing(sqlite3.connect(export.path.with_suffix(".sqlite"))) as database:
        shelf = Shelf(database, export)
        projects = [*sorted(shelf.projects(), key=lambda own: own["name"].casefold()), {}]
        index = folder.reserve("", _INDEX)
        notes = Notes(shelf, _name_notes(shelf, folder, projects))
        for source in shelf.cited_sources():
            folder.write(shelf.path_of(source), notes.of_source(source))
        sections = [line for own in projects for line in _write_project(notes, folder, own)]
        folder.write(index, front_matter({"kind": "index"}) + "\n".join(sections))
    return {"path": str(folder.top), "notes": folder.written, "removed": folder.remove_stale()}


def _name_notes(shelf: Shelf, folder: Folder, projects: list[Json]) -> Directory:
    """Live pages choose first, and then notes, as links call those by their plain names."""

    def name(record: Json, within: str, *plain: str) -> None:
        within = f"{_folder_of(shelf.get(record.get('project')))}/{within}"
        unique = f"{heading_of(record)} {record['id']}"
        shelf.set_path(record["id"], folder.reserve(within, *plain, unique))

    pages = []
    for page in shelf.pages():
        is_live, newer = page["status"] in LIVE, page.get("superseded_by")
        pages.append(Named(page["id"], page["title"], page.get("project"), is_live, newer))
        name(page, _plural(Kind.PAGE), *[heading_of(page)] * is_live)
    for source in shelf.cited_sources():
        stem = portable(PurePosixPath(source["ref"]).stem, "Untitled")
        name(source, "Sources", *[stem] * (source["kind"] == SourceKind.NOTE))
    for project in projects:
        for entry in shelf.entries(project.get("id")):
            if entry["kind"] != Kind.PAGE:
                name(entry, _plural(entry["kind"]))
    return Directory(pages)


def _write_project(notes: Notes, folder: Folder, project: Json) -> Iterator[str]:
    """Its entries and the list of them. Gives its lines of the index."""
    listed: list[str] = []
    pages: list[str] = []
    for kind, entries in groupby(notes.shelf.entries(project.get("id")), lambda own: own["kind"]):
        listed.append(f"\n## {_plural(kind)}\n")
        for entry in entries:
            folder.write(notes.shelf.path_of(entry), notes.of_entry(entry))
            state = "" if entry["status"] in LIVE else f" ({entry['status']})"
            listed.append(f"- {entry['occurred_at'][:10]} {notes.link(entry)}{state}")
            if kind == Kind.PAGE and not state:
                pages.append(f"- {notes.link(entry)}")
    if listed:
        name = _folder_of(project)
        path = folder.reserve(name, f"{name} entries")
        folder.write(path, front_matter({"kind": "index"}) + "\n".join(listed).lstrip() + "\n")
        everything = f"- [[{PurePosixPath(path).stem}]]"
        yield from (f"## {name}\n", *sorted(pages, key=str.casefold), everything, "")


def _folder_of(project: Json) -> str:
    name = portable(project.get("name", NO_PROJECT), "Project")
    return f"{name}_" if name.lower().endswith(".md") else name


def _plural(kind: str) -> str:
    return kind.replace("_", " ").capitalize() + "s" * (kind != Kind.SCRATCH)
