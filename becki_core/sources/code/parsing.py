"""Running tree-sitter on the languages that Becki has a grammar for."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from becki_core.sources.code import definitions, javascript
from becki_core.sources.code.definitions import Describe

if TYPE_CHECKING:
    from tree_sitter import Language, Node

# A tree can take a hundred times the memory of its text.
_LARGEST_BYTES = 1024 * 1024
_CHUNK_BYTES = 256
# Ordinary code is read once or twice. An unclosed comment is read again from each line of it.
_MOST_READINGS = 50
# Python's grammar overruns a buffer, and takes the process down, at about 380 levels.
_MOST_INDENTS = 250


class _Grammar(NamedTuple):
    package: str
    describe: Describe
    entry: str = "language"


_GRAMMARS = {
    extension: grammar
    for extensions, grammar in {
        "py pyi pyw": _Grammar("python", definitions.in_python),
        "js jsx mjs cjs": _Grammar("javascript", javascript.describe),
        "ts mts cts": _Grammar("typescript", javascript.describe, "language_typescript"),
        "tsx": _Grammar("typescript", javascript.describe, "language_tsx"),
        "go": _Grammar("go", definitions.in_go),
        "rs": _Grammar("rust", definitions.in_rust),
        "java": _Grammar("java", definitions.in_java),
    }.items()
    for extension in extensions.split()
}


def parse(path: str, source: bytes) -> "tuple[Node, Describe] | None":
    """The file's tree and the way to read it, if it has a grammar and is fit to be parsed."""
    grammar = _GRAMMARS.get(path.rpartition(".")[2].lower())
    if grammar is None or len(source) > _LARGEST_BYTES:
        return None
    if grammar.package == "python" and _count_indents(source) > _MOST_INDENTS:
        return None
    from tree_sitter import Parser

    chunks_left = _MOST_READINGS * (len(source) // _CHUNK_BYTES + 100)

    def read(offset: int, _point: object) -> bytes:
        nonlocal chunks_left
        chunks_left -= 1
        return source[offset : offset + _CHUNK_BYTES] if chunks_left > 0 else b""

    # A trial run, which ends early on a text that would take quadratic time. The tree that is kept
    # comes from the bytes, as its nodes read their text from where it came.
    parser = Parser(_language(grammar))
    parser.parse(read)
    return (parser.parse(source).root_node, grammar.describe) if chunks_left > 0 else None


def _count_indents(source: bytes) -> int:
    """No fewer than the levels that it nests to. A lone backslash carries an indent on."""
    lines = source.split(b"\n")
    indents = {line.removesuffix(line.lstrip()) for line in lines}
    return len(indents) + sum(line.strip() == b"\\" for line in lines)


@cache
def _language(grammar: _Grammar) -> "Language":
    from tree_sitter import Language

    return Language(getattr(import_module(f"tree_sitter_{grammar.package}"), grammar.entry)())
