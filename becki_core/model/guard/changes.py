"""A change to one file, as far as it is known: whole from git, or in hunks from a diff."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

# What a piece names, each after its offset in the text.
Found = Iterator[tuple[int, str]]


class Piece(NamedTuple):
    text: str
    first_line: int = 1
    # Else it may begin or end in the middle of anything.
    is_whole: bool = True

    def placed(self, found: Sequence[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        """Each offset in the text as a line of the file, in one pass."""
        line, reached = self.first_line, 0
        for offset, name in sorted(found):
            line += self.text.count("\n", reached, offset)
            reached = offset
            yield line, name


class Change(NamedTuple):
    # None for a new file.
    old_path: str | None
    # None for a deleted one.
    new_path: str | None
    # In a merge, what each parent had. A binary file has no pieces.
    before: Sequence[Piece] = ()
    after: Sequence[Piece] = ()
    # For Go, where it is known: the module's name, and the folder of its `go.mod`.
    go_module: tuple[str, str] | None = None

    @property
    def path(self) -> str:
        return self.new_path or self.old_path or ""
