"""Code with its comments and strings hidden, and every offset as it was."""

import re
from functools import cache

from becki_core.model.guard.changes import Piece

# What stands for each character of a string, between two double quotes.
FILLER = "\x01"

# Each runs to its end or to the text's, so that none is tried twice.
_DOUBLE = r'"(?:[^"\\\n]|\\.)*+"?'
_SINGLE = r"'(?:[^'\\\n]|\\.)*+'?"
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_TRIPLE = r'"""(?:[^"\\]|\\.|"(?!""))*+(?:""")?'
_SLASHES = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_HASH = r"#[^\n]*+"
_PATTERN = r"(?<=[=(,:!&|?]) ?/(?![/*])(?:[^/\\\n]|\\[^\n]){1,200}+/"
_COMMENTS_AND_STRINGS = {
    "python": (_HASH, _TRIPLE, _TRIPLE.replace('"', "'"), _DOUBLE, _SINGLE),
    "javascript": (_SLASHES, _DOUBLE, _SINGLE, r"`(?:[^`\\]|\\.)*+`?", _PATTERN),
    "go": (_SLASHES, _DOUBLE, _CHARACTER, r"`[^`]*+`?"),
    "rust": (
        _SLASHES,
        r'\b[bc]?r(?P<fence>#{0,9})".*?(?:"(?P=fence)|\Z)',
        r'"(?:[^"\\]|\\.)*+"?',
        _CHARACTER,
    ),
    "java": (_SLASHES, r'""".*?(?:"""|\Z)', _DOUBLE, _SINGLE),
    "csharp": (_SLASHES, r'""".*?(?:"""|\Z)', r'@\$?"(?:[^"]|"")*+"?', _DOUBLE, _CHARACTER),
    "c": (_SLASHES, r'\bR"(?P<fence>\w{0,16})\(.*?(?:\)(?P=fence)"|\Z)', _DOUBLE, _CHARACTER),
    "ruby": (
        rf"{_HASH}|^=begin\b.*?(?:^=end|\Z)|^__END__$.*",
        r"<<(?:[~-]|(?=['\"]?[A-Z_]{2}))['\"]?(?P<fence>[A-Z_][A-Z_\d]{0,40})\b"
        r".*?(?:^[ \t]*+(?P=fence)\r?$|\Z)",
        _DOUBLE,
        _SINGLE,
    ),
    "xml": (r"<!--.*?(?:-->|\Z)", r"(?!)"),
}
_CLOSING_QUOTES = re.compile(r"[ \t]*+(?:[),.]|\n|\Z)")
_BEFORE_OPENING = re.compile(r"(?:[=(,:\[+]|\breturn)\s*+[rbfu]{0,2}\Z", re.IGNORECASE)


def masked(piece: Piece, language: str) -> str:
    start = 0 if piece.is_whole or piece.first_line == 1 else _end_of_opened(piece.text, language)
    return " " * start + _tokens(language).sub(_hidden, piece.text[start:])


@cache
def _tokens(language: str) -> re.Pattern[str]:
    comment, *strings = _COMMENTS_AND_STRINGS[language]
    return re.compile(f"(?P<comment>{comment})|{'|'.join(strings)}", re.DOTALL | re.MULTILINE)


def _hidden(token: re.Match[str]) -> str:
    size = len(token[0])
    return " " * size if token["comment"] or size < 2 else f'"{FILLER * (size - 2)}"'


def _end_of_opened(text: str, language: str) -> int:
    """Where a comment or docstring ends that began above the hunk."""
    if language != "python":
        closing = text.find("*/")
        is_open = closing >= 0 and not re.search(r"/\*|//|[\"'`]\S*\Z", text[:closing][-2_000:])
        return closing + 2 if is_open and language not in ("ruby", "xml") else 0
    quotes = text.find('"""')
    if quotes < 0 or not _CLOSING_QUOTES.match(text, quotes + 3):
        return 0
    above = text[:quotes].rstrip()[-200:]
    return 0 if _BEFORE_OPENING.search(above) else quotes + 3
