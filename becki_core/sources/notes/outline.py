"""A note's headings, code and blocks, by line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, pairwise
from typing import TYPE_CHECKING

from becki_core.model.note_names import CODE_SPAN, with_labels

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Of a longer note, the parser sees only the lines that could be a heading or a fence.
_MOST_LINES_PARSED = 20_000
_HEADING_OR_FENCE = re.compile(r"#{1,6}[ \t]| {0,3}(?:```|~~~)")
_LONGEST_UNDERLINED_HEADING = 200
_COMMENT_OR_CODE = re.compile(rf"{CODE_SPAN.pattern}|(?P<opening><!--|%%)")
_CLOSINGS = {"<!--": "-->", "%%": "%%"}
_PICTURE = re.compile(r"!\[[^\[\]]*+\]\([^()]*+\)")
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
def _parser(is_thorough: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Block quotes are left out, because some sequences of them take quadratic time.
    rules = ["fence", "heading", *(["code", "hr", "lheading", "list"] if is_thorough else [])]
    return MarkdownIt("zero").enable(rules).disable(["inline", "text_join"])


def _parse(body: str) -> Outline:
    lines = body.split("\n")
    outline = Outline(lines, prose=lines.copy())
    is_thorough = len(lines) <= _MOST_LINES_PARSED
    numbers: Sequence[int] = range(len(lines))
    if not is_thorough:
        marked = (number for number in numbers if _HEADING_OR_FENCE.match(lines[number]))
        numbers = list(islice(marked, 2 * _MOST_LINES_PARSED))
        outline.boundaries.update(
            number
            for number, (previous, line) in enumerate(pairwise(lines), 1)
            if line[:1].strip() and (not previous or line.startswith(("- ", "* ")))
        )
    tokens = _parser(is_thorough).parse("\n".join(lines[number] for number in numbers))
    for place, token in enumerate(tokens):
        if not token.map:
            continue
        start, end = numbers[token.map[0]], numbers[token.map[1] - 1] + 1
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
    return " ".join(_DECORATION.sub("", with_labels(_PICTURE.sub("", heading))).split())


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
