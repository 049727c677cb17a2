"""What a file imports."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from becki_core.model.guard.changes import Found, Piece
from becki_core.model.guard.masking import FILLER, masked

_SUFFIXES = {
    "python": "py pyi pyw",
    "javascript": "js jsx mjs cjs ts tsx mts cts vue svelte",
    "go": "go",
    "rust": "rs",
    "java": "java kt kts",
    "ruby": "rb rake",
    "c": "c h cc cpp cxx hh hpp hxx m mm",
    "csharp": "cs",
}
_LANGUAGES = {f".{end}": name for name, ends in _SUFFIXES.items() for end in ends.split()}
_LONGEST = 300
# Between a module and one of its members.
_MEMBER = " "
_ALL_OF_IT = re.compile(r"(?<=\w)(?:\.|::)\*\Z")

_STRING = rf'"({FILLER}++)"'
_DOTTED = r"\w++(?:\.\w++)*+"
_START = r"(?:^|(?<=[;:]))[ \t]*+"
_PYTHON = re.compile(
    rf"{_START}(?:from[ \t]++([\w.]+?)[ \t]*+(?<![\w])import\b|import[ \t])"
    r"[ \t]*+(\([\w\s,*]*+|[\w \t.,*]*+)",
    re.MULTILINE,
)
_PYTHON_ITEM = re.compile(rf"({_DOTTED}|\*)(?:\s++as\s++\w++)?")
_PYTHON_CALL = re.compile(rf"\b(?:import_module|__import__)\(\s*+{_STRING}\s*+[,)]")
_JAVASCRIPT = re.compile(
    rf"(?<![\w.$])(?:from|import)\s*+{_STRING}"
    rf"|(?<![\w.$])(?:require|import)\s*+\(\s*+{_STRING}\s*+[,)]"
)
_GO = re.compile(rf'^[ \t]*+import\b[ \t]*+(\([\w\s.;"{FILLER}]*+|[^\n]*+)', re.MULTILINE)
_RUST_USE = re.compile(r"\b(?:use|extern\s++crate)\s++([\w\s:{},*#]++)")
_RUST_TOKEN = re.compile(r"\bas\s++\w++|(?:r#)?(\w++)|[{},]")
_RUST_PATH = re.compile(r"(?<![\w:.$])(?:::)?([a-z_]\w*+(?:::\w++)++)")
_JAVA = re.compile(rf"{_START}import[ \t]++(?:static[ \t]++)?({_DOTTED})", re.MULTILINE)
_CSHARP = re.compile(
    rf"{_START}(?:global[ \t]++)?using[ \t]++(?:static[ \t]++|\w++[ \t]*+=[ \t]*+)?"
    rf"(?:global::)?({_DOTTED})[ \t]*+[;<]",
    re.MULTILINE,
)
_RUBY = re.compile(rf"(?<![\w.:])require(_relative)?[ \t(]++{_STRING}")
_C = re.compile(
    rf"^[ \t]*+#[ \t]*+(?:include|import)[ \t]*+(?:<([^>\n]++)>|{_STRING})", re.MULTILINE
)


class Import(NamedTuple):
    line: int
    language: str
    # What it can be said to import, the widest first: `a`, then `a.b`, for `from a import b`.
    names: list[str]
    # The same as paths in the repository, if it is relative.
    places: list[str]


def language_of(path: str) -> str | None:
    return _LANGUAGES.get(posixpath.splitext(path)[1].lower())


def find_imports(path: str, pieces: Iterable[Piece]) -> Iterator[Import]:
    if (language := language_of(path)) is None:
        return
    for piece in pieces:
        found = _FINDERS[language](masked(piece, language), piece.text)
        for line, written in piece.placed([own for own in found if len(own[1]) <= _LONGEST]):
            names = _names(written, language)
            places = [_place(path, name, language) for name in names]
            yield Import(line, language, names, [own for own in places if own is not None])


def segments(name: str, language: str) -> list[str]:
    """Of a module's name, or of a rule's. In a path, a dot belongs to the name."""
    is_path = language in ("javascript", "go", "ruby", "c")
    if language == "rust":
        name = name.replace("-", "_")
    # `a.*` is how these languages say "all of `a`".
    parts = name.split("/") if is_path else re.split(r"::|[./]", _ALL_OF_IT.sub("", name))
    return [own for own in parts if own]


def _names(written: str, language: str) -> list[str]:
    if language == "rust":
        parts = written.split("::")
        return ["::".join(parts[: count + 1]) for count in range(len(parts))]
    if language == "java" and "." in written:
        return [written.rpartition(".")[0], written]
    if language == "python" and _MEMBER in written:
        module, _, member = written.partition(_MEMBER)
        return [module, module + "." * (not module.endswith(".")) + member]
    return [written.removeprefix("node:")]


def _place(path: str, name: str, language: str) -> str | None:
    folder = posixpath.dirname(path)
    if language == "python" and name.startswith("."):
        ups = len(name) - len(name.lstrip(".")) - 1
        steps = [folder, *[".."] * ups, *segments(name, language)]
    elif language == "rust" and (parts := name.split("::"))[0] in ("crate", "self", "super"):
        is_root = posixpath.basename(path) in ("mod.rs", "lib.rs", "main.rs")
        source = "".join(f"/{path}".rpartition("/src/")[:2]).strip("/")
        start = source if parts[0] == "crate" else folder if is_root else path.removesuffix(".rs")
        steps = [start, *({"crate": ".", "self": ".", "super": ".."}.get(p, p) for p in parts)]
    elif name in (".", "..") or name.startswith(("./", "../")):
        steps = [folder, name]
    else:
        return None
    return posixpath.normpath(posixpath.join(*steps))


def _python(code: str, text: str) -> Found:
    for statement in _PYTHON.finditer(code.replace("\\\n", "  ")):
        module = statement[1]
        for item in _PYTHON_ITEM.finditer(statement[2]):
            if module is None:
                yield statement.start(2) + item.start(), item[1]
            else:
                yield statement.start(1), module if item[1] == "*" else module + _MEMBER + item[1]
    yield from _written(_PYTHON_CALL, code, text)


def _go(code: str, text: str) -> Found:
    for statement in _GO.finditer(code):
        for own in re.compile(_STRING).finditer(code, *statement.span(1)):
            yield own.start(), text[own.start(1) : own.end(1)]


def _rust(code: str, _text: str) -> Found:
    used = list(_rust_uses(code))
    yield from used
    # A crate needs no `use`. But after `use std::time`, `time::Instant` is not the crate `time`.
    taken = {path.rpartition("::")[2] for _, path in used if "::" in path}
    rest = _RUST_USE.sub(lambda statement: " " * len(statement[0]), code)
    for own in _RUST_PATH.finditer(rest):
        if own[1].partition("::")[0] not in taken:
            yield own.start(), own[1]


def _rust_uses(code: str) -> Found:
    for statement in _RUST_USE.finditer(code):
        stems, path, start = [""], "", 0
        for token in _RUST_TOKEN.finditer(f"{statement[1]},"):
            if token[1] and not (token[1] == "self" and stems[-1]):
                path = f"{path or stems[-1]}::{token[1]}"[: _LONGEST + 3]
                start = statement.start(1) + token.start()
            elif token[1]:
                path = stems[-1]
            elif token[0] == "{":
                stems.append(path or stems[-1])
                path = ""
            elif token[0] in ",}":
                if path:
                    yield start, path.removeprefix("::")
                path = ""
                if token[0] == "}" and len(stems) > 1:
                    stems.pop()


def _ruby(code: str, text: str) -> Found:
    for own in _RUBY.finditer(code):
        yield own.start(), "./" * bool(own[1]) + text[own.start(2) : own.end(2)]


def _written(pattern: re.Pattern[str], code: str, text: str) -> Found:
    for own in pattern.finditer(code):
        start, end = own.span(own.lastindex or 0)
        yield start, text[start:end]


_FINDERS: dict[str, Callable[[str, str], Found]] = {
    "python": _python,
    "javascript": lambda code, text: _written(_JAVASCRIPT, code, text),
    "go": _go,
    "rust": _rust,
    "java": lambda code, text: _written(_JAVA, code, text),
    "csharp": lambda code, text: _written(_CSHARP, code, text),
    "ruby": _ruby,
    "c": lambda code, text: _written(_C, code, text),
}
