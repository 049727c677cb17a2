"""Which rules a change newly breaks.

Each rule is applied to both sides, and a breach counts only if it was not there before: neither in
that file, nor in another that the change takes it out of.
"""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from becki_core.model.guard.changes import Change, Piece
from becki_core.model.guard.dependencies import Dependency, find_dependencies, normalised
from becki_core.model.guard.imports import Import, find_imports, segments
from becki_core.model.guard.layers import imported_layer, layer_of
from becki_core.model.guard.rule_file import Check, Rule
from becki_core.model.rules import compile_paths


class Violation(TypedDict):
    rule: str
    severity: str
    path: str
    line: int
    message: str
    decision: NotRequired[str]
    # The row that stands today in the place of `decision`.
    superseded_by: NotRequired[str]


class _Breach(NamedTuple):
    # What is the same if it only moves.
    key: str
    line: int
    deed: str


class _Side:
    """A file before or after. It is read once, and only if a rule asks."""

    def __init__(self, change: Change, path: str | None, pieces: Sequence[Piece]) -> None:
        self.change, self.path, self.pieces = change, path or "", pieces

    @cached_property
    def imports(self) -> list[Import]:
        once = {tuple(own.names): own for own in [*find_imports(self.path, self.pieces)][::-1]}
        return sorted(once.values())

    @cached_property
    def dependencies(self) -> list[Dependency]:
        return list(find_dependencies(self.path, self.pieces))


def find_violations(rules: Sequence[Rule], changes: Sequence[Change]) -> list[Violation]:
    sides = [
        (_Side(own, own.old_path, own.before), _Side(own, own.new_path, own.after))
        for own in changes
    ]
    found = [violation for rule in rules for violation in _introduced(rule, sides)]
    return sorted(found, key=lambda own: (own["path"], own["line"]))


def _introduced(rule: Rule, sides: Sequence[tuple[_Side, _Side]]) -> Iterator[Violation]:
    breaches_in = _checker(rule)
    taken_out: Counter[str] = Counter()
    put_in: list[tuple[str, _Breach]] = []
    for old, new in sides:
        before, after = breaches_in(old), breaches_in(new)
        if rule.check == Check.PATHS and before and after:
            continue
        taken_out.update(before.keys() - after.keys())
        put_in += [(new.path, breach) for key, breach in after.items() if key not in before]
    for path, breach in put_in:
        taken_out[breach.key] -= 1
        if taken_out[breach.key] < 0:
            message = f"{breach.deed} {rule.why}"
            violation = Violation(
                rule=rule.id, severity=rule.severity, path=path, line=breach.line, message=message
            )
            if rule.decision:
                violation["decision"] = rule.decision
            yield violation


def _checker(rule: Rule) -> Callable[[_Side], dict[str, _Breach]]:
    scopes = [rule.within] * bool(rule.within) + [rule.items] * (rule.check == Check.PATHS)
    wanted = [compile_paths(own) for own in scopes]
    excepted = compile_paths(rule.excepted) if rule.excepted else None

    def breaches_in(side: _Side) -> dict[str, _Breach]:
        first: dict[str, _Breach] = {}
        is_excepted = not side.path or (excepted and excepted.match_file(side.path))
        if not is_excepted and all(own.match_file(side.path) for own in wanted):
            for breach in _CHECKS[rule.check](rule.items, side):
                first.setdefault(breach.key, breach)
        return first

    return breaches_in


def _imports(forbidden: list[str], side: _Side) -> Iterator[_Breach]:
    if not side.imports:
        return
    language = side.imports[0].language
    patterns = [segments(own.removeprefix("node:"), language) for own in forbidden]
    for imported in side.imports:
        for name in imported.places or imported.names:
            parts = segments(name, language)
            # A relative import is known by its path, in which a module's name may start lower down.
            starts = range(len(parts) - 1) if imported.places else [0]
            candidates = [own for own in patterns if len(own) > bool(imported.places)]
            if any(_starts(parts[start:], own) for start in starts for own in candidates):
                yield _Breach(name, imported.line, f"It imports {name}.")
                break


def _starts(parts: list[str], pattern: list[str]) -> bool:
    return len(parts) >= len(pattern) and all(map(fnmatchcase, parts, pattern))


def _layers(layers: list[str], side: _Side) -> Iterator[_Breach]:
    if (own := layer_of(side.path, layers)) is None:
        return
    for imported in side.imports:
        reached = imported_layer(imported, layers, side.change.go_module)
        if reached and reached[0] < own:
            upper = layers[reached[0]]
            # The same for a relative import and an absolute one.
            key = f"{upper} {segments(reached[1], imported.language)[-1]}"
            yield _Breach(key, imported.line, f"{layers[own]} imports {upper}, a layer above it.")


def _dependencies(forbidden: list[str], side: _Side) -> Iterator[_Breach]:
    for line, ecosystem, name in side.dependencies:
        names = (name, name.partition(":")[2]) if ecosystem == "maven" else (name,)
        if any(fnmatchcase(own, normalised(one, ecosystem)) for own in names for one in forbidden):
            yield _Breach(name, line, f"It adds the dependency {name}.")


def _paths(_forbidden: list[str], side: _Side) -> Iterator[_Breach]:
    yield _Breach(posixpath.basename(side.path), 1, "No file may be added here.")


_CHECKS = {
    Check.IMPORTS: _imports,
    Check.LAYERS: _layers,
    Check.DEPENDENCIES: _dependencies,
    Check.PATHS: _paths,
}
