"""What a manifest depends on."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from becki_core.model.guard.changes import Change, Found, Piece
from becki_core.model.guard.masking import FILLER, masked
from becki_core.model.guard.toml_manifests import REQUIREMENT, cargo, pyproject

# On a revert, and so on its dead end, before the name of each dependency that it took out.
DEPENDENCY_TAG = "dependency:"

_LONGEST = 200
_JSON_SECTION = re.compile(
    r'"(?:(?:dev|peer|optional)D|d)ependencies"\s*+:\s*+\{([^{}]*+)'
    r'|"require(?:-dev)?"\s*+:\s*+\{([^{}]*+)'
)
_JSON_PAIR = re.compile(r'"([^"\s]++)"\s*+:\s*+"([^"\n]*+)"')
_VERSION = re.compile(r"[\^~<>=v ]*+\d|\*\Z|latest\Z|(?:npm|workspace|file|github|catalog):|git\+")
_NO_PACKAGES = frozenset({"version", "node", "npm", "yarn", "pnpm", "php", "vscode"})
_ALIAS = re.compile(r"npm:(@?[^@]++)")
_EGG = re.compile(r"[#&]egg=([\w.-]++)")
_SETUP_KEY = re.compile(r"(?:install|setup)_requires|tests_require")
_SETUP_LIST = re.compile(
    rf'(?:requires?|requirements)\w{{0,20}}\s*+=\s*+[\[{{(]([\s\[\],:"{FILLER}]*+)', re.IGNORECASE
)
_GO_LINE = re.compile(
    r"[ \t]*+(?:require[ \t]++)?(?!retract\s)([\w.~/-]++)[ \t]++v\d\S*+[ \t]*+(?://.*)?"
)
_GEM = re.compile(rf'\b(?:gem|add_(?:runtime_|development_)?dependency)[ \t(]++"({FILLER}++)"')
_MAVEN_TAG = re.compile(r"<(/?)([\w.-]++)>([^<]*+)")
_NOT_DEPENDED_ON = ("exclusion", "plugin", "parent", "dependencyManagement")
_COORDINATES = re.compile(r"([\w.-]++:[a-zA-Z][\w.-]*+)(?::.*)?")
_GRADLE_CALL = re.compile(
    r"\b(?:\w{0,40}(?:[iI]mplementation|[aA]pi|Only|[cC]ompile|Processor)|kapt|ksp|classpath)\b"
    rf'[ \t(]++(?:\w++\()?(?:group[ :=]++"({FILLER}++)",\s*+name[ :=]++)?"({FILLER}++)"'
)
_NUGET = re.compile(r'<PackageReference\s[^<>]{0,300}?\bInclude\s*+=\s*+"([^"]++)"')


class Dependency(NamedTuple):
    line: int
    ecosystem: str
    # As `normalised`.
    name: str


def is_manifest(path: str) -> bool:
    return _kind(path) is not None


def find_dependencies(path: str, pieces: Iterable[Piece]) -> Iterator[Dependency]:
    if kind := _kind(path):
        ecosystem, find = kind
        for piece in pieces:
            for line, name in piece.placed(list(find(piece))):
                if len(name) <= _LONGEST:
                    yield Dependency(line, ecosystem, normalised(name, ecosystem))


def added_dependencies(changes: Sequence[Change]) -> list[str]:
    had = {d.name for own in changes for d in find_dependencies(own.old_path or "", own.before)}
    has = (d.name for own in changes for d in find_dependencies(own.new_path or "", own.after))
    return [name for name in dict.fromkeys(has) if name not in had]


def normalised(name: str, ecosystem: str) -> str:
    """The form in which that ecosystem takes two names for one package."""
    if ecosystem == "pypi":
        name = re.sub(r"[-_.]+", "-", name)
    elif ecosystem == "cargo":
        name = name.replace("_", "-")
    elif ecosystem == "go":
        name = re.sub(r"[/.]v\d++\Z", "", name)
    return name.lower()


def _kind(path: str) -> tuple[str, Callable[[Piece], Found]] | None:
    end = "/".join(path.split("/")[-2:])
    return next(((own, find) for name, own, find in _MANIFESTS if name.search(end)), None)


def _lines(piece: Piece) -> Found:
    offset = 0
    for line in piece.text.split("\n"):
        yield offset, line
        offset += len(line) + 1


def _requirements(piece: Piece) -> Found:
    for offset, line in _lines(piece):
        own = re.split(r"\s#", line)[0].strip().removesuffix("\\")
        if not own.startswith("#") and (named := REQUIREMENT.match(own) or _EGG.search(own)):
            yield offset, named[1]


def _setup_cfg(piece: Piece) -> Found:
    section, is_listing = "", False
    for offset, line in _lines(piece):
        if line.startswith("["):
            section, is_listing = line.strip("[] "), False
        elif line[:1].isalpha():
            key, _, line = line.partition("=")
            is_listing = section == "options.extras_require" or bool(_SETUP_KEY.match(key))
        if is_listing and (named := REQUIREMENT.match(line.partition("#")[0].strip())):
            yield offset, named[1]


def _setup_py(piece: Piece) -> Found:
    code = masked(piece, "python")
    for listed in _SETUP_LIST.finditer(code):
        for own in re.compile(rf'"({FILLER}++)"(\s*+:)?').finditer(code, *listed.span(1)):
            if not own[2] and (named := REQUIREMENT.match(piece.text[own.start(1) : own.end(1)])):
                yield own.start(), named[1]


def _json(piece: Piece) -> Found:
    text = piece.text
    sections = _JSON_SECTION.finditer(text)
    pairs = [pair for own in sections for pair in _JSON_PAIR.finditer(text, *own.span())]
    if not piece.is_whole:
        # Above its first brace a hunk is in some section, and a version tells which sort.
        above = _JSON_PAIR.finditer(re.split(r"[{}]", text, maxsplit=1)[0])
        pairs += [own for own in above if _VERSION.match(own[2]) and own[1] not in _NO_PACKAGES]
    for pair in pairs:
        alias = _ALIAS.match(pair[2])
        yield pair.start(), alias[1] if alias else pair[1]


def _go_mod(piece: Piece) -> Found:
    block = "require"
    for offset, line in _lines(piece):
        if line.rstrip().endswith("("):
            block = line.strip(" \t(")
        elif line.startswith(")"):
            block = "require"
        elif block == "require" and "// indirect" not in line and (own := _GO_LINE.fullmatch(line)):
            yield offset, own[1]


def _gems(piece: Piece) -> Found:
    for own in _GEM.finditer(masked(piece, "ruby")):
        yield own.start(), piece.text[own.start(1) : own.end(1)]


def _pom(piece: Piece) -> Found:
    inside: set[str] = set() if piece.is_whole else {"dependency"}
    parts: dict[str, str] = {}
    for tag in _MAVEN_TAG.finditer(masked(piece, "xml")):
        closes, name, value = tag.groups()
        if name in ("dependency", *_NOT_DEPENDED_ON):
            inside = inside - {name} if closes else inside | {name}
            parts = {}
        elif name in ("groupId", "artifactId") and not closes and inside == {"dependency"}:
            parts[name] = value.strip()
            if len(parts) == 2:
                yield tag.start(), f"{parts.pop('groupId')}:{parts.pop('artifactId')}"


def _gradle(piece: Piece) -> Found:
    for call in _GRADLE_CALL.finditer(masked(piece, "java")):
        parts = (piece.text[call.start(own) : call.end(own)] for own in (1, 2) if call[own])
        if named := _COORDINATES.fullmatch(":".join(parts)):
            yield call.start(), named[1]


def _nuget(piece: Piece) -> Found:
    return ((own.start(), own[1]) for own in _NUGET.finditer(masked(piece, "xml")))


_MANIFESTS: list[tuple[re.Pattern[str], str, Callable[[Piece], Found]]] = [
    (re.compile(rf"(?:\A|/)(?:{name})\Z"), ecosystem, find)
    for name, ecosystem, find in (
        (r"pyproject\.toml|Pipfile", "pypi", pyproject),
        (r"[\w.-]{0,40}requirements(?:/?[\w.-]{1,40})?\.(?:txt|in)", "pypi", _requirements),
        (r"setup\.cfg", "pypi", _setup_cfg),
        (r"setup\.py", "pypi", _setup_py),
        (r"package\.json", "npm", _json),
        (r"composer\.json", "composer", _json),
        (r"Cargo\.toml", "cargo", cargo),
        (r"go\.mod", "go", _go_mod),
        (r"Gemfile|[^/]+\.gemspec", "gem", _gems),
        (r"pom\.xml", "maven", _pom),
        (r"build\.gradle(?:\.kts)?", "maven", _gradle),
        (r"[^/]+\.csproj", "nuget", _nuget),
    )
]
