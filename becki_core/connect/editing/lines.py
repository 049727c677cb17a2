"""Adding whole lines to a text, so that cutting them out again gives the text back exactly."""

Span = tuple[int, int]


def newline_of(text: str) -> str:
    return "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def line_end(text: str, position: int) -> int:
    """Past the newline, if there is one."""
    return text.find("\n", position) + 1 or len(text)


def insert_lines(text: str, position: int, lines: str) -> str:
    """At the start of a line or the end of the text. A text with no final newline gains none."""
    newline = newline_of(text)
    lines = lines.replace("\n", newline)
    if position == len(text) and text and not text.endswith("\n"):
        # A bare CR must not become half of the newline that is cut later.
        return text + ("\r\n" if text.endswith("\r") else newline) + lines
    return text[:position] + lines + newline + text[position:]


def cut_lines(text: str, start: int, end: int) -> str:
    """From the line that holds `start` to the one that holds the character before `end`."""
    start, end = line_start(text, start), line_end(text, end - 1)
    if start and text[end - 1] != "\n":
        return text[:start].removesuffix("\n").removesuffix("\r")
    return text[:start] + text[end:]


def append_paragraph(text: str, lines: str) -> str:
    return insert_lines(text, len(text), f"\n{lines}" if text else lines)


def cut_paragraph(text: str, start: int, end: int) -> str:
    """Its lines, and the blank one above them."""
    start = line_start(text, start)
    above = line_start(text, start - 1) if start else 0
    return cut_lines(text, above if text[above:start] in ("\n", "\r\n") else start, end)
