"""`decisions.yaml`. It is read as a tree of nodes, so that each fault has its line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from becki_core.model import limits
from becki_core.model.errors import InvalidInputError
from becki_core.model.rules import compile_paths
from becki_core.model.secrets import blank_secrets

RULE_FILE = "decisions.yaml"
VERSION = 1

_DEEPEST = 6
MOST_RULES = 200
_MOST_ITEMS = 200
_ROW_ID = re.compile(r"[ep]_[0-9a-z]{13}")
_WITH_VERSION = re.compile(r"[<>=^]|.@")
_NULL = "tag:yaml.org,2002:null"


class Check(StrEnum):
    IMPORTS = "forbid_imports"
    LAYERS = "layers"
    DEPENDENCIES = "forbid_dependencies"
    PATHS = "forbid_paths"


_KEYS = ("id", *Check, "in", "except", "severity", "why", "decision")


@dataclass(frozen=True)
class Rule:
    id: str
    check: Check
    items: list[str]
    why: str
    severity: str = "error"
    decision: str | None = None
    within: list[str] = field(default_factory=list)
    excepted: list[str] = field(default_factory=list)


def read_rules(text: str, name: str = RULE_FILE) -> list[Rule]:
    """Raises InvalidInputError, whose cause starts with `name:line`."""
    try:
        root = _compose(text)
        return [] if root is None else _rules(root)
    except _FaultError as fault:
        line, cause, next_step = fault.args
        raise InvalidInputError(f"{name}:{line}: {cause}", next_step) from None


class _FaultError(Exception):
    """A line, a cause and a next step."""


def _fault(place: Any, cause: str, next_step: str) -> _FaultError:
    return _FaultError(place.start_mark.line + 1, cause, next_step)


def _compose(text: str) -> Any:
    import yaml

    if len(text) > limits.RULE_FILE_CHARACTERS:
        most = f"{limits.RULE_FILE_CHARACTERS:,}"
        raise _FaultError(1, f"It is over the limit of {most} characters.", "Shorten it.")
    try:
        depth = 0
        for event in yaml.parse(text, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent):
                raise _fault(event, "Aliases are not read.", "Write it out, or put it in quotes.")
            if getattr(event, "tag", None):
                raise _fault(event, "Tags are not read.", "Put what starts with ! in quotes.")
            if depth > _DEEPEST:
                raise _fault(event, "It is nested too deeply.", "No rule has a list of lists.")
        return yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
        problem = blank_secrets(
            getattr(error, "problem", None) or "it has a control character or a wrong escape"
        )
        raise _FaultError(
            line + 1,
            f"This is not YAML: {problem[:200]}.",
            "Indent with spaces, and put in quotes what starts with * or @, or holds a colon.",
        ) from None


def _rules(root: Any) -> list[Rule]:
    top = _mapping(root, "The file", ("version", "rules"))
    if "version" not in top:
        raise _fault(root, "`version` is missing.", f"Begin with `version: {VERSION}`.")
    if _text(top["version"], "version") != str(VERSION):
        cause = f"This Becki reads only version {VERSION}."
        raise _fault(top["version"], cause, "Correct `version`, or update Becki.")
    listed = top.get("rules")
    if listed is None or listed.tag == _NULL:
        return []
    if listed.id != "sequence" or len(listed.value) > MOST_RULES:
        cause = f"`rules` must be a list of at most {MOST_RULES}."
        raise _fault(listed, cause, "Begin each rule with `- id:`.")
    rules: dict[str, Rule] = {}
    for node in listed.value:
        rule = _rule(node)
        if rules.setdefault(rule.id, rule) is not rule:
            raise _fault(node, f"Two rules have the id {_quoted(rule.id)}.", "Rename one.")
    return list(rules.values())


def _rule(node: Any) -> Rule:
    given = _mapping(node, "A rule", _KEYS)
    checks = [Check(key) for key in given if key in tuple(Check)]
    if len(checks) != 1:
        place = given[checks[1]] if checks else node
        raise _fault(place, "A rule checks one thing.", f"Give it one of: {', '.join(Check)}.")
    for key in ("id", "why"):
        if key not in given:
            raise _fault(node, f"This rule has no `{key}`.", "Add it.")
    texts = {k: _text(given[k], k) for k in ("id", "why", "severity", "decision") if k in given}
    texts["severity"] = texts.get("severity", "error").lower()
    if texts["severity"] not in ("error", "warn"):
        raise _fault(given["severity"], "`severity` is not known.", "Use error or warn.")
    if "decision" in texts and not _ROW_ID.fullmatch(texts["decision"]):
        cause = "`decision` is not a row's id."
        raise _fault(given["decision"], cause, "Take one from `becki list`, or leave it out.")
    [check] = checks
    items = _texts(given[check], check)
    if check == Check.LAYERS:
        items = [item.removeprefix("./").removesuffix("/**").strip("/") for item in items]
        if not len(set(items)) == len(items) > 1 or not all(map(_is_layer, items)):
            cause = "`layers` needs two or more different folders, without `*` or `..`."
            raise _fault(given[check], cause, "List them from the top down.")
    within, excepted = (_texts(given[key], key) if key in given else [] for key in ("in", "except"))
    return Rule(check=check, items=items, within=within, excepted=excepted, **texts)


def _is_layer(folder: str) -> bool:
    return "*" not in folder and {"", ".", ".."}.isdisjoint(folder.split("/"))


def _mapping(node: Any, what: str, keys: Sequence[str]) -> dict[str, Any]:
    known = f"Use only: {', '.join(keys)}."
    if node.id != "mapping":
        raise _fault(node, f"{what} must be keys with values.", known)
    given: dict[str, Any] = {}
    for key, value in node.value:
        name = key.value if key.id == "scalar" else "?"
        if name not in keys:
            raise _fault(key, f"There is no key {_quoted(name)}.", known)
        if name in given:
            raise _fault(key, f"`{name}` is given twice.", "Keep one.")
        given[name] = value
    return given


def _text(node: Any, key: str) -> str:
    """As written: a package may be called `no` or `1.10`."""
    if node.id != "scalar" or node.tag == _NULL or not node.value.strip():
        raise _fault(node, f"`{key}` needs text here.", "Write it, in quotes if it holds a colon.")
    most = limits.ENTRY_CHARACTERS if key == "why" else limits.NAME_CHARACTERS
    if len(node.value) > most:
        raise _fault(node, f"`{key}` is over the limit of {most:,} characters.", "Shorten it.")
    return str(node.value).strip().encode(errors="replace").decode()


def _texts(node: Any, key: str) -> list[str]:
    nodes = node.value if node.id == "sequence" else [node]
    if not 0 < len(nodes) <= _MOST_ITEMS:
        raise _fault(node, f"`{key}` needs from 1 to {_MOST_ITEMS} items.", "Correct the list.")
    texts = [_text(own, key) for own in nodes]
    is_pattern = key in (Check.PATHS, "in", "except")
    # Taken for one item, several would match nothing, and the rule would never fire.
    between = r",\s" if is_pattern or key == Check.LAYERS else r"[,\s]"
    for own, text in zip(nodes, texts, strict=True):
        if re.search(between, text):
            raise _fault(own, f"{_quoted(text)} is not one name.", "Write a list as [a, b].")
        if key == Check.DEPENDENCIES and _WITH_VERSION.search(text):
            raise _fault(own, f"{_quoted(text)} has a version.", "Give the name alone.")
    return [*map(_pattern, nodes, texts)] if is_pattern else texts


def _pattern(node: Any, text: str) -> str:
    """In `.gitignore`, `./a` matches nothing."""
    pattern = "*" if text in (".", "./") else re.sub(r"\A(!?)\./", r"\1/", text)
    try:
        compile_paths([pattern])
    except InvalidInputError as error:
        raise _fault(node, error.cause, error.next_step) from None
    return pattern


def _quoted(text: str) -> str:
    return f"`{blank_secrets(text[:2_000])[:60]}`"
