"""Transcripts and exports as each tool writes them."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta


def ago(seconds=0, **more):
    return (datetime.now(UTC) - timedelta(seconds=seconds, **more)).isoformat()


def write(path, *records, mode="w"):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open(mode, encoding="utf-8") as file:
        file.writelines(f"{json.dumps(record)}\n" for record in records)
    return path


def claude(uuid, content, role="user", session="A", at=None, cwd="/nowhere", reply=None, **more):
    return {
        "type": role,
        "uuid": uuid,
        "sessionId": session,
        "timestamp": at or ago(),
        "cwd": str(cwd),
        "message": {"role": role, "content": content, "id": reply},
        **more,
    }


def codex(kind, at=None, **payload):
    return {"timestamp": at or ago(), "type": kind, "payload": payload}


def codex_item(role, *texts):
    content = [{"type": "input_text", "text": text} for text in texts]
    return codex("response_item", type="message", role=role, content=content)


def codex_event(kind, text):
    item = {"type": kind, "id": f"i-{len(text)}", "content": [{"type": "Text", "text": text}]}
    return codex("event_msg", type="item_completed", item=item)


GEMINI_HEAD = {"sessionId": "g1", "projectHash": "ab", "startTime": "2026-03-02T10:00:00Z"}


def gemini(name, content, kind="user"):
    return {"id": name, "timestamp": ago(), "type": kind, "content": content}


def chatgpt(name, *texts, **more):
    """The user and the assistant by turns."""
    mapping = {"n0": {"parent": None, "message": None}}
    for number, text in enumerate(texts, 1):
        message = {
            "author": {"role": "user" if number % 2 else "assistant"},
            "create_time": 1_770_000_000.5 + number,
            "content": {"content_type": "text", "parts": [text]},
        }
        mapping[f"n{number}"] = {"parent": f"n{number - 1}", "message": message}
    return {"id": name, "title": name, "mapping": mapping, "current_node": f"n{len(texts)}"} | more


def opencode(path, session, name, role, *parts, parent=None, directory="/nowhere"):
    """Adds a message to the database, or replaces it."""
    now = int(datetime.now(UTC).timestamp() * 1000)
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript("""
            pragma journal_mode = wal;
            create table if not exists session
                (id primary key, parent_id, directory, title, time_created, time_updated);
            create table if not exists message
                (id primary key, session_id, time_created, time_updated, data);
            create table if not exists part
                (id primary key, message_id, session_id, time_created, time_updated, data);
        """)
        row = (session, parent, str(directory), "Queues", now, now)
        database.execute("insert or ignore into session values (?, ?, ?, ?, ?, ?)", row)
        row = (name, session, now, now, json.dumps({"role": role}))
        database.execute("insert or ignore into message values (?, ?, ?, ?, ?)", row)
        for number, part in enumerate(parts):
            row = (f"{name}-{number}", name, session, now, now, json.dumps(part))
            database.execute("replace into part values (?, ?, ?, ?, ?, ?)", row)
    return path
