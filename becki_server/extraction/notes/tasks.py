"""A note's check boxes as open loops."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from datetime import date

from becki_core.model.kinds import Kind
from becki_core.model.limits import NAME_CHARACTERS
from becki_core.model.note_names import CODE_SPAN, tags_in
from becki_server.extraction.notes.finding import NoteFinding
from becki_server.extraction.notes.lines import BULLET, Line, plain
from becki_server.vault.tombstones import FORGOTTEN

_LONGEST_TASK = 2_000
_ITEM = re.compile(rf"{BULLET}(?:\[(?P<mark>.)\](?:[ \t]++|\Z))?")
_DONE_MARKS, _OPEN_MARKS = "xX-", " /"
_NEW_BLOCK = re.compile(rf"{BULLET}|[-*+]\Z|\||\[!")
# What the Tasks and Dataview plugins add to a task, and rewrite when it is ticked or put off.
_FIELD = re.compile(
    r"[📅📆🗓⏳⌛🛫➕✅❌]\ufe0f? ?(?:\[\[)?\d{4}-\d\d-\d\d(?:\]\])?"
    r"|[🔺⏫🔼🔽⏬]\ufe0f?|🔁\ufe0f? ?every[\w ,]*+|[🆔⛔🏁]\ufe0f? ?[\w,-]++(?![ ][a-zA-Z])"
    r"|[\[(][\w -]{1,30}::(?:[^\[\]()]|\[\[[^\[\]]*+\]\])*+[\])]"
    r"|\b(?:due|completion|scheduled):: ?\S*+|@\{[\d-]++\}|(?<= )\^[\w-]++\Z"
)
_DUE = re.compile(r"(?:[📅📆🗓]\ufe0f?|\bdue::|@\{) *+(?:\[\[)?(\d{4}-\d\d-\d\d)", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r".*(?:\{\{|<%).*|(?:<[^<>:]*+>|\{[^{}]*+\}|\[[^\[\]]*+\])\W*+"
    r"|\W*+(?:(?:(?:first|second|third|new|example|sample) )?"
    r"(?:(?:sub-?)?task|to-?do|(?:action )?item|step|action)(?: \w| \d++)?|tb[acd]|x{3,})?[\W_]*+",
    re.IGNORECASE,
)

# A procedure's boxes are there to be ticked by whoever follows it, every time.
_PROCEDURE_FILE = re.compile(
    r"(?:^|/)(?:contribut(?:ing|e|ion)|releasing|maintain(?:ing|ers)|reviewing|agents|claude|skill"
    r"|security|install(?:ation)?|(?:run|play|hand)books?|checklists|guides|tutorials?|sops?)(?:/|$)"
)
_PROCEDURE = re.compile(
    r"\b(?:(?:releas\w++|review\w*+|pr|request|merge|deploy\w*+|qa|test\w*+|security|quality"
    r"|[a-z]{2,3}boarding|submission|verification|validation|accessibility|contribut\w++) "
    r"(?:check ?list|process|steps)"
    r"|(?:run|play)book|procedure|template|guidelines|tutorial|prerequisites"
    r"|definition of (?:done|ready)|(?:acceptance|success|exit) criteria"
    r"|before (?:you|submitting|merging|releasing|opening|committing))\b"
    r"|^\W*+(?:check ?list\W*+$|how to\b)|\bguide$"
)
_INSTRUCTION = re.compile(
    r"\b(?:(?:make sure|ensure|verify|confirm|check) (?:that|you|your|the following)"
    r"|(?:copy|use|follow|complete) (?:this|these|the following) (?:check ?list|steps|template))\b"
)
_DOCUMENTATION = re.compile(r"(?:^|/)(?:docs?|documentation)/")
_DOCUMENTED_PROCEDURE = re.compile(r"\b(?:check ?lists?|releas(?:e|ing)$|process|setup|steps)\b")
_OWN_LIST = re.compile(
    r"\W*+(?:to ?dos?|tasks|action items|actions|follow ?ups?|backlog|roadmap|open questions)\W*+"
)


def find_tasks(
    path: str, title: str | None, passages: Sequence[str], lines: list[Line]
) -> list[NoteFinding]:
    """One finding for each wording. It is open while any task so worded is."""
    found: dict[str, NoteFinding] = {}
    for task in _tasks(path, title, passages, lines):
        if task.quote not in found or (found[task.quote].is_done and not task.is_done):
            found[task.quote] = task
    return list(found.values())


def _tasks(
    path: str, title: str | None, passages: Sequence[str], lines: list[Line]
) -> Iterator[NoteFinding]:
    name = posixpath.splitext(path)[0].casefold()
    if _PROCEDURE_FILE.search(name):
        return
    in_docs = _DOCUMENTATION.search(name) is not None
    is_procedure = any(_names_procedure(label, in_docs) for label in (*name.split("/")[-1:], title))
    # Each with its level, its text and whether a procedure is under it.
    headings = [(0, title or "", is_procedure)]
    parents: list[Line] = []
    follows_instruction = False
    for number, line in enumerate(lines):
        if line.level:
            headings = [outer for outer in headings if outer[0] < line.level]
            inherited = headings[-1][2] and not _OWN_LIST.fullmatch(_words(line.text))
            headings.append(
                (line.level, line.text, inherited or _names_procedure(line.text, in_docs))
            )
            parents, follows_instruction = [], False
        elif item := _ITEM.match(line.text):
            parents = [parent for parent in parents[:16] if parent.indent < line.indent]
            mark = item["mark"]
            if mark and mark in _DONE_MARKS + _OPEN_MARKS:
                text = passages[line.position][line.start + item.end() : _end(lines, number)]
                label = _title(title, parents[-1].text if parents else headings[-1][1])
                task = _task(line.position, text, label, is_done=mark in _DONE_MARKS)
                # A date makes it somebody's own.
                if task and (task.due or not (headings[-1][2] or follows_instruction)):
                    yield task
            parents.append(line._replace(text=line.text[item.end() :]))
        elif line.text and not line.indent:
            parents, follows_instruction = [], _introduces_procedure(line.text)


def _words(label: str) -> str:
    return re.sub(r"[\s_-]++", " ", label[:NAME_CHARACTERS].casefold())


def _names_procedure(label: str | None, in_docs: bool) -> bool:
    words = _words(label or "")
    return bool(_PROCEDURE.search(words) or (in_docs and _DOCUMENTED_PROCEDURE.search(words)))


def _introduces_procedure(text: str) -> bool:
    if not text.rstrip("*_").endswith(":") and not (text.startswith("**") and text.endswith("**")):
        return False
    return bool(_INSTRUCTION.search(_words(text))) or _names_procedure(text, in_docs=False)


def _end(lines: list[Line], first: int) -> int:
    """Where the task on that line ends. A line further in carries on a sentence that wraps."""
    last = lines[first]
    for number in range(first + 1, len(lines)):
        line = lines[number]
        wraps = line.indent > lines[first].indent or line.text[:1].islower()
        if not line.text or line.level or not wraps or _NEW_BLOCK.match(line.text):
            break
        last = line
    return last.start + len(last.text)


def _task(position: int, text: str, title: str | None, is_done: bool) -> NoteFinding | None:
    if FORGOTTEN in text:
        return None
    text = text[:_LONGEST_TASK]
    pieces = [piece.strip() for piece in _FIELD.split(text)]
    quote = next(filter(None, pieces), "")
    if quote.startswith("~~") and quote.endswith("~~"):
        quote, is_done = quote.strip("~ "), True
    content = plain(re.sub(r"\n[ \t>]*+", " ", " ".join(pieces)))
    if not quote or _PLACEHOLDER.fullmatch(CODE_SPAN.sub("code", content)):
        return None
    return NoteFinding(
        position,
        Kind.OPEN_LOOP,
        quote,
        content,
        title,
        due=_due(text),
        is_done=is_done,
        tags=tags_in(text),
    )


def _title(note: str | None, above: str) -> str | None:
    above = plain(_FIELD.sub("", above[:NAME_CHARACTERS])).rstrip(":")
    if _OWN_LIST.fullmatch(_words(above)):
        above = ""
    labels = dict.fromkeys(label for label in (note, above) if label and FORGOTTEN not in label)
    return " > ".join(labels)[:NAME_CHARACTERS] or None


def _due(text: str) -> date | None:
    try:
        return date.fromisoformat(due[1]) if (due := _DUE.search(text)) else None
    except ValueError:
        return None
