"""The dependencies in Cargo's and Python's TOML, read by the line, as a hunk does not parse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from becki_core.model.guard.changes import Found, Piece
from becki_core.model.guard.masking import FILLER, masked

REQUIREMENT = re.compile(
    r"([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^\]]*+\]\s*+)?(?:([<>=!~]=|[<>(;@])|--|\Z)"
)

_STATEMENT = re.compile(
    rf'^[ \t]*+(?:\[\[?([^\[\]\n,=]++)\]\]?[ \t]*+$|([\w."{FILLER}-]++)[ \t]*+=)', re.MULTILINE
)
_LISTED = re.compile(rf'(=\s*+)?"({FILLER}++)"')
_LISTS = re.compile(
    r"project\.(?:optional-)?dependencies|dependency-groups\.|build-system\.requires"
    r"|tool\.(?:uv|pdm|rye)\.dev-dependencies|tool\.hatch\.envs\..*dependencies\Z"
)
_TABLES = re.compile(
    r"(?:tool\.poetry\.(?:group\.[^.]++\.|dev-)?dependencies|(?:dev-)?packages)\.(.+)"
)
_CRATES = re.compile(
    r"(?:workspace\.|target\..{1,200}?\.)?(?:dev[-_]|build[-_])?dependencies\.([\w-]++)(.*)"
)
_RENAMED = re.compile(r"""\bpackage\s*+=\s*+["']([\w-]++)""")
_VERSIONED = re.compile(
    r"""\s*+(?:["'][\^~<>= ]*+[\d*]|\{[^\n]{0,200}?\b(?:version|git|path|workspace)\b)"""
)
_SETTING = re.compile(r"(?:.*[-_])?(?:version|python|edition|resolver|level)|minversion|debug")


class _Statement(NamedTuple):
    offset: int
    # None above a hunk's first header.
    table: str | None
    # Empty for a header, and for the rest of a list that began above the hunk.
    key: str
    value: str
    strings: list[tuple[int, str]]

    @property
    def name(self) -> str:
        return ".".join(filter(None, (self.table, self.key)))

    @property
    def seems_a_package(self) -> bool:
        name, _, rest = self.key.partition(".")
        is_versioned = rest == "workspace" or _VERSIONED.match(self.value)
        return bool(self.table is None and name and is_versioned and not _SETTING.fullmatch(name))


def cargo(piece: Piece) -> Found:
    for own in _statements(piece):
        crate = _CRATES.fullmatch(f"dependencies.{own.key}" if own.seems_a_package else own.name)
        if crate and (renamed := _RENAMED.search(f"{crate[2]}={own.value}")):
            yield own.offset, renamed[1]
        elif crate and not (crate[2] and own.table and _CRATES.fullmatch(own.table)):
            yield own.offset, crate[1]


def pyproject(piece: Piece) -> Found:
    for own in _statements(piece):
        listed = [(at, named) for at, text in own.strings if (named := REQUIREMENT.match(text))]
        seems_a_list = own.table is None and (
            own.key.endswith("dependencies") or any(named[2] for _, named in listed)
        )
        if _LISTS.match(own.name) or seems_a_list:
            yield from ((at, named[1]) for at, named in listed)
        elif own.seems_a_package:
            yield own.offset, own.key
        elif (package := _TABLES.fullmatch(own.name)) and package[1] != "python":
            is_its_setting = own.key and _TABLES.fullmatch(own.table or "")
            if not is_its_setting:
                yield own.offset, package[1]


def _statements(piece: Piece) -> Iterator[_Statement]:
    text, code = piece.text, masked(piece._replace(is_whole=True), "python")
    table = "" if piece.is_whole else None
    heads = list(_STATEMENT.finditer(code))
    ends = [*(head.start() for head in heads), len(code)]
    for head, end in zip([None, *heads], ends, strict=True):
        start, key = head.end() if head else 0, ""
        if head:
            written = re.sub(r"""["'\s]""", "", text[slice(*head.span(head.lastindex or 0))])[:300]
            table, key = (written, "") if head[1] else (table, written)
        strings = [
            (own.start(), text[own.start(2) : own.end(2)])
            for own in _LISTED.finditer(code, start, end)
            if not own[1] and (not key or code[start : start + 20].lstrip()[:1] in "[{")
        ]
        value = text[start : start + len(code[start:end].rstrip())]
        yield _Statement(head.start(head.lastindex or 0) if head else 0, table, key, value, strings)
