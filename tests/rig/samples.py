"""A small, clean file of each format that Becki reads, with the reader that takes it."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from becki_core.client.guard import rules_in
from becki_core.connect import rules
from becki_core.connect.editing.document import Document
from becki_core.connect.editing.files import read_text, refusal
from becki_core.connect.editing.journal import Trace
from becki_core.connect.own_skills.finding import find_skills
from becki_core.model.errors import BeckiError
from becki_core.model.guard.changes import Piece
from becki_core.model.guard.dependencies import find_dependencies
from becki_core.model.guard.diffs import read_diff
from becki_core.model.guard.imports import find_imports
from becki_core.model.own_output import RULES, marked
from becki_core.model.settings import _read_config
from becki_core.model.text import decode_text
from becki_core.sources.code import read_code
from becki_core.sources.conversations import ConversationFile
from becki_core.sources.exports import read_export
from becki_core.sources.meetings import read_transcript
from becki_core.sources.notes import read_note
from becki_server.extraction.notes import find_in_note
from becki_tui.commands import pages
from tests.rig.transcripts import GEMINI_HEAD, chatgpt, claude, codex

MOMENT = "2026-03-02T10:15:00Z"
NOW = datetime(2026, 3, 2, 10, 15, tzinfo=UTC)
# Each sample has this word where its writer's own text goes.
SLOT = "crates"
SAID = f"Zoë counts the {SLOT} of van № by Friday."


class Sample(NamedTuple):
    name: str
    reader: Callable[[Path], object]
    head: str
    # It may be repeated. Each `№` is the number of the repeat.
    body: str
    tail: str = ""

    def text(self, repeats=2):
        bodies = (self.body.replace("№", str(number)) for number in islice(count(1), repeats))
        return self.head + "".join(bodies) + self.tail

    def read(self, folder, raw):
        (folder / self.name).write_bytes(raw)
        return self.reader(folder / self.name)


def _note(path):
    note = read_note(path.name, decode_text(path.read_bytes()), NOW)
    return note, find_in_note(note.ref, note.title, [own.text for own in note.passages])


def _code(path):
    raw = path.read_bytes()
    return read_code(path.name, raw, NOW), list(find_imports(path.name, [Piece(decode_text(raw))]))


def _manifest(path):
    return list(find_dependencies(path.name, [Piece(decode_text(path.read_bytes()))]))


def _diff(path):
    return read_diff(decode_text(path.read_bytes()))


def _talk(path):
    return [(own.ref, turn) for own in ConversationFile(path).read() for turn in own.all_turns()]


def _meeting(path):
    transcript = read_transcript(path)
    return transcript and (transcript.meeting_id, transcript.title, transcript.turns)


def _export(path):
    return list(read_export(path).records())


def _skill(path):
    [found] = find_skills(str(path))
    if isinstance(found.outcome, BeckiError):
        raise found.outcome
    return found.outcome


def _client_settings(path):
    """With Becki's entry put in, as connecting a tool does."""
    try:
        document = Document(path.suffix[1:], read_text(path), Trace())
        document.put(("servers", "becki"), {"command": "becki-mcp"})
    except (ValueError, RecursionError) as error:
        raise refusal(path, error) from None
    return document.data


def _client_rules(path):
    try:
        return rules._put(read_text(path), RULES, marked(RULES, "Ask.")).replace("\r\n", "\n")
    except ValueError as error:
        raise refusal(path, error) from None


def _lines(*records):
    return "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in records)


def _listed(name, reader, record, head="[\n", tail="]\n"):
    item = _lines(record).rstrip()
    return Sample(name, reader, f"{head}{item.replace('№', '0')}", f",\n{item}", f"\n{tail}")


_RECORD = f"""\
# Van №

## Status

Accepted

## Context

{SAID} See [[Depot|the depot]] and [the plan](plan.md). #vans

## Decision

We will use `Postgres`, because it is one store fewer.

- [ ] Load van № 📅 2026-03-06
- [x] Book van №

```sh
make load
```

"""
_TIMES = {"occurred_at": MOMENT, "stored_at": MOMENT}
_SAMPLES = [
    Sample("config.toml", _read_config, "# Zoë's\nport = 8123\n", f'name_№ = "{SLOT}"\n'),
    Sample("note.md", _note, f"---\ntags: [{SLOT}, vans]\ndate: 2026-03-02\n---\n", _RECORD),
    Sample(
        "SKILL.md",
        _skill,
        "---\nname: load\ndescription: When Zoë loads a van.\n---\n",
        f"{SAID}\n",
    ),
    Sample(
        "decisions.yaml",
        rules_in,
        "version: 1\nrules:\n",
        f"  - id: rule-№\n    forbid_imports: [requests, urllib3]\n    why: {SAID}\n",
    ),
    Sample(
        "change.diff",
        _diff,
        "",
        "diff --git a/van№.py b/van№.py\n--- a/van№.py\n+++ b/van№.py\n"
        f"@@ -1,2 +1,2 @@\n # Zoë\n-import vans\n+import {SLOT}\n",
    ),
    _listed(
        "export.json",
        _export,
        {"id": "e_№", "kind": "fact", "status": "current", "content": SAID, **_TIMES},
        '{"format": "becki-export", "version": 1, "entries": [\n',
        "]}\n",
    ),
    Sample(
        "client.json",
        _client_settings,
        '{\n  "servers": {\n',
        f'    "tool№": {{"command": "{SLOT}", "args": ["Zoë"]}},\n',
        '    "last": {}\n  }\n}\n',
    ),
    Sample(
        "client.jsonc",
        _client_settings,
        '{\n  "servers": {\n',
        f'    // Zoë\n    "tool№": {{"command": "van"}}, /* {SLOT} */\n',
        "  },\n}\n",
    ),
    Sample("client.toml", _client_settings, "", f'[servers.tool№] # Zoë\ncommand = "{SLOT}"\n\n'),
    Sample("client.yaml", _client_settings, "servers:\n", f"  tool№: # Zoë\n    run: {SLOT}\n"),
    Sample("client.md", _client_rules, f"{marked(RULES, 'Old.')}\n\n", f"{SAID}\n"),
    Sample("page.md", pages._read, "# Vans\n", f"\n{SAID} See [[Depot]].\n"),
    # Code
    Sample("van.py", _code, "import os\n", f"\n\ndef load_№():\n    # Zoë\n    return {SLOT}\n"),
    Sample(
        "van.ts",
        _code,
        'import a from "a";\n',
        f"\nconst load№ = () => {{\n  {SLOT}; // Zoë\n}};\n",
    ),
    Sample(
        "van.go",
        _code,
        'package van\n\nimport "os"\n',
        f"\nfunc Load№() {{\n\t{SLOT}() // Zoë\n}}\n",
    ),
    Sample("van.rs", _code, "use std::{fs, io};\n", f"\nfn load_№() {{\n    {SLOT} // Zoë\n}}\n"),
    Sample(
        "Van.java",
        _code,
        "import java.util.List;\n\nclass Van {\n",
        f"  void load№() {{\n    {SLOT}(); // Zoë\n  }}\n",
        "}\n",
    ),
    Sample("van.rb", _code, 'require "json"\n', f"\ndef load_№\n  {SLOT} # Zoë\nend\n"),
    Sample("van.c", _code, "#include <stdio.h>\n", f"\nint load№() {{\n  {SLOT}(); // Zoë\n}}\n"),
    Sample("Van.cs", _code, "using System;\n", f"\nclass Van№ {{\n  int {SLOT}; // Zoë\n}}\n"),
    # Manifests
    Sample("requirements.txt", _manifest, "# Zoë\n", f"{SLOT}№>=1.0\n"),
    Sample(
        "pyproject.toml", _manifest, "[project]\ndependencies = [\n", f'  "{SLOT}№>=1",\n', "]\n"
    ),
    Sample("setup.cfg", _manifest, "[options]\ninstall_requires =\n", f"    {SLOT}№>=1\n"),
    Sample("setup.py", _manifest, "setup(install_requires=[\n", f'    "{SLOT}№>=1",\n', "])\n"),
    Sample(
        "package.json",
        _manifest,
        '{\n  "dependencies": {\n',
        f'    "{SLOT}№": "^1.0.0",\n',
        '    "last": "1"\n  }\n}\n',
    ),
    Sample("Cargo.toml", _manifest, "[dependencies]\n", f'{SLOT}№ = "1"\n'),
    Sample(
        "go.mod", _manifest, "module van\n\nrequire (\n", f"\tvan.example/{SLOT}№ v1.0.0\n", ")\n"
    ),
    Sample("Gemfile", _manifest, "# Zoë\n", f'gem "{SLOT}№"\n'),
    Sample(
        "pom.xml",
        _manifest,
        "<project>\n<dependencies>\n",
        f"<dependency><groupId>van</groupId><artifactId>{SLOT}№</artifactId></dependency>\n",
        "</dependencies>\n</project>\n",
    ),
    Sample("build.gradle", _manifest, "dependencies {\n", f'  api "van:{SLOT}№:1"\n', "}\n"),
    Sample(
        "van.csproj",
        _manifest,
        "<Project>\n",
        f'<PackageReference Include="{SLOT}№" Version="1" />\n',
        "</Project>\n",
    ),
    # Conversations
    Sample(
        "turns.jsonl",
        _talk,
        "",
        _lines({"source": "talk", "speaker": "Bob", "time": MOMENT, "text": SAID}),
    ),
    Sample(
        "claude-code.jsonl",
        _talk,
        _lines(claude("u", "Who counts?", at=MOMENT)),
        _lines(
            claude("u№", SAID, at=MOMENT, cwd="/van№"), claude("a№", "Yes.", "assistant", at=MOMENT)
        ),
    ),
    Sample(
        "codex.jsonl",
        _talk,
        _lines(codex("session_meta", MOMENT, id="c1")),
        _lines(codex("event_msg", MOMENT, type="user_message", message=SAID)),
    ),
    Sample(
        "gemini.jsonl",
        _talk,
        _lines(GEMINI_HEAD),
        _lines({"id": "m№", "timestamp": MOMENT, "type": "user", "content": SAID}),
    ),
    Sample(
        "copilot.jsonl",
        _talk,
        _lines({"type": "session.start", "data": {"sessionId": "p1"}}),
        _lines({"type": "user.message", "data": {"content": SAID}}),
    ),
    Sample("cursor.jsonl", _talk, "", _lines({"role": "user", "message": {"content": SAID}})),
    Sample(
        "aider.md",
        _talk,
        "# aider chat started at 2026-03-02 10:15:00\n\n",
        f"#### {SAID}  \n\nShe does.\n\n> Tokens: 12  \n\n",
    ),
    _listed("chatgpt.json", _talk, chatgpt("t№", SAID, "She does.")),
    _listed(
        "claude-ai.json",
        _talk,
        {"uuid": "k№", "chat_messages": [{"sender": "human", "text": SAID}]},
    ),
    _listed(
        "opencode.json",
        _talk,
        {"id": "p№", "session_id": "s", "message_id": "m", "data": {"type": "text", "text": SAID}},
        '{"session": [{"id": "s"}],\n'
        '"message": [{"id": "m", "session_id": "s", "data": {"role": "user"}}],\n"part": [\n',
        "]}\n",
    ),
    # Meetings
    Sample(
        "zoom.vtt", _meeting, "WEBVTT\n", f"\n№\n00:00:02.000 --> 00:00:05.000\nBob Li: {SAID}\n"
    ),
    Sample(
        "teams.vtt", _meeting, "WEBVTT\n", f"\n9f/№-0\n00:03.000 --> 00:05.000\n<v Bob>{SAID}</v>\n"
    ),
    Sample("subtitles.srt", _meeting, "", f"№\n00:00:01,000 --> 00:00:02,000\n{SAID}\n\n"),
    Sample("zoom.txt", _meeting, "", f"[Bob Li] 10:15:00\n{SAID}\n\n"),
    Sample(
        "otter.txt", _meeting, "", f"Bob Li  0:04\n{SAID}\n\n", "Transcribed by https://otter.ai\n"
    ),
    Sample(
        "meet.txt",
        _meeting,
        "Depot (2026-03-02 10:15 GMT+1) - Transcript\n00:00:00\n",
        f"Bob Li: {SAID}\nAnn Roe: Fine.\n",
        "Meeting ended after 00:05:09\n",
    ),
]
SAMPLES = {sample.name: sample for sample in _SAMPLES}
