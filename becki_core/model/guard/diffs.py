"""Reading a unified diff, from git or from `diff -u`."""

import re
from dataclasses import dataclass, field

from becki_core.model.errors import InvalidInputError
from becki_core.model.guard.changes import Change, Piece
from becki_core.model.text import decode_text

_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_HUNK = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@ ?(.*)")
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_TWO_NAMES = re.compile(rf"({_QUOTED}|\S++) ({_QUOTED}|\S++)")
# Git's own, and those of `diff.mnemonicPrefix`.
_PREFIX = re.compile(r"[abciwo12]/")
_MOVE = re.compile(r"(rename|copy) (from|to) (.+)")
_ESCAPED = bytes.maketrans(b"abfnrtv", b"\a\b\f\n\r\t\v")


@dataclass
class _File:
    old: str | None = None
    new: str | None = None
    is_named: bool = False
    before: list[Piece] = field(default_factory=list)
    after: list[Piece] = field(default_factory=list)

    def name(self, old: str | None, new: str | None) -> None:
        """Git's first line has both names even for a new file, and so shows what is a prefix."""
        self.old, self.new = (old and self.old, new and self.new) if self.is_named else (old, new)


def read_diff(diff: str) -> list[Change]:
    lines = _COLOUR.sub("", diff).replace("\r\n", "\n").split("\n")
    files: list[_File] = []
    at, awaits_names = 0, False
    while at < len(lines):
        line = lines[at]
        if line.startswith(("diff --cc ", "diff --combined ")):
            raise InvalidInputError(
                "`diff` is a merge's combined diff.", "Give the output of `git diff HEAD`."
            )
        if line.startswith("diff --git "):
            old, new = _git_names(line.removeprefix("diff --git "))
            files.append(_File(old, new, is_named=old == new))
            awaits_names = True
        elif _names_a_file(lines, at):
            if not awaits_names:
                files.append(_File())
            files[-1].name(*_unprefixed(line[4:], lines[at + 1][4:]))
            at, awaits_names = at + 1, False
        elif files and line.startswith("@@"):
            at, awaits_names = _read_hunk(lines, at, files[-1]) - 1, False
        elif awaits_names:
            _read_header(line, files[-1])
        at += 1
    if diff.strip() and not files:
        raise InvalidInputError(
            "`diff` is not a unified diff: it names no file.", "Give the output of `git diff`."
        )
    return [Change(own.old, own.new, own.before, own.after) for own in files if own.old or own.new]


def _names_a_file(lines: list[str], at: int) -> bool:
    return lines[at].startswith("--- ") and "".join(lines[at + 1 : at + 2]).startswith("+++ ")


def _read_header(line: str, file: _File) -> None:
    if line.startswith("new file mode"):
        file.old = None
    elif line.startswith("deleted file mode"):
        file.new = None
    elif move := _MOVE.fullmatch(line):
        file.is_named = True
        if move[2] == "to":
            file.new = unquoted_path(move[3])
        else:
            file.old = unquoted_path(move[3]) if move[1] == "rename" else None


def _read_hunk(lines: list[str], at: int, file: _File) -> int:
    """Returns where it ends. Agents write diffs by hand, so its counts may be wrong or missing."""
    header = _HUNK.match(lines[at]) or ("", "2", "0", "2", "0", "")
    old_count, new_count = int(header[2] or 1), int(header[4] or 1)
    old: list[str] = []
    new: list[str] = []
    at += 1
    while at < len(lines) and (mark := lines[at][:1]) in ("", " ", "+", "-", "\\"):
        is_counted = len(old) < old_count and len(new) < new_count
        is_before_hunk = "".join(lines[at + 2 : at + 3]).startswith("@@")
        if _names_a_file(lines, at) and (is_before_hunk or not is_counted):
            break
        if mark in ("", " ", "-"):
            old.append(lines[at][1:])
        if mark in ("", " ", "+"):
            new.append(lines[at][1:])
        at += 1
    for pieces, own, start, is_whole in (
        (file.before, old, int(header[1]), file.new is None),
        (file.after, new, int(header[3]), file.old is None),
    ):
        opening = [header[5]] if _opens(header[5], own) else []
        text = "\n".join([*opening, *own]).removeprefix("\ufeff")
        pieces.append(Piece(text, max(start, 1) - len(opening), is_whole))
    return at


def _opens(heading: str, lines: list[str]) -> bool:
    """Git heads a hunk with the last unindented line, which may open the list that it lies in."""
    first = next((line for line in lines if line.strip()), "")
    return heading.rstrip().endswith(("(", "[", "{", "=")) and first[:1].isspace()


def _git_names(names: str) -> tuple[str | None, str | None]:
    """With spaces in them the two are the same name, or else later lines say them again."""
    if two := _TWO_NAMES.fullmatch(names):
        return _unprefixed(two[1], two[2])
    return _unprefixed(names[: len(names) // 2], names[len(names) // 2 + 1 :])


def _unprefixed(*given: str) -> tuple[str | None, str | None]:
    names = [unquoted_path(own.partition("\t")[0].rstrip()) for own in given]
    real = [own for own in names if own != "/dev/null"]
    cut = 2 if names[0] != names[1] and all(map(_PREFIX.match, real)) else 0
    old, new = (own[cut:].removeprefix("./") if own in real else None for own in names)
    return old, new


def unquoted_path(name: str) -> str:
    """Git puts in quotes a path that has one, a backslash or a control character."""
    if not re.fullmatch(_QUOTED, name):
        return name
    raw = re.sub(
        rb"\\(?:([0-3][0-7]{2})|(.))",
        lambda own: bytes([int(own[1], 8)]) if own[1] else own[2].translate(_ESCAPED),
        name[1:-1].encode(errors="replace"),
    )
    return decode_text(raw)
