"""Pages' titles, and the `[[links]]` that call a page by its title."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from becki_core.model.limits import NAME_CHARACTERS
from becki_core.model.note_names import CODE_SPAN, is_attachment, link_name
from becki_core.model.text import normalise

_CODE_OR_LINK = re.compile(rf"{CODE_SPAN.pattern}|(?<!\\)\[\[(?P<link>[^\[\]\n]++)\]\]")
_AROUND_CODE = re.compile(f"((?<![\\\\`])(?:{CODE_SPAN.pattern})(?!`))")
# It may stand in a quotation or open an item of a list.
_FENCE = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?(`{3,}+(?!.*`)|~{3,}+)(.*)")
_ITEM = re.compile(r"\s*+(?:[-*+]|\d{1,9}[.)])\s")
_TITLE_FROM_TEXT = 80
_MOST_HEADINGS = 8


class Link(NamedTuple):
    """`start` and `end` take in its brackets."""

    start: int
    end: int
    # A title, perhaps with "#heading".
    target: str
    # With its bar, which in a table is escaped.
    alias: str


class Named(NamedTuple):
    """What is needed of a page to follow a link to it."""

    id: Hashable
    title: str
    project: Hashable
    is_live: bool
    superseded_by: Hashable


def title_key(title: str) -> str:
    """Equal for titles that name the same page."""
    return normalise(link_name(title))[:NAME_CHARACTERS]


def title_from(content: str) -> str:
    """For a page that came without one."""
    first = content.strip()[:1_000].partition("\n")[0]
    return " ".join(first.lstrip("# ").split())[:_TITLE_FROM_TEXT].strip() or "Untitled"


def links_in(text: str) -> Iterator[Link]:
    """Not those in code, nor those to an attachment or to a heading of the same page."""
    for start, line, is_code, _ in _lines(text) if "[[" in text else ():
        for match in () if is_code else _CODE_OR_LINK.finditer(line):
            inside = match["link"] or ""
            target = inside.partition("|")[0].removesuffix("\\")
            if target.strip()[:1] not in ("", "#"):
                alias = inside[len(target) :] if "|" in inside else ""
                yield Link(start + match.start(), start + match.end(), target.strip(), alias)


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """The text with each stretch of prose changed."""

    def changed(line: str) -> str:
        parts = _AROUND_CODE.split(line)
        return "".join(own if place % 2 else change(own) for place, own in enumerate(parts))

    return "\n".join(line if is_code else changed(line) for _, line, is_code, _ in _lines(text))


def with_fence_closed(text: str) -> str:
    *_, (_, _, _, fence) = _lines(text)
    return f"{text}\n{fence}" if fence else text


def may_be_page(target: str) -> bool:
    """Whether a link that leads nowhere asks for a page, and not for a picture or the like."""
    return not is_attachment(link_name(target.partition("#")[0]))


class Directory:
    """A vault's pages, by title."""

    def __init__(self, pages: Iterable[Named]) -> None:
        """Oldest first."""
        self.pages = {page.id: page for page in pages}
        self._by_key: defaultdict[str, list[Named]] = defaultdict(list)
        for page in self.pages.values():
            self._by_key[title_key(page.title)].append(page)

    def titled(self, title: str, project: Hashable) -> Named | None:
        """This project's, or else one of no project, or else any. A live one comes first."""
        standing = [(page, self._standing(page)) for page in self._by_key.get(title_key(title), [])]
        standing.sort(
            key=lambda own: (
                not own[1].is_live,
                own[0].project != project,
                own[0].project is not None,
                not own[0].is_live,
            )
        )
        return standing[0][1] if standing else None

    def follow(self, target: str, project: Hashable) -> tuple[Named | None, str]:
        """The page that a link from this project leads to, and its "#heading"."""
        # A title may hold a "#" of its own, so the longest is tried first.
        marks = [mark.start() for mark in re.finditer("#", target)][:_MOST_HEADINGS]
        for end in (len(target), *reversed(marks)):
            if page := self.titled(target[:end], project):
                return page, target[end:]
        return None, ""

    def keys_of(self, page: Hashable) -> list[str]:
        """Of its own title, and those of the pages that it has superseded."""
        return [
            key
            for key, named in self._by_key.items()
            if any(self._standing(own).id == page for own in named)
        ]

    def _standing(self, page: Named) -> Named:
        while page.superseded_by in self.pages:
            page = self.pages[page.superseded_by]
        return page


def _lines(text: str) -> Iterator[tuple[int, str, bool, str]]:
    """Each after its place, with whether it is in a block of code, and the fence it leaves open."""
    start, fence, is_in_list, may_be_code = 0, "", False, True
    for line in text.split("\n"):
        mark, is_indented = _FENCE.fullmatch(line), line.startswith(("    ", "\t"))
        is_code = True
        if fence:
            if mark and mark[1].startswith(fence) and not mark[2].strip():
                fence = ""
        elif not line.strip():
            may_be_code = True
        elif not (is_indented and may_be_code and not is_in_list):
            is_in_list = bool(_ITEM.match(line)) or (is_in_list and line[0] in " \t")
            may_be_code = bool(mark) or line.startswith("#")
            fence, is_code = mark[1] if mark else "", bool(mark)
        yield start, line, is_code, fence
        start += len(line) + 1
