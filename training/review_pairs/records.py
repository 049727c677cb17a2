"""Reads decision records, and their "superseded by" links, from clones of other projects."""

import re
import subprocess
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

_NUMBERED = re.compile(r"(?:adr[-_]?)?(\d{1,4})[-_.][^/]*(?:md|erb)\Z", re.IGNORECASE)
_LINK = re.compile(
    r"(?:super[sc]eded|replaced|obsoleted)[\W_]{1,6}(?:by|with|in|\[)[^\d\n]{0,30}(\d{1,4})\b",
    re.IGNORECASE,
)
_LINK_BACK = re.compile(
    r"^[\W_]{0,6}(?:super[sc]edes|replaces)[^\d\n]{0,16}(\d{1,4})\b", re.IGNORECASE | re.MULTILINE
)
_DATE = re.compile(r"date\W{1,8}(20\d\d-[01]\d-[0-3]\d)", re.IGNORECASE)
_NOT_PROSE = re.compile(
    r"\A---.*?\n---|```.*?```|<!--.*?-->|\]\([^)]*\)|https?://\S+|^\|[^\n]*|[*`\[\]]",
    re.DOTALL | re.MULTILINE,
)
_GIVES_IT_AWAY = re.compile(r"super[sc]ed|\badr\W?\d|\b0\d{2,3}\b|status\W", re.IGNORECASE)
_STATUS_CHARACTERS = 900
_SECTION_CHARACTERS = 450


@dataclass(frozen=True)
class Record:
    number: int
    title: str
    text: str
    occurred_at: datetime
    superseded_by: frozenset[int]
    supersedes: frozenset[int]


def folders() -> dict[str, str]:
    """Where each project keeps its records."""
    return dict(_table("repositories"))


def read_project(clones: Path, name: str) -> list[Record]:
    """With the successors that it does not link to."""
    more = {int(old): {int(new)} for own, old, new in _table("unlinked") if own == name}
    return [
        replace(own, superseded_by=own.superseded_by.union(more.get(own.number, ())))
        for own in _read_records(clones / name, folders()[name])
    ]


def _table(name: str) -> list[list[str]]:
    text = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines()]


def _read_records(clone: Path, folder: str) -> list[Record]:
    """Oldest first."""
    found = {}
    for path in _git(clone, "ls-tree", "-r", "--name-only", "HEAD", f"{folder}/").splitlines():
        if (name := _NUMBERED.match(Path(path).name)) and "template" not in path.lower():
            record = _record(clone, path, int(name[1]))
            if record.title and record.text:
                found[record.number] = record
    return sorted(found.values(), key=lambda record: (record.occurred_at, record.number))


def _record(clone: Path, path: str, number: int) -> Record:
    whole = _git(clone, "show", f"HEAD:{path}")
    head = whole[:_STATUS_CHARACTERS]
    title = re.search(r"^(?:# |title: )\W*(?:adr)?[\W\d]*(.*)", whole, re.MULTILINE | re.IGNORECASE)
    sections = re.split(r"^#{1,2} (.*)\n", _NOT_PROSE.sub("", whole), flags=re.MULTILINE)
    headed = list(zip(sections[1::2], sections[2::2], strict=True))
    text = " ".join(
        _excerpt(next((body for name, body in headed if re.match(wanted, name.lower())), ""))
        for wanted in (r"\W*(context|problem|background)", r"\W*decision(?! driver)")
    )
    if stated := _DATE.search(head):
        day = stated[1]
    else:
        day = _git(clone, "log", "--format=%as", "--", path).split()[-1]
    return Record(
        number,
        title[1].strip() if title else "",
        text.strip(),
        datetime.fromisoformat(day).replace(tzinfo=UTC),
        frozenset(map(int, _LINK.findall(head))),
        frozenset(map(int, _LINK_BACK.findall(head))),
    )


def _excerpt(section: str) -> str:
    sentences = re.split(r"(?<=[.!?:]) ", " ".join(section.replace("#", "").split()))
    kept = " ".join(sentence for sentence in sentences if not _GIVES_IT_AWAY.search(sentence))
    return kept[:_SECTION_CHARACTERS]


def _git(clone: Path, *arguments: str) -> str:
    done = subprocess.run(["git", "-C", str(clone), *arguments], capture_output=True, check=True)
    return done.stdout.decode("utf-8", "replace")
