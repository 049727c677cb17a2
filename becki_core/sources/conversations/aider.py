"""Aider's history: Markdown in which `#### ` is the user, `> ` a tool, and the rest the assistant.

The assistant may write headings and quotations too. Aider ends its own lines with two spaces, which
settles it unless an editor has trimmed them.
"""

import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from pathlib import Path

from becki_core.model.kinds import ASSISTANT, USER
from becki_core.sources.conversations.conversation import Conversation
from becki_core.sources.conversations.fields import moment

TOOL = "aider"
OPENING = "# aider chat started at "

_OUTPUT = "output"
_PROMPT_COMMANDS = ("/ask", "/code", "/architect", "/context")


def read_history(lines: Iterable[str], folder: Path) -> Iterator[Conversation]:
    """One for each run that has a line in it."""
    run: list[str] = []
    started_at = None
    for line in lines:
        if line.startswith(OPENING) and (next_start := moment(line.removeprefix(OPENING))):
            if started_at and any(map(str.strip, run)):
                # No turn has a time, but none can be later than this.
                yield _conversation(run, folder, started_at, max(started_at, next_start))
            run, started_at = [], next_start
        else:
            run.append(line.rstrip("\r\n"))
    if started_at and any(map(str.strip, run)):
        yield _conversation(run, folder, started_at, None)


def _conversation(
    lines: list[str], folder: Path, started_at: datetime, ended_by: datetime | None
) -> Conversation:
    own = Conversation(TOOL, folders=[str(folder)], started_at=started_at, updated_at=ended_by)
    for speaker, block in groupby(_attributed(lines), lambda pair: pair[0]):
        text = "\n".join(line for _, line in block).strip()
        if speaker == USER:
            own.add(USER, _prompt(text))
        elif speaker == ASSISTANT and (own.turns or own.is_off_record):
            own.add(ASSISTANT, text)
    # Runs in two repositories may start in the same second.
    first = own.turns[0].text.partition("\n")[0] if own.turns else ""
    own.id = f"{started_at:%Y%m%dT%H%M%S}-{zlib.crc32(first.encode(errors='replace')):08x}"
    return own


def _attributed(lines: list[str]) -> Iterator[tuple[str, str]]:
    has_marks = any(line.startswith("#### ") and line.endswith("  ") for line in lines)
    speaker, last, is_code, has_headings = _OUTPUT, "", False, False
    for line in lines:
        is_prompt, is_output = line.startswith("#### "), line == ">" or line.startswith("> ")
        if has_marks:
            is_prompt &= line.endswith("  ")
            # Output of several lines has the sign on the first alone.
            is_continued = speaker == _OUTPUT and bool(line) and not is_prompt
            is_output = is_continued or (
                is_output and (line.endswith("  ") or speaker != ASSISTANT)
            )
        elif is_code or (is_prompt and speaker == ASSISTANT and (has_headings or last[-1:] == ":")):
            has_headings |= is_prompt and not is_code
            is_prompt = is_output = False
        if is_prompt or is_output:
            speaker, last, has_headings = USER if is_prompt else _OUTPUT, "", False
            yield speaker, line.removeprefix("#### ").rstrip()
        else:
            speaker = ASSISTANT if line or speaker == ASSISTANT else ""
            is_code ^= line.startswith("```")
            last = line.rstrip() or last
            yield ASSISTANT, line


def _prompt(text: str) -> str:
    command, _, rest = text.partition(" ")
    if command in _PROMPT_COMMANDS:
        return rest
    is_command = command.startswith("!") or (command[:1] == "/" and "/" not in command[1:])
    return "" if is_command or text == "<blank>" else text
