"""Which definition each line of a file belongs to."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

from becki_core.sources.code.definitions import Definition, Describe, is_import, is_preamble
from becki_core.sources.code.parsing import parse
from becki_core.sources.code.windows import Stretch

if TYPE_CHECKING:
    from tree_sitter import Node

# Deeper definitions stay in the one around them.
_DEEPEST = 12
_LICENCE = re.compile(rb"copyright|spdx-license|licensed under", re.IGNORECASE)


def outline(path: str, lines: list[str]) -> list[Stretch]:
    """In order and without overlap. Imports and a licence header belong to none."""
    encoded = [line.encode() for line in lines]
    parsed = parse(path, b"\n".join(encoded))
    if parsed is None:
        return [Stretch(0, len(lines))]
    root, describe = parsed
    owners = _Owners(encoded, describe)
    owners.assign(root.named_children, None, 0, 0)
    stretches, start = [], 0
    for owner, run in groupby(owners.of_line):
        end = start + len(list(run))
        if owner:
            stretches.append(Stretch(start, end, owner.title))
        start = end
    return stretches


class _Owners:
    """Gives each line to the innermost definition around it."""

    def __init__(self, lines: list[bytes], describe: Describe) -> None:
        self._offsets = list(accumulate((len(line) + 1 for line in lines), initial=0))
        self._describe = describe
        self.of_line: list[Stretch | None] = [Stretch(0, len(lines))] * len(lines)

    def assign(self, nodes: Sequence["Node"], outer: str | None, free: int, depth: int) -> None:
        """`free` is the first line that no earlier code stands on."""
        preamble: list[Node] = []
        for node in nodes:
            start, end = self._lines(node)
            if preamble and self._is_apart(preamble[-1], start):
                self._drop_licence(preamble)
                preamble = []
            if is_preamble(node):
                if start >= free:
                    preamble.append(node)
                continue
            first = self._lines(preamble[0])[0] if preamble else start
            if is_import(node):
                self._give(max(start, free), end, None)
                self._drop_licence(preamble)
            elif definition := self._describe(node):
                self._enter(definition, Stretch(max(first, free), end, outer), start, depth)
            elif self.of_line[start] is None:
                # It shares its line with an import.
                self._give(start, end, Stretch(start, end, outer))
            free, preamble = max(free, end), []

    def _enter(self, definition: Definition, stretch: Stretch, head: int, depth: int) -> None:
        title = stretch.title
        if definition.name:
            title = definition.joint.join(filter(None, (title, definition.name)))
            self._give(stretch.start, stretch.end, stretch._replace(title=title))
        if depth < _DEEPEST:
            free = head + 1 if definition.name else stretch.start
            self.assign(definition.members, title, free, depth + 1)

    def _is_apart(self, preamble: "Node", start: int) -> bool:
        """A blank line parts a comment from what follows, and does not part an attribute."""
        return "comment" in preamble.type and self._lines(preamble)[1] < start

    def _drop_licence(self, comments: Sequence["Node"]) -> None:
        is_header = comments and self._lines(comments[0])[0] <= 1
        if is_header and any(_LICENCE.search(comment.text or b"") for comment in comments):
            self._give(self._lines(comments[0])[0], self._lines(comments[-1])[1], None)

    def _give(self, start: int, end: int, owner: Stretch | None) -> None:
        self.of_line[start:end] = [owner] * (end - start)

    def _lines(self, node: "Node") -> tuple[int, int]:
        start = bisect_right(self._offsets, node.start_byte) - 1
        return start, max(bisect_right(self._offsets, node.end_byte - 1), start + 1)
