"""A Markdown file as a source, with a passage for each section."""

import posixpath
import re
import unicodedata
from dataclasses import replace
from datetime import datetime

from becki_core.model import note_names
from becki_core.model.kinds import SourceKind
from becki_core.model.limits import NAME_CHARACTERS
from becki_core.model.own_output import EXPORT_PROPERTY
from becki_core.model.secrets import blank_secrets
from becki_core.model.sources import Passage, Source
from becki_core.model.text import clean_text
from becki_core.sources.notes.dates import date_in, date_line
from becki_core.sources.notes.front_matter import Properties, split_front_matter
from becki_core.sources.notes.outline import Outline, outline_of
from becki_core.sources.notes.sections import Section, sections_of

_DATE_PROPERTIES = ("date", "created", "date created", "created at", "creation date")
# Kept elsewhere in the source, or there only for an editor or a site generator.
_UNSHOWN_PROPERTY = re.compile(
    r"title|tags?|u?u?id|layout|permalink|slug|parent|grand parent|weight|order|position|template"
    r"|toc|publish|css ?class(?:es)?|(?:sidebar|nav|hide|has|banner|dg|kanban)(?: .*)?|icon|image"
    r"|(?:date )?(?:modified|updated)(?: at)?|last ?(?:mod|modified|updated?)"
)
_SPEAKS_OF_DECISION = re.compile(r"decision|\badr|^\W{0,6}status\b", re.IGNORECASE | re.MULTILINE)


def read_note(path: str, text: str, modified_at: datetime) -> Source:
    # Screened first: its names, tags and links are cut and folded, which would disguise a secret.
    path, text = blank_secrets(unicodedata.normalize("NFC", path)), blank_secrets(clean_text(text))
    stem = posixpath.splitext(posixpath.basename(path))[0]
    # A no-break space, as pasting or a Mac's Option key leaves it, would undo a heading or a task.
    text = text.replace("\r", "\n").replace("\xa0", " ")
    properties, body = split_front_matter(text)
    if EXPORT_PROPERTY.replace("_", " ") in properties:
        properties, body = {}, ""
    outline = outline_of(body)
    top_headings = (heading.text for heading in outline.headings if heading.level == 1)
    title = ", ".join(properties.get("title", [])) or next(filter(None, top_headings), stem)
    title = title[:NAME_CHARACTERS]
    dates = [
        *(value for name in _DATE_PROPERTIES for value in properties.get(name, [])),
        date_line("\n".join(outline.prose)),
        stem,
        path,
    ]
    return Source(
        kind=SourceKind.NOTE,
        ref=path,
        occurred_at=next(filter(None, map(date_in, dates)), modified_at),
        passages=_passages(path, title, properties, outline),
        title=title,
        paths=[path],
        modified_at=modified_at,
        names=_names(path, title, properties, body),
    )


def _names(path: str, title: str, properties: Properties, body: str) -> list[str]:
    names = note_names.path_names(path)
    number = note_names.record_number(names[-1])
    if number is None and title.casefold().startswith("adr"):
        number = note_names.record_number(title)
    if number is not None and _SPEAKS_OF_DECISION.search(f"{path}\n{title}\n{body}"):
        names.append(note_names.number_name(path, number))
    aliases = properties.get("aliases") or properties.get("alias", [])
    # Before Obsidian had lists, commas parted them.
    parted = aliases[0].split(",") if len(aliases) == 1 else []
    names += map(note_names.link_name, [*aliases, *parted])
    return list(dict.fromkeys(filter(None, names)))


def _passages(path: str, title: str, properties: Properties, outline: Outline) -> list[Passage]:
    listed = " ".join([*properties.get("tags", []), *properties.get("tag", [])])
    tags = note_names.tag_names(listed.replace(",", " ").split())
    passages = [_passage(path, title, tags, outline, section) for section in sections_of(outline)]
    shown = "\n".join(
        f"{name}: {', '.join(values)}"
        for name, values in properties.items()
        if not _UNSHOWN_PROPERTY.fullmatch(name)
    )
    if not shown:
        return passages
    first = passages[0] if passages else Passage("", ref=path, title=title, tags=tags)
    links = list(dict.fromkeys([*note_names.linked_names(path, shown), *first.links]))
    return [replace(first, text=f"{shown}\n\n{first.text}".rstrip(), links=links), *passages[1:]]


def _passage(path: str, title: str, tags: list[str], outline: Outline, section: Section) -> Passage:
    prose = "\n".join(outline.prose[section.start : section.end])
    trail = [heading[:NAME_CHARACTERS] for heading in section.trail]
    return Passage(
        text="\n".join(outline.lines[section.start : section.end]).rstrip().lstrip("\n"),
        ref=f"{path}#{trail[-1]}" if trail else path,
        title=" > ".join([title, *(trail[1:] if trail[:1] == [title] else trail)]),
        tags=list(dict.fromkeys([*tags, *note_names.tags_in(prose)])),
        links=note_names.linked_names(path, prose),
    )
