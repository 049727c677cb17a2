"""Running tree-sitter on the languages that Becki has a grammar for."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from becki_core.sources.code import definitions, javascript
from becki_core.sources.code.definitions import Describe

if TYPE_CHECKING:
    from tree_sitter import Language, Node

# A tree takes about fifty times the memory of its text.
_LARGEST_BYTES = 1024 * 1024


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
    from tree_sitter import Parser

    return Parser(_language(grammar)).parse(source).root_node, grammar.describe


@cache
def _language(grammar: _Grammar) -> "Language":
    from tree_sitter import Language

    return Language(getattr(import_module(f"tree_sitter_{grammar.package}"), grammar.entry)())
