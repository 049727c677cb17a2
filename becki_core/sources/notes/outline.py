"""A note's headings, code and blocks, by line."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from becki_core.model.note_names import CODE_SPAN, LINK

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Lists cost the parser far more than all else, and matter little to where sections start.
_MOST_LINES_WITH_LISTS = 20_000
_LONGEST_UNDERLINED_HEADING = 200
_COMMENT_OR_CODE = re.compile(rf"{CODE_SPAN.pattern}|(?P<opening><!--|%%)")
_CLOSINGS = {"<!--": "-->", "%%": "%%"}
_DECORATION = re.compile(r"\{#[\w-]++\}|</?(?:a|img|span|br|b|i|em|code|sup)\b[^<>]*+>|\*\*|`")


@dataclass(frozen=True)
class Heading:
    start: int
    end: int
    level: int
    text: str


@dataclass(frozen=True)
class Outline:
    lines: list[str]
    # The same lines, with spaces in the place of code.
    prose: list[str]
    headings: list[Heading] = field(default_factory=list)
    # The lines at which a block or an item of an outermost list starts.
    boundaries: set[int] = field(default_factory=set)
    code_lines: set[int] = field(default_factory=set)


def outline_of(body: str) -> Outline:
    """The outline of the text that is left without its comments."""
    outline = _parse(body)
    if "%%" not in body and "<!--" not in body:
        return outline
    visible = _without_comments(body, "\n".join(outline.prose))
    return outline if visible == body else _parse(visible)


@cache
def _parser(with_lists: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Block quotes are left out, because some sequences of them take quadratic time.
    rules = ["code", "fence", "heading", "hr", "lheading", *(["list"] if with_lists else [])]
    return MarkdownIt("zero").enable(rules).disable(["inline", "text_join"])


def _parse(body: str) -> Outline:
    lines = body.split("\n")
    outline = Outline(lines, prose=lines.copy())
    tokens = _parser(len(lines) <= _MOST_LINES_WITH_LISTS).parse(body)
    for place, token in enumerate(tokens):
        if not token.map:
            continue
        start, end = token.map
        if token.level == 0 or (token.level == 1 and token.type == "list_item_open"):
            outline.boundaries.add(start)
        if token.type in ("fence", "code_block") and not _is_nested_item(token.type, lines[start]):
            outline.prose[start:end] = [" " * len(line) for line in lines[start:end]]
            outline.code_lines.update(range(start + 1, end))
        elif token.type == "heading_open" and token.level == 0:
            text = tokens[place + 1].content
            if token.markup.startswith("#") or _can_be_underlined(text):
                outline.headings.append(Heading(start, end, int(token.tag[1]), _plain(text)))
    return outline


def _is_nested_item(block: str, line: str) -> bool:
    """Outliners indent a list further than Markdown allows."""
    return block == "code_block" and line.lstrip().startswith(("- ", "* "))


def _can_be_underlined(text: str) -> bool:
    """Over a line of dashes, anything but a short line is text above a rule."""
    is_short = "\n" not in text and len(text) <= _LONGEST_UNDERLINED_HEADING
    return is_short and not text.startswith((">", "|", "- ", "* "))


def _plain(heading: str) -> str:
    labelled = LINK.sub(
        lambda link: link["label"] or (link["wiki"] or "").rpartition("|")[2],
        re.sub(r"!\[[^\[\]]*+\]\([^()]*+\)", "", heading),
    )
    return " ".join(_DECORATION.sub("", labelled).split())


def _without_comments(body: str, prose: str) -> str:
    """A mark that nothing closes is text: no note loses its end to a stray one."""
    last = {opening: prose.rfind(closing) for opening, closing in _CLOSINGS.items()}
    kept, kept_from, position = [], 0, 0
    while mark := _COMMENT_OR_CODE.search(prose, position):
        start, position = mark.span()
        opening = mark["opening"]
        if not opening or last[opening] < position:
            continue
        end = prose.index(_CLOSINGS[opening], position) + len(_CLOSINGS[opening])
        opens_line = start == 0 or prose[start - 1] == "\n"
        is_block = opens_line or prose[position] == "\n"
        if opening == "%%" and not is_block and "\n\n" in prose[start:end]:
            continue  # Two percent signs in one paragraph, and two in another.
        kept.append(body[kept_from:start])
        kept_from = position = end + (opens_line and prose[end : end + 1] == "\n")
    return "".join([*kept, body[kept_from:]])
