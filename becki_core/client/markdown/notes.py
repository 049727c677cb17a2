"""The text of an exported entry, page or source."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from becki_core.client.markdown.shelf import Json, Shelf
from becki_core.client.offline.mirror_notes import first_line, front_matter, inert, portable
from becki_core.model.kinds import Kind, Status
from becki_core.model.pages import Directory, Link, links_in, outside_code, with_fence_closed

_PROPERTIES = ("kind", "title", "status", "occurred_at", "owner", "due", "to", "expires_at")
_PROPERTIES_OF_SOURCES = ("kind", "title", "ref", "author", "occurred_at", "branch")
# A block of HTML would take the code that follows it for more of the same.
_OPENS_HTML = re.compile(r"^([ \t>*+\d.)-]*)<(?=[!?/]|[a-z][\w-]*(?:>|$))", re.IGNORECASE)
# How far from a link the bar of a table is looked for.
_LINE = 2_000
_BRACKETED = re.compile(r"\[\[[^\[\]]*\]\]")


@dataclass(frozen=True)
class Notes:
    shelf: Shelf
    directory: Directory

    def of_entry(self, entry: Json) -> str:
        shelf, is_page = self.shelf, entry["kind"] == Kind.PAGE
        properties = {"row_id": entry["id"]} | _some(entry, _PROPERTIES) | self._project(entry)
        properties |= entry["origin"] | _some(entry, ("pinned", "inferred", "tags", "paths"))
        if is_page:
            properties |= {"version": entry["version"]}
        linked, project = shelf.linked_from(entry["id"]), entry.get("project")
        outdated = [own for own in linked if is_page and own.get("status") == Status.SUPERSEDED]
        parts = [
            f"> [!warning] Out of date\n> It cites {self.link(own)}, which is superseded."
            for own in outdated
        ]
        if newer := shelf.get(entry.get("superseded_by")):
            parts.append(f"Superseded by {self.link(newer)}")
        rest = [
            f"**{own.title()}:** {self._text(entry[own], project)}"
            for own in ("why", "note")
            if own in entry
        ]
        if passage := shelf.get(entry.get("passage")):
            rest.append(f"From {self.link(passage)}")
        rest += self._listed("Replaces", shelf.replaced_by(entry["id"]))
        rest += self._listed("Cites" if is_page else "Related", linked)
        parts.append(self._text(entry["content"], project, keeps_code=is_page))
        return front_matter(properties) + "\n\n".join([*parts, *rest]) + "\n"

    def of_source(self, source: Json) -> str:
        """Only its passages that something cites."""
        properties = {"source_id": source["id"]} | _some(source, _PROPERTIES_OF_SOURCES)
        parts = [
            self._text(
                f"**{own['speaker']}:** {own['content']}" if "speaker" in own else own["content"],
                source["project"],
            )
            for own in self.shelf.cited_passages(source["id"])
        ]
        return front_matter(properties | self._project(source)) + "\n\n---\n\n".join(parts) + "\n"

    def link(self, record: Json) -> str:
        """Shown without the id that keeps its name apart."""
        stem = PurePosixPath(self.shelf.path_of(record)).stem
        shown = stem.removesuffix(f" {record.get('source', record['id'])}")
        return f"[[{stem}]]" if shown == stem else f"[[{stem}|{shown}]]"

    def _listed(self, relation: str, records: Iterable[Json]) -> list[str]:
        items = dict.fromkeys(f"- {self.link(own)}" for own in records)
        return ["\n".join([f"**{relation}**", *items])] if items else []

    def _project(self, record: Json) -> Json:
        project = self.shelf.get(record.get("project"))
        return {"project": project["name"]} if project else {}

    def _text(self, text: str, project: str | None, *, keeps_code: bool = False) -> str:
        """With each link to a page leading to that page's note."""
        text, parts, position = text.replace("\r", "\n"), [], 0
        for link in links_in(text):
            parts += [text[position : link.start], self._redirected(text, link, project)]
            position = link.end
        linked = "".join([*parts, text[position:]])
        # Or a block of code that is left open would take in the links below it.
        return with_fence_closed(outside_code(linked, _inert) if keeps_code else inert(linked))

    def _redirected(self, text: str, link: Link, project: str | None) -> str:
        page, heading = self.directory.follow(link.target, project)
        if page is None:
            return text[link.start : link.end]
        target = PurePosixPath(self.shelf.path_of({"id": page.id})).stem + heading
        if link.alias or target == link.target:
            return f"[[{target}{link.alias}]]"
        before = text[max(link.start - _LINE, 0) : link.start]
        after = text[link.end : link.end + _LINE]
        line = before.rpartition("\n")[2] + after.partition("\n")[0]
        bar = "\\|" if "|" in _BRACKETED.sub("", line) else "|"
        return f"[[{target}{bar}{link.target}]]"


def heading_of(record: Json) -> str:
    """What its note is called, before that is made unique."""
    words = record.get("title") or record.get("content") or record["ref"]
    return portable(first_line(words), "Untitled")


def _inert(prose: str) -> str:
    return inert(_OPENS_HTML.sub(r"\1&lt;", prose))


def _some(record: Json, names: Iterable[str]) -> Json:
    return {name: record[name] for name in names if name in record}
