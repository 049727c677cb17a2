"""Draft rules from decisions and dead ends. A wrong rule blocks commits, so most rows give none."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import count
from sys import stdlib_module_names
from typing import NamedTuple

from becki_core.model.english import STOP_WORDS
from becki_core.model.guard.dependencies import DEPENDENCY_TAG
from becki_core.model.guard.given_up import given_up, package_key, packages_named
from becki_core.model.guard.rule_file import MOST_RULES, VERSION, Check, Rule
from becki_core.model.kinds import Kind
from becki_core.model.rows import Row

EMPTY_FILE = f"""\
# Rules that `becki guard` holds each change to. `becki guard suggest` drafts some from memory.
version: {VERSION}
rules:
#  - id: one-http-client
#    forbid_imports: [requests]
#    except: [scripts/]
#    why: We use httpx, which also does async.
#
#  - id: layers
#    layers: [src/web, src/orders, src/db]   # None imports one that stands before it.
#    why: The database code must run without the web server.
#
#  - id: no-moment
#    forbid_dependencies: [moment]
#    severity: warn
#    why: It is no longer maintained.
#
#  - id: no-dumps
#    forbid_paths: ["*.dump"]
#    why: They hold customers' data.
"""

_WHY_CHARACTERS = 400
_NOT = r"(?:never|(?:do|must|may|should|shall) not|don't|mustn't|shouldn't|cannot|can't|no longer)"
_NAME = r"`?(?:the )?`?(@?\w++(?:[-./:]\w++)*+)/?`?"
_SENTENCE_END = re.compile(r"[.;!]\s|\n")
_CONDITION = re.compile(
    r"\b(?:if|unless|when|except|until|outside|only|yet|directly|without|anymore if)\b|\?", re.I
)
_NO_IMPORT = re.compile(rf"(?:{_NAME} (?:\w+ )?)??{_NOT} imports? (?:from )?{_NAME}", re.I)
_NO_FILES = re.compile(
    rf"(?:{_NOT} (?:commit|check in)|(?:\bno new|{_NOT} add(?: new)?) files (?:in|to|under))"
    r" `?((?=[\w-]*+[*./])[\w*./-]+[\w*/])",
    re.IGNORECASE,
)
_REJECTS = re.compile(
    rf"\b(?:{_NOT} (?:use|add|depend on)|stop(?:ped)? using|instead of|rather than|, not"
    r"|(?:drop|remov|replac|ban|avoid)\w*+|(?:switch|mov|migrat)\w*+ (?:away )?from)"
    r" (?:the |(?:our |the )?dependency on )?`?\Z",
    re.IGNORECASE,
)
_ONLY_THERE = re.compile(r"`?(?: \w+)? (?:in|inside|within) (?!favou?r)")
_PACKAGE = re.compile(r"@?[\w./:~-]++")
_MIRROR = re.compile(r"(?:\A|/)(?:docs?|tests?|__tests__|specs?)/")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")


class Repository(NamedTuple):
    """What tells a package or a folder from a mere word."""

    folders: Collection[str]
    # By `package_key`.
    dependencies: Collection[str]
    former_dependencies: Collection[str]


def draft_rules(
    rows: Iterable[Row], repository: Repository, present: Collection[Rule]
) -> list[Rule]:
    """Less those that the `present` rules have, or whose rows they cite."""
    drafts: list[Rule] = []
    cited, ids = {rule.decision for rule in present}, {rule.id for rule in present}
    covered = {(rule.check, item) for rule in present for item in rule.items}
    for row in (own for own in rows if own["row_id"] not in cited):
        for check, items in _checks(row, repository):
            if fresh := {(check, item) for item in items} - covered:
                covered |= fresh
                words = [check, *items] if check == Check.LAYERS else ["no", *items[:1]]
                name = "-".join(re.findall(r"[^\W_]+", " ".join(words).lower()))[:60]
                names = (f"{name}-{own}".removesuffix("-1") for own in count(1))
                ids.add(name := next(own for own in names if own not in ids))
                severity = "warn" if row.get("inferred") else "error"
                drafts.append(Rule(name, check, items, _why(row), severity, row["row_id"]))
    return drafts[:MOST_RULES]


def as_yaml(rules: Iterable[Rule]) -> str:
    lines = [f"version: {VERSION}", "rules:"]
    for rule in rules:
        lines += [
            f"  - id: {_quoted(rule.id)}",
            f"    {rule.check}: [{', '.join(map(_quoted, rule.items))}]",
            f"    severity: {rule.severity}",
            f"    why: {_quoted(rule.why)}",
            f"    decision: {rule.decision}",
        ]
    return "\n".join(lines) + "\n"


def _checks(row: Row, repository: Repository) -> Iterator[tuple[Check, list[str]]]:
    text = row["content"][:2_000].replace("’", "'")
    sentences = [own for own in _SENTENCE_END.split(text) if not _CONDITION.search(own)]
    for sentence in sentences if row["kind"] == Kind.DECISION else []:
        if files := _NO_FILES.search(sentence):
            yield Check.PATHS, [files[1]]
        if ban := _NO_IMPORT.search(sentence):
            lower, upper = (_folder(own or "", repository) for own in ban.groups())
            is_general = not sentence[: ban.start()].strip() and (ban[1] or "we").lower() == "we"
            if lower and upper and lower != upper:
                yield Check.LAYERS, [upper, lower]
            elif is_general and not _ONLY_THERE.match(sentence, ban.end()) and _is_name(ban[2]):
                yield Check.IMPORTS, [ban[2]]
    if names := list(dict.fromkeys(_rejected(row, sentences, repository))):
        known = {*repository.dependencies, *repository.former_dependencies}
        # No manifest lists what comes with Python.
        built_in = [own for own in names if own in stdlib_module_names and own not in known]
        if built_in:
            yield Check.IMPORTS, built_in
        if packages := [own for own in names if own not in built_in]:
            yield Check.DEPENDENCIES, packages


def _rejected(row: Row, sentences: list[str], repository: Repository) -> Iterator[str]:
    is_dead_end, is_stated = row["kind"] == Kind.DEAD_END, not row.get("inferred")
    for tag in row.get("tags", []) if is_dead_end else []:
        name = tag.removeprefix(DEPENDENCY_TAG)
        is_tagged = name != tag and _PACKAGE.fullmatch(name)
        if is_tagged and package_key(name) not in repository.dependencies:
            yield name
    for clause in given_up(row["content"])[:1] if is_dead_end else sentences:
        names = list(packages_named(clause))
        has_alternative = any(own.key in repository.dependencies for own in names)
        for named in names:
            is_rejected = is_dead_end or (
                _REJECTS.search(clause[: named.start][-40:])
                and not _ONLY_THERE.match(clause, named.start + len(named.written))
            )
            is_used = named.key in repository.dependencies
            was_used = named.key in repository.former_dependencies and not is_used
            is_package = was_used or (
                is_stated
                and not (is_dead_end and is_used)
                and (named.is_called_one or (has_alternative and not is_dead_end))
            )
            if is_rejected and is_package and _is_name(named.written):
                yield named.written.lower()


def _is_name(word: str) -> bool:
    return len(word) <= 200 and word.lower() not in STOP_WORDS and not word.isdecimal()


def _folder(name: str, repository: Repository) -> str | None:
    """The one folder that is called so, apart from those of tests and docs that mirror it."""
    path = name.replace(".", "/")
    fitting = [own for own in repository.folders if f"/{own}".endswith(f"/{path}")]
    fitting = [own for own in fitting if not _MIRROR.search(own)] or fitting
    return path if path in fitting else fitting[0] if len(fitting) == 1 else None


def _why(row: Row) -> str:
    why = row.get("why", "")
    text = " ".join(f"{row['content']} {why * (why not in row['content'])}".split())
    return text if len(text) <= _WHY_CHARACTERS else f"{text[:_WHY_CHARACTERS]}…"


def _quoted(text: str) -> str:
    """JSON's strings are YAML's, once these are escaped too."""
    quoted = json.dumps(text, ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda own: f"\\u{ord(own[0]):04x}", quoted)
