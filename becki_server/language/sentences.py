"""Where sentences begin and end, in prose, Markdown and commit messages."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

_LINE = re.compile(r"([^\r\n\u2028\u2029]*+)(?:\r\n|[\r\n\u2028\u2029]|\Z)")
BULLET = r"(?:[-*+•‣◦]|\d{1,3}[.)])"
_BULLET = re.compile(rf"{BULLET}\s")
# Headings, code fences, table rows and rules.
_STANDS_ALONE = re.compile(r"#{1,6}\s|```|~~~|\||[-=*_]{3,}+$")
_KEY = re.compile(r"[^\W\d][\w-]{0,40}(?: [A-Z][\w-]{0,20}){0,2}:\s")
_WRAPPED_LINE_LENGTH = 60

_STOP = re.compile(
    r"(?<![.!?…])(?P<spaced>[.!?…]++)[\"'”’)\]*_`]*+\s++(?=\S)"
    r"|[。！？｡।॥؟۔]++[」』）”’\"]*+\s*+"
)
_LAST_WORD = re.compile(r"[\w.]*\Z")
_NEXT_WORD = re.compile(r"\w{0,12}")
_DOTTED_LETTERS = re.compile(r"(?:[a-z]\.)+[a-z]")
_UP_TO_LAST_SPACE = re.compile(r".*\s", re.DOTALL)
_NON_SPACE = re.compile(r"\S")

_NEVER_LAST = frozenset("e.g i.e eg ie cf vs viz mr mrs dr prof approx incl esp".split())  # noqa: SIM905
_SOMETIMES_LAST = frozenset(
    "etc al inc ltd co corp jr sr no fig eq vol p pp ver min max sec dept "  # noqa: SIM905
    "jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
_OPENERS = frozenset(
    "A An And Also But For He However I If In It Now She So That The Then There These They This "  # noqa: SIM905
    "We When You".split()
)


def sentence_spans(text: str) -> list[Span]:
    """Ordered, trimmed (start, end) offsets that together cover every non-space character."""
    return [span for start, end in _blocks(text) for span in _sentences(text, start, end)]


def chunk_spans(text: str, size: int) -> list[Span]:
    """Consecutive sentences, packed into pieces of at most `size` characters."""
    if size < 1:
        raise ValueError("A chunk must hold at least one character.")
    chunks: list[Span] = []
    for sentence in sentence_spans(text):
        for start, end in _cut(text, *sentence, size):
            if chunks and end - chunks[-1][0] <= size:
                chunks[-1] = (chunks[-1][0], end)
            else:
                chunks.append((start, end))
    return chunks


def _blocks(text: str) -> list[Span]:
    """Runs of lines that only hard wrapping separates."""
    blocks: list[Span] = []
    previous = ""
    for match in _LINE.finditer(text):
        line = match[1].strip()
        if line:
            start = match.end(1) - len(match[1].lstrip())
            if _continues(previous, line):
                blocks[-1] = (blocks[-1][0], start + len(line))
            else:
                blocks.append((start, start + len(line)))
        previous = line
    return blocks


def _continues(previous: str, line: str) -> bool:
    if not previous or _STANDS_ALONE.match(previous):
        return False
    if _STANDS_ALONE.match(line) or _BULLET.match(line):
        return False
    follows_key = _KEY.match(previous) is not None
    if _KEY.match(line):
        # Wrapping can put "reason: it was slow" at the start of a line.
        return line[0].islower() and not follows_key and len(previous) >= _WRAPPED_LINE_LENGTH
    return not follows_key or line[0].islower() or len(previous) >= _WRAPPED_LINE_LENGTH


def _sentences(text: str, start: int, end: int) -> Iterator[Span]:
    bullet = _BULLET.match(text, start, end)
    for stop in _STOP.finditer(text, bullet.end() if bullet else start, end):
        if not stop["spaced"] or _ends_sentence(text, stop):
            yield start, stop.start() + len(stop[0].rstrip())
            start = stop.end()
    if start < end:
        yield start, end


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    following = _matched(_NEXT_WORD.match(text, stop.end()))
    if stop[0].rstrip() not in (".", "!", "?") and following[:1].islower():
        return False  # An ellipsis, or the end of a quotation or an aside.
    if stop["spaced"] != ".":
        return True
    word = _matched(_LAST_WORD.search(text, max(0, stop.start() - 12), stop.start()))
    lowered = word.lower()
    if lowered in _NEVER_LAST:
        return False
    if (len(word) == 1 and word.isupper()) or _DOTTED_LETTERS.fullmatch(lowered):
        return following in _OPENERS
    return lowered not in _SOMETIMES_LAST or following[:1].isupper()


def _matched(match: re.Match[str] | None) -> str:
    return match[0] if match else ""


def _cut(text: str, start: int, end: int, size: int) -> Iterator[Span]:
    while end - start > size:
        words = _UP_TO_LAST_SPACE.match(text, start, start + size + 1)
        cut = start + (len(words[0].rstrip()) if words else size)
        yield start, cut
        rest = _NON_SPACE.search(text, cut, end)
        start = rest.start() if rest else end
    yield start, end
