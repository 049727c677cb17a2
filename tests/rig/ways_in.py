"""Every way by which text reaches an installation, each planted with words of its own."""

import json
import random
import string
from contextlib import suppress
from urllib.parse import quote

import httpx2
import numpy as np
import pytest

from becki_core.client.local_server import local_token
from becki_core.meetings.folder import Track
from becki_core.meetings.speech.journal import Journal
from becki_core.meetings.speech.turns import make_turns
from becki_core.meetings.speech.voices import Windows
from becki_core.meetings.speech.words import Word
from becki_core.model.errors import BeckiError, SecretRefusedError
from becki_server.operations.catalogue import CONNECTOR_TOOLS, POST_ROUTES, TOOLS
from tests.rig import exports, transcripts
from tests.rig.fake_secrets import fake_secrets
from tests.rig.installation import call
from tests.rig.meetings import transcribed
from tests.rig.server import commit, file
from tests.rig.skills import packed, write_skill

# One is known by its capitals and the other by its underscore, so tidying a name hides either.
_KINDS = ("aws_key_id", "github")


class Plants:
    """By the name of their way in, so that a failure says which it was."""

    def __init__(self):
        self.secrets, self.markers, self.never_kept = {}, {}, {}

    def secret(self, way):
        own = {f"{way} ({kind})": fake_secrets(way)[kind][1] for kind in _KINDS}
        self.secrets |= own
        return " ".join(own.values())

    def marker(self, way):
        return self.markers.setdefault(way, _word(way))

    def passing(self, way):
        """For text that is only looked at."""
        return f"{self.never_kept.setdefault(way, _word(way))} {self.secret(way)}"

    def both(self, way):
        return f"{self.marker(way)} {self.secret(way)}"

    def decision(self, way):
        """It is inferred as one, with its marker as an entity."""
        return (
            f"We decided to use {self.marker(way)} instead of Redis, because it is cheaper."
            f" It signs in with {self.secret(way)} for now."
        )


def _word(way):
    return "".join(random.Random(way).choices(string.ascii_lowercase, k=14)).title()


class Rest:
    """The API with no client before it, so that the server's own screen is what holds."""

    def __init__(self, home):
        self._home, self._http = home, httpx2.Client(timeout=120, trust_env=False)

    def close(self):
        self._http.close()

    def get(self, route):
        return self._send("GET", route)

    def post(self, route, headers=None, /, **body):
        return self._send("POST", route, headers, body)

    def _send(self, method, route, headers=None, body=None):
        reply = self._http.request(
            method,
            f"{self._home.server.read()['url']}/api/v1/{route}",
            json=body,
            headers={"Authorization": f"Bearer {local_token(self._home)}", **(headers or {})},
        )
        if reply.is_error:
            raise BeckiError.from_json(reply.json()["error"])
        return reply.json()

    def call(self, tool, /, **arguments):
        return self.post(f"tools/becki_{tool}", **arguments)


def stated(rest, plants, route, fields, **base):
    """Each field is refused with a secret, and then all are stored with their markers."""
    marked = base | {field: plants.marker(f"{route} {field}") for field in fields.split()}
    for field in fields.split():
        for secret in plants.secret(f"{route} {field}").split():
            # If it is let in, the search says so by name.
            with suppress(SecretRefusedError):
                rest.post(route, **marked | {field: secret})
    return rest.post(route, **marked)


def by_tools(rest, plants):
    fields = "content why title tags paths owner"
    row = stated(rest, plants, "tools/becki_ingest", fields, kind="commitment")["row_id"]
    stated(rest, plants, "tools/becki_update", "content why", row_id=row)
    stated(rest, plants, "tools/becki_resolve", "note", row_id=row)
    stated(rest, plants, "tools/becki_ingest", "to", kind="message", content="Read the logs.")
    for seconds in (30, 60):
        said = f"The timeout of {plants.marker('a proposal')} is {seconds} seconds."
        rest.call("ingest", content=said, kind="decision")

    page = stated(rest, plants, "tools/becki_write_page", "title content")["row"]
    linking = f"See [[{plants.marker('a link of a page')}]]."
    rest.call("write_page", title=page["title"], content=linking, base_version=1)


def by_questions(rest, plants):
    for tool in ("context", "code", "forget"):
        rest.call(tool, query=plants.passing(f"a query of becki_{tool}"))
    rest.post("peek", query=plants.passing("a query being typed"))
    change = plants.passing("a diff")
    rest.call("guard", diff=f"--- a/a.py\n+++ b/a.py\n@@ -0,0 +1 @@\n+key = '{change}'\n")
    rest.post("reminders", additions=[plants.passing("an outline of a change")])


def by_every_field(rest, plants):
    """Whatever each answers: an error must keep and log as little as a success."""
    routes = {f"tools/{own.name}": own for own in (*TOOLS, *CONNECTOR_TOOLS)}
    for route, operation in (routes | {own.name: own for own in POST_ROUTES}).items():
        secret, fields = plants.secret(f"any field of {route}"), operation.arguments.model_fields
        needed = {name: "fine" for name, field in fields.items() if field.is_required()}
        for name in (*fields, secret):
            try:
                said = json.dumps(rest.post(route, **needed | {name: secret}))
            except BeckiError as error:
                said = str(error)
            assert not any(own in said for own in secret.split()), (route, name)


def by_headers(rest, plants):
    def header(name):
        return quote(plants.secret(f"the header {name}"))

    headers = {
        "Becki-Agent": header("Becki-Agent"),
        "Becki-Project": "; ".join(key + header(f"Becki-Project {key}") for key in _PROJECT_KEYS),
        # Where it is cut to its limit.
        "Becki-Folder": f"/{'a' * 480}/{header('Becki-Folder')}",
        "Idempotency-Key": plants.passing("the header Idempotency-Key"),
    }
    rest.post("tools/becki_ingest", headers, content="The logo is green.")


_PROJECT_KEYS = ("", "remote=", "root=")


def by_settings(rest, plants):
    stated(rest, plants, "rules/set", "value", kind="pattern")
    stated(rest, plants, "tokens/create", "name")
    with pytest.raises(SecretRefusedError):
        rest.post("profile", names=[plants.secret("a name of the user")])


def by_sources(rest, plants):
    def fields(kind, names):
        return {name: plants.both(f"sources: {name} of a {kind}") for name in names.split()}

    def lists(kind, names):
        return {name: [text] for name, text in fields(kind, names).items()}

    passage = fields("passage", "text ref title speaker") | lists("passage", "tags links")
    sources = [
        commit("Fine.", **fields("commit", "title author author_email branch"))
        | lists("commit", "paths aliases"),
        file("note", "a.md", passage, **fields("note", "ref folder")) | lists("note", "names"),
    ]
    rest.post("sources", project="inbox", sources=sources)


def by_export(becki, rest, plants):
    def entry(row_id, way):
        said = {name: plants.both(f"{way}: {name}") for name in ("why", "title", "owner", "note")}
        said["tags"] = [plants.both(f"{way}: tags")]
        return exports.entry(row_id, plants.both(f"{way}: content"), **said)

    rest.post("import", version=1, section="entries", records=[entry("e_1", "the route import")])
    path = becki.user_home / "vault.json"
    path.write_text(json.dumps(exports.document(entries=[entry("e_2", "an export")])))
    return path


def by_skills(becki, rest, plants):
    with pytest.raises(SecretRefusedError):
        rest.post("skills/add", files=packed("leaky", plants.secret("a skill")))
    name, others = "deploy", {"run.sh": plants.marker("a file of a skill")}
    folder = write_skill(becki.user_home / name, name, plants.marker("a skill"), others)
    becki.say("skills", "add", folder)
    return name


def by_repository(becki, plants, name):
    def both(part):
        return plants.both(f"{name}: {part}")

    def decision(part):
        return plants.decision(f"{name}: {part}")

    own = becki.repository(f"work/{name}")
    password = plants.passing(f"{name}: the remote's password").replace(" ", ":", 1)
    own.git("remote", "add", "origin", f"https://{password.replace(' ', '.')}@example.com/{name}")
    own.git("commit", "-q", "--allow-empty", "-m", name)
    code = f"def {plants.marker(f'{name}: a function')}():\n    return '{both('code')}'\n"
    own.write(
        f"Add {both('a subject')}\n\n{decision('a message')}",
        {f"src/{both('a file name')}.py": code, "docs/plan.md": decision("a tracked note")},
    )
    own.commit("Tidy up", author=f"{both('an author')} <{both('an address')}>")
    own.git("checkout", "-q", "-b", both("a branch").replace(" ", "/"))
    own.commit("Try another queue")
    own.git("checkout", "-q", "main")
    return own


def by_notes(becki, plants):
    def both(part):
        return plants.both(f"a note's {part}")

    tags = " ".join(f"#{word}" for word in both("tags").split())
    text = f"""---
title: {both("title")}
aliases: [{both("alias")}]
tags: [{both("listed tags")}]
{both("property")}: yes
client: {both("property's value")}
---

## {both("heading")}

{plants.decision("a note's body")} {tags}

- [ ] Call {both("task")} about [[{both("link")}]]
"""
    folder = becki.user_home / "work" / "journal"
    (folder / ".obsidian").mkdir(parents=True)
    (folder / f"{both('file name')}.md").write_text(text)
    return folder


def by_conversations(becki, plants):
    def said(tool):
        return plants.decision(f"a conversation of {tool}")

    def named(tool):
        return plants.both(f"a title of {tool}")

    def event(kind, **data):
        return {"type": kind, "data": data}

    folder = becki.user_home / "talks"
    turn = {name: plants.both(f"a turns file's {name}") for name in ("source", "speaker", "ref")}
    files = {
        "claude.jsonl": [transcripts.claude("u", said("Claude Code"))],
        "codex.jsonl": [
            transcripts.codex("session_meta", id=named("Codex")),
            transcripts.codex_item("user", said("Codex")),
        ],
        "gemini.jsonl": [transcripts.GEMINI_HEAD, transcripts.gemini("1", said("Gemini CLI"))],
        "copilot.jsonl": [
            event("session.start", sessionId="p1"),
            event("user.message", content=said("Copilot CLI")),
        ],
        "cursor.jsonl": [{"role": "user", "message": {"content": said("Cursor")}}],
        "chatgpt.json": [[transcripts.chatgpt("t1", said("ChatGPT"), title=named("ChatGPT"))]],
        "claude.json": [
            [
                {"uuid": "k1", "name": named("claude.ai")}
                | {"chat_messages": [{"sender": "human", "text": said("claude.ai")}]}
            ]
        ],
        "turns.jsonl": [turn | {"text": said("a turns file")}],
    }
    paths = [transcripts.write(folder / name, *records) for name, records in files.items()]
    part = {"type": "text", "text": said("OpenCode")}
    paths.append(transcripts.opencode(folder / "opencode.db", "s", "m", "user", part))
    paths.append(aider := folder / ".aider.chat.history.md")
    aider.write_text(f"# aider chat started at 2026-03-02 10:00:00\n\n#### {said('Aider')}  \n")
    return paths


def by_following(becki, plants):
    path = becki.user_home / ".claude" / "projects" / "any" / "B.jsonl"
    said = plants.decision("a followed conversation")
    transcripts.write(path, transcripts.claude("f", said, session="B"))
    becki.say("conversations", "on", "claude-code")


def by_transcript(becki, plants):
    path = becki.user_home / f"{plants.both('the name of a transcript')}.vtt"
    speaker, said = plants.both("a caption's speaker"), plants.decision("a caption")
    path.write_text(f"WEBVTT\n\n00:00:01.000 --> 00:00:09.000\n<v {speaker}>{said}\n")
    return path


def by_transcriber(becki, plants, way):
    """From what was heard on, as the transcriber goes: no speech could say such words."""
    folder = transcribed(becki.home, None, title=plants.marker(f"the title of {way}"))
    # Or the agent would have the real transcriber take it over.
    folder.change(failure={"cause": "It is in hand."})
    words = [Word(n, n + 1, f" {own}") for n, own in enumerate(plants.decision(way).split())]
    Journal(folder).add(Track.MICROPHONE, 1, words, Windows(np.zeros((0, 2)), np.zeros((0, 1))))
    folder.save_transcript(make_turns([[("Speaker 1", word) for word in words]]))
    return folder.id


def by_meeting_edits(rest, plants, meeting):
    stated(rest, plants, "meetings/label", "name", meeting_id=meeting, speaker="Speaker 1")
    stated(rest, plants, "meetings/rename", "title", meeting_id=meeting)


def by_vault(rest, plants, meeting):
    vault = stated(rest, plants, "vaults/create", "name")["vault"]
    stated(rest, plants, "routes/add", "value", kind="pattern", vault=vault, confirmed=True)
    rest.call("ingest", content=plants.marker("an entry of another vault"), vault=vault)
    moving = rest.call("ingest", content=plants.marker("an entry that was moved"))["row_id"]
    source = rest.post("meetings/read", meeting_id=meeting)["source_id"]
    rest.post("vaults/move", row_ids=[moving, source], vault=vault)
    return vault


async def by_outbox(becki, plants):
    async with becki.agent(plants.secret("an agent's own name")) as agent:
        reply = await call(agent, "becki_ingest", content=plants.marker("the outbox"))
        assert reply["status"] == "queued"
        refused = await agent.call_tool("becki_ingest", {"content": plants.secret("the outbox")})
        assert refused.is_error
